"""Recaps and character sheets, in and out."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from fudge_rules.engine.text import clean, closest, fold, listed, plural, shortened
from fudgetui.cli.common import campaign_argument, open_table, progress_bar
from fudgetui.cli.headless import encoding_option
from fudgetui.store.errors import reason, writing

if TYPE_CHECKING:
    from fudge_rules.engine.game import Game
    from fudgetui.table.imports import Import, Namesakes

Side = Literal["pc", "npc"]

output_option = click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    callback=lambda context, option, path: None if path == Path("-") else path,
    help="Write this file, in place of standard output.",
)


@click.command()
@campaign_argument
@click.option(
    "-f",
    "--format",
    "form",
    type=click.Choice(["md", "short", "html", "csv", "script", "wiki"], case_sensitive=False),
    help="Unless given, the ending of FILE decides.",
)
@click.option("--session", type=click.IntRange(min=1), metavar="N", help="This session only.")
@click.option("--players", is_flag=True, help="Leave out secrets, hidden characters and foes’ traits.")
@output_option
def export(campaign: str, form: str | None, session: int | None, players: bool, output: Path | None) -> None:
    """Write a recap, the rolls, or a script that rebuilds the campaign.

    A script always starts at the beginning; --session says where it stops. A wiki is a folder of the whole
    campaign, and -o names that folder.
    """
    if form == "wiki":
        _export_wiki(campaign, session, output, players=players)
        return
    from fudgetui.recap.formats import FORMATS, format_of
    from fudgetui.recap.selection import Selection

    form = form or (format_of(output) if output else None)
    if form is None:
        raise click.UsageError(
            "Give --format md, short, html, csv or script, "
            "or -o a file that ends in .md, .html, .csv or .fudge."
        )
    chosen = FORMATS[form]
    with open_table(campaign, write=False) as table, progress_bar("Exporting") as progress:
        # Text going by on the terminal is progress enough, and a bar would be drawn over it.
        watched = progress if output or not (sys.stdout and sys.stdout.isatty()) else None
        pieces = chosen.write(Selection(table.history, session, "players" if players else "gm", watched))
        _deliver(pieces, output, chosen.encoding)


def _export_wiki(campaign: str, session: int | None, folder: Path | None, *, players: bool) -> None:
    from fudgetui.memory import wiki

    if session:
        raise click.UsageError("A wiki is of the whole campaign. Leave --session out.")
    with open_table(campaign, write=False) as table, progress_bar("Exporting") as progress:
        table.library.refresh(table.game)
        beside = table.library.contents.beside
        written = wiki.export(table.history, folder, beside, progress, for_players=players)
    click.echo("\n".join(written.report))


def _deliver(pieces: Iterable[str], output: Path | None, encoding: str = "utf-8") -> None:
    from fudgetui.recap.saving import save

    if output:
        save(output, pieces, encoding)
    else:
        _print(pieces)


def _print(pieces: Iterable[str]) -> None:
    if (stream := sys.stdout) is None:
        raise click.ClickException("Standard output is closed. Give -o FILE.")
    try:
        stream.writelines(pieces)
        stream.flush()
    except BrokenPipeError:
        # The reader has had enough, and click ends quietly for that.
        raise
    except OSError as error:
        # Or Python would try what is left again as it exits.
        with suppress(OSError):
            stream.close()
        raise click.ClickException(f"Could not write the output: {reason(error)}.") from error


@click.command()
@campaign_argument
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@output_option
@click.option("--secrets", is_flag=True, help="Include what was changed in secret on a player’s sheet.")
def sheet(campaign: str, name: tuple[str, ...], output: Path | None, secrets: bool) -> None:
    """Write a character as TOML, to edit and import again."""
    from fudge_rules.core.characters import Roster
    from fudge_rules.core.naming import NAME
    from fudge_rules.core.projection import known_to
    from fudge_rules.engine.kinds import Scope
    from fudge_rules.engine.words import Phrase
    from fudgetui.sheets.characters import sheet_of, sheet_with_secrets, vocabulary
    from fudgetui.sheets.toml_writing import write_toml

    with open_table(campaign, write=False) as table:
        game = table.game
    typed = clean(" ".join(name))
    who = game[Roster].by_name.get(fold(typed))
    if who is None and (phrase := Phrase.of(typed)) and (reading := NAME.read(phrase, Scope(game))):
        who = reading.value
    if who is None:
        names = [each.name for each in game[Roster].characters]
        near = closest(typed, names)
        hint = f"Did you mean {near}?" if near else f"It has {shortened(listed(names), 200) or 'nobody yet'}."
        raise click.ClickException(f"“{shortened(typed)}” is not anyone in {table.name}. {hint}")
    written = (sheet_with_secrets if who.kind == "pc" else sheet_of)(game, who)
    # A player's sheet is likely to be handed to that player.
    known = known_to(game, "players")
    seen = known[Roster].by_id.get(who.id)
    if seen and seen.kind == "pc" and not secrets and (theirs := sheet_of(known, seen)) != written:
        click.echo(f"This is {seen} as the players know the sheet. --secrets writes all of it.", err=True)
        written = theirs
    _deliver([write_toml(written, vocabulary(game))], output)


@click.command("import")
@campaign_argument
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(path_type=Path))
@click.option("--dry-run", is_flag=True, help="Show what would be imported, and change nothing.")
@click.option("--update", is_flag=True, help="A name already at the table has its sheet updated.")
@click.option("--add", is_flag=True, help="A name already at the table is added again, with a number.")
@click.option("--shown", is_flag=True, help="NPCs and spirits come in where the players see them.")
@click.option(
    "--as",
    "side",
    type=click.Choice(["pc", "npc"], case_sensitive=False),
    default="pc",
    help="For sheets that do not say; pc unless given.",
)
@encoding_option
def import_sheets(
    campaign: str,
    files: tuple[Path, ...],
    dry_run: bool,
    update: bool,
    add: bool,
    shown: bool,
    side: Side,
    encoding: str | None,
) -> None:
    """Read character sheets: text, spreadsheets, Foundry VTT actors or TOML.

    It is one undo step, and all or nothing. A new campaign is created.
    """
    from fudge_rules.engine.game import Game
    from fudge_rules.engine.state import State
    from fudgetui.store.campaigns.catalog import locate
    from fudgetui.store.layout import is_vacant
    from fudgetui.table.rulebook import RULEBOOK

    if update and add:
        raise click.UsageError("Give --update or --add, not both.")
    namesakes: Namesakes | None = "update" if update else "add" if add else None
    found = None
    if (new := is_vacant(locate(campaign))) or dry_run:
        game = Game(RULEBOOK, State()) if new else _present(campaign)
        found = _preview(game, files, encoding, shown=shown)
        _rehearse(game, found, namesakes or "update", side)
        if dry_run:
            undecided = " Importing needs --update or --add." if found.namesakes and not namesakes else ""
            click.echo(
                f"A dry run: {plural(len(found.arrivals), 'character')} read, none imported.{undecided}"
            )
            return
    with open_table(campaign, write=True) as table:
        found = found or _preview(table.game, files, encoding, shown=shown)
        reply = table.take_in(found, namesakes=namesakes or _ask(found), kind=side)
        if not reply.ok:
            raise click.ClickException(reply.text)
        click.echo(f"Imported {listed(reply.facts['imported'])} into {table.name}.")
        if hidden := reply.facts["hidden"]:
            click.echo(f"Hidden from the players until you “reveal” them: {listed(hidden)}.")


def _present(campaign: str) -> "Game":
    with open_table(campaign, write=False) as table:
        return table.game


def _preview(game: "Game", files: tuple[Path, ...], encoding: str | None, *, shown: bool) -> "Import":
    from fudgetui.table.imports import read_sources

    found = read_sources(game, files, shown=shown, encoding=encoding)
    for text, tone in found.preview():
        colour = {"bad": "red", "warn": "yellow"}.get(tone)
        click.secho(("  " if tone == "detail" else "") + clean(text), fg=colour, bold=tone == "heading")
    return found


def _rehearse(game: "Game", found: "Import", namesakes: "Namesakes", side: Side) -> None:
    """Import into a journal that is thrown away, to meet any refusal before a campaign is touched."""
    from tempfile import TemporaryDirectory

    from fudgetui.store.journal.history import History
    from fudgetui.store.journal.journal import Journal
    from fudgetui.table.imports import take_in

    with (
        writing("make a temporary folder"),
        TemporaryDirectory(prefix="fudgetui-") as folder,
        Journal.open(Path(folder), write=True, create=True, scratch=True) as journal,
    ):
        take_in(History(journal, game.book), game, found, namesakes, side)


def _ask(found: "Import") -> "Namesakes | None":
    if not found.namesakes:
        return None
    there = f"{listed(found.namesakes)} {'is' if len(found.namesakes) == 1 else 'are'} at the table already."
    if not (sys.stdin and sys.stdin.isatty()):
        raise click.ClickException(
            f"{there} Give --update to update the sheet, or --add to add another character."
        )
    choices = click.Choice(["update", "add", "cancel"], case_sensitive=False)
    answer = click.prompt(f"{there} Update the sheet, or add another character?", type=choices, err=True)
    if answer == "cancel":
        raise click.ClickException("Nothing was imported.")
    return "update" if answer == "update" else "add"
