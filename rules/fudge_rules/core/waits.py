"""Things that may not be tried again yet."""

from collections.abc import Callable

from fudge_rules.core.calendar import dated
from fudge_rules.core.characters import Character, Roster, players_text
from fudge_rules.core.timers import ALARMS, Alarm, Timer, TimerCleared, set_timer
from fudge_rules.engine.game import Game
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record


@record
class Wait:
    alarm: Alarm

    def timer(self, game: Game, who: Character, other: Character | None = None) -> Timer | None:
        return next(
            (t for t in self.alarm.pending(game, who.id) if t.other == (other.id if other else 0)), None
        )

    def start(self, play: Play, until: int, who: Character, other: Character | None = None) -> None:
        self.cancel(play, who, other)
        timer = Timer(self.alarm.name, until, who=who.id, other=other.id if other else 0)
        with play.secretly(who.hidden or bool(other and other.hidden)):
            set_timer(play, timer)
        play.say(self.sentence(play, who, other), "muted", players=players_text(who))

    def cancel(self, play: Play, who: Character, other: Character | None = None) -> None:
        if timer := self.timer(play, who, other):
            play.emit(TimerCleared(timer.id))

    def check(self, play: Play, who: Character, other: Character | None = None) -> None:
        if sentence := self.sentence(play, who, other):
            play.forbid(f"Not yet: {sentence}.")
            self.cancel(play, who, other)

    def sentence(self, game: Game, who: Character, other: Character | None = None) -> str:
        """What becomes possible, and when; nothing if there is no wait."""
        timer = self.timer(game, who, other)
        return f"{self.alarm.describe(game, timer)} on {dated(timer.due, game)}" if timer else ""


def declare_wait(rules: Rules, name: str, wording: Callable[[Character, Character | None], str]) -> Wait:
    """`wording` says what becomes possible: "Imp may try Brian again"."""

    def describe(game: Game, timer: Timer) -> str:
        everyone = game[Roster].by_id
        return wording(everyone[timer.who], everyone.get(timer.other))

    def ring(play: Play, timer: Timer) -> None:
        play.say(describe(play, timer), "muted", players=players_text(play[Roster].by_id[timer.who]))

    return Wait(rules.add(ALARMS, Alarm(name, ring, describe)))
