"""What is timed from outside the app, in a terminal: starts and key presses."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path
from random import Random
from statistics import median

from tools.bench.campaigns import TYPED
from tools.bench.library import forget_what_was_read
from tools.bench.plans import Plan
from tools.bench.rows import Comparison
from tools.bench.terminal import COLUMNS, ROWS, Terminal

BARE = (sys.executable, str(Path(__file__).with_name("bare_app.py")))
# The row of the replay timeline.
TIMELINE = ROWS - 2
# After so many keys a forecast is still sharpening, and the vault is still being read.
KEYS_IN_A_FORECAST = 5
KEYS_IN_A_READING = 14

Timings = Iterator[tuple[str, float]]


def app(folder: Path) -> tuple[str, ...]:
    return (str(Path(sys.executable).with_name("fudgetui")), "play", str(folder))


def starts(plan: Plan, campaigns: dict[int, Path], with_vault: Path) -> Iterator[Comparison]:
    """They take turns, so that a busy spell slows all alike."""
    commands: dict[object, tuple[str, ...]] = {"bare": BARE, "vault": app(with_vault)}
    commands |= {size: app(campaigns[size]) for size in (0, *plan.sizes)}
    samples: dict[object, list[tuple[float, float]]] = defaultdict(list)
    for _ in range(plan.starts + 1):
        for name, command in commands.items():
            with Terminal(command) as terminal:
                samples[name].append((terminal.first_frame, terminal.memory()))
    # The first start compiles the sources.
    seconds, memory = (
        {n: median(s[part] for s in each[1:]) for n, each in samples.items()} for part in (0, 1)
    )
    new, longest = "a new campaign", plan.sizes[-1]
    yield Comparison("Start to first frame", seconds[0], "the bare app", seconds["bare"], 1.35)
    for size in plan.sizes:
        yield Comparison(f"Start at {size:,} entries", seconds[size], new, seconds[0], 1.25)
    yield Comparison("Start with 5,000 notes and 100 entries", seconds["vault"], new, seconds[0], 1.25)
    yield Comparison(f"Memory at {longest:,}", memory[longest], new, memory[0], 1.5, unit="{:.0f} MB".format)


def _enter(terminal: Terminal, line: str, pattern: str) -> float:
    terminal.time(line, line.split()[-1])
    return terminal.time("\r", pattern)


def _lines(plan: Plan) -> Iterator[str]:
    """A roll and a change to a row, by turns."""
    for n in range(plan.presses):
        hero = f"Hero {n % 20 + 1}"
        yield f"effect {hero} Lucky" if n % 2 else f"force roll {hero} Climbing"


def _keystrokes(terminal: Terminal, count: int) -> Timings:
    """Each letter of a line, after a pause in which the last one's odds and reading have come."""
    for n, key in enumerate(TYPED[:count], 1):
        if key.isalnum():
            yield "keystroke", terminal.time(key, re.escape(TYPED[:n]))
        else:
            terminal.time(key, ".")
    terminal.time("\x15", ".")


def _bare_presses(plan: Plan) -> Timings:
    with Terminal(BARE) as terminal:
        yield from _keystrokes(terminal, 3 * plan.presses)
        for n, line in enumerate(_lines(plan), 1):
            yield "command", _enter(terminal, line, f"said {n}:")


def _presses(plan: Plan, folder: Path, size: int) -> Timings:
    with Terminal(app(folder)) as terminal:
        yield from _keystrokes(terminal, 3 * plan.presses)
        for n, line in enumerate(_lines(plan), 1):
            yield "command", _enter(terminal, line, rf"{size + n} \d\d:")
        for n in range(plan.presses):
            yield "undo", terminal.time("\x1a", f"Undid #{size + plan.presses - n},")
        for _ in range(plan.runs):
            yield "search", _enter(terminal, "find ford", r"1 of \d")
            # Esc goes to the hits, then ends the search, and then goes back to the line.
            for _ in range(3):
                terminal.time("\x1b", ".")
        _enter(terminal, f"replay {size}", f"Entry {size} of")
        for n in range(plan.presses):
            yield "replay step", terminal.time("\x1b[D", f"Entry {size - n - 1} of")
        for x in Random(1).sample(range(4, COLUMNS - 4, 2), plan.presses):
            click = f"\x1b[<0;{x};{TIMELINE}M\x1b[<0;{x};{TIMELINE}m"
            yield "jump", terminal.time(click, r"Entry \d+ of")


def _while_the_vault_is_read(folder: Path) -> Timings:
    forget_what_was_read()
    with Terminal(app(folder)) as terminal:
        yield from _keystrokes(terminal, KEYS_IN_A_READING)


def _while_a_forecast_sharpens(plan: Plan, folder: Path) -> Timings:
    """Each change to a fighter begins it again. No forecast has the letter that is typed."""
    with Terminal(app(folder)) as terminal:
        for n in range(plan.runs):
            _enter(terminal, f"effect Varg Mark{n}", "wins")
            for _ in range(KEYS_IN_A_FORECAST):
                yield "keystroke", terminal.time("q", "q")
            terminal.time("\x15", ".")


def _in_turn(*runs: Timings) -> list[dict[str, float]]:
    """Each run's median for each kind of key. Like the starts, they take turns."""
    samples: list[dict[str, list[float]]] = [defaultdict(list) for _ in runs]
    for turn in zip_longest(*runs):
        for taken, press in zip(samples, turn, strict=True):
            if press:
                taken[press[0]].append(press[1])
    return [{key: median(each) for key, each in taken.items()} for taken in samples]


def presses(
    plan: Plan, campaigns: dict[int, Path], with_vault: Path, in_a_fight: Path
) -> Iterator[Comparison]:
    size, beside = plan.sizes[-1], "the bare app"
    bare, few, many = _in_turn(_bare_presses(plan), *(_presses(plan, campaigns[n], n) for n in (100, size)))
    yield Comparison(f"Enter to repaint at {size:,}", many["command"], beside, bare["command"], 2)
    yield Comparison(f"A keystroke at {size:,}", many["keystroke"], beside, bare["keystroke"], 2)
    # These two keep a core busy, so they run alone.
    for doing, timings in (
        ("5,000 notes are read", _while_the_vault_is_read(with_vault)),
        ("a forecast of fourteen sharpens", _while_a_forecast_sharpens(plan, in_a_fight)),
    ):
        busy = median(seconds for _, seconds in timings)
        yield Comparison(f"A keystroke while {doing}", busy, beside, bare["keystroke"], 2)
    for key, goal in (("command", 2), ("undo", 2), ("replay step", 2), ("jump", 5)):
        yield Comparison(f"One {key} at {size:,}", many[key], "at 100", few[key], goal)
    yield Comparison(f"A search’s latest hits at {size:,}", many["search"], "a command", many["command"], 3)
