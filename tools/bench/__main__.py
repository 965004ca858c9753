"""Build the campaigns, measure everything in one run, and print the manual's table."""

import json
import os
import platform
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import zip_longest
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import icepool
from tinydb import TinyDB

from fudge_rules.engine.dice import chances
from fudge_rules.engine.odds import odds_of
from fudge_rules.systems.shamans.controlling.control_steps import DECISIVE, LOST, after_round, prize
from fudgetui.store.journal.journal import Journal
from fudgetui.table.table import Table
from tools.bench.campaigns import build
from tools.bench.terminal import COLUMNS, ROWS, Terminal

SIZES = (0, 100, 10_000, 100_000)
STARTS = 21
PRESSES = 31
TYPED = "attack Hero 12 Sword +1 vs Orc 3 Axe, Orc 14 Dodge stun"
BARE = (sys.executable, str(Path(__file__).with_name("bare_app.py")))
# The row of the replay timeline.
TIMELINE = ROWS - 2


def app(folder: Path) -> tuple[str, ...]:
    return (str(Path(sys.executable).with_name("fudgetui")), "play", str(folder))


def timed(work: Callable[[], object], times: int) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return median(once() for _ in range(times))


def starts(commands: dict[object, tuple[str, ...]]) -> tuple[dict[object, float], dict[object, float]]:
    """Seconds to the first frame, and megabytes. They take turns, so that a busy spell slows all alike."""
    samples: dict[object, list[tuple[float, float]]] = {name: [] for name in commands}
    for _ in range(STARTS + 1):
        for name, command in commands.items():
            with Terminal(command) as terminal:
                samples[name].append((terminal.first_frame, terminal.memory()))
    # The first start compiles the sources.
    seconds, memory = (
        {n: median(s[part] for s in each[1:]) for n, each in samples.items()} for part in (0, 1)
    )
    return seconds, memory


def enter(terminal: Terminal, line: str, pattern: str) -> float:
    terminal.time(line, line.split()[-1])
    return terminal.time("\r", pattern)


def lines_typed() -> Iterator[str]:
    """A roll and a change to a row, by turns."""
    for n in range(PRESSES):
        hero = f"Hero {n % 20 + 1}"
        yield f"effect {hero} Lucky" if n % 2 else f"force roll {hero} Climbing"


def keystrokes(terminal: Terminal) -> Iterator[tuple[str, float]]:
    """Each letter of a line, after a pause in which the last one's odds and reading have come."""
    for key in TYPED:
        if key.isalnum():
            yield "keystroke", terminal.time(key, key)
        else:
            terminal.time(key, ".")
    terminal.time("\x15", ".")


def bare_presses() -> Iterator[tuple[str, float]]:
    with Terminal(BARE) as terminal:
        for n, line in enumerate(lines_typed(), 1):
            yield "command", enter(terminal, line, f"said {n}:")
        yield from keystrokes(terminal)


def presses(folder: Path, size: int) -> Iterator[tuple[str, float]]:
    with Terminal(app(folder)) as terminal:
        for n, line in enumerate(lines_typed(), 1):
            yield "command", enter(terminal, line, rf"{size + n} \d\d:")
        yield from keystrokes(terminal)
        for n in range(PRESSES):
            yield "undo", terminal.time("\x1a", f"Undid #{size + PRESSES - n},")
        enter(terminal, f"replay {size}", f"Entry {size} of")
        for n in range(PRESSES):
            yield "replay step", terminal.time("\x1b[D", f"Entry {size - n - 1} of")
        for x in Random(1).sample(range(4, COLUMNS - 4, 2), PRESSES):
            click = f"\x1b[<0;{x};{TIMELINE}M\x1b[<0;{x};{TIMELINE}m"
            yield "jump", terminal.time(click, r"Entry \d+ of")


def in_turn(*runs: Iterator[tuple[str, float]]) -> list[dict[str, float]]:
    """Each run's median for each kind of key. Like the starts, they take turns."""
    samples: list[dict[str, list[float]]] = [defaultdict(list) for _ in runs]
    for turn in zip_longest(*runs):
        for taken, press in zip(samples, turn, strict=True):
            if press:
                taken[press[0]].append(press[1])
    return [{key: median(each) for key, each in taken.items()} for taken in samples]


def appends(folder: Path, scratch: Path) -> tuple[float, float]:
    """Ours, and stock TinyDB's with the same entries in one file."""
    with Journal.open(folder, write=True) as journal:
        documents = {str(each["number"]): each for part in journal.segments() for each in part.documents()}
        model = journal[50]

        def append() -> None:
            last = len(journal)
            links = {"number": last + 1, "base": journal.head(last), "previous": journal.head(last)}
            journal.append(model.model_copy(update={**links, "action": "play", "tip": None}))

        ours = timed(append, 201)
    (scratch / "stock.json").write_text(json.dumps({"_default": documents}))
    with TinyDB(scratch / "stock.json") as stock:
        stock.insert(documents["50"])
        return ours, timed(lambda: stock.insert(documents["50"]), 3)


def control_odds(scratch: Path) -> tuple[float, float]:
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
    return timed(ours, 51), timed(theirs, 11)


def long_advance(scratch: Path) -> tuple[float, int]:
    """The slowest step of ten years, and the most lines that one step puts in the log."""
    with Table.open(scratch / "years", create=True, seed=1) as table:
        table.run(
            "pc Yuki: Shape-shifting Superb, gift Kitsune, form human, Power Bite Good, Hamster Focus Good"
        )
        table.run("spend Yuki Power Bite 5")
        steps, line = [], "rest Yuki 10 years"
        while not steps or steps[-1][1].facts["stopped"]:
            began = time.perf_counter()
            reply = table.run(line)
            steps.append((time.perf_counter() - began, reply))
            line = "advance"
    return max(seconds for seconds, _ in steps), max(len(reply.lines) for _, reply in steps)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms" if seconds < 0.1 else f"{seconds * 1000:,.0f} ms"


def row(
    measure: str, ours: float, beside: str, theirs: float, goal: float, unit: Callable[[float], str] = ms
) -> None:
    """A goal over 10 is a speed-up to reach; any other is a multiple to stay within."""
    ratio = theirs / ours if goal > 10 else ours / theirs
    shown = f"{ratio:,.0f}× faster | at least {goal:g}×" if goal > 10 else f"{ratio:.2f}× | at most {goal:g}×"
    missed = "" if (ratio >= goal if goal > 10 else ratio <= goal) else " **missed**"
    print(f"| {measure} | {unit(ours)} | {beside}: {unit(theirs)} | {shown}{missed} |", flush=True)


def campaigns(kept: Path, scratch: Path) -> dict[int, Path]:
    """Copies to spoil. With a folder named on the command line, what was built there is used again."""
    smaller = None
    for size in SIZES:
        if not (kept / str(size)).exists():
            print(f"Playing a campaign of {size:,} entries…", file=sys.stderr)
            build(kept / str(size), size, smaller)
        smaller = kept / str(size) if size else None
    return {size: Path(shutil.copytree(kept / str(size), scratch / str(size))) for size in SIZES}


def main(scratch: Path) -> None:
    os.environ |= {f"XDG_{name}_HOME": str(scratch / "home") for name in ("DATA", "CONFIG", "STATE")}
    # An installed app starts from compiled sources.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    folders = campaigns(Path(sys.argv[1]) if sys.argv[1:] else scratch / "built", scratch)
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}\n")
    print("| Measure | fudgetui | Beside | Ratio | Goal |\n| --- | --- | --- | --- | --- |")
    seconds, memory = starts({"bare": BARE} | {size: app(folder) for size, folder in folders.items()})
    row("Start to first frame", seconds[0], "the bare app", seconds["bare"], 1.5)
    for size in SIZES[2:]:
        row(f"Start at {size:,} entries", seconds[size], "a new campaign", seconds[0], 1.25)
    row("Memory at 100,000", memory[100_000], "a new campaign", memory[0], 1.5, lambda size: f"{size:.0f} MB")
    bare, few, many = in_turn(bare_presses(), *(presses(folders[size], size) for size in (100, 100_000)))
    row("Enter to repaint at 100,000", many["command"], "the bare app", bare["command"], 2.5)
    row("Keystroke to repaint at 100,000", many.pop("keystroke"), "the bare app", bare["keystroke"], 2)
    for key, taken in many.items():
        row(f"One {key} at 100,000", taken, "at 100", few[key], 5 if key == "jump" else 2)
    ours, stock = appends(folders[100_000], scratch)
    row("One durable append at 100,000", ours, "stock TinyDB", stock, 500)
    ours, oracle = control_odds(scratch)
    row("Odds of a control contest", ours, "icepool", oracle, 30)
    slowest, lines = long_advance(scratch)
    print(f"\nTen years of rest with a kitsune and a pool: the slowest step takes {ms(slowest)},")
    print(f"and the longest writes {lines} lines.")


with TemporaryDirectory() as folder:
    main(Path(folder))
