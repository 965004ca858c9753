"""Sheets into the campaign: read and shown first, then taken in as one entry, all or nothing."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Literal

from fudge_rules.core.characters import CharacterKind, Roster
from fudge_rules.core.naming import Who
from fudge_rules.core.sheets.roster import free_name
from fudge_rules.core.sheets.sheet_items import TraitList, describe_items
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import VERBS, Command
from fudge_rules.engine.play import decide
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, NotAllowed, Refusal
from fudge_rules.engine.text import clean, fold, listed, plural
from fudge_rules.engine.wording import Line, Tone
from fudgetui.decoding import NOT_UNICODE, Decoded, decode, read_file
from fudgetui.language.parser import MAX_LINE
from fudgetui.sheets.characters import trait_list, vocabulary
from fudgetui.sheets.reading import read_sheets
from fudgetui.sheets.sheet import Sheet
from fudgetui.store.journal.history import History
from fudgetui.table.ledger import commit, step_of
from fudgetui.table.reply import Reply
from fudgetui.table.sources import TableDice

# What to do with a sheet whose name is at the table already.
Namesakes = Literal["update", "add"]


@record
class Arrival:
    sheet: Sheet
    items: TraitList
    # The items as the GM would type them.
    described: str


@record
class Import:
    source: str
    arrivals: tuple[Arrival, ...]
    unread: tuple[str, ...]
    warnings: tuple[str, ...]
    # The names that are at the table already.
    namesakes: tuple[str, ...]
    hidden: bool = False

    def preview(self) -> Iterator[tuple[str, Tone]]:
        for arrival in self.arrivals:
            kind = f" ({arrival.sheet.kind})" if arrival.sheet.kind else ""
            known = ", already at the table" if arrival.sheet.name in self.namesakes else ""
            yield arrival.sheet.name + kind + known, "heading"
            yield arrival.described or "nothing but a name", "detail"
        yield from self.remarks()

    def remarks(self) -> Iterator[tuple[str, Tone]]:
        yield from ((f"Not understood: {each}", "bad") for each in self.unread)
        yield from ((f"Note: {each}", "warn") for each in self.warnings)


def read_texts(
    game: Game, source: str, texts: Sequence[tuple[str, Decoded]], *, hidden: bool = False
) -> Import:
    """Each text comes with its file's name, if it has one. Safe on a worker thread."""
    arrivals, unread, warnings = [], [], []
    for filename, decoded in texts:
        where = f"{filename}: " if len(texts) > 1 else ""
        try:
            reading = read_sheets(decoded.text, vocabulary(game), filename=filename)
        except Refusal as refusal:
            raise Malformed(where + refusal.reason) from refusal
        warnings += [where + NOT_UNICODE] * decoded.guessed
        unread += [where + each for each in reading.unread]
        warnings += [where + each for each in reading.warnings]
        for sheet in reading.sheets:
            items, refused = trait_list(game, sheet)
            arrivals.append(Arrival(sheet, items, describe_items(game, items)))
            unread += refused
    namesakes = (each.sheet.name for each in arrivals if fold(each.sheet.name) in game[Roster].by_name)
    return Import(
        clean(source),
        tuple(arrivals),
        tuple(map(clean, unread)),
        tuple(map(clean, warnings)),
        tuple(namesakes),
        hidden,
    )


def read_files(
    game: Game, paths: Sequence[Path], *, hidden: bool = False, encoding: str | None = None
) -> Import:
    texts = [(clean(path.name), decode(read_file(path), encoding)) for path in paths]
    return read_texts(game, listed(name for name, _ in texts), texts, hidden=hidden)


def _portions(game: Game, items: TraitList) -> Iterator[TraitList]:
    """Each is stored as a line, which `amend` must be able to read again."""
    start, length = 0, 0
    for index, item in enumerate(items):
        size = len(describe_items(game, (item,))) + 4
        if length + size > MAX_LINE // 2 and index > start:
            yield items[start:index]
            start, length = index, 0
        length += size
    yield items[start:]


def _command(game: Game, kind: str, name: str, items: TraitList, hidden: bool) -> Command:
    """It sets the items if the name is at the table, and otherwise adds the character."""
    who = game[Roster].by_name.get(fold(name))
    word = "set" if who else kind
    verb = next((verb for verb in game.offered(VERBS) if verb.name == word), None)
    if verb is None:
        raise NotAllowed(f"This table has no {kind}s. Switch their game system on first.")
    args: dict[str, object] = {"who": Who((who,), (who,))} if who else {"name": name}
    return Command(verb, args | ({"items": items} if items else {}), {"secret": True} if hidden else {})


def take_in(
    history: History, game: Game, found: Import, namesakes: Namesakes | None, kind: CharacterKind
) -> Reply:
    if found.namesakes and namesakes is None:
        raise NotAllowed(
            f"{listed(found.namesakes)} {'is' if len(found.namesakes) == 1 else 'are'} at the table already. "
            "Say whether to “update” the sheet or “add” another character."
        )
    steps, names = [], []
    for arrival in found.arrivals:
        sheet = arrival.sheet
        updating = namesakes == "update" and sheet.name in found.namesakes
        name = sheet.name if updating else free_name(game, sheet.name)
        for items in _portions(game, arrival.items) if arrival.items or not updating else ():
            try:
                command = _command(game, sheet.kind or kind, name, items, sheet.hidden or found.hidden)
                play = decide(game, command, TableDice(Random(0)))
            except Refusal as refusal:
                raise NotAllowed(
                    f"Nothing was imported, because of {sheet.name}: {refusal.reason}"
                ) from refusal
            steps.append(step_of(history, play))
            game = Game(play.book, play.state)
        names.append(name)
    headline = f"Imported {plural(len(names), 'character')} from {found.source}"
    said = [Line(text, game.now, tone, players="") for text, tone in ((headline, "plain"), *found.remarks())]
    entry = commit(
        history, "play", f"import {found.source}", game, base=history.head, wording=said, steps=steps
    )
    facts = {"imported": names, "unread": found.unread, "warnings": found.warnings}
    return Reply(lines=history.journal[entry].said, entry=entry, facts=facts)
