"""Lines that a hurried one may stand for, if it does not start with its verb and then its names."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fudge_rules.core.characters import Roster
from fudge_rules.core.durations import DURATION
from fudge_rules.core.loose_names import kindred_traits
from fudge_rules.core.naming import WHO, Several, Someone, TraitOf
from fudge_rules.core.rolls.plain_dice import FORMULA
from fudge_rules.core.view import PANELS
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Verb, leaves
from fudge_rules.engine.kinds import Kind, Scope
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Ambiguous, Refusal
from fudge_rules.engine.text import fold, singulars, stems
from fudge_rules.engine.words import VERSUS, Phrase
from fudgetui.language.vocabulary import NAMES, PASSIVE, SHORTHANDS, TRYING, UNDERGONE

MAX_NAME_WORDS = 8
MAX_SHORTHAND_WORDS = 4
SHORTEST_BARE_TRAIT = 4


@record
class Rephrasing:
    line: str
    # If not 0, the first argument must be just so many words, and name someone.
    actor: int = 0
    # Whether it holds only if nothing in it is taken for a made-up name.
    sure: bool = False
    # Whether the name in it is that of the selected character, or of whoever is up.
    subject: bool = False
    # Whether a name was moved with no preposition to say whose part it is.
    doubtful: bool = False
    # A keyword or an argument that it must have.
    needs: str = ""


def _reads(kind: Kind[Any], phrase: Phrase, game: Game) -> bool:
    try:
        return bool(phrase) and kind.read(phrase, Scope(game, mode="hurried")) is not None
    except Ambiguous:
        return True
    except Refusal:
        return False


def _joined(*parts: str | Phrase) -> str:
    return " ".join(filter(None, (part if isinstance(part, str) else part.typed for part in parts)))


class Rephraser:
    def __init__(self, game: Game, forms: Callable[[str], Sequence[Verb]]) -> None:
        self._game = game
        self._forms = forms

    def by_verb(self, phrase: Phrase, actor: Phrase | None = None) -> Iterator[Rephrasing]:
        """For a phrase that starts with a verb in any of its guises. `actor` came before it."""
        name, size = (actor.typed, len(actor)) if actor else ("", 0)
        first, *more = phrase.words
        # Ines is a name, and not a form of `in`.
        ones = () if first in self._game[Roster].by_name else singulars(first)
        for word in dict.fromkeys((first, *ones)):
            if self._forms(word) and (word not in UNDERGONE if actor else word != first):
                # In `Tam gives 5 gold`, he is not the one who gains it.
                needs = "to" if actor and word == "give" else ""
                yield Rephrasing(_joined(word, name, phrase[1:]), size, needs=needs)
            # `Tam heals Mira`: where a form says who does it after `by`, the actor goes there.
            if actor and any("by" in form.parts for form in self._forms(word)):
                for patient in self.actors(phrase[1:]):
                    line = _joined(word, patient, "by", name, phrase[1 + len(patient) :])
                    yield Rephrasing(line, len(patient), sure=True)
            # `end fight`: a form's first keyword may come before its verb.
            if more and any(form.parts[:1] == (word,) for form in self._forms(more[0])):
                yield Rephrasing(_joined(more[0], word, name, phrase[2:]), size, needs=word)
            for count in range(min(len(phrase), MAX_SHORTHAND_WORDS), 0, -1):
                for line in SHORTHANDS.get(" ".join((word, *more[: count - 1])), ()):
                    # For one who has Notice, `notices` is that skill.
                    if not (actor and line.startswith("roll ") and self._has_trait(actor, word)):
                        yield from self._filled(line, name, size, phrase[count:])

    def _has_trait(self, actor: Phrase, word: str) -> bool:
        with suppress(Refusal):
            named = WHO.read(actor, Scope(self._game, mode="hurried"))
            traits = (trait.name for who in (named.value if named else ()) for trait in who.traits)
            return bool(kindred_traits([word], traits, whole=True))
        return False

    def _may_be_trait(self, phrase: Phrase) -> bool:
        """A verb must be the whole of a trait: `heals` is not Health."""
        spellings = (phrase.words[0], *singulars(phrase.words[0]))
        everyone = self._game[Roster].characters
        return not any(map(self._forms, spellings)) or any(
            who.trait(s) for who in everyone for s in spellings
        )

    def _is_verb(self, phrase: Phrase) -> bool:
        return bool(self._forms(phrase.words[0])) or phrase.words[0] in SHORTHANDS

    def _filled(self, line: str, name: str, size: int, rest: Phrase) -> Iterator[Rephrasing]:
        start, slot, end = map(str.strip, line.partition(NAMES))
        if not slot:
            # `save` alone is no roll.
            yield Rephrasing(_joined(start, name, rest), size, needs="trait" if start == "roll" else "")
            return
        # The names come first, and options last.
        for count in range(min(len(rest), MAX_NAME_WORDS), -1, -1):
            # Only a line about someone can take a stray name for a made-up one.
            line = _joined(start, name, rest[:count], end, rest[count:])
            yield Rephrasing(line, size, sure=not all(form.plain for form in self._forms(start)))

    def actors(self, phrase: Phrase) -> list[Phrase]:
        """The starts of the phrase that name someone, the longest first."""
        starts = (phrase[:count] for count in range(min(len(phrase), MAX_NAME_WORDS), 0, -1))
        return [start for start in starts if not start.holds(VERSUS) and _reads(WHO, start, self._game)]

    def by_actor(self, phrase: Phrase) -> Iterator[Rephrasing]:
        """For a phrase that starts with a name: a verb, a trait, a wound or a condition follows."""
        for actor in self.actors(phrase):
            if (
                self._is_verb(phrase)
                and phrase.words[0] != "party"
                and fold(actor.text) not in self._game[Roster].by_name
            ):
                continue
            rest, size = phrase[len(actor) :], len(actor)
            if rest[2:] and rest.words[0] in TRYING and rest.words[1] == "to":
                rest = rest[2:]
            if not rest:
                yield Rephrasing(_joined("show", actor), size)
            elif rest.words[0] == ":":
                yield Rephrasing(_joined("set", phrase), size)
                if rest.holds(VERSUS):
                    yield Rephrasing(_joined("roll", actor, rest[1:]), size, needs="trait", sure=True)
            else:
                yield from self.by_verb(rest, actor)
                yield from self._passive(actor, rest)
                if self._may_be_trait(rest):
                    yield Rephrasing(_joined("roll", actor, rest), size, needs="trait", sure=True)
                told = rest[1:] if rest.words[0] in ("takes", "take", "gets", "get") else rest
                yield Rephrasing(_joined("wound", actor, told), size, needs="severity")
                yield Rephrasing(_joined("effect", actor, told), size, sure=True)

    def _passive(self, actor: Phrase, rest: Phrase) -> Iterator[Rephrasing]:
        """`Tam is scratched` is `scratch Tam`."""
        told = rest[rest.words[0] in ("is", "are", "gets", "get", "was") :]
        # With no `is`, anything after it may be whom it was done to.
        if told[:1].text.endswith("ed") and (len(told) == 1 or len(told) < len(rest)):
            for word in sorted(stems(told.words[0])):
                lines = (word,) if self._forms(word) else SHORTHANDS.get(word, ())
                for line in (line for line in lines if line.split()[0] in PASSIVE):
                    yield from self._filled(line, actor.typed, len(actor), told[1:])

    def by_trait(self, phrase: Phrase) -> Iterator[Rephrasing]:
        """For a phrase that may start with the selected character’s trait. A short word could be a slip."""
        if len(phrase.words[0]) >= SHORTEST_BARE_TRAIT and not self._is_verb(phrase):
            yield Rephrasing(_joined("roll", phrase), needs="trait", sure=True)

    def by_value(self, phrase: Phrase) -> Iterator[Rephrasing]:
        """For a phrase that starts with a length of time or with dice."""
        first = phrase.words[0]
        if re.fullmatch(r"\+[0-9].*", first) or (
            first[:1].isdigit() and _reads(DURATION, phrase, self._game) and first[-1] != "d"
        ):
            yield Rephrasing(_joined("advance", phrase))
        if re.fullmatch(r"[-+0]+|[-+]?[0-9]|dice", first):
            dice = _joined(phrase) if first == "dice" else f"dice={phrase.typed}"
            panels = (panel for make in self._game.offered(PANELS) for panel in make(self._game, "gm"))
            steps = [panel.step.line for panel in panels if panel.step]
            if len(steps) > 1:
                raise Ambiguous(f"Say whose dice those are, as in “{steps[0]} {dice}”.", span=phrase.span)
            if steps or len(first) == 4:
                yield Rephrasing(_joined(steps[0] if steps else "roll", dice))
        if _reads(FORMULA, phrase[:1], self._game):
            yield Rephrasing(_joined("roll", phrase))

    def names_moved(self, attempt: Rephrasing, phrase: Phrase, forms: Sequence[Verb]) -> Iterator[Rephrasing]:
        """`roll Perception for Mira`, `end Blessed on party`: the first names may come later.

        Only in a form that names nobody else, where they cannot be taken for a target.
        """
        kinds = [[leaf.kind for leaf in leaves(form.parts) if isinstance(leaf, Arg)] for form in forms]
        alone = [
            its
            for its in kinds
            if its
            and [isinstance(kind, Several | Someone) for kind in its] == [True] + [False] * (len(its) - 1)
        ]
        if not alone or self.actors(phrase[1:]):
            return
        # Something is done on or to those who only undergo it.
        undergo = all(isinstance(its[0], Several) and TraitOf not in map(type, its) for its in alone)
        leading = ("for", "on", "to", "from") if undergo else ("for",)
        for at in range(2, min(len(phrase), MAX_NAME_WORDS)):
            if phrase.words[at - 1] in VERSUS:
                return
            small = phrase.words[at - 1] in leading and at > 2
            if phrase.words[at - 1] in ("on", "to", "from", "at", "with", "by", ",") and not small:
                continue
            for actor in self.actors(phrase[at:]):
                line = _joined(phrase[:1], actor, phrase[1 : at - small], phrase[at + len(actor) :])
                yield replace(
                    attempt, line=line, actor=len(actor), sure=attempt.sure or not small, doubtful=not small
                )
