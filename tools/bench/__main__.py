"""Build the campaigns, measure everything in one run, and print the manual's table."""

import os
import platform
import sys
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from fudgetui.cli.terminal import collect_garbage_briefly
from tools.bench import corrections, costs, library, phones, reading, screen, story
from tools.bench.campaigns import AMBUSH, AT_THE_FORD, campaigns, played, with_a_vault
from tools.bench.plans import FULL, QUICK, Plan
from tools.bench.rows import HEADING, Comparison


def _machine() -> str:
    machine = f"{platform.system()} {platform.machine()} with {os.cpu_count()} cores"
    libraries = ", ".join(f"{name} {version(name)}" for name in ("textual", "pydantic", "tinydb", "icepool"))
    return f"Measured on {machine}: Python {platform.python_version()}, {libraries}."


def _measured(plan: Plan, kept: Path, scratch: Path) -> Iterator[Comparison | str]:
    """The rows of the table, and then the sentences under it."""
    folders, size = campaigns((0, 100, *plan.sizes), kept, scratch), plan.sizes[-1]
    vault, ambush = with_a_vault(folders[100], scratch), scratch / "ambush"
    played(ambush, *AMBUSH).close()
    played(ford := scratch / "ford", *AT_THE_FORD).close()
    yield HEADING
    yield from screen.starts(plan, folders, vault)
    yield from screen.presses(plan, folders, vault, ford)
    yield from phones.six_phones(plan, scratch)
    search = costs.whole_search(folders[size], size)
    yield from story.questions(plan, folders[size], size)
    yield library.second_opening(vault)
    *readings, mistyped = reading.after_a_key(folders[size])
    # It fills the campaign with copies of one entry, so nothing may play in it afterwards.
    yield costs.appends(folders[size], size, scratch)
    yield costs.safety_copy(plan, folders[100], scratch)
    yield corrections.entry_size(scratch)
    yield costs.control_odds(plan, scratch)
    yield from costs.odds_against_several(plan, scratch)
    yield from costs.forecasts(plan, ambush, ford, scratch)
    yield from costs.crowds(plan, scratch)
    yield costs.crowded_round(plan, scratch)
    yield costs.panes(plan, scratch)
    yield from readings
    others = mistyped, costs.long_advance(scratch)
    yield from (
        "",
        *(f"- {each}" for each in (search, corrections.far_amendment(scratch), *others, _machine())),
    )


@click.command()
@click.option("--quick", is_flag=True, help="Fewer samples and shorter campaigns.")
@click.argument("kept", required=False, type=click.Path(file_okay=False, path_type=Path))
def main(quick: bool, kept: Path | None) -> None:
    """It fails if a goal is missed. Campaigns that were built in the folder KEPT are used again."""
    with TemporaryDirectory() as folder:
        scratch, missed = Path(folder), False
        os.environ |= {f"XDG_{name}_HOME": str(scratch / "home") for name in ("DATA", "CONFIG", "STATE")}
        # An installed app starts from compiled sources.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        collect_garbage_briefly()
        for line in _measured(QUICK if quick else FULL, kept or scratch / "built", scratch):
            print(line, flush=True)
            missed |= isinstance(line, Comparison) and not line.is_met
    sys.exit(missed)


main()
