"""A stored step, and deciding a command in its place with the same dice and the same new characters."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from random import Random

from fudge_rules.core.characters import CharacterAdded, Roster
from fudge_rules.engine.codec import Codec
from fudge_rules.engine.commands import restore_command
from fudge_rules.engine.dice import DiceCall, DiceSource, Throw
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.state import Event, evolve
from fudgetui.language.parser import Language
from fudgetui.store.journal.entry import Step
from fudgetui.store.old_formats.stored_lines import commands_meant, reproduces


@record
class Reenactment:
    """A step as today's rules decide it, in the game that it was played in."""

    play: Play
    # Whether that gives the recorded events. If not, a rule has changed since.
    faithful: bool


@record
class Recorded:
    step: Step
    events: Sequence[Event]
    before: Game
    codec: Codec

    @cached_property
    def after(self) -> Game:
        return Game(self.before.book, evolve(self.before.state, self.events))

    @cached_property
    def today(self) -> Reenactment | None:
        """None if today's rules cannot play it at all."""
        found = None
        for command in self.commands():
            if play := self._play(command) or self._play(command.with_common(force=True)):
                events = [self.codec.encode(event) for event in play.events]
                if reproduces(self.step, events):
                    return Reenactment(play, faithful=True)
                found = found or Reenactment(play, faithful=False)
        return found

    @property
    def line(self) -> str:
        """The line to type for it today. An old one may need quotes to keep its meaning."""
        if self.step.command or not (self.today and self.today.faithful):
            return self.step.line
        return Language(self.before).write(self.today.play.command)

    def commands(self) -> Iterator[Command]:
        """The stored command. Where only a line was stored, each command that it may have meant."""
        if self.step.command:
            with suppress(Refusal):
                yield restore_command(self.before, self.step.command)
        else:
            yield from commands_meant(self.step, Language(self.before).parse_full)

    def _play(self, command: Command) -> Play | None:
        with suppress(Refusal):
            return Retrial(self).decide(self.before, command)
        return None


class Retrial:
    """Each character gets their old dice for the same purpose, and newcomers get the ids that they had."""

    def __init__(
        self, old: Recorded, dice: DiceSource | None = None, *, any_roller: bool = False, last_id: int = 0
    ) -> None:
        """`dice` are for new rolls. Without them, a new roll falls the same way in every retrial of the step.

        With `any_roller`, a roll keeps its dice even if it was the wrong character who was named.
        Any further newcomer gets an id above `last_id`.
        """
        ids = {who.name: who.id for who in old.before[Roster].characters}
        added = {event.name: event.who for event in old.events if isinstance(event, CharacterAdded)}
        throws = (throw for event in old.events for throw in event.throws())
        self._throws = [(added.get(throw.who) or ids.get(throw.who, 0), throw) for throw in throws]
        self._ids = [event.who for event in old.events if isinstance(event, CharacterAdded)]
        self._dice = dice
        self._seed = f"{old.step.origin} {old.step.at}"
        self._any_roller = any_roller
        self._last_id = last_id
        self.new_throws: list[Throw] = []

    def decide(self, game: Game, command: Command) -> Play:
        return _Retried(game, command, self).decide()

    def throw(self, call: DiceCall) -> Throw:
        alike = [
            (who, t) for who, t in self._throws if t.purpose == call.purpose and t.result in call.dice.results
        ]
        own = (each for each in alike if each[0] == call.roller or (not each[0] and each[1].who == call.who))
        if old := next(own, alike[0] if alike and self._any_roller else None):
            self._throws.remove(old)
            return replace(old[1], who=call.who)
        if self._dice:
            self.new_throws.append(self._dice.throw(call))
        else:
            random = Random(f"{self._seed} {len(self.new_throws)}")
            self.new_throws.append(call.fell(random.choices(call.dice.faces, k=call.dice.count)))
        return self.new_throws[-1]

    def character_id(self, game: Game, unused: int) -> int:
        old = self._ids.pop(0) if self._ids else 0
        return old if old and old not in game[Roster].by_id else max(unused, self._last_id + 1)


class _Retried(Play):
    def __init__(self, game: Game, command: Command, retrial: Retrial) -> None:
        super().__init__(game, command, retrial)
        self._retrial = retrial

    def new_character_id(self, unused: int) -> int:
        return self._retrial.character_id(self, unused)
