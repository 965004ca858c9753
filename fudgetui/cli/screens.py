"""The subcommands that open the app."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from fudgetui.cli.common import campaign_argument, progress_bar
from fudgetui.cli.terminal import load_app, run_app
from fudgetui.store.errors import Damaged, InUse, WriteFailed

if TYPE_CHECKING:
    from fudgetui.ui.app import Mode
    from fudgetui.ui.opening import Campaign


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

    run_app(FudgeApp(campaign, mode, entry))


def resume() -> None:
    """The last campaign, or on a first run the choice of one."""
    load_app()
    from fudgetui.store.campaigns.catalog import last_opened

    folder = last_opened()
    _show(_open_to_play(folder) if folder else None)


@click.command()
@campaign_argument
def play(campaign: str) -> None:
    """Open a campaign in the app, creating it if it is new."""
    load_app()
    from fudgetui.store.campaigns.catalog import locate

    _show(_open_to_play(locate(campaign), create=True))


@click.command()
def demo() -> None:
    """Try the app on an evening already in progress. Nothing is kept."""
    load_app()
    from fudgetui.ui.opening import Campaign

    _show(Campaign.demo())


@click.command()
@campaign_argument
@click.option("--session", type=click.IntRange(min=1), help="Start at this play session, not the first.")
def replay(campaign: str, session: int | None) -> None:
    """Step through a campaign as it was played."""
    load_app()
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
    load_app()
    from fudgetui.store.campaigns.catalog import locate

    _show(_open(locate(campaign), write=False), "watch")
