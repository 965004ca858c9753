"""What is timed inside one process: the store, odds, forecasts, and how costs grow."""

import json
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from unittest.mock import patch

import icepool
from tinydb import TinyDB

from fudge_rules.core.display.panes import view
from fudge_rules.core.forecast.staging import the_fight
from fudge_rules.engine.dice import chances
from fudge_rules.engine.odds import odds_of
from fudge_rules.systems.shamans.controlling.control_steps import DECISIVE, LOST, after_round, prize
from fudgetui.store.journal.journal import Journal
from fudgetui.table.forecasting import sharpening
from fudgetui.table.table import Table
from tools.bench.campaigns import played, run
from tools.bench.plans import Plan
from tools.bench.rows import Comparison, ms


def _once(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    """In processor time unless told otherwise, because other programs disturb that least."""
    began = clock()
    work()
    return clock() - began


def _timed(work: Callable[[], object], times: int, clock: Callable[[], float] = time.process_time) -> float:
    return median(_once(work, clock) for _ in range(times))


def _in_turn(plan: Plan, *timings: Callable[[], float]) -> list[float]:
    turns = [[timing() for timing in timings] for _ in range(plan.runs)]
    return [median(each) for each in zip(*turns, strict=True)]


def appends(folder: Path, size: int, scratch: Path) -> Comparison:
    """Stock TinyDB holds the same entries in one file, so the goal goes by their number."""
    with Journal.open(folder, write=True) as journal:
        documents = {
            str(each["number"]): dict(each) for part in journal.segments() for each in part.documents()
        }
        model = journal[50]

        def append() -> None:
            last = len(journal)
            links = {"number": last + 1, "base": journal.head(last), "previous": journal.head(last)}
            journal.append(replace(model, **links, action="play", tip=None))

        ours = _timed(append, 201, time.perf_counter)
    (scratch / "stock.json").write_text(json.dumps({"_default": documents}))
    with TinyDB(scratch / "stock.json") as stock:
        stock.insert(documents["50"])
        theirs = _timed(lambda: stock.insert(documents["50"]), 3, time.perf_counter)
    return Comparison(f"One durable append at {size:,}", ours, "stock TinyDB", theirs, faster=size / 200)


def safety_copy(plan: Plan, folder: Path, scratch: Path) -> Comparison:
    """Two copies of one campaign play the same rolls by turns."""
    first, second = (Path(shutil.copytree(folder, scratch / name)) for name in ("copied", "not copied"))
    with Table.open(first, seed=1) as copied, Table.open(second, seed=1, scratch=True) as bare:
        rolls = (partial(run, table, "roll Hero 1 Climbing vs Good") for table in (copied, bare))
        # Roll by roll, because the difference is smaller than a busy spell's.
        often = replace(plan, runs=25 * plan.runs)
        ours, without = _in_turn(often, *(partial(_once, roll) for roll in rolls))
    return Comparison("A command with its safety copy", ours, "without", without, 1.1)


def control_odds(plan: Plan, scratch: Path) -> Comparison:
    """Great against Good. icepool gets the difference of the dice as one die, which is its quickest way."""
    with Table.open(scratch / "odds", create=True) as table:
        for line in ("pc Bob: Willpower Great", "spirit Gale: Power Good"):
            table.run(line)
        game, command = table.game, table.language.parse("control Bob Gale")

    def ours() -> float:
        chances.cache_clear()
        odds = odds_of(game, command)
        assert odds
        return odds.means["services"]

    def theirs() -> float:
        def step(over: bool, value: int, gap: int) -> tuple[bool, int]:
            margin = 1 + value + gap
            if over or abs(margin) < DECISIVE:
                return over, value if over else after_round(value, margin)
            return True, prize(margin) if margin > 0 else LOST

        gap = 8 @ icepool.Die([-1, 0, 1])
        ends = icepool.map(
            lambda position, gap: step(*position, gap), icepool.Die([(False, 0)]), gap, repeat="inf"
        )
        return float(ends.marginals[1].mean())

    assert abs(ours() - theirs()) < 1e-9
    quick, slow = _in_turn(plan, partial(_timed, ours, 11), partial(_once, theirs))
    return Comparison("Odds of a control contest", quick, "icepool", slow, faster=30)


def long_advance(scratch: Path) -> str:
    with Table.open(scratch / "years", create=True, seed=1) as table:
        table.run(
            "pc Yuki: Shape-shifting Superb, gift Kitsune, form human, Power Bite Good, Hamster Focus Good"
        )
        table.run("spend Yuki Power Bite 5")
        steps, line = [], "rest Yuki 10 years"
        while not steps or steps[-1][1].facts["stopped"]:
            began = time.process_time()
            reply = table.run(line)
            steps.append((time.process_time() - began, reply))
            line = "advance"
    slowest, lines = max(seconds for seconds, _ in steps), max(len(reply.lines) for _, reply in steps)
    return (
        f"Ten years of rest with a kitsune and a pool: the slowest step takes {ms(slowest)}, "
        f"and the longest writes {lines} lines."
    )


def _real_fight(table: Table) -> tuple[float, int]:
    """Its seconds and its rounds."""
    began, rounds = time.process_time(), 1
    while not table.run("round").facts["over"]:
        rounds += 1
    seconds = time.process_time() - began
    run(table, f"undo {rounds}")
    return seconds, rounds


def _forecast_and_real_fights(tables: Sequence[Table], sample: int) -> tuple[float, float]:
    """The first table's forecast, and as many real fights as it plays. A second table fights with powers.

    A sample of real fights takes turns with the forecast, so that a busy spell slows both alike.
    """
    real: dict[Table, list[tuple[float, int]]] = {table: [] for table in tables}
    waiting, began, aside = [*tables] * sample, time.process_time(), 0.0

    def fight_one() -> None:
        table = waiting.pop()
        real[table].append(_real_fight(table))

    def take_turns() -> None:
        nonlocal aside
        if waiting and time.process_time() - began > 2 * aside:
            aside += _once(fight_one)

    *_, found = sharpening(the_fight(tables[0].game), take_turns)
    whole = time.process_time() - began - aside
    while waiting:
        fight_one()
    # By the round, because the fights of a small sample may happen to be short or long.
    round_takes = [sum(s for s, _ in fights) / sum(n for _, n in fights) for fights in real.values()]
    rounds = [each.fights * each.rounds for each in (found, found.with_powers) if each]
    return whole, sum(count * seconds for count, seconds in zip(rounds, round_takes, strict=True))


def forecasts(plan: Plan, ambush: Path, ford: Path, scratch: Path) -> Iterator[Comparison]:
    def opened(folder: Path, name: str) -> Table:
        return Table.open(Path(shutil.copytree(folder, scratch / name)), seed=1)

    def first_figure(table: Table) -> float:
        return _once(lambda: next(sharpening(the_fight(table.game))))

    with (
        opened(ambush, "ambush fought") as small,
        opened(ford, "ford fought") as mixed,
        opened(ford, "ford fought with powers") as with_powers,
        patch("os.fsync"),
    ):
        run(with_powers, "tactics party: best")
        plain, first = _in_turn(plan, *(partial(first_figure, table) for table in (small, mixed)))
        whole, real = _forecast_and_real_fights([small], plan.fights)
        yield Comparison("A forecast of four against six", whole, "through `round`", real, faster=50)
        whole, real = _forecast_and_real_fights([mixed, with_powers], plan.fights // 4)
        yield Comparison("A forecast of fourteen, with magic", whole, "through `round`", real, faster=30)
        yield Comparison("Its first figure", first, "four against six", plain, 3)


def odds_against_several(plan: Plan, scratch: Path) -> Iterator[Comparison]:
    cast = (
        "pc Kara: Sword Superb, PSI Good, Paralysis Good, weapon Sword +3",
        *(
            f"npc Foe {n}: Axe Fair, Dodge Fair, weapon Axe +{n % 4}, armor Hide +{n % 3}"
            for n in range(1, 7)
        ),
    )
    with played(scratch / "several", *cast) as table:
        for verb, line in (("attack", "attack Kara"), ("psi", "psi Kara Paralysis")):
            foes = (", ".join(f"Foe {n + 1}" for n in range(count)) for count in range(1, 7))
            asks = (partial(run, table, f"odds {line} vs {each}") for each in foes)
            one, *several = _in_turn(plan, *(partial(_once, ask) for ask in asks))
            yield Comparison(f"`odds {verb}`, the slowest of 2 to 6 foes", max(several), "one foe", one, 3)


def _done_and_undone(table: Table, line: str) -> float:
    seconds = _once(partial(run, table, line))
    run(table, "undo")
    return seconds


def crowds(plan: Plan, scratch: Path) -> Iterator[Comparison]:
    bands = [f"npc {letter}orc x50: Axe Fair, weapon Axe +2" for letter in "BCDFGHMNPT"]
    with played(scratch / "few", bands[0]) as few, played(scratch / "many", *bands) as many:
        for line in ("roll foes Axe", "fight", "rest foes 8h"):
            small, large = _in_turn(plan, *(partial(_done_and_undone, table, line) for table in (few, many)))
            yield Comparison(f"`{line}` for 500", large, "for 50", small, 12)


def crowded_round(plan: Plan, scratch: Path) -> Comparison:
    """A tenth are archers, and a tenth have tactics."""

    def armies(tens: int) -> Iterator[str]:
        for letter in "BCDFGHMNPT"[:tens]:
            yield f"npc {letter}elf x20: Sword Fair, weapon Sword +2, ally"
            yield f"npc {letter}bow x5: Bow Fair, gun Bow +2, distance far, ally"
            yield f"npc {letter}orc x20: Axe Fair, weapon Axe +2"
            yield f"npc {letter}gob x5: Spear Fair, weapon Spear +1"
            yield f"tactics {letter}gob*: if half down, surrender; attack weakest"
        yield "fight"

    with played(scratch / "skirmish", *armies(1)) as few, played(scratch / "battle", *armies(10)) as many:
        small, large = _in_turn(plan, *(partial(_done_and_undone, table, "round") for table in (few, many)))
    return Comparison("`round` for 500", large, "for 50", small, 12)


def panes(plan: Plan, scratch: Path) -> Comparison:
    lines = ["pc Hero x10", *(f"effect party Charm{n} +1 for={n}h" for n in range(1, 101))]
    with played(scratch / "plain", *lines[:11]) as few, played(scratch / "charmed", *lines) as many:
        small, large = _in_turn(
            plan, *(partial(_timed, partial(view, table.game), 5) for table in (few, many))
        )
    return Comparison("The panes with 1,000 effects", large, "with 100", small, 12)


def whole_search(folder: Path, size: int) -> str:
    with Table.open(folder, write=False) as table:
        seconds = _timed(partial(run, table, "find basilisk"), 3)
    return f"A search of all {size:,} entries for a word that is in none takes {ms(seconds)}."
