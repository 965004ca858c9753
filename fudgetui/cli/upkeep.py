"""Looking after campaigns: listing, checking, backing up and restoring them."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fudge_rules.engine.text import clean
from fudgetui.cli.common import campaign_argument, progress_bar
from fudgetui.store import places
from fudgetui.store.errors import writing

if TYPE_CHECKING:
    from fudgetui.store.campaigns.catalog import CampaignInfo


def _say(text: str) -> None:
    click.echo(clean(text))


def _entries(count: int) -> str:
    return f"{count:,} {'entry' if count == 1 else 'entries'}"


@contextmanager
def _tidying_if_terminated() -> Iterator[None]:
    """SIGTERM becomes an ordinary exit, which removes what is half made."""
    usual = signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, usual)


@click.command("list")
def list_campaigns() -> None:
    """List your campaigns, the last played first."""
    from rich.cells import cell_len

    from fudgetui.store.campaigns import catalog

    found = [(clean(info.name), _described(info)) for info in catalog.list_campaigns()]
    if not found:
        click.echo("No campaigns yet. Start one with `fudgetui play NAME`, or try `fudgetui demo`.", err=True)
    width = max((cell_len(name) for name, _ in found), default=0)
    for name, description in found:
        _say(f"{name}{' ' * (width - cell_len(name))}  {description}")


def _described(info: "CampaignInfo") -> str:
    from fudge_rules.core.calendar import dated

    if info.problem:
        return info.problem
    conflicted = ". Some play is not in its log: run `fudgetui check` on it" if info.conflicted else ""
    if not info.entries:
        return f"not played yet{conflicted}"
    played = f", last played {info.last_played:%Y-%m-%d %H:%M}" if info.last_played else ""
    return f"session {info.session}, {dated(info.at)}, {_entries(info.entries)}{played}{conflicted}"


@click.command()
def paths() -> None:
    """Print where fudgetui keeps its files."""
    _say(f"campaigns  {places.campaigns_folder()}")
    _say(f"config     {places.config_file()}")
    _say(f"state      {places.state_folder()}")
    _say(f"copies     {places.safety_folder()}")


@click.command()
@campaign_argument
@click.option("--repair", is_flag=True, help="Keep all that can stand, and set the damaged files aside.")
def check(campaign: str, repair: bool) -> None:
    """Verify every entry and checkpoint. Exits 1 if there is damage left."""
    from fudgetui.store.campaigns.catalog import locate
    from fudgetui.store.repair import check as checking
    from fudgetui.table.referee import TableReferee

    folder = locate(campaign)
    with progress_bar("Checking the journal") as progress:
        report = (checking.repair if repair else checking.check)(folder, TableReferee(), progress)
    for problem in report.problems:
        _say(problem)
    for remark in report.remarks:
        _say(f"{remark} With --repair, that becomes a campaign of its own.")
    if report.ok:
        _say(f"{folder.name} is sound: {_entries(report.entries)} checked.")
    elif not repair:
        _say(f"{folder.name} is damaged. Run this again with --repair to keep everything that can be read.")
        sys.exit(1)


@click.command()
@campaign_argument
@click.argument("file", required=False, type=click.Path(path_type=Path, readable=False))
def backup(campaign: str, file: Path | None) -> None:
    """Save a campaign as one zip file.

    Without FILE, or if it is a folder, the file is named for the campaign and the date.
    """
    from datetime import date

    from fudgetui.recap.saving import unused
    from fudgetui.store.campaigns import backup as backups
    from fudgetui.store.campaigns.catalog import locate

    folder, target = locate(campaign), file or Path()
    with writing(f"write the backup {target}"):
        target = target.absolute()
        if target.is_dir():
            target = unused(target / f"{folder.name}-{date.today()}.zip")
    with _tidying_if_terminated():
        warning = backups.backup(folder, target)
    if warning:
        click.echo(clean(warning), err=True)
    _say(f"Backed up {folder.name} to {target}")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("campaign", required=False)
def restore(file: Path, campaign: str | None) -> None:
    """Make a new campaign from a backup, under its old name unless given."""
    from fudgetui.store.campaigns import backup as backups
    from fudgetui.store.campaigns.catalog import locate

    folder = locate(backups.archived_name(file) if campaign is None else campaign)
    with _tidying_if_terminated():
        remark = backups.restore(file, folder)
    _say(f"Restored {folder.name} to {folder}")
    if remark:
        _say(remark)


@click.command()
@campaign_argument
@click.argument("new")
def rename(campaign: str, new: str) -> None:
    """Give a campaign another name."""
    from fudgetui.store.campaigns import catalog

    folder = catalog.locate(campaign)
    _say(f"{folder.name} is now called {catalog.rename(folder, new).name}.")
