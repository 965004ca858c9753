"""What could come next on a half-typed line."""

from collections.abc import Iterator

from fudge_rules.engine.grammar import Arg, Option
from fudge_rules.engine.kinds import GUESS, Choice, Offer, offers
from fudge_rules.engine.play import COMMON_OPTIONS
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import fold
from fudge_rules.engine.words import PUNCTUATION
from fudgetui.language.choosing import Opening
from fudgetui.language.matching import Matcher, Wanted
from fudgetui.language.parser import Language
from fudgetui.language.writing import label_of, usage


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


def complete(language: Language, line: str) -> Completion:
    try:
        opening = language.opening(line)
        phrase = opening.phrase
        typing = bool(phrase) and not line.endswith(" ") and phrase.words[-1] not in PUNCTUATION
        # The number of the word being typed, or about to be.
        current = len(phrase) - typing
        if current <= len(opening.flags):
            return _verbs(language, opening, line, phrase[current:].span[0])
        matcher = Matcher(language.game, phrase)
        for verb in opening.forms:
            list(matcher.readings(verb, opening.start))
        return _arguments(matcher, line, current)
    except Refusal:
        return Completion()


def _verbs(language: Language, opening: Opening, line: str, start: int) -> Completion:
    summaries = {verb.name: verb.summary for verb in reversed(language.verbs)}
    flags = (
        o for o in language.game.added(COMMON_OPTIONS) if not o.value and o.word not in opening.flags[:-1]
    )
    choices = [Choice(name, name, summaries[name]) for name in dict.fromkeys(v.name for v in language.verbs)]
    choices += (Choice(flag.word, flag.word, flag.help) for flag in flags)
    found = sorted(offers(choices, start, line), key=lambda offer: offer.text != fold(line[start:]))
    form = opening.forms[0] if opening.forms else None
    return Completion(tuple(found), usage(form) if form else "", form.summary if form else "")


def _offers(matcher: Matcher, wanted: Wanted, line: str, current: int) -> Iterator[Offer]:
    start, what = matcher.phrase[wanted.path.at :].span[0], wanted.what
    if isinstance(what, Arg):
        yield from what.kind.complete(start, line, wanted.scope)
    elif wanted.path.at == current:
        if isinstance(what, Option):
            offer = Offer(start, what.word + ("=" if what.value else ""), what.help)
        else:
            offer = Offer(start, what or "")
        if offer.text[:1].isalpha() and offer.text.startswith(fold(line[start:])):
            yield offer


def _arguments(matcher: Matcher, line: str, current: int) -> Completion:
    reached = [wanted for wanted in matcher.wanted if wanted.path.at <= current]
    if not reached:
        return Completion()
    # Finishing a name comes before what follows a prefix of it, and arguments come before options.
    ranked = sorted(reached, key=lambda w: (w.path.cost, isinstance(w.what, Option), not w.required))
    found: dict[str, Offer] = {}
    for wanted in ranked:
        if found and wanted.path.cost >= ranked[0].path.cost + GUESS and wanted.path.at < current:
            continue
        for offer in _offers(matcher, wanted, line, current):
            found.setdefault(accept(line, offer), offer)
    best = min(reached, key=lambda w: (-w.path.at, w.path.cost, not w.required))
    needed = best.what if best.required and best.path.at == len(matcher.phrase) else None
    prompt = label_of(needed) if isinstance(needed, Arg) else needed
    return Completion(
        tuple(found.values()), usage(best.verb), best.verb.summary, prompt if isinstance(prompt, str) else ""
    )
