"""Counters: progress clocks that the GM fills, or that fill with time."""

from collections.abc import Iterator
from dataclasses import replace

from fudge_rules.core.durations import SECONDS, spoken
from fudge_rules.core.hidden_names import HIDDEN_NAMES, OPEN_NAMES
from fudge_rules.core.projection import Viewer, projected
from fudge_rules.core.time.clock import take_given_time
from fudge_rules.core.timers import ALARMS, Alarm, Timer, set_timer
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import Arg, Maybe, option
from fudge_rules.engine.kinds import COUNT, Choice, Name, Named, Number, Scope
from fudge_rules.engine.manifest import Rules
from fudge_rules.engine.play import Play
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudge_rules.engine.state import Event, State
from fudge_rules.engine.text import fold, mentions

rules = Rules("time")

MAX_PIPS = 8


@record
class ProgressClock:
    name: str
    size: int
    count: int = 0
    # The seconds in which it gains one by itself; 0 if only the GM fills it.
    every: int = 0
    secret: bool = False
    # For an open one that became secret: its count and size when the players last saw it.
    last_seen: tuple[int, int] | None = None

    @property
    def full(self) -> bool:
        return self.count >= self.size

    @property
    def never_seen(self) -> bool:
        return self.secret and not self.last_seen

    def made_secret(self) -> "ProgressClock":
        return self if self.secret else replace(self, secret=True, last_seen=(self.count, self.size))

    def __str__(self) -> str:
        pips = "●" * self.count + "○" * (self.size - self.count)
        return f"{self.name} {pips if self.size <= MAX_PIPS else f'{self.count}/{self.size}'}"


@rules.slice("counters")
@record
class Counters:
    all: tuple[ProgressClock, ...] = ()
    # Those that were put away before the players ever saw them.
    former: tuple[ProgressClock, ...] = ()

    def named(self, name: str) -> ProgressClock | None:
        return next((each for each in self.all if fold(each.name) == fold(name)), None)


@projected(rules, Counters)
def _known_counters(counters: Counters, viewer: Viewer) -> Counters:
    known = (
        ProgressClock(each.name, each.last_seen[1], each.last_seen[0]) if each.last_seen else each
        for each in counters.all
    )
    return Counters(tuple(each for each in known if not each.secret and viewer.may_read_label(each.name)))


@rules.hook(HIDDEN_NAMES)
def _secret_names(game: Game) -> list[str]:
    """Those that the players never saw. One named after a skill of theirs gives nothing away."""
    unseen = [each.name for each in (*game[Counters].all, *game[Counters].former) if each.never_seen]
    told = "; ".join(name for give in game.added(OPEN_NAMES) for name in give(game)) if unseen else ""
    return [name for name in unseen if not mentions(told, name)]


@rules.event("counter-set")
@record
class CounterSet(Event):
    """A size of 0 removes it."""

    counter: ProgressClock

    def evolve(self, state: State) -> State:
        counters, name = state[Counters], self.counter.name
        by_name = {fold(each.name): each for each in (*counters.all, self.counter)}
        former = tuple(each for each in counters.former if fold(each.name) != fold(name))
        if not self.counter.size and (was := counters.named(name)) and was.never_seen:
            former += (was,)
        return state.put(Counters(tuple(each for each in by_name.values() if each.size), former))


def _keep_time(play: Play, counter: ProgressClock) -> None:
    if counter.full or not counter.every:
        TICK.cancel(play, 0, counter.name)
    elif not any(TICK.pending(play, 0, counter.name)):
        set_timer(play, Timer(TICK.name, play.now + counter.every, topic=counter.name, secret=counter.secret))


def _move(play: Play, counter: ProgressClock, by: int) -> ProgressClock:
    moved = replace(counter, count=min(max(counter.count + by, 0), counter.size))
    play.emit(CounterSet(moved))
    with play.secretly(moved.secret):
        play.say(f"{moved.name} stands at {moved.count} of {moved.size}", topic=(TICK, moved.name))
        if moved.full:
            play.alert(f"{moved.name} is full. “uncount {moved.name}” puts it away")
    _keep_time(play, moved)
    return moved


def _tick(play: Play, timer: Timer) -> None:
    if counter := play[Counters].named(timer.topic):
        _move(play, counter, 1)


TICK: Alarm = rules.add(ALARMS, Alarm("counter", _tick))


def next_tick(game: Game, counter: ProgressClock) -> int | None:
    return next((timer.due for timer in TICK.pending(game, 0, counter.name)), None)


def _counters(scope: Scope) -> Iterator[Choice[ProgressClock]]:
    return (Choice(each.name, each, f"{each.count} of {each.size}") for each in scope.game[Counters].all)


COUNTER = Named("COUNTER", "a counter", _counters)


@rules.verb(
    "counter",
    Arg("name", Name(known=lambda scope: (Choice(c.name, c.name) for c in scope.game[Counters].all))),
    options=[
        option("of", COUNT, "How many steps fill it", "size"),
        option("every", SECONDS, "It gains a step by itself in this long"),
    ],
    examples=["counter Ritual of=6 every=1h", "secret counter Suspicion of=4"],
    new_name="name",
)
def start_counter(play: Play, name: str, size: int = 0, every: int = 0) -> None:
    """Start a progress clock, shown beside the deadlines, or change one. A full one stops `advance`."""
    take_given_time(play)
    old = play[Counters].named(name)
    if not (size or old):
        raise Malformed(f"Say how many steps fill it, as in “counter {name} of=4”.")
    counter = (old.made_secret() if play.secret else old) if old else ProgressClock(name, size)
    size, every = size or counter.size, every or counter.every
    secret = play.secret or counter.secret
    counter = replace(counter, size=size, count=min(counter.count, size), every=every, secret=secret)
    play.emit(CounterSet(counter))
    pace = f", and gains one every {spoken(every)}" if every else ""
    with play.secretly(secret):
        play.say(f"{counter.name} stands at {counter.count} of {size}{pace}")
    if old and (old.every, old.secret) != (every, secret):
        TICK.cancel(play, 0, counter.name)
    _keep_time(play, counter)
    play.report(count=counter.count)


@rules.verb(
    "count",
    Arg("counter", COUNTER),
    Maybe(Arg("by", Number("±N", -999, 999, needs_sign=True, noun="a change such as +1"))),
    examples=["count Alarm +2", "count Alarm"],
)
def count(play: Play, counter: ProgressClock, by: int = 1) -> None:
    """Move a counter on or back; one step on unless given."""
    if (by > 0 and counter.full) or (by < 0 and not counter.count):
        raise NotAllowed(f"{counter.name} is {'full' if by > 0 else 'empty'} already.")
    play.report(count=_move(play, counter.made_secret() if play.secret else counter, by).count)


@rules.verb("uncount", Arg("counter", COUNTER), examples=["uncount Alarm"])
def uncount(play: Play, counter: ProgressClock) -> None:
    """Put a counter away."""
    with play.secretly(counter.secret):
        play.say(f"{counter.name} is put away")
    TICK.cancel(play, 0, counter.name)
    play.emit(CounterSet(ProgressClock(counter.name, 0)))
