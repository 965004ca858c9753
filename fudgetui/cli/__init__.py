"""The `fudgetui` command. Each subcommand imports what it needs when it runs, to keep every start quick."""

import io
import sys
from typing import Any

import click

from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import clean
from fudgetui import __version__
from fudgetui.cli import headless, import_export, library, screens, upkeep
from fudgetui.store.errors import StoreError, reason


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
    cls=_Group,
    commands=[
        each
        for module in (screens, headless, import_export, library, upkeep)
        for each in vars(module).values()
        if isinstance(each, click.Command)
    ],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, message="%(prog)s %(version)s")
@click.pass_context
def main(context: click.Context) -> None:
    """Run a Fudge game from the terminal. With no command, opens the last campaign.

    CAMPAIGN is a name in your data folder, or a path if it holds a slash.
    """
    if context.invoked_subcommand is None:
        screens.resume()
