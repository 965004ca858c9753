"""The command group, and what its subcommands share."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import clean
from fudgetui import __version__
from fudgetui.store.errors import StoreError, reason
from fudgetui.store.places import config_file

if TYPE_CHECKING:
    from fudgetui.store.history import Progress
    from fudgetui.table.table import Table

campaign_argument = click.argument("campaign")


class _Group(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        # Windows would otherwise write a pipe in a code page that lacks most names.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        try:
            return super().invoke(ctx)
        except (StoreError, Refusal) as error:
            raise click.ClickException(clean(str(error))) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            # Whatever is still buffered would fail again at exit.
            sys.stdout = io.StringIO()
            raise click.ClickException(
                f"Could not read the input or write the output: {reason(error)}. Check where they lead."
            ) from error


@click.group(
    cls=_Group, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, message="%(prog)s %(version)s")
@click.pass_context
def main(context: click.Context) -> None:
    """Run a Fudge game from the terminal. With no command, opens the last campaign.

    CAMPAIGN is a name in your data folder, or a path if it holds a slash.
    """
    if context.invoked_subcommand is None:
        from fudgetui.cli.screens import resume

        resume()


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
    from fudgetui.store.campaigns import locate
    from fudgetui.table.table import Table

    with progress_bar() as progress:
        return Table.open(
            locate(campaign),
            write=write,
            create=write,
            config_file=config_file(),
            seed=seed,
            progress=progress,
        )
