"""Why a line could not be read: the word at fault, and the likely fix."""

from fudge_rules.engine.grammar import Arg, Option
from fudge_rules.engine.kinds import GUESS
from fudge_rules.engine.refusals import Ambiguous, Malformed, Refusal
from fudge_rules.engine.text import closest, listed, shortened
from fudge_rules.engine.words import PUNCTUATION, Phrase, typable
from fudgetui.language.matching import Fault, Matcher, Wanted
from fudgetui.language.writing import label_of, usage

MAX_SLIP_WORDS = 4


def diagnose(matcher: Matcher) -> Refusal:
    """Why the line was not read, judged by the reading that got furthest."""
    plausible = _plausible(matcher.wanted)
    furthest = max(wanted.path.at for wanted in plausible)
    there = [wanted for wanted in plausible if wanted.path.at == furthest]
    cheapest = min(wanted.path.cost for wanted in there)
    faults = [fault for fault in matcher.faults if _explains(fault, furthest, cheapest)]
    if faults:
        fault = min(
            faults, key=lambda f: (-f.path.at, f.path.cost, not isinstance(f.refusal, Ambiguous), -f.end)
        )
        fault.refusal.span = fault.refusal.span or matcher.phrase[fault.path.at : fault.end].span
        return fault.refusal

    there = [wanted for wanted in there if wanted.path.cost == cheapest]
    rest = matcher.phrase[furthest:]
    needed = [wanted for wanted in there if wanted.required]
    hint = f"Usage: {usage((needed or there)[0].verb)}"
    if not rest:
        return Malformed(
            f"That still needs {listed(_nouns(needed or there, labels=True), 'or')}. {hint}", span=rest.span
        )
    return _misfit(rest, there, hint)


def _plausible(wanted: list[Wanted]) -> list[Wanted]:
    """Without the readings that take several good arguments for one made-up name."""
    last_sure = max(each.path.last[0] for each in wanted if each.path.cost < GUESS)
    return [each for each in wanted if each.path.cost < GUESS or _guess_starts(each) >= last_sure]


def _guess_starts(wanted: Wanted) -> int:
    return wanted.path.loose[-1][0] if wanted.path.loose else wanted.path.at


def _explains(fault: Fault, furthest: int, cost: int) -> bool:
    """Whether a wrong phrase is the real trouble, as others got no further or only by guessing."""
    dearer_by = cost - fault.path.cost
    return fault.path.at == furthest or dearer_by >= GUESS or (dearer_by > 0 and fault.end > furthest)


def _nouns(wanted: list[Wanted], *, labels: bool = False) -> list[str]:
    nouns = []
    for each in wanted:
        if isinstance(each.what, Arg):
            nouns.append(label_of(each.what) if labels else each.what.kind.noun)
        elif isinstance(each.what, str) and each.required:
            nouns.append(f"“{each.what}”")
    return list(dict.fromkeys(nouns))


def _misfit(rest: Phrase, there: list[Wanted], hint: str) -> Malformed:
    word = rest[:1]
    options = {w.what.word: w.what for w in there if isinstance(w.what, Option)}
    if rest.words[1:2] == ["="] and word.words[0] not in options and options:
        valued = [name for name, option in options.items() if option.value]
        return _suggest(
            word, f"There is no option “{shortened(word.text)}=” here.", closest(word.text, valued, 0.6), hint
        )

    known = [c.name for w in there if isinstance(w.what, Arg) for c in w.what.kind.choices(w.scope)]
    known += [*options, *(w.what for w in there if isinstance(w.what, str) and w.what.isalpha())]
    nouns = _nouns([w for w in there if w.required]) or _nouns(there)
    slips = (rest[:size] for size in range(MAX_SLIP_WORDS, 0, -1) if not rest[:size].holds(PUNCTUATION))
    slip, meant = next(
        ((s, near) for s in slips if (near := closest(s.text, known, 0.75 if len(s) > 1 else 0.65))),
        (word, None),
    )
    typed = shortened(slip.text)
    finished = any(w.what is None for w in there) and not any(w.required for w in there)
    cause = (
        f"“{typed}” does not fit here."
        if finished or not nouns
        else f"“{typed}” is not {listed(nouns, 'or')}."
    )
    return _suggest(slip, cause, meant, hint)


def _suggest(slip: Phrase, cause: str, meant: str | None, hint: str) -> Malformed:
    start, end = slip.span
    if meant is None or meant == slip.text:
        return Malformed(f"{cause} {hint}", span=slip.span)
    fix = slip.line[:start] + typable(meant) + slip.line[end:]
    return Malformed(f"{cause} Did you mean {meant}?", span=slip.span, fix=fix)
