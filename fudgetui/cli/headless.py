"""Playing and reading a campaign without the app."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from fudge_rules.engine.text import clean
from fudgetui.cli.common import campaign_argument, open_table, progress_bar
from fudgetui.decoding import Decoded, decode, known_encoding, read_file, stream_lines

if TYPE_CHECKING:
    from fudgetui.table.reply import Reply


def as_json_line(reply: "Reply", now: int) -> str:
    from fudge_rules.core.calendar import day_of, time_of

    when = {"day": day_of(now), "time": time_of(now, seconds=True)}
    return json.dumps(
        {"ok": reply.ok, "entry": reply.entry, **when, "text": reply.text, "facts": reply.facts}
    )


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=lambda context, option, name: name and known_encoding(name),
    help="For text that is not UTF-8, UTF-16 or Windows-1252: cp1251, for example.",
)


def _lines(script: Path | None, encoding: str | None) -> Iterable[Decoded]:
    if script is not None and str(script) != "-":
        whole = decode(read_file(script), encoding)
        return [Decoded(line, whole.doubt) for line in whole.text.split("\n")]
    if sys.stdin is None:
        raise click.ClickException("Standard input is closed. Name a script, or pipe lines in.")
    return stream_lines(sys.stdin.buffer, encoding)


@click.command()
@campaign_argument
@click.argument("script", required=False, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Answer each line with one line of JSON.")
@click.option("--seed", type=int, help="Make the dice repeatable.")
@click.option("--keep-going", is_flag=True, help="Go on after a line is refused.")
@encoding_option
def run(
    campaign: str,
    script: Path | None,
    as_json: bool,
    seed: int | None,
    keep_going: bool,
    encoding: str | None,
) -> None:
    """Run lines from a file or standard input. Exits 1 if one was refused."""
    lines = _lines(script, encoding)
    refused = warned = False
    with open_table(campaign, write=True, seed=seed) as table:
        for warning in table.config.warnings:
            click.echo(warning, err=True)
        for number, line in enumerate(lines, 1):
            if line.doubt and not warned:
                click.echo(line.doubt, err=True)
                warned = True
            if clean(line.text).strip()[:1] in ("", "#"):
                continue
            reply = table.run(line.text)
            if as_json:
                click.echo(as_json_line(reply, table.game.now))
            elif reply.text:
                click.echo(reply.text if reply.ok else f"Line {number}: {reply.text}", err=not reply.ok)
            refused |= not reply.ok
            if (refused and not keep_going) or reply.request == "quit":
                break
    sys.exit(int(refused))


@click.command()
@campaign_argument
@click.option("--at", type=click.IntRange(min=0), help="As it stood after this entry.")
def state(campaign: str, at: int | None) -> None:
    """Print the game state as JSON, for debugging. Its shape may change between releases."""
    with open_table(campaign, write=False) as table, progress_bar() as progress:
        history, last = table.history, len(table.history.journal)
        if at is not None and at > last:
            raise click.ClickException(f"There is no entry {at}. The last is {last}.")
        game = history.game_at(last if at is None else at, progress)
        click.echo(json.dumps(history.codec.encode_state(game.state), indent=2, ensure_ascii=False))
