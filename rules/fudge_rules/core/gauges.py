"""Points that are spent and come back with time: fatigue, mana, strain, a psi pool."""

from collections.abc import Callable
from typing import Literal

from fudge_rules.core.characters import Character, Stat, StatSet, character
from fudge_rules.core.timers import ALARMS, Alarm, Timer
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.state import State
from fudge_rules.engine.wording import Audience


def is_gauge_stat(key: str) -> bool:
    return key.endswith(("-spent", "-spent-secretly"))


class Gauge:
    """It holds a timer only while something is spent."""

    def __init__(
        self,
        rules: Rules,
        name: str,
        counts: Literal["clock", "rest"],
        period: Callable[[Game], int],
        recovered: Callable[[Game, Character], str],
    ) -> None:
        self._counts = counts
        self._period = period
        self._recovered = recovered
        self._spent = Stat(f"{name}-spent", 0)
        self._spent_secretly = Stat(f"{name}-spent-secretly", 0)
        self._alarm = rules.add(ALARMS, Alarm(name, self._recover))

    def spent(self, who: Character, audience: Audience = "gm") -> int:
        return self._spent.of(who) - (self._spent_secretly.of(who) if audience == "players" else 0)

    def with_spent(self, state: State, who: Character, spent: int) -> State:
        """For working out odds."""
        return StatSet(who.id, self._spent.key, spent).evolve(state)

    def change(self, play: Play, who: Character, by: int) -> None:
        self.set(play, who, self.spent(character(play, who.id)) + by)

    def set(self, play: Play, who: Character, spent: int) -> None:
        who, spent = character(play, who.id), max(spent, 0)
        rise = spent - self.spent(who)
        if rise < 0 or play.secret:
            self._spent_secretly.set(play, who, max(self._spent_secretly.of(who) + rise, 0))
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
        seen = who.kind == "pc" and not who.hidden and not self._spent_secretly.of(who)
        self.change(play, who, -1)
        wording = self._recovered(play, character(play, who.id))
        play.say(wording, "good", players=None if seen else "", topic=(timer.alarm, who.id))
