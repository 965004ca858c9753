"""What could come next on a half-typed line."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from fudge_rules.core.naming import NAME
from fudge_rules.core.sentences.skills import SKILL_OWNERS
from fudge_rules.core.view import PANELS
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Option
from fudge_rules.engine.kinds import Choice, Offer, Scope, offers
from fudge_rules.engine.play import COMMON_OPTIONS
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import PUNCTUATION, Phrase
from fudgetui.language.forms import Form
from fudgetui.language.likelihood import likeliest_first
from fudgetui.language.parser import Language
from fudgetui.language.paths import Wanted
from fudgetui.language.trial import try_out
from fudgetui.language.writing import label_of, usage

if TYPE_CHECKING:
    from fudgetui.language.gathering import Gathering

MAX_EARLIER_LINES = 20
MAX_LINES_TRIED = 5


@record
class Completion:
    offers: tuple[Offer, ...] = ()
    # The form of the verb that fits best so far, and what that form does.
    usage: str = ""
    summary: str = ""
    # The label of the argument that must come next: "TRAIT".
    prompt: str = ""


def accept(line: str, offer: Offer) -> str:
    """The line with the offer taken, ready for the next word."""
    return line[: offer.start] + offer.text + ("" if offer.text.endswith(("=", "/")) else " ")


def complete(
    language: Language, line: str, subjects: Sequence[str] = (), history: Sequence[str] = ()
) -> Completion:
    """`history` is the lines that were typed before, latest first."""
    try:
        gathering = language.gather(line, subjects)
        if _current(gathering.phrase) <= len(gathering.flags):
            return _first_word(language, gathering)
        return _arguments(language, gathering, history)
    except Refusal:
        return Completion()


def likely_line(language: Language, line: str, subjects: Sequence[str], history: Iterable[str]) -> str:
    """The whole line that this one is likeliest to become: by the turn, then by what was typed before."""
    game = language.game
    panels = (panel for make in game.offered(PANELS) for panel in make(game, "gm"))
    waiting = (move.line for panel in panels for move in (panel.step, *panel.choices) if move)
    begun = fold(line) + " " * line.endswith(" ")
    others = (
        other
        for lines in (_filled_in(language, line, subjects), waiting, history)
        for other in lines
        if len(other) > len(line) and fold(other).startswith(begun)
    )
    for other in islice(others, MAX_LINES_TRIED):
        with suppress(Refusal):
            try_out(game, language.parse(other, subjects))
            return other
    return ""


def _filled_in(language: Language, line: str, subjects: Sequence[str]) -> Iterator[str]:
    """The line in full, where its rule supplies what is left out, as `attack` does."""
    next_word = complete(language, line, subjects).offers[:1]
    for each in (line, *(accept(line, offer) for offer in next_word)):
        with suppress(Refusal):
            command = language.parse(each, subjects)
            # Other verbs fill in what they copy from the library, which is for the journal alone.
            play = try_out(language.game, command) if command.verb.area == "fight" else None
            if play and play.command != command:
                yield language.write(play.command)


def _current(phrase: Phrase) -> int:
    """The number of the word being typed, or about to be."""
    typing = bool(phrase) and not phrase.line.endswith(" ") and phrase.words[-1] not in PUNCTUATION
    return len(phrase) - typing


def _first_word(language: Language, gathering: "Gathering") -> Completion:
    phrase = gathering.phrase
    line, start = phrase.line, phrase[_current(phrase) :].span[0]
    summaries = {verb.name: verb.summary for verb in reversed(language.verbs)}
    flags = (
        o for o in language.game.added(COMMON_OPTIONS) if not o.value and o.word not in gathering.flags[:-1]
    )
    choices = [Choice(name, name, summaries[name]) for name in dict.fromkeys(v.name for v in language.verbs)]
    choices += (Choice(flag.word, flag.word, flag.help) for flag in flags)
    found = offers(choices, start, line)
    if line[start:]:
        found += NAME.complete(start, line, Scope(language.game))
    if not found:
        shorthands = language.grammar.shorthands.items()
        found = offers((Choice(word, word, means[0]) for word, means in shorthands), start, line)
    form = next(iter(language.forms(gathering.verb)), None)
    exact = (fold(line[start:]), gathering.verb)
    found.sort(key=lambda offer: offer.text not in exact)
    return Completion(tuple(found), usage(form) if form else "", form.summary if form else "")


def moved(found: Completion, other: str, line: str) -> Completion:
    """The completion of another line, as far as that ends as this one does."""
    shift = len(line) - len(other)
    kept = (o for o in found.offers if o.start + shift > 0 and other[o.start :] == line[o.start + shift :])
    return replace(found, offers=tuple(replace(offer, start=offer.start + shift) for offer in kept))


def _words_offered(wanted: Wanted, start: int, line: str) -> Iterator[Offer]:
    what = wanted.what
    if isinstance(what, Option):
        offer = Offer(start, what.word + ("=" if what.value else ""), what.help)
    else:
        offer = Offer(start, what if isinstance(what, str) else "")
    if offer.text[:1].isalpha() and offer.text.startswith(fold(line[start:])):
        yield offer


def _reached(gathering: "Gathering") -> tuple[Phrase, list[Wanted]]:
    """What the full form wants at the word being typed, or else what any other form does."""
    plain, current = gathering.plain, _current(gathering.phrase)
    for form in gathering.grammar.full_forms(gathering.verb):
        list(plain.readings(form))
    reached = [wanted for wanted in plain.wanted if wanted.path.at <= current]
    named = any(wanted.path.taken and not wanted.path.guesses for wanted in reached)
    if (named or not gathering.subjects) and any(
        w.path.at == current and not w.path.guesses for w in reached
    ):
        return plain.phrase, reached
    matcher = gathering.hurried
    for form in (form for form in matcher.cued() if _is_completed(gathering.game, form)):
        for who in gathering.subjects if form.order == "no actor" else [None]:
            if form.order != "no actor" or (form.verb_first and not named and len(matcher.words) > 1):
                list(matcher.readings(form, who))
    current = _current(matcher.phrase)
    begun = (w for w in matcher.wanted if w.path.taken or any(own.role == "verb" for own in w.path.own))
    return matcher.phrase, [wanted for wanted in begun if wanted.path.at <= current]


def _is_completed(game: Game, form: Form) -> bool:
    """Of the sentences with no verb, only those that start with an actor and a skill."""
    if form.offered or form.order == "actor later" or (form.sentence and form.sentence.weak):
        return False
    return (
        bool(form.cues)
        or form.verb.area == "dice"
        or any(owner.verb == form.verb.name for owner in game.offered(SKILL_OWNERS))
    )


def _arguments(language: Language, gathering: "Gathering", history: Sequence[str]) -> Completion:
    phrase, reached = _reached(gathering)
    if not reached:
        return Completion()
    line, current = phrase.line, _current(phrase)
    begun = f"{phrase[len(gathering.flags) :].words[0]} "
    earlier = list(islice((f for f in map(fold, history) if f.startswith(begun)), MAX_EARLIER_LINES))
    forms = {form: place for place, form in enumerate(dict.fromkeys(wanted.form for wanted in reached))}
    # Finishing a name comes before what follows a prefix of it, and arguments come before options.
    ranked = sorted(
        reached, key=lambda w: (w.path.rank, isinstance(w.what, Option), forms[w.form], not w.required)
    )
    found: dict[str, Offer] = {}
    asked = set()
    for wanted in ranked:
        path, what = wanted.path, wanted.what
        key = (
            path.at,
            id(what.kind if isinstance(what, Arg) else what),
            *((t.start, t.end) for t in path.taken),
        )
        if (found and path.guesses and path.at < current) or key in asked:
            continue
        asked.add(key)
        start = phrase[path.at :].span[0]
        if isinstance(what, Arg) and what.kind.holds_line:
            inner = complete(language, line[start:], gathering.names).offers
            offered = [replace(offer, start=start + offer.start) for offer in inner]
        elif isinstance(what, Arg):
            offered = list(what.kind.complete(start, line, wanted.scope))
            offered = likeliest_first(offered, wanted, gathering.names, earlier) if offered[1:] else offered
        else:
            offered = list(_words_offered(wanted, start, line)) if path.at == current else []
        for offer in offered:
            found.setdefault(accept(line, offer), offer)
    best = min(reached, key=lambda w: (-w.path.at, w.path.rank, forms[w.form], not w.required))
    needed = best.what if best.required and best.path.at == len(phrase) else None
    prompt = label_of(needed) if isinstance(needed, Arg) else needed
    verb = best.form.verb
    return Completion(
        tuple(found.values()), usage(verb), verb.summary, prompt if isinstance(prompt, str) else ""
    )
