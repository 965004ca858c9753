"""What could come next on a half-typed line."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from fudge_rules.core.naming import NAME
from fudge_rules.core.view import PANELS
from fudge_rules.engine.grammar import Arg, Option
from fudge_rules.engine.kinds import Choice, Mode, Offer, Scope, offers
from fudge_rules.engine.play import COMMON_OPTIONS
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import PUNCTUATION
from fudgetui.language.choosing import Opening
from fudgetui.language.likelihood import likeliest_first
from fudgetui.language.matching import Matcher, Wanted
from fudgetui.language.parser import Language
from fudgetui.language.trial import try_out
from fudgetui.language.vocabulary import BEING, NAMES, SHORTHANDS
from fudgetui.language.writing import label_of, usage

MAX_REPHRASINGS = 1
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
        opening = language.opening(line)
        if _current(opening) <= len(opening.flags):
            return _first_word(language, opening)
        found = [
            moved(_arguments(language, language.opening(other), subjects, history), other, line)
            for other in _readings(language, opening, subjects)
        ]
        offered = {accept(line, offer): offer for each in found for offer in each.offers}
        best = max(found, key=lambda each: (bool(each.offers), bool(each.usage)))
        return replace(best, offers=tuple(offered.values()))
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
            try_out(game, language.parse(other, subjects, explain=False))
            return other
    return ""


def _filled_in(language: Language, line: str, subjects: Sequence[str]) -> Iterator[str]:
    """The line in full, where its rule supplies what is left out, as `attack` does."""
    next_word = complete(language, line, subjects).offers[:1]
    for each in (line, *(accept(line, offer) for offer in next_word)):
        with suppress(Refusal):
            command = language.parse(each, subjects, explain=False)
            # Other verbs fill in what they copy from the library, which is for the journal alone.
            play = try_out(language.game, command) if command.verb.area == "fight" else None
            if play and play.command != command:
                yield language.write(play.command)


def _current(opening: Opening) -> int:
    """The number of the word being typed, or about to be."""
    phrase = opening.phrase
    typing = bool(phrase) and not phrase.line.endswith(" ") and phrase.words[-1] not in PUNCTUATION
    return len(phrase) - typing


def _first_word(language: Language, opening: Opening) -> Completion:
    line, start = opening.phrase.line, opening.phrase[_current(opening) :].span[0]
    summaries = {verb.name: verb.summary for verb in reversed(language.verbs)}
    flags = (
        o for o in language.game.added(COMMON_OPTIONS) if not o.value and o.word not in opening.flags[:-1]
    )
    choices = [Choice(name, name, summaries[name]) for name in dict.fromkeys(v.name for v in language.verbs)]
    choices += (Choice(flag.word, flag.word, flag.help) for flag in flags)
    found = offers(choices, start, line)
    if line[start:]:
        found += NAME.complete(start, line, Scope(language.game))
        shorthands = (Choice(word, word, lines[0]) for word, lines in SHORTHANDS.items())
        in_use = (c for c in shorthands if c.help.split()[0] in summaries and c.name not in summaries)
        found += offers(in_use, start, line) if not found else ()
    form = opening.forms[0] if opening.forms else None
    exact = (fold(line[start:]), form.name if form else "")
    found.sort(key=lambda offer: offer.text not in exact)
    return Completion(tuple(found), usage(form) if form else "", form.summary if form else "")


def _readings(language: Language, opening: Opening, subjects: Sequence[str]) -> Iterator[str]:
    """The line, and the lines that it may stand for, each with its verb first."""
    line, rephraser = opening.phrase.line, language.rephraser
    if opening.forms:
        yield line
        named = _current(opening) > opening.start.at and rephraser.actors(opening.rest[1:])
        if opening.rest[1:] and not named:
            yield from map(opening.with_subject, subjects)
        return
    if shorthands := SHORTHANDS.get(opening.rest.words[0]):
        yield opening.rest[:1].replaced(shorthands[0].partition(NAMES)[0].strip())
        return
    attempts = (a for way in (rephraser.by_verb, rephraser.by_actor) for a in way(opening.rest))
    open_ended = (
        a.line for a in attempts if not a.line.startswith("show ") and language.opening(a.line).forms
    )
    # `Tam is` starts no roll.
    told = opening.phrase[: _current(opening)].holds(BEING)
    for other in (*islice(open_ended, MAX_REPHRASINGS), *(() if told else [f"roll {opening.rest.typed}"])):
        yield other + " " * line.endswith(" ")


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


def _reached(language: Language, opening: Opening, mode: Mode) -> list[Wanted]:
    matcher, current = Matcher(language.game, language.parse, opening.phrase, mode), _current(opening)
    for verb in opening.forms:
        list(matcher.readings(verb, opening.start))
    return [wanted for wanted in matcher.wanted if wanted.path.at <= current]


def _arguments(
    language: Language, opening: Opening, subjects: Sequence[str], history: Sequence[str]
) -> Completion:
    line, current = opening.phrase.line, _current(opening)
    reached = _reached(language, opening, "plain")
    if not any(wanted.path.at == current and not wanted.path.guesses for wanted in reached):
        reached = _reached(language, opening, "hurried")
    if not reached:
        return Completion()
    verb_typed = f"{opening.rest.words[0]} "
    earlier = list(islice((f for f in map(fold, history) if f.startswith(verb_typed)), MAX_EARLIER_LINES))
    # Finishing a name comes before what follows a prefix of it, and arguments come before options.
    forms = opening.forms
    ranked = sorted(
        reached, key=lambda w: (w.path.rank, isinstance(w.what, Option), forms.index(w.verb), not w.required)
    )
    found: dict[str, Offer] = {}
    asked = set()
    for wanted in ranked:
        path, what = wanted.path, wanted.what
        if (found and path.guesses and path.at < current) or (
            key := (path.at, id(what), path.spans)
        ) in asked:
            continue
        asked.add(key)
        start = opening.phrase[path.at :].span[0]
        if isinstance(what, Arg):
            offered = list(what.kind.complete(start, line, wanted.scope))
            offered = likeliest_first(offered, wanted, subjects, earlier) if offered[1:] else offered
        else:
            offered = list(_words_offered(wanted, start, line)) if path.at == current else []
        for offer in offered:
            found.setdefault(accept(line, offer), offer)
    best = min(reached, key=lambda w: (-w.path.at, w.path.rank, forms.index(w.verb), not w.required))
    needed = best.what if best.required and best.path.at == len(opening.phrase) else None
    prompt = label_of(needed) if isinstance(needed, Arg) else needed
    return Completion(
        tuple(found.values()), usage(best.verb), best.verb.summary, prompt if isinstance(prompt, str) else ""
    )
