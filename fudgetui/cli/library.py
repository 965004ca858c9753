"""Checking a library ahead of the game."""

from pathlib import Path

import click

from fudge_rules.engine.text import clean, plural
from fudgetui.cli.common import open_table


@click.command()
@click.argument("folder", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--campaign", help="Read it under this campaign's house rules, beside its other folders.")
def library(folder: Path | None, campaign: str | None) -> None:
    """Check a folder of prepared notes, or your own library, and list what is wrong with it."""
    from fudge_rules.engine.game import Game
    from fudge_rules.engine.state import State
    from fudgetui.library.campaign import own_folder
    from fudgetui.library.library import Library
    from fudgetui.table.rulebook import RULEBOOK

    game, folders = Game(RULEBOOK, State()), [folder or own_folder()]
    if campaign:
        with open_table(campaign, write=False) as table:
            game, folders = table.game, [*filter(None, [folder]), *table.library.folders()]
    elif not folders[0].is_dir():
        raise click.ClickException(
            f"There is no library in {folders[0]} yet. Make that folder, or name another."
        )
    checked = Library()
    checked.refresh(folders, game)
    problems = checked.contents.problems
    for problem in problems:
        click.echo(clean(str(problem)))
    click.echo(f"The library has {checked.contents}. {plural(len(problems), 'problem')} found.")
    if problems:
        raise SystemExit(1)
