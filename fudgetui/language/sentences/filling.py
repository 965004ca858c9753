"""What a slot of a saying is. It gives its words as the full line needs them, or None."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import field
from typing import Any, TypeVar

from fudge_rules.core.characters import Character
from fudge_rules.core.naming import WHO, TraitOf, Who
from fudge_rules.engine.game import Game
from fudge_rules.engine.kinds import GUESS, Choice, Kind, Named, Scope
from fudge_rules.engine.records import record
from fudge_rules.engine.words import Phrase
from fudgetui.language.vocabulary import (
    SYNONYMS,
)

T = TypeVar("T")


THEIR_TRAIT = TraitOf("who")


# In the full line these would be read as options.
FLAG_WORDS = frozenset(("secret", "force", *(word for word, meant in SYNONYMS.items() if meant == "secret")))


@record
class Filler:
    text: str
    # Those whom it names.
    who: Who | None = None


@record
class Context:
    game: Game
    filled: Mapping[str, Filler]
    # Whom each span of the line names. Nearly every saying asks.
    named: dict[tuple[int, int], Who | None] = field(default_factory=dict)

    def who(self, phrase: Phrase) -> Who | None:
        if phrase.span not in self.named:
            # It stays None if the words are refused.
            self.named[phrase.span] = None
            self.named[phrase.span] = self.known(WHO, phrase)
        return self.named[phrase.span]

    @property
    def actors(self) -> tuple[Character, ...]:
        who = self.filled.get("WHO", Filler("")).who
        return who.members if who else ()

    @property
    def scope(self) -> Scope:
        return Scope(self.game, {"who": Who(self.actors, self.actors)}, cautious=True, mode="hurried")

    def known(self, kind: Kind[T], phrase: Phrase) -> T | None:
        reading = kind.read(phrase, self.scope)
        return reading.value if reading and reading.cost < GUESS else None


Slot = Callable[[Phrase, Context], Filler | None]


def of_kind(kind: Kind[Any]) -> Slot:
    def fill(phrase: Phrase, context: Context) -> Filler | None:
        value = context.known(kind, phrase)
        return None if value is None else Filler(kind.write(value, context.scope))

    return fill


def among(names: Callable[[Context], Iterable[str]]) -> Slot:
    def fill(phrase: Phrase, context: Context) -> Filler | None:
        choices = [Choice(name, name) for name in names(context)]
        return of_kind(Named("", "", lambda _: choices))(phrase, context) if len(phrase.text) > 2 else None

    return fill


def those(fit: Callable[[Game, Character], bool]) -> Slot:
    def fill(phrase: Phrase, context: Context) -> Filler | None:
        who = context.who(phrase)
        if not who or not all(fit(context.game, each) for each in who):
            return None
        return Filler(WHO.write(who, context.scope), who)

    return fill


def text_that(fits: Callable[[list[str]], object]) -> Slot:
    return lambda phrase, _: Filler(phrase.typed) if fits(phrase.words) else None
