"""Points that are spent and come back with time: fatigue, mana, strain, a psi pool."""

from collections.abc import Callable
from typing import Literal

from fudge_rules.core.characters import SECRETLY, SPENT, Character, Stat, StatSet, character
from fudge_rules.core.projection import OBVIOUS
from fudge_rules.core.timers import ALARMS, Alarm, Timer
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.state import State


class Gauge:
    """It holds a timer only while something is spent."""

    def __init__(
        self,
        rules: Rules,
        name: str,
        counts: Literal["clock", "rest"],
        period: Callable[[Game], int],
        recovered: Callable[[Game, Character], str],
        *,
        obvious: bool = False,
    ) -> None:
        """`obvious` is for one that the players can see on a foe."""
        self._counts = counts
        self._period = period
        self._recovered = recovered
        self._spent = Stat(name + SPENT, 0)
        self._spent_secretly = Stat(name + SPENT + SECRETLY, 0)
        self._alarm = rules.add(ALARMS, Alarm(name, self._recover))
        if obvious:
            rules.add(OBVIOUS, self._spent.key)

    def spent(self, who: Character) -> int:
        return self._spent.of(who)

    def with_spent(self, state: State, who: Character, spent: int) -> State:
        """For working out odds."""
        return StatSet(who.id, self._spent.key, spent).evolve(state)

    def change(self, play: Play, who: Character, by: int) -> None:
        self.set(play, who, self.spent(character(play, who.id)) + by)

    def set(self, play: Play, who: Character, spent: int, *, outright: bool = False) -> None:
        """`outright` is for a line that gives the value itself, and so ends any secret about it."""
        who, spent = character(play, who.id), max(spent, 0)
        rise = spent - self.spent(who)
        # What the players know of comes back first, so that a secret does not show as a slow recovery.
        secretly = self._spent_secretly.of(who)
        secretly = secretly + rise if play.secret else 0 if outright else secretly
        self._spent_secretly.set(play, who, min(max(secretly, 0), spent))
        self._spent.set(play, who, spent)
        if spent:
            self._alarm.keep_running(play, who.id, self._start(play) + self._period(play), self._counts)
        else:
            self._alarm.cancel(play, who.id)

    def next_in(self, game: Game, who: Character) -> int:
        """The seconds, or seconds of rest, until a point comes back."""
        return min((timer.due - self._start(game) for timer in self._alarm.pending(game, who.id)), default=0)

    def _start(self, game: Game) -> int:
        return game.now if self._counts == "clock" else 0

    def _recover(self, play: Play, timer: Timer) -> None:
        who = character(play, timer.who)
        self.change(play, who, -1)
        now = character(play, who.id)
        seen = who.kind == "pc" and self.spent(now.as_known) != self.spent(who.as_known)
        players = self._recovered(play, now.as_known) if seen else ""
        # Each has a topic of its own, or the last secret point would take the players' line with it.
        topic = (timer.alarm, who.id, seen)
        play.say(self._recovered(play, now), "good", players=players, topic=topic)
