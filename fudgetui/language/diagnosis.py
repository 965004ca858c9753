"""Why a line could not be read: the word at fault, and the likely fix."""

import re
from collections.abc import Sequence

from fudge_rules.core.characters import Roster
from fudge_rules.core.naming import WHO
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import VERBS, Arg, Option, Verb
from fudge_rules.engine.kinds import GUESS, Scope
from fudge_rules.engine.refusals import Ambiguous, Malformed, Refusal, Slip, Unfinished
from fudge_rules.engine.text import closest, fold, listed, shortened
from fudge_rules.engine.words import ARTICLES, PUNCTUATION, Phrase, typable
from fudgetui.language.matching import Fault, Matcher, PartialReading, Wanted
from fudgetui.language.vocabulary import BEING, SHORTHANDS
from fudgetui.language.writing import label_of, usage

MAX_SLIP_WORDS = 4
MAX_VERBS_NAMED = 3


def _furthest(matcher: Matcher) -> list[Wanted]:
    """What was wanted by the likeliest of the readings that got furthest."""
    plausible = _plausible(matcher.wanted)
    furthest = min((-wanted.path.at, wanted.path.rank) for wanted in plausible)
    return [wanted for wanted in plausible if (-wanted.path.at, wanted.path.rank) == furthest]


def _fault(matcher: Matcher, path: PartialReading) -> Refusal | None:
    faults = [fault for fault in matcher.faults if _explains(fault, path.at, path.cost)]
    if not faults:
        return None
    fault = min(
        faults,
        key=lambda f: (
            -f.path.at,
            f.path.cost,
            not isinstance(f.refusal, Ambiguous),
            not _has_fix(f),
            -f.end,
        ),
    )
    fault.refusal.span = fault.refusal.span or matcher.phrase[fault.path.at : fault.end].span
    return fault.refusal


def _has_fix(fault: Fault) -> bool:
    return isinstance(fault.refusal, Slip) and bool(fault.refusal.fixes)


def doubt_in(matcher: Matcher) -> Ambiguous | None:
    """The word that could be several things, if that is why the line was not read."""
    refusal = _fault(matcher, _furthest(matcher)[0].path) if matcher.faults else None
    return refusal if isinstance(refusal, Ambiguous) else None


def diagnose(matcher: Matcher) -> Refusal:
    """Why the line was not read, judged by the reading that got furthest."""
    there = _furthest(matcher)
    if refusal := _fault(matcher, there[0].path):
        return refusal
    rest = matcher.phrase[there[0].path.at :]
    # Where one form is complete, what the others need is beside the point.
    if complete := [wanted.verb for wanted in there if wanted.what is None]:
        there.sort(key=lambda wanted: wanted.verb not in complete)
    needed = [wanted for wanted in there if wanted.required and not complete]
    hint = f"Usage: {usage((needed or there)[0].verb, options=False)}"
    if not rest:
        return Unfinished(
            f"That still needs {listed(_nouns(needed or there, labels=True), 'or')}. {hint}", span=rest.span
        )
    misfit = _misfit(rest, there, hint)
    # The last argument may have been meant to run on, as in "Mira, Nobody" or "Climbing rope".
    longer = [f for f in matcher.faults if f.path.at == there[0].path.last[0] and f.end > there[0].path.at]
    if longer and rest.words[0] == ",":
        return min(longer, key=lambda fault: fault.end).refusal
    if longer and not misfit.fixes and any(wanted.what is None for wanted in there):
        return max(longer, key=lambda fault: fault.end).refusal
    return misfit


def _plausible(wanted: list[Wanted]) -> list[Wanted]:
    """Without the readings that take several good arguments for one made-up name."""
    last_sure = max(each.path.last[0] for each in wanted if not each.path.guesses)
    return [each for each in wanted if not each.path.guesses or each.path.guesses[-1][0] >= last_sure]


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


def _misfit(rest: Phrase, there: list[Wanted], hint: str) -> Slip:
    word = rest[:1]
    options = {w.what.word: w.what for w in there if isinstance(w.what, Option)}
    if rest.words[1:2] == ["="] and word.words[0] not in options and options:
        valued = [name for name, option in options.items() if option.value]
        cause = f"There is no option “{shortened(word.text)}=” here."
        takes = f"It takes {listed((f'{name}=' for name in valued), 'and')}."
        return _slip(word, cause, closest(word.text, valued, 0.6), takes if valued else hint)

    known = [c.name for w in there if isinstance(w.what, Arg) for c in w.what.kind.choices(w.scope)]
    known += [*options, *(w.what for w in there if isinstance(w.what, str) and w.what.isalpha())]
    nouns = _nouns([w for w in there if w.required]) or _nouns(there)
    slips = (rest[:size] for size in range(MAX_SLIP_WORDS, 0, -1) if not rest[:size].holds(PUNCTUATION))
    slip, meant = next(
        ((s, near) for s in slips if (near := closest(s.text, known, 0.75 if len(s) > 1 else 0.65))),
        (word, None),
    )
    typed = shortened(slip.text)
    if "dice" in options and all(re.fullmatch(r"[-+][0-9]|0|,", word) for word in rest.words):
        meant = f"dice={','.join(word for word in rest.words if word != ',')}"
        return Slip(
            f"“{rest.text}” is no modifier here.", {meant: rest.replaced(meant)}, hint, span=rest.span
        )
    finished = any(w.what is None for w in there) and not any(
        w.required and isinstance(w.what, Arg) for w in there
    )
    cause = (
        f"“{typed}” does not fit here."
        if finished or not nouns
        else f"“{typed}” is not {listed(nouns, 'or')}."
    )
    return _slip(slip, cause, meant, hint)


def _slip(slip: Phrase, cause: str, meant: str | None, advice: str) -> Slip:
    fixes = {meant: slip.replaced(typable(meant))} if meant and meant != slip.text else {}
    return Slip(cause, fixes, advice, span=slip.span)


def _as_a_note(rest: Phrase) -> str:
    """A note that starts with the word “secret” would be public."""
    flags = rest.line[: rest.span[0]].strip()
    return f"put “note” after “{flags}”" if flags else "start the line with “note”"


def no_verb_after(game: Game, verbs: Sequence[Verb], actor: Phrase, rest: Phrase) -> Slip:
    """For a line that starts with a name, and goes on with nothing that is known."""
    word, name = rest[:1], actor.typed
    named = WHO.read(actor, Scope(game, mode="hurried"))
    traits = [trait.name for who in (named.value if named else ()) for trait in who.traits]
    spelt = (
        closest(word.text, traits, 0.7),
        closest(word.text, (*(verb.name for verb in verbs), *SHORTHANDS), 0.82),
    )
    fixes = {
        meant: word.replaced(typable(meant)) for meant in spelt if meant and fold(meant) != word.words[0]
    }
    if word.holds(BEING) and rest[1:]:
        line = f"effect {name} {rest[1:].typed}"
        return Slip(
            f"“{shortened(rest[1:].typed)}” is no wound or condition that the rules know.",
            {f"“{line}”": word.line[: actor.span[0]] + line},
            f"To write it in the log, {_as_a_note(actor)}.",
            span=rest[1:].span,
        )
    items = rest[1:] if word.words[0] in ("has", "gets") else rest
    # `has a boathook +2` is no trait.
    items_typed = f"weapon {items[1:].typed}" if items[:1].holds(ARTICLES) else items.typed
    for line in (f"set {name}: {items_typed}", f"service {name} {rest.typed}"):
        fixes[f"“{line}”"] = word.line[: actor.span[0]] + line
    advice = f"Try “roll {name} TRAIT” or “effect {name} NAME”, or {_as_a_note(actor)}."
    cause = f"“{shortened(word.text)}” is no command here, and no trait on the sheet."
    return Slip(cause, fixes, advice, span=word.span)


def no_verb(game: Game, verbs: Sequence[Verb], rest: Phrase) -> Malformed:
    """For a line that starts with no verb, shorthand or name."""
    word = rest[:1]
    if not word:
        return Malformed("Give a command, such as “roll” or “help”.")
    typed = word.words[0]
    for system in game.book.systems:
        meant = (typed, *(line.split()[0] for line in SHORTHANDS.get(typed, ())))
        if not game.uses(system) and any(verb.name in meant for verb in system.added(VERBS)):
            return Malformed(
                f"“{word.text}” belongs to {system.title}, which is off. Say “rule {system.name} on”.",
                span=word.span,
            )
    if typed in ("no", "actually", "sorry", "wrong", "whoops"):
        fix = "“undo” takes the last line back, and “amend” corrects it or an earlier one."
        return Malformed(f"There is no command “{word.text}”. {fix}", span=word.span)
    names = list(dict.fromkeys(verb.name for verb in verbs))
    begun = [name for name in names if typed and name.startswith(typed)]
    spelt = closest(typed, names, 0.72) or closest(typed, SHORTHANDS, 0.88)
    # The verbs whose help has the word: "poison" is an effect.
    whole_word = re.compile(rf"\b{re.escape(typed)}(s|d|ed|ing)?\b")
    about = [v.name for v in verbs if len(typed) > 3 and whole_word.search(fold(" ".join(v.help)))]
    # A word that the help of many verbs has says nothing about any of them.
    about = about if len(set(about)) < MAX_VERBS_NAMED else []
    someone = closest(typed, (who.name for who in game[Roster].characters))
    likely = list(dict.fromkeys(filter(None, (*begun[:MAX_VERBS_NAMED], spelt, *about[:MAX_VERBS_NAMED]))))
    slips = (*begun[:MAX_VERBS_NAMED], spelt, someone and typable(someone))
    fixes = {meant: word.replaced(meant) for meant in slips if meant}
    topics = [f"“help {name}”" for name in likely if name in names][:MAX_VERBS_NAMED]
    advice = f"See {listed(topics, 'or')}." if topics else "“help” lists them."
    if len(rest) > MAX_SLIP_WORDS - 1:
        advice += f" To write it in the log, {_as_a_note(rest)}."
    return Slip(f"There is no command “{shortened(word.text)}”.", fixes, advice, span=word.span)
