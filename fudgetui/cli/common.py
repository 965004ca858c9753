"""What the subcommands share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from fudge_rules.engine.text import clean
from fudgetui.store.places import config_file

if TYPE_CHECKING:
    from fudge_rules.engine.progress import Progress
    from fudgetui.table.table import Table

campaign_argument = click.argument("campaign")


@contextmanager
def progress_bar(doing: str = "Reading the journal") -> Iterator["Progress"]:
    """A bar on standard error, which appears only if there turns out to be something to wait for."""
    bar: Any = None

    def show(done: int, total: int) -> None:
        nonlocal bar
        if bar is None and sys.stderr and sys.stderr.isatty() and done < total:
            from rich.console import Console
            from rich.progress import Progress as Bar

            bar = Bar(console=Console(stderr=True), transient=True, redirect_stdout=False)
            bar.add_task(doing)
            bar.start()
        if bar:
            bar.update(bar.task_ids[0], completed=done, total=total)

    try:
        yield show
    finally:
        if bar:
            bar.stop()


def open_table(campaign: str, *, write: bool, seed: int | None = None) -> "Table":
    """To write to a campaign that is new is to create it."""
    from fudgetui.store.campaigns.catalog import locate
    from fudgetui.table.table import Table

    with progress_bar() as progress:
        table = Table.open(
            locate(campaign),
            write=write,
            create=write,
            config_file=config_file(),
            seed=seed,
            progress=progress,
        )
    for warning in table.history.warnings():
        click.echo(clean(warning), err=True)
    return table
