"""Deciding a command: the one loop that turns it into events, wording and facts."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from typing import Any, Self

from fudge_rules.engine.dice import NO_DICE, DiceCall, DiceNeeded, DiceSource, RealDice, Throw
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Command, Option, Verb
from fudge_rules.engine.refusals import AgainstTheRules, Malformed, NotAllowed, Refusal
from fudge_rules.engine.rulebook import Hook
from fudge_rules.engine.state import Concealable, Event, evolve
from fudge_rules.engine.text import plural
from fudge_rules.engine.wording import Line, LineKind, MarkKind, Tone

MAX_THROWS = 1200
# The options that give real dice.
REAL_DICE = ("dice", "sum")

# Options that any play may carry. The flags among them may also lead the line.
COMMON_OPTIONS: Hook[Option] = Hook()
# Run in order once the verb's own rule is done.
FINISH: Hook[Callable[["Play"], None]] = Hook()
# Run last, to read all that the command did and said.
SEAL: Hook[Callable[["Play"], None]] = Hook()


def common_options(game: Game, verb: Verb) -> list[Option]:
    return [option for option in game.added(COMMON_OPTIONS) if not (verb.plain and option.value)]


def real_dice_of(command: Command) -> tuple[RealDice | None, ...]:
    """Those that the line gives, in the order rolled."""
    given: list[tuple[RealDice | None, ...]] = [command.common[k] for k in REAL_DICE if k in command.common]
    if len(given) > 1:
        raise Malformed("dice= and sum= both give the dice. Put them all in one; sum= takes +1 as a result.")
    return given[0] if given else ()


class Play(Game):
    """A command being decided. It sees its own earlier events applied."""

    # In a forecast nobody is there to choose, so a rule that would ask takes the plainest answer.
    unattended = False

    def __init__(self, game: Game, command: Command, source: DiceSource) -> None:
        super().__init__(game.book, game.state)
        self.before = game
        self.command = command
        self.force: bool = command.common.get("force", False)
        self.secret: bool = command.common.get("secret", False)
        self.events: list[Event] = []
        self.wording: list[Line] = []
        self.facts: dict[str, Any] = {}
        self.throws: list[Throw] = []
        # With those made without dice, which are not among the throws.
        self.rolls = 0
        # What happened that a GM would want the odds of: "backfire", "Orc Hurt".
        self.stakes: list[str] = []
        # What is certain, and worth knowing before the roll: "3 rounds".
        self.notes: list[str] = []
        self.settled_by_dice = False
        self.marks: list[tuple[MarkKind, str]] = []
        self.involved: tuple[str, ...] = ()
        self.needs_gm = False
        # Whether the rule has used up `time=`.
        self.timed = False
        # Real dice for a character's next roll of some kind, by name and purpose.
        self.called_out: dict[tuple[str, str], RealDice] = {}
        self._source = source
        self._real_dice = real_dice_of(command)
        self._settling = True
        # Whether `command` is played as part of another, and so was not typed just now.
        self.inner = False
        self._latest: dict[Hashable, Line] = {}

    def emit(self, event: Event) -> None:
        if self.secret and isinstance(event, Concealable):
            event = event.concealed()
        self.events.append(event)
        self.state = event.evolve(self.state)
        if reactions := self.book.reactions(event):
            with self.consequence():
                for react in reactions:
                    react(self, event)

    def rewrite(self, events: list[Event]) -> None:
        """Put these in the place of all that was emitted. Nothing reacts to them."""
        self.events, self.state = events, evolve(self.before.state, events)

    def say(
        self,
        text: str,
        tone: Tone = "plain",
        *,
        players: str | None = None,
        topic: Hashable = None,
        kind: LineKind = "headline",
        number: int = 0,
        scene: str = "",
        who: tuple[int, ...] = (),
        to: tuple[int, ...] = (),
    ) -> None:
        """Add a `Line` to the log. One with a `topic` replaces the last on it, so a long wait stays brief.

        A warning or an alert is for the GM, unless `players` words it for them. With `to`, only the GM and
        the players of those characters read it, whatever it names.
        """
        kind = "detail" if (kind, tone) == ("headline", "detail") else kind
        secret = self.secret or bool(to)
        for_the_gm = secret or (players is None and tone in ("warn", "alert"))
        players = "" if for_the_gm else None if players == text else players
        line = Line(text, self.now, tone, players, kind, number, scene, who, secret, to=to)
        if topic is not None:
            stale, self._latest[topic] = self._latest.get(topic), line
            self.wording = [each for each in self.wording if each is not stale]
        self.wording.append(line)

    def say_arithmetic(
        self, text: str, throw: Throw, *, players: str | None = None, topic: Hashable = None
    ) -> None:
        """Show the sum of the roll that began with this throw, under the last line."""
        place = next(place for place in reversed(range(len(self.throws))) if self.throws[place] is throw)
        self.say(text, "detail", players=players, topic=topic, kind="arithmetic", number=place)

    def alert(self, text: str) -> None:
        """Say something that the GM must see. It stops an advance of the clock."""
        self.say(text, "alert")
        self.needs_gm = True

    def new_character_id(self, unused: int) -> int:
        """An amendment overrides this, so that a character keeps the id that later commands know them by."""
        return unused

    def fill_in_args(self, **args: object) -> None:
        """Put into the command what its line left unsaid, so that the journal holds all of it."""
        self.command = replace(self.command, args={**args, **self.command.args})

    def report(self, **facts: object) -> None:
        """Set facts for `run --json`. They are ignored inside a `consequence`."""
        if self._settling:
            self.facts.update(facts)

    def forbid(self, reason: str) -> None:
        """Refuse by a rule of the game, unless the GM overrules it."""
        if not self.force:
            raise AgainstTheRules(f"{reason} Add “force” to overrule.")
        self.say(f"The GM overruled this: {reason}", "warn")

    def throw(self, call: DiceCall, real: RealDice | None = None) -> Throw:
        """`real` is what a rule knows that the dice showed."""
        self.rolls += 1
        if self.rolls > MAX_THROWS:
            raise NotAllowed(f"That would take over {MAX_THROWS} rolls. Do it in smaller steps.")
        if call.dice == NO_DICE:
            if (call.who, call.purpose) in self.called_out:
                raise Malformed(f"{call.who} rolls no dice at this table. Leave them out.")
            return call.fell(())
        place = len(self.throws)
        real = real or (self._real_dice[place] if place < len(self._real_dice) else None)
        real = self.called_out.pop((call.who, call.purpose), real)
        try:
            throw = self._source.throw(call) if real is None else call.given(real)
        except DiceNeeded as needed:
            needed.so_far = self.wording
            raise
        self.throws.append(throw)
        self.settled_by_dice |= call.settles
        return throw

    @property
    def settling(self) -> bool:
        """False inside a `consequence`."""
        return self._settling

    @contextmanager
    def consequence(self, *, secret: bool = False) -> Iterator[None]:
        """For what a command sets off, such as a timer. Rolls inside count in neither its facts nor odds."""
        settling, self._settling = self._settling, False
        try:
            with self.secretly(secret):
                yield
        finally:
            self._settling = settling

    @contextmanager
    def secretly(self, secret: bool) -> Iterator[None]:
        was, self.secret = self.secret, self.secret or secret
        try:
            yield
        finally:
            self.secret = was

    def attempt(self, command: Command) -> Refusal | None:
        """Play another command as part of this one. If it is refused, nothing of it remains."""
        outer = {
            name: copy(value) if isinstance(value, list | dict | set) else value
            for name, value in vars(self).items()
        }
        self.command, self.timed, self.inner = command, False, True
        self.force = command.common.get("force", False)
        self.secret |= command.common.get("secret", False)
        try:
            if given := real_dice_of(command):
                self._real_dice = (None,) * len(self.throws) + given
            command.verb.run(self, **command.args)
        except Refusal as refusal:
            vars(self).update(outer)
            return refusal
        vars(self).update(
            {name: outer[name] for name in ("command", "timed", "inner", "force", "secret", "_real_dice")}
        )
        return None

    def decide(self) -> Self:
        """Run the command's rule, and then whatever follows every command."""
        self.command.verb.run(self, **self.command.args)
        self.finish()
        return self

    def finish(self) -> None:
        if not self.command.verb.plain:
            for finish in (*self.added(FINISH), *self.added(SEAL)):
                finish(self)
        given, thrown = len(self._real_dice), len(self.throws)
        if given > thrown:
            word = next(word for word in REAL_DICE if word in self.command.common)
            fix = f"Drop the last {given - thrown}." if thrown else f"Leave {word}= out."
            raise Malformed(
                f"{word}= gives {plural(given, 'result')}, but this makes {plural(thrown, 'roll')}. {fix}"
            )


def decide(game: Game, command: Command, source: DiceSource) -> Play:
    """The finished play, or a refusal."""
    return Play(game, command, source).decide()
