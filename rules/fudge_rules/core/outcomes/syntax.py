"""Reading a list of outcomes: `-2 to movement, Lockpicking at least Great, held`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from fudge_rules.core.combat.damage_kinds import DAMAGE_KIND
from fudge_rules.core.effects import Outcome
from fudge_rules.core.outcomes.forms import AMOUNTS, ENDINGS, KIND, NAME
from fudge_rules.core.outcomes.working import OUTCOME_KINDS, OutcomeKind, in_words, kind_of
from fudge_rules.engine.grammar import option
from fudge_rules.engine.kinds import Choice, Kind, Offer, Reading, Scope, new_name
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import closest, fold, shortened
from fudge_rules.engine.words import Phrase, quoted

NOTHING = "nothing"
MAX_OUTCOMES = 12
# The most words in one outcome, so that no line takes long to read.
_MAX_WORDS = 16
_BLANKS = {NAME, KIND, *AMOUNTS}


def _fillings(form: Sequence[str], phrase: Phrase) -> Iterator[dict[str, Phrase]]:
    """Each way that the words fit the form, as the phrase in each blank."""
    if not form or not phrase:
        if not form and not phrase:
            yield {}
    elif form[0] in _BLANKS:
        for size in range(1, len(phrase) + 1):
            yield from ({form[0]: phrase[:size], **rest} for rest in _fillings(form[1:], phrase[size:]))
    elif phrase.words[0] == fold(form[0]):
        yield from _fillings(form[1:], phrase[1:])


def _amount(blank: str, phrase: Phrase, scope: Scope) -> int | None:
    # "+4 damage" is a modifier, and "4 damage" a blow.
    if blank == "N" and not phrase.text.isdigit():
        return None
    reading = AMOUNTS[blank][0].read(phrase, scope)
    return None if reading is None else int(reading.value)


def _name(kind: OutcomeKind, phrase: Phrase, scope: Scope) -> str | None:
    known = {fold(choice.name): choice.value for choice in kind.names(scope)}
    if fold(phrase.text) in known or kind.closed:
        return known.get(fold(phrase.text))
    name = new_name(phrase, scope.reserved)
    if name and not phrase.quoted:
        # Invisible is the opposite of visible, and no slip for it.
        opposite = re.sub("^(in|un)", "", fold(name.value))
        meant = None if opposite in known else closest(name.value, known.values(), 0.85)
        # A stray word would pass for part of a name.
        if meant or len(phrase) > 1:
            fix = f"Did you mean {meant}? If not, put" if meant else "If it is a name, put"
            raise Malformed(
                f"“{shortened(phrase.text)}” is not known here. {fix} it in quotes: {quoted(phrase.text)}.",
                span=phrase.span,
            )
    return name.value if name else None


def _filled(kind: OutcomeKind, form: str, phrase: Phrase, scope: Scope) -> Outcome | None:
    for blanks in _fillings(form.split(), phrase):
        amounts = [_amount(blank, words, scope) for blank, words in blanks.items() if blank in AMOUNTS]
        damage = DAMAGE_KIND.read(blanks[KIND], scope) if KIND in blanks else Reading("")
        if damage and None not in amounts:
            name = _name(kind, blanks[NAME], scope) if NAME in blanks else ""
            if name is not None:
                return replace(kind(name, sum(filter(None, amounts))), damage_kind=damage.value)
    return None


def _without_endings(phrase: Phrase) -> tuple[Phrase, dict[str, Any]]:
    for field, ending in ENDINGS.items():
        words = ending.split()
        if len(phrase) > len(words) and phrase.words[-len(words) :] == words:
            rest, endings = _without_endings(phrase[: -len(words)])
            return rest, {**endings, field: True}
    return phrase, {}


def _fixed_words(form: str) -> int:
    return sum(word not in _BLANKS for word in form.split())


def _outcome(typed: Phrase, scope: Scope) -> Outcome:
    """The form with the most words of its own wins, so that "weapon +2" is not about a trait."""
    phrase, endings = _without_endings(typed)
    forms = [(kind, form) for kind in scope.game.added(OUTCOME_KINDS) for form in kind.forms]
    forms.sort(key=lambda pair: -_fixed_words(pair[1]))
    read = (_filled(kind, form, phrase, scope) for kind, form in forms if len(phrase) <= _MAX_WORDS)
    outcome = next(filter(None, read), None)
    if outcome is None:
        raise Malformed(
            f"“{shortened(typed.text)}” is not an outcome. Try “-2 to movement”, “held” or “heals 1”; "
            "“help outcome kinds” lists them all.",
            span=typed.span,
        )
    outcome = replace(outcome, **endings)
    if outcome.once and outcome.kind != "modifier":
        raise Malformed("Only a modifier is used up. Leave out “once”.", span=typed.span)
    if outcome.until_ended and not kind_of(scope.game, outcome).lasts:
        raise Malformed("That happens once, and is over. Leave out “until ended”.", span=typed.span)
    return outcome


class OutcomeList(Kind[tuple[Outcome, ...]]):
    label = "OUTCOMES"
    noun = "a list of outcomes"
    reach = "list"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[tuple[Outcome, ...]] | None:
        if phrase.words == [NOTHING]:
            return Reading(())
        parts = phrase.split()
        if len(parts) > MAX_OUTCOMES:
            raise Malformed(f"That is too many outcomes. Give at most {MAX_OUTCOMES}.", span=phrase.span)
        return Reading(tuple(_outcome(part, scope) for part in parts)) if all(parts) else None

    def write(self, value: tuple[Outcome, ...], scope: Scope) -> str:
        kinds = [kind_of(scope.game, outcome) for outcome in value]
        known = {choice.value for kind in kinds for choice in kind.names(scope)}

        def spell(name: str) -> str:
            return quoted(name) if " " in name and name not in known else scope.spell(name)

        return in_words(scope.game, value, spell).replace("−", "-") or NOTHING

    def choices(self, scope: Scope) -> Iterable[Choice[Any]]:
        """What an outcome can begin with."""
        for kind in scope.game.offered(OUTCOME_KINDS):
            words = kind.forms[0].split()
            start = next((at for at, word in enumerate(words) if word in _BLANKS), len(words))
            if kind.closed and words == [NAME]:
                yield from kind.names(scope)
            elif words[start:] == [KIND]:
                for each in DAMAGE_KIND.choices(scope):
                    yield Choice(" ".join((*words[:start], each.name)), None, kind.help)
            elif start:
                yield Choice(" ".join(words[:start]), None, f"{kind.forms[0]}: {kind.help}")

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        last = Phrase.of(line[start:]).split()[-1]
        return [*super().complete(start + last.span[0], line, scope), *self._names(start, last, scope)]

    def _names(self, start: int, typed: Phrase, scope: Scope) -> Iterator[Offer]:
        """The names that can follow the words so far, as after "-2 to"."""
        for kind in scope.game.offered(OUTCOME_KINDS):
            before, blank, _ = kind.forms[0].partition(NAME)
            head, rest = typed[: len(before.split())], typed[len(before.split()) :]
            whole = head and (rest or typed.line.endswith(" "))
            if blank and whole and any(True for _ in _fillings(before.split(), head)):
                for choice in kind.names(scope):
                    if fold(choice.name).startswith(fold(rest.text)):
                        yield Offer(start + rest.span[0], scope.spell(choice.name), choice.help)


OUTCOMES = OutcomeList()
DOES = option("does", OUTCOMES, "What it does this time, as in “does=-2 to movement, held”")
