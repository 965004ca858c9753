"""What the order of play needs of a fight. `round` gives it a real play, and a forecast remembered steps."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from fudge_rules.core.characters import Roster, Tactic
from fudge_rules.core.combat.attack import Landed, play_exchange
from fudge_rules.core.combat.engagements import Combatant, Engagement, Engagements, set_engagements
from fudge_rules.core.combat.pairing import can_meet, pair_off, standing
from fudge_rules.core.combat.status import Status, Statuses
from fudge_rules.core.combat.turn_timers import begin_turn
from fudge_rules.core.durations import ROUND
from fudge_rules.core.time.clock import pass_time
from fudge_rules.core.timers import settle
from fudge_rules.core.turn_order import Fight, FighterPlanned, Plan, RoundBegan, takes_turns
from fudge_rules.core.view import PANELS
from fudge_rules.engine.play import Play

T = TypeVar("T")


class Field(ABC):
    """A question or a step is a function of the game and of hashable arguments, in which fighters are ids."""

    @property
    @abstractmethod
    def round(self) -> int: ...

    @property
    @abstractmethod
    def turn(self) -> int: ...

    @property
    @abstractmethod
    def takes_turns(self) -> bool: ...

    @property
    @abstractmethod
    def sequence(self) -> Sequence[int]:
        """The order of this round."""

    @property
    @abstractmethod
    def waiting(self) -> Sequence[int]:
        """Those whose turn is still to come."""

    @property
    @abstractmethod
    def departed(self) -> Sequence[int]:
        """Those who have left the fight at some time."""

    @property
    @abstractmethod
    def plans(self) -> Sequence[Plan]: ...

    @property
    @abstractmethod
    def engagements(self) -> Engagements: ...

    @property
    def stopped(self) -> bool:
        """Whether a question waits for the GM."""
        return False

    @abstractmethod
    def status(self, who: int) -> Status: ...

    @abstractmethod
    def fighters(self) -> Sequence[Status]:
        """In the table's order."""

    @abstractmethod
    def each_fighter(self) -> Iterable[Status]:
        """As `fighters`, for a search that may stop early."""

    @abstractmethod
    def has_acted(self, who: int) -> bool: ...

    @abstractmethod
    def ask(self, question: Callable[..., T], *args: Any) -> T: ...

    @abstractmethod
    def do(self, step: Callable[..., T], *args: Any) -> T: ...

    @abstractmethod
    def exchange(self, ready: Engagement) -> None: ...

    @abstractmethod
    def engage(self, engagements: Engagements) -> None: ...

    @abstractmethod
    def plan(self, who: int, tactic: Tactic) -> None: ...

    @abstractmethod
    def begin_idle_turn(self, who: int) -> None:
        """For one whose turns no timer counts."""

    @abstractmethod
    def begin_round(self) -> None: ...

    def pair_off(self, fighters: tuple[Combatant, ...], seekers: tuple[Combatant, ...]) -> None:
        self.engage(pair_off(self.engagements, fighters, seekers, partial(self.ask, can_meet)))

    def drop_broken_engagements(self) -> None:
        self.engage(standing(self.status, self.engagements))

    def skip_idle_turns(self) -> bool:
        """Only a forecast may, and only if nothing hangs on any turn. Says whether it did."""
        return False

    def as_ordered(self, engagement: Engagement) -> Engagement:
        """With whatever the GM has changed for this round only."""
        return engagement

    def tried(self, who: int, step: int, tactic: Tactic, refusal: str = "") -> None:  # noqa: B027
        """For the log. Step 0 is a plan, and −1 the default."""


def let_a_round_pass(play: Play) -> None:
    pass_time(play, play.now + play.rule(ROUND))


class PlayField(Field):
    def __init__(self, play: Play) -> None:
        self.play = play
        self.hits: list[Landed] = []
        self._statuses = Statuses()
        self._all: tuple[object, list[Status]] = None, []

    @property
    def round(self) -> int:
        return self.play[Fight].round

    @property
    def turn(self) -> int:
        return self.play[Fight].turn

    @property
    def takes_turns(self) -> bool:
        return takes_turns(self.play)

    @property
    def sequence(self) -> Sequence[int]:
        return self.play[Fight].sequence

    @property
    def waiting(self) -> Sequence[int]:
        return self.play[Fight].waiting

    @property
    def departed(self) -> Sequence[int]:
        return self.play[Fight].departed

    @property
    def plans(self) -> Sequence[Plan]:
        return self.play[Fight].plans

    @property
    def engagements(self) -> Engagements:
        return self.play[Engagements]

    @property
    def stopped(self) -> bool:
        """An alert that only tells of something stops no round."""
        panels = (panel for panels_of in self.play.added(PANELS) for panel in panels_of(self.play, "gm"))
        return self.play.needs_gm and any(panel.choices and not panel.step for panel in panels)

    def status(self, who: int) -> Status:
        return self._statuses.of(self.play, who)

    def fighters(self) -> Sequence[Status]:
        if self._all[0] is not (basis := self._statuses.basis(self.play)):
            self._all = basis, list(self.each_fighter())
        return self._all[1]

    def each_fighter(self) -> Iterable[Status]:
        if self._all[0] is self._statuses.basis(self.play):
            return self._all[1]
        return map(self.status, filter(self.play[Fight].holds, self.play[Roster].by_id))

    def has_acted(self, who: int) -> bool:
        return who in self.play[Fight].acted

    def ask(self, question: Callable[..., T], *args: Any) -> T:
        return question(self.play, *args)

    def do(self, step: Callable[..., T], *args: Any) -> T:
        return step(self.play, *args)

    def exchange(self, ready: Engagement) -> None:
        self.hits += play_exchange(self.play, ready, ready.ids)
        settle(self.play)

    def engage(self, engagements: Engagements) -> None:
        set_engagements(self.play, engagements)

    def plan(self, who: int, tactic: Tactic) -> None:
        self.play.emit(FighterPlanned(who, tactic))

    def begin_idle_turn(self, who: int) -> None:
        begin_turn(self.play, who)

    def begin_round(self) -> None:
        play, number = self.play, self.round + 1
        let_a_round_pass(play)
        play.emit(RoundBegan(number))
        play.say(f"Round {number}", "heading", kind="round", number=number)
        play.marks.append(("round", f"Round {number}"))
