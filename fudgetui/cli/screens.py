"""The subcommands that open the app."""

import gc
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fudgetui.cli.common import campaign_argument, progress_bar
from fudgetui.store.errors import Damaged, InUse, WriteFailed

if TYPE_CHECKING:
    from fudgetui.ui.app import Mode
    from fudgetui.ui.opening import Campaign


def _require_terminal() -> None:
    if not (sys.stdin and sys.stdout and sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.ClickException(
            "The app needs a terminal. To play from a script or a pipe, use `fudgetui run CAMPAIGN`."
        )


def _load_app() -> None:
    _require_terminal()
    # Or pydantic searches every installed package for plugins, and fudgetui uses none.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    # Importing makes no garbage, and what it makes lives for good, so the collector would only waste time.
    gc.disable()
    try:
        import_module("fudgetui.ui.app")
    finally:
        gc.freeze()
        gc.enable()


def _open(folder: Path, *, write: bool = True, create: bool = False) -> "Campaign":
    from fudgetui.ui.opening import Campaign

    with progress_bar() as progress:
        if write:
            return Campaign.open(folder, create=create, progress=progress)
        return Campaign.read(folder, progress)


def _open_to_play(folder: Path, *, create: bool = False) -> "Campaign | Path":
    """If it is damaged, only its folder: the app offers to repair it."""
    try:
        return _open(folder, create=create)
    except Damaged:
        return folder


def _show(campaign: "Campaign | Path | None", mode: "Mode" = "play", entry: int | None = None) -> None:
    from fudgetui.ui.app import FudgeApp

    app = FudgeApp(campaign, mode, entry)
    try:
        app.run()
    finally:
        app.close()
    if app.fault:
        raise click.ClickException(app.fault)


def resume() -> None:
    """The last campaign, or on a first run the choice of one."""
    _load_app()
    from fudgetui.store.campaigns.catalog import last_opened

    folder = last_opened()
    _show(_open_to_play(folder) if folder else None)


@click.command()
@campaign_argument
def play(campaign: str) -> None:
    """Open a campaign in the app, creating it if it is new."""
    _load_app()
    from fudgetui.store.campaigns.catalog import locate

    _show(_open_to_play(locate(campaign), create=True))


@click.command()
def demo() -> None:
    """Try the app on an evening already in progress. Nothing is kept."""
    _load_app()
    from fudgetui.ui.opening import Campaign

    _show(Campaign.demo())


@click.command()
@campaign_argument
@click.option("--session", type=click.IntRange(min=1), help="Start at this play session, not the first.")
def replay(campaign: str, session: int | None) -> None:
    """Step through a campaign as it was played."""
    _load_app()
    from fudgetui.store.campaigns.catalog import locate

    try:
        opened = _open(locate(campaign))
    except (InUse, WriteFailed):
        opened = _open(locate(campaign), write=False)
    log = opened.table.log
    entry = log.session_start(session or 1)
    if entry is None:
        opened.close()
        raise click.ClickException(f"There is no session {session}. The last is {log.last_session}.")
    _show(opened, "replay", entry)


@click.command()
@campaign_argument
def watch(campaign: str) -> None:
    """Follow a campaign live, showing only what the players may know."""
    _load_app()
    from fudgetui.store.campaigns.catalog import locate

    _show(_open(locate(campaign), write=False), "watch")
