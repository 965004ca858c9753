"""Lines made from only the telling words of another, where their order does not matter."""

import re
from collections.abc import Iterator

from fudge_rules.core.characters import Character
from fudge_rules.core.naming import WHO
from fudge_rules.core.view import DETAILS, Detail
from fudge_rules.engine.kinds import GUESS, Scope
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import fold, in_figures
from fudge_rules.engine.words import ARTICLES, SMALL_WORDS, VERSUS, typable
from fudgetui.language.mending import DROP_KNOWN_WORD, DROP_SMALL_WORD, NEVER, Mender
from fudgetui.language.plain_words import typed_words
from fudgetui.language.slips import forms_of

MAX_NAME_WORDS = 3
_OPPOSED = VERSUS | {"against", "opposed", "contest", "wrestle", "race", "compete"}


def name_at(mender: Mender, at: int) -> tuple[int, tuple[Character, ...]]:
    """Where the longest name that starts here ends, and whom it names. With no name, it ends here."""
    scope = Scope(mender.game, {}, mode="hurried")
    for end in range(min(at + MAX_NAME_WORDS, len(mender.words)), at, -1):
        if mender.words[at] in SMALL_WORDS or mender.prices[end - 1] == DROP_SMALL_WORD:
            continue
        try:
            found = WHO.read(mender.phrase[at:end], scope)
        except Refusal:
            continue
        if found and found.cost < GUESS:
            return end, tuple(found.value)
    return at, ()


def _people_and_rest(mender: Mender, skipped: range) -> tuple[list[Character], list[int]]:
    people: list[Character] = []
    rest, at = [], 0
    while at < len(mender.words):
        end, named = (at, ()) if at in skipped else name_at(mender, at)
        people += named
        rest += [at] * (not named and at not in skipped)
        at = max(end, at + 1)
    return people, rest


def new_total(mender: Mender) -> Iterator[str]:
    """`Isolde regains 2 mana`, as the number that her sheet then has."""
    words, grammar = mender.words, mender.grammar
    place = next((at for at, word in enumerate(words) if word in grammar.words("words", "tallies")), None)
    if place is None:
        return
    people, rest = _people_and_rest(mender, range(place, place + 1))
    amounts, signs = [], set()
    for at in rest:
        forms = forms_of(words[at])
        if number := re.fullmatch(r"([-+]?)([0-9]{1,6})", in_figures(words[at])):
            amounts.append(int(number[2]))
            signs |= {int(f"{number[1]}1")} if number[1] else set()
        elif mender.prices[at] == NEVER or mender.is_hedged:
            return
        elif forms & grammar.words("words", "more"):
            signs.add(1)
        elif forms & grammar.words("words", "less"):
            signs.add(-1)
    if len(people) == len(amounts) == len(signs) == 1:
        details = (each for of in mender.game.added(DETAILS) for each in of(mender.game, people[0]))
        held = next((each.facts.get(words[place]) for each in details if _shows(each, words[place])), None)
        if isinstance(held, int) and (total := held + signs.pop() * amounts[0]) >= 0:
            yield f"set {typable(people[0].name)}: {words[place]} {total}"


def _shows(detail: Detail, fact: str) -> bool:
    return bool(detail.text) and fact in detail.facts


def spell_described(mender: Mender) -> Iterator[str]:
    """`Isolde Control Body: freeze the orc in place`, as the spell of that skill that does so."""
    words = mender.words
    described = [each for book in mender.grammar.books for each in book.table("described").items()]
    found = []
    for spell, (skill, *telling) in described:
        size = skill.count(" ") + 1
        at = next((at for at in range(1, len(words)) if words[at : at + size] == skill.split()), 0)
        told = {form for word in words[at + size :] for form in forms_of(word)} if at else set()
        if shared := len(told.intersection(telling)):
            found.append((-shared, spell, range(at, at + size)))
    for _, spell, skill_at in sorted(found, key=lambda each: each[0])[:1]:
        people, rest = _people_and_rest(mender, skill_at)
        # A level or a number makes it a spell of the GM's own.
        if people and all(mender.prices[at] < NEVER for at in rest):
            caster, *targets = (typable(who.name) for who in people)
            yield f"{caster} {spell} {', '.join(targets)}"


def contest(mender: Mender) -> Iterator[str]:
    """`Tam and Pip arm wrestle, Strength against Strength`: two names, and then the skill of each."""
    words, typed = mender.words, typed_words(mender.phrase)
    end, both = name_at(mender, 0)
    if len(both) == 2 and not _OPPOSED.isdisjoint(words[end:]) and not mender.is_hedged:
        options = words.index("=") - 1 if "=" in words else len(words)
        named = [typed[at] for at in range(end, options) if mender.prices[at] >= DROP_KNOWN_WORD]
        if 0 < len(named) <= 2 and all(any(who.trait(each) for who in both) for each in named):
            one, other = (typable(who.name) for who in both)
            yield f"roll {one} {named[0]} vs {other} {named[-1]} {mender.phrase[options:].typed}"


def verb_and_names(mender: Mender) -> Iterator[str]:
    """`Yelka offers Gale a bargain`: a verb that harms nobody, and then all that the line names."""
    words, typed, grammar = mender.words, typed_words(mender.phrase), mender.grammar
    if mender.is_hedged or not name_at(mender, mender.phrase[:1].holds(ARTICLES))[1]:
        return
    # A capital marks a spell or a form, which the mender does not know.
    telling = [
        at for at, price in enumerate(mender.prices) if price >= DROP_KNOWN_WORD or typed[at][:1].isupper()
    ]
    telling = [at for at in telling if words[at] not in ARTICLES]
    safe = grammar.words("verbs", "anywhere")
    for at in (at for at in range(1, len(words)) if at not in telling):
        for verb in sorted(forms_of(words[at]) & safe):
            yield " ".join((verb, *(typed[each] for each in telling)))


def skill_and_names(mender: Mender) -> Iterator[str]:
    """`Tam heaves at the gate, that's Strength against Great`: who, the skill, and against what."""
    words, typed = mender.words, typed_words(mender.phrase)
    start = mender.phrase[:1].holds(ARTICLES)
    after, actors = name_at(mender, start)
    if mender.is_hedged or not actors:
        return
    later = range(after, len(words))
    traits = (fold(trait.name).split() for trait in actors[0].traits)
    found = (
        range(at, at + len(name)) for name in traits for at in later if words[at : at + len(name)] == name
    )
    skill = max(found, key=len, default=range(0))
    rest = [
        at
        for at in later
        if at not in skill and (mender.prices[at] >= DROP_KNOWN_WORD or words[at] in VERSUS)
    ]
    if skill and rest:
        yield " ".join((*typed[start:after], *(typed[at] for at in (*skill, *rest))))
