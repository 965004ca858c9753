"""The same words in another order, where that may make a line that could be offered."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from fudge_rules.core.characters import Roster
from fudge_rules.core.naming import WHO
from fudge_rules.core.sentences.skills import verbs_for
from fudge_rules.engine.kinds import Scope
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.words import (
    ARTICLES,
    CONJUNCTIONS,
    PUNCTUATION,
    SMALL_WORDS,
    VERSUS,
    typable,
    word_set,
)
from fudgetui.language.diagnosis import after_a_name, furthest
from fudgetui.language.doubts import level_words
from fudgetui.language.gathering import Gathering
from fudgetui.language.gist import MAX_NAME_WORDS, name_at
from fudgetui.language.mending import CLAUSE_LEADS, DROP_KNOWN_WORD, NEVER, Mender
from fudgetui.language.plain_words import typed_words
from fudgetui.language.slips import forms_of

MAX_ACTORS = 2
SHORTEST_COMMAND = 5
CORE_AREAS = ("dice", "fight", "sheets")

_OF_THE_PARTY = ("owe", "settle")
_MEANS = word_set("with using via by through")
_PASSIVE = word_set("is are was were get gets got")
_NEW = word_set("new add create make a an")


def reordered(gathering: Gathering, mender: Mender) -> Iterator[str]:
    """Those that are worth mending further."""
    yield from _means_first(gathering, mender)
    yield from _level_last(gathering, mender)
    yield from _spell_alone(gathering)
    yield from _last_deed(mender)


def in_the_active(mender: Mender) -> str:
    """`Tam is attacked by the orc` as `the orc attacks Tam`. No text unless it is done by someone here."""
    words, typed, grammar = mender.words, typed_words(mender.phrase), mender.grammar
    by = words.index("by") if "by" in words else 0
    helper = next((at for at in range(1, by - 1) if words[at] in _PASSIVE), 0)
    start = by + 1 + mender.phrase[by + 1 : by + 2].holds(ARTICLES)
    if not helper or (end := name_at(mender, start)[0]) == start:
        return ""
    at = helper + 1 + (words[helper + 1] in ("being", "then", "now") or words[helper + 1].endswith("ly"))
    plain = sorted(forms_of(words[at]) & grammar.cue_words, key=len)
    verb = f"{plain[0]}s" if plain else typed[at]
    return " ".join((*typed[start:end], verb, *typed[:helper], *typed[at + 1 : by], *typed[end:]))


def name_first(mender: Mender) -> Iterator[str]:
    """`they meet a smith called Yorick`, with the name before what describes it."""
    words, typed = mender.words, typed_words(mender.phrase)
    joint = next((at for at, word in enumerate(words[:-1]) if word in ("called", "named")), 0)
    start = max((at for at in range(joint) if words[at] in ("a", "an")), default=0)
    met = next(
        (at for at, word in enumerate(words[:3]) if word in ("meet", "meets", "person", "introduce")), None
    )
    if met is not None and not joint and "," in words[met + 2 : met + 5] and typed[met + 1].istitle():
        name, _, more = " ".join(typed[met + 1 :]).partition(" , ")
        yield f"person {name}: {more.replace(' , ', ', ')}"
    elif met is not None and start:
        name, _, more = " ".join(typed[joint + 1 :]).partition(" , ")
        yield f"person {name}: {', '.join(filter(None, (' '.join(typed[start + 1 : joint]), more)))}"


def story_after(mender: Mender) -> Iterator[str]:
    """`two wolves appear from the trees`, less a last clause that names nothing at the table."""
    words = mender.words
    last_known = max((at for at, price in enumerate(mender.prices) if price >= DROP_KNOWN_WORD), default=0)
    # A new name comes between.
    cuts = [at for at in range(last_known + 3, len(words) - 1) if words[at] in CLAUSE_LEADS]
    yield from (" ".join(typed_words(mender.phrase)[:cut]) for cut in cuts[:1] if not mender.is_hedged)


def story_before(mender: Mender) -> Iterator[str]:
    """`the rock does 4 damage to Tam`, from its verb on, or from the clause that names something."""
    words, typed, cues = mender.words, typed_words(mender.phrase), mender.grammar.cue_words
    known = (at for at, price in enumerate(mender.prices) if price == NEVER or name_at(mender, at)[1])
    first = next(known, len(words) - 1)
    if mender.is_hedged or not words:
        return
    if clause := max((at + 1 for at in range(1, first) if words[at] in (",", "and", "so", "-")), default=0):
        yield " ".join(typed[clause:])
    elif words[0] in ARTICLES and first > 2 and mender.prices[first] == NEVER:
        verbs = sorted(forms_of(words[first - 1]) & cues - SMALL_WORDS, key=len)
        yield from (" ".join((verb, *typed[first:])) for verb in verbs[:1])


def actor_supplied(gathering: Gathering) -> Iterator[str]:
    """`banish Gale`, by whoever in the party has a skill of that system. A debt is the party's."""
    game, typed = gathering.game, typed_words(gathering.hurried.phrase)
    if gathering.verb in _OF_THE_PARTY:
        yield " ".join(("party", *typed))
    form = next(iter(gathering.grammar.full_forms(gathering.verb)), None)
    if not form or not form.syntax.actor or form.verb.area in CORE_AREAS:
        return
    own = {verb.name for verb in gathering.grammar.verbs if verb.area == form.verb.area}
    party = (who for who in game[Roster].characters if who.kind == "pc" and not who.away)
    skilled = (who for who in party if any(own & {*verbs_for(game, who, each.name)} for each in who.traits))
    at = len(gathering.flags) + 1
    for who in islice(skilled, MAX_ACTORS):
        yield " ".join((*typed[:at], typable(who.name), *typed[at:]))


def verb_moved(gathering: Gathering) -> Iterator[str]:
    """`/pay Tam Mira 3 gold` with its verb after the name, and `/hp Tam -3` with it last."""
    phrase, start = gathering.hurried.phrase, len(gathering.flags)
    first = gathering.first_word
    # Another program may have a command for a skill or a condition: `/prone Tam`.
    is_command = phrase.line.startswith(("/", "!")) and len(first) >= SHORTEST_COMMAND
    if len(first) < 2 or not (is_command or first in gathering.grammar.cue_words):
        return
    # The line is in order so far, and only unfinished.
    if any(
        each.path.at == len(gathering.phrase) and not each.path.guesses for each in gathering.plain.wanted
    ):
        return
    verb, after = phrase[start : start + 1].typed, phrase[start + 1 :]
    name = 0
    for size in range(1, min(MAX_NAME_WORDS, len(after)) + 1):
        with suppress(Refusal):
            name = size if WHO.read(after[:size], Scope(gathering.game, {}, mode="hurried")) else name
    words = typed_words(after)
    for at in sorted({name, len(words)}) if name else ():
        yield " ".join((*gathering.flags, *words[:at], verb, *words[at:]))


def verb_last(gathering: Gathering) -> Iterator[str]:
    """`the Lost Bell is resolved`, once that is `the Lost Bell close`."""
    phrase = gathering.hurried.phrase
    last = phrase[-1:].text
    if phrase[2:] and not gathering.verb and last.isalpha() and last in gathering.grammar.names:
        yield f"{last} {phrase[:-1].typed}"


def number_first(gathering: Gathering) -> Iterator[str]:
    """`Tam ep +1` as `Tam +1 ep`."""
    phrase = gathering.hurried.phrase
    if phrase[2:] and phrase.words[-2] in gathering.grammar.words("fillers", "units"):
        yield f"{phrase[:-2].typed} {phrase[-1:].typed} {phrase[-2:-1].typed}"


def _means_first(gathering: Gathering, mender: Mender) -> Iterator[str]:
    """`Pip stuns the orc with a psi squeak`, with what is used straight after the name."""
    phrase, named = gathering.hurried.phrase, after_a_name(gathering)
    words, typed = phrase.words, typed_words(phrase)
    for lead in (at for at in range(named.at + 1, len(words)) if words[at] in _MEANS) if named else ():
        start = lead + 1 + phrase[lead + 1 : lead + 2].holds(ARTICLES)
        stops = (at for at in range(start, len(words)) if words[at] in SMALL_WORDS | PUNCTUATION)
        end = min(next(stops, len(words)), start + MAX_NAME_WORDS)
        end = next((at for at in range(start, end) if not words[at][:1].isalpha()), end)
        end -= words[end : end + 1] == ["="]
        if named and end > start and not name_at(mender, start)[1]:
            yield " ".join((*typed[: named.at], *typed[start:end], *typed[named.at : lead], *typed[end:]))
            return


def _level_last(gathering: Gathering, mender: Mender) -> Iterator[str]:
    """`Pip makes a Good Stealth check`, with its level where a difficulty goes."""
    phrase, levels = gathering.hurried.phrase, level_words(gathering.game)
    words, typed = phrase.words, typed_words(phrase)
    for at in range(1, len(words) - 1):
        is_before_trait = mender.names_something(at + 1) and not mender.names_something(at - 1)
        if words[at] in levels and (words[at - 1] in ("a", "an") or is_before_trait):
            yield " ".join((*typed[: at - (words[at - 1] in ARTICLES)], *typed[at + 1 :], typed[at]))
        elif words[at] in levels and words[at - 1] in VERSUS:
            yield " ".join((*typed[: at - 1], *typed[at + 1 :], *typed[at - 1 : at + 1]))


def _spell_alone(gathering: Gathering) -> Iterator[str]:
    """`Isolde Control Energy: a big fireball`, less the skill, which has chosen the verb."""
    phrase, levels = gathering.hurried.phrase, level_words(gathering.game)
    for form, path, *_ in furthest(gathering)[:1]:
        is_skill = form.slots[1:] and not form.cues and form.verb.area not in CORE_AREAS
        if is_skill and path.taken[1:] and phrase.words[path.at : path.at + 1] == [":"]:
            skill, typed = phrase[path.taken[0].end : path.at], typed_words(phrase)
            if all(map(str.isalpha, skill.words)) and not skill.holds(levels) and not path.own:
                yield " ".join((form.verb.name, *typed[: path.taken[0].end], *typed[path.at + 1 :]))


def traits_listed(gathering: Gathering) -> Iterator[str]:
    """`new elemental spirit Gale with Good Power`, with a colon for `with` and its sort among its traits."""
    phrase, grammar = gathering.hurried.phrase, gathering.grammar
    words, typed = phrase.words, typed_words(phrase)
    listed = [*typed]
    if "with" in words and ":" not in words and phrase.holds(level_words(gathering.game)):
        listed[words.index("with")] = ":"
    at = next((at for at, word in enumerate(words) if word not in _NEW), 0)
    if at and words[at + 2 :] and words[at + 1] in grammar.words("verbs", "sorted"):
        yield " ".join((*listed[at + 1 :], ",", typed[at]))
    elif listed != typed and (at or words[at] in ("pc", "npc", *grammar.words("verbs", "sorted"))):
        yield " ".join(listed)


def _last_deed(mender: Mender) -> Iterator[str]:
    """`the orc turns on Tam and attacks`: what comes before `and` leads up to it, and may say to whom."""
    words, typed = mender.words, typed_words(mender.phrase)
    start = mender.phrase[:1].holds(ARTICLES)
    after, _ = name_at(mender, start)
    joint = next((at for at in range(after + 1, len(words) - 1) if words[at] in CONJUNCTIONS), 0)
    if after == start or not joint or not words[joint + 1].endswith("s") or mender.names_something(joint + 1):
        return
    names = (typed[at:end] for at in range(after, joint) if (end := name_at(mender, at)[0]) > at)
    target = next(names, [])
    if all(mender.prices[at] < NEVER or typed[at] in target for at in range(after, joint)):
        deed = [word for word in typed[joint + 1 :] if not (target and word in ("him", "her", "it", "them"))]
        is_aimed = any(name_at(mender, at)[1] for at in range(joint + 1, len(words)))
        yield " ".join((*typed[:after], *deed, *(() if is_aimed else target)))
