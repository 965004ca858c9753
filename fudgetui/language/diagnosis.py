"""Why a line could not be read, and the word at fault."""

import re
from collections.abc import Sequence

from fudge_rules.engine.grammar import VERBS, Arg, Option, Verb
from fudge_rules.engine.kinds import GUESS
from fudge_rules.engine.refusals import Ambiguous, Malformed, Refusal, Unfinished
from fudge_rules.engine.sentences import PHRASEBOOKS, consult, parameters
from fudge_rules.engine.text import fold, listed, shortened
from fudge_rules.engine.words import SMALL_WORDS, Phrase
from fudgetui.language.gathering import Gathering
from fudgetui.language.paths import Fault, Path, Wanted
from fudgetui.language.writing import label_of, usage

MAX_VERBS_NAMED = 3
USAGE = "Usage: "


def hint_for(verb: Verb) -> str:
    return USAGE + usage(verb, options=False)


def furthest(gathering: Gathering) -> list[Wanted]:
    """What was wanted by the likeliest of the readings that got furthest."""
    wanted = [each for each in gathering.hurried.wanted if _is_telling(gathering, each)]
    # Without the readings that take several good arguments for one made-up name.
    last_sure = max((each.path.last[0] for each in wanted if not each.path.guesses), default=0)
    plausible = [w for w in wanted if not w.path.guesses or w.path.guesses[-1].start >= last_sure]

    def standing(each: Wanted) -> tuple[object, ...]:
        sentence = each.form.sentence
        return -each.path.at, bool(each.form.slots), bool(sentence and sentence.only), each.path.rank

    best = min(map(standing, plausible), default=None)
    return [each for each in plausible if standing(each) == best]


def _is_telling(gathering: Gathering, found: Wanted | Fault) -> bool:
    """Whether the line had plainly begun this form, so that what went wrong in it is worth saying."""
    form, path = found.form, found.path
    if form.offered or (form.sentence and form.sentence.weak) or form.order == "actor later":
        return False
    if form.sentence and form.sentence.slots:
        return len(path.taken) > 1 and not (path.guesses or gathering.verb or _is_chance(gathering, found))
    return any(own.role == "verb" for own in path.own) and (form.verb_first or not gathering.verb)


def _is_chance(gathering: Gathering, found: Wanted | Fault) -> bool:
    """Whether a sentence was begun only as `to` starts a trait, or by someone whom it is not for."""
    path, words, only = found.path, gathering.hurried.words, found.form.sentence and found.form.sentence.only
    if any(each.cost and SMALL_WORDS.issuperset(words[each.start : each.end]) for each in path.taken):
        return True
    known = only and path.args.keys() >= {*parameters(only)}
    return bool(only and known and not consult(only, gathering.game, path.args))


def diagnose(gathering: Gathering) -> Refusal:
    matcher, there = gathering.hurried, furthest(gathering)
    phrase = matcher.phrase
    # A reading that got to the end was turned down for a reason of its own.
    flaws = (f.refusal for f in (*gathering.plain.faults, *matcher.faults) if f.end <= f.path.at)
    if flaw := next(flaws, None):
        return flaw
    if not there:
        return _no_form(gathering)
    faults = [f for f in matcher.faults if _is_telling(gathering, f) and not _is_slight(phrase, f)]
    if refusal := _fault(phrase, faults, there[0].path):
        return refusal
    rest = phrase[there[0].path.at :]
    # Where one form is complete, what the others need is beside the point.
    if complete := [wanted.form.verb for wanted in there if wanted.what is None]:
        there.sort(key=lambda wanted: wanted.form.verb not in complete)
    needed = [wanted for wanted in there if wanted.required and not complete]
    hint = hint_for((needed or there)[0].form.verb)
    if not rest:
        whole = (f.refusal for f in faults if f.end == len(phrase) and phrase[-1:].quoted)
        if unclear := next((each for each in whole if isinstance(each, Ambiguous)), None):
            return unclear
        nouns = listed(_nouns(needed or there, labels=True), "or")
        return Unfinished(f"That still needs {nouns or 'more'}. {hint}", span=rest.span)
    # The last argument may have been meant to run on, as in "Mira, Nobody" or "Climbing rope".
    longer = [f for f in faults if f.path.at == there[0].path.last[0] and f.end > there[0].path.at]
    if longer and "," in (rest.words[0], phrase.words[there[0].path.at - 1]):
        return min(longer, key=lambda fault: fault.end).refusal
    if longer and complete and rest.words[1:2] != ["="]:
        return max(longer, key=lambda fault: fault.end).refusal
    return _misfit(rest, there, hint)


def _is_slight(phrase: Phrase, fault: Fault) -> bool:
    """That `a` could be several traits is beside the point."""
    return isinstance(fault.refusal, Ambiguous) and SMALL_WORDS.issuperset(
        phrase.words[fault.path.at : fault.end]
    )


def _fault(phrase: Phrase, faults: Sequence[Fault], path: Path) -> Refusal | None:
    fault = min(
        (fault for fault in faults if _explains(fault, path.at, path.cost)),
        key=lambda f: (
            -f.path.at,
            f.path.cost,
            not isinstance(f.refusal, Ambiguous),
            not f.refusal.fix,
            -f.end,
        ),
        default=None,
    )
    if fault:
        fault.refusal.span = fault.refusal.span or phrase[fault.path.at : fault.end].span
    return fault and fault.refusal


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
    word, typed = rest[:1], shortened(rest[:1].text)
    options = {w.what.word: w.what for w in there if isinstance(w.what, Option)}
    if rest.words[1:2] == ["="] and word.words[0] not in options and options:
        valued = listed(f"{name}=" for name, option in options.items() if option.value)
        reason = f"There is no option “{typed}=” here. {f'It takes {valued}.' if valued else hint}"
        return Malformed(reason, span=word.span, code="stray-word")
    if "dice" in options and all(re.fullmatch(r"[-+][0-9]|0|,", word) for word in rest.words):
        dice = rest.replaced(f"dice={','.join(word for word in rest.words if word != ',')}")
        return Malformed(
            f"“{rest.text}” is no modifier here. {hint}", span=rest.span, fix=dice, code="stray-word"
        )
    nouns = _nouns([w for w in there if w.required]) or _nouns(there)
    needs_more = any(w.required and isinstance(w.what, Arg) for w in there)
    finished = any(w.what is None for w in there) and not needs_more
    cause = "does not fit here" if finished or not nouns else f"is not {listed(nouns, 'or')}"
    return Malformed(f"“{typed}” {cause}. {hint}", span=word.span, code="stray-word")


def after_a_name(gathering: Gathering) -> Path | None:
    """The longest name that the line starts with."""
    paths = (each.path for each in gathering.hurried.wanted if len(each.path.taken) == 1)
    named = [
        p for p in paths if p.taken[0].arg.kind.label == "WHO" and p.at == p.taken[0].end and not p.ahead
    ]
    return max(named, key=lambda path: path.at, default=None)


def _no_form(gathering: Gathering) -> Refusal:
    """For a line that has begun no form."""
    phrase, named = gathering.hurried.phrase, after_a_name(gathering)
    start = named.at if named else len(gathering.flags)
    several = [
        f.refusal for f in gathering.hurried.faults if isinstance(f.refusal, Ambiguous) and f.path.at == start
    ]
    word = phrase[start : start + 1]
    if several:
        return several[0]
    if not word:
        return Unfinished("Give a command, such as “roll” or “help”.")
    typed, game = word.words[0], gathering.game
    for system in (system for system in game.book.systems if not game.uses(system)):
        shorthands = (
            words for book in system.added(PHRASEBOOKS) for words in book.table("shorthands").values()
        )
        verbs = {
            *(verb.name for verb in system.added(VERBS)),
            *(word for words in shorthands for word in words),
        }
        if not verbs.isdisjoint(gathering.hurried.spellings[start]):
            reason = f"“{word.text}” belongs to {system.title}, which is off. Say “rule {system.name} on”."
            return Malformed(reason, span=word.span, code="system-off")
    if phrase.words[0] in gathering.grammar.words("fillers", "second-thoughts"):
        advice = "“undo” takes the last line back, and “amend” corrects it or an earlier one."
        return Malformed(f"That is no command. {advice}", span=word.span, code="no-command")
    if named:
        name = phrase[named.taken[0].start : start].typed
        cause = f"What follows “{name}” is no command, and no trait on the sheet."
        advice = f"Try “roll {name} TRAIT” or “effect {name} NAME”."
        return Malformed(f"{cause} {advice}", span=phrase[start:].span, code="no-command")
    if means := next(iter(gathering.grammar.shorthands.get(typed, ())), ""):
        verb = means.split()[0]
        reason = f"“{word.text}” is short for “{verb}”, and the rest does not fit. See “help {verb}”."
        return Malformed(reason, span=word.span, code="no-command")
    topics = listed((f"“help {name}”" for name in _verbs_about(gathering, typed)), "or")
    advice = f"See {topics}." if topics else "“help” lists them."
    return Malformed(
        f"There is no command “{shortened(word.text)}”. {advice}", span=word.span, code="no-command"
    )


def _verbs_about(gathering: Gathering, typed: str) -> list[str]:
    """Those that the word begins, or else the few whose help has it: "poison" is an effect."""
    verbs = gathering.grammar.verbs
    begun = {verb.name: None for verb in verbs if typed and verb.name.startswith(typed)}
    whole_word = re.compile(rf"\b{re.escape(typed)}(s|d|ed|ing)?\b")
    about = {v.name: None for v in verbs if len(typed) > 3 and whole_word.search(fold(" ".join(v.help)))}
    return [*(begun or (about if len(about) < MAX_VERBS_NAMED else ()))][:MAX_VERBS_NAMED]
