"""Sheets into the campaign: read and shown first, then taken in as one entry, all or nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Literal

from fudge_rules.core.characters import Character, CharacterKind, Roster, Trait, Untold
from fudge_rules.core.combat.actions import command_for
from fudge_rules.core.hidden_names import Names
from fudge_rules.core.naming import who_of
from fudge_rules.core.prep.character_notes import CharacterNotes, note_on
from fudge_rules.core.sheets.roster import free_name
from fudge_rules.core.sheets.sheet_items import Listed, TraitList, describe_items
from fudge_rules.engine.game import Game
from fudge_rules.engine.grammar import VERBS, Command
from fudge_rules.engine.play import decide
from fudge_rules.engine.progress import Progress, unheard
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed, NotAllowed, Refusal
from fudge_rules.engine.text import clean, fold, listed, plural, shortened
from fudge_rules.engine.wording import Line, Tone
from fudgetui.language.parser import MAX_LINE
from fudgetui.sheets.characters import secret_list, trait_list, vocabulary
from fudgetui.sheets.draft import Finding
from fudgetui.sheets.interpreting import SheetsRead
from fudgetui.sheets.reading import blocks_of, sheets_in
from fudgetui.sheets.sheet import Block, Sheet
from fudgetui.sheets.vocabulary import Vocabulary
from fudgetui.store.journal.history import History
from fudgetui.table.corrections import Corrections, read_corrected
from fudgetui.table.ledger import commit, step_of
from fudgetui.table.reply import Reply
from fudgetui.table.sources import TableDice

# What to do with a sheet whose name is at the table already.
Namesakes = Literal["update", "add"]


@record
class Arrival:
    # That of its first block, by which it is corrected.
    key: int
    sheet: Sheet
    items: TraitList
    # The items as the GM would type them.
    described: tuple[str, ...]
    secret_items: TraitList = ()


@record
class Import:
    source: str
    vocabulary: Vocabulary
    blocks: tuple[Block, ...]
    corrections: Corrections
    read: SheetsRead
    arrivals: tuple[Arrival, ...]
    # The names that are at the table already.
    namesakes: tuple[str, ...]
    hidden: bool = False
    # NPCs and spirits come in hidden unless this is set, since a file may hold those whom nobody has met.
    shown: bool = False

    def hides(self, sheet: Sheet, kind: CharacterKind) -> bool:
        """Whether a newcomer with this sheet comes in hidden. `kind` is for sheets that do not say."""
        return self.hidden or sheet.hidden or not (self.shown or (sheet.kind or kind) == "pc")

    def preview(self) -> Iterator[tuple[str, Tone]]:
        for arrival in self.arrivals:
            kind = f" ({arrival.sheet.kind})" if arrival.sheet.kind else ""
            known = ", already at the table" if arrival.sheet.name in self.namesakes else ""
            yield arrival.sheet.name + kind + known, "heading"
            yield ", ".join(arrival.described) or "nothing but a name", "detail"
            yield from ((f"Secret note: {secret}", "detail") for secret in arrival.sheet.secrets)
        yield from self.remarks()

    def remarks(self) -> Iterator[tuple[str, Tone]]:
        yield from ((f"Not understood: {each}", "bad") for each in self.read.unread)
        yield from ((f"Note: {each}", "warn") for each in self.read.warnings)

    def made_of(self, finding: Finding) -> str:
        name = (f"the name {each.sheet.name}" for each in self.arrivals if each.key == finding.key)
        entries = (self.vocabulary.describe(each) + " (secret)" * each.secret for each in finding.made)
        made = ", ".join((*name, *entries))
        if made or finding.unread or finding.doubts:
            return made
        return "no entry of its own" if finding.text else "dropped"

    def with_line(self, game: Game, key: int, text: str) -> "Import":
        """No text drops the line."""
        return self._corrected(game, replace(self.corrections, lines={**self.corrections.lines, key: text}))

    def renamed(self, game: Game, key: int, name: str) -> "Import":
        """No name drops the character."""
        return self._corrected(game, replace(self.corrections, names={**self.corrections.names, key: name}))

    def merged(self, game: Game, key: int, into: str) -> "Import":
        others = {each.sheet.name: each.key for each in self.arrivals if each.key != key}
        target = next((other for name, other in others.items() if fold(name) == fold(into)), None)
        if target is None:
            raise Malformed(
                f"“{into}” is not another character here. Give {shortened(listed(others, 'or'))}."
            )
        merges = {**self.corrections.merges, key: target}
        return self._corrected(game, replace(self.corrections, merges=merges))

    def _corrected(self, game: Game, corrections: Corrections) -> "Import":
        read = read_corrected(self.blocks, self.vocabulary, corrections)
        return _arriving(game, replace(self, corrections=corrections, read=read))


def read_sources(
    game: Game,
    sources: Sequence[Path | str],
    *,
    hidden: bool = False,
    shown: bool = False,
    encoding: str | None = None,
) -> Import:
    """Each source is a file or a pasted text. Safe on a worker thread."""
    words, blocks = vocabulary(game), list[Block]()
    for source in sources:
        where = f"{source_name(source)}: " if len(sources) > 1 else ""
        try:
            own = blocks_of(source, words, encoding)
            read = sheets_in(own, words)
        except Refusal as refusal:
            raise Malformed(where + refusal.reason) from refusal
        blocks += (replace(block, place=where + block.place) for block in own)
    read = sheets_in(blocks, words) if len(sources) > 1 else read
    name = listed(map(source_name, sources))
    return _arriving(game, Import(name, words, tuple(blocks), Corrections(), read, (), (), hidden, shown))


def source_name(source: Path | str) -> str:
    return "pasted text" if isinstance(source, str) else clean(source.name)


def _arriving(game: Game, found: Import) -> Import:
    """With its sheets as this table takes them. What it cannot take is told on the line that said it."""
    arrivals, refused = [], {}
    for key, sheet in zip(found.read.keys, found.read.sheets, strict=True):
        items, refused[key] = trait_list(game, sheet)
        secret, also_refused = secret_list(game, sheet)
        refused[key] |= also_refused
        described = [describe_items(game, (item,)) for item in items]
        described += (f"{describe_items(game, (item,))} (secret)" for item in secret)
        arrivals.append(Arrival(key, sheet, items, tuple(described), secret))
    for finding in found.read.findings:
        reasons = refused.get(finding.owner, {}) if finding.owner is not None else {}
        for entry in [entry for entry in finding.made if entry in reasons]:
            finding.made.remove(entry)
            finding.skip(str(entry), f"is left out. {reasons[entry].rstrip('.')}")
    namesakes = (each.sheet.name for each in arrivals if fold(each.sheet.name) in game[Roster].by_name)
    return replace(found, arrivals=tuple(arrivals), namesakes=tuple(namesakes))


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
    args: dict[str, object] = {"who": who_of(who)} if who else {"name": name}
    return Command(verb, args | ({"items": items} if items else {}), {"secret": True} if hidden else {})


def _is_secret(game: Game, who: Character, item: Trait | Listed) -> bool:
    """A file that was brought up to date may list a secret, and importing it is no choice to tell it."""
    if isinstance(item, Trait):
        return who.trait(item.name) != who.as_known.trait(item.name) != item
    if name_of := item.item.name_of:
        secrets = {*who.sheet.names}.difference(who.as_known.sheet.names).union(game[Untold].of(who.id))
        secrets.update(note.text for note in game[CharacterNotes].on(who.id) if note.secret)
        return fold(name_of(item.value)) in map(fold, secrets)
    held, known = ([*item.item.held(game, each)] for each in (who, who.as_known))
    return held != known and item.value not in known


def _to_keep_secret(game: Game, updated: Character | None, items: TraitList) -> TraitList:
    names = Names(game)
    return tuple(
        each
        for each in items
        if (updated and _is_secret(game, updated, each))
        or (isinstance(each, Trait) and names.hidden_proper_name_in(each.name))
    )


def _secret_note(game: Game, name: str, text: str) -> Command:
    who = game[Roster].by_name[fold(name)]
    return command_for(game, note_on, who=who, text=text).with_common(secret=True)


def take_in(
    history: History,
    game: Game,
    found: Import,
    namesakes: Namesakes | None,
    kind: CharacterKind,
    progress: Progress = unheard,
) -> Reply:
    if not found.arrivals:
        raise NotAllowed("No character is left to import.")
    if found.namesakes and namesakes is None:
        raise NotAllowed(
            f"{listed(found.namesakes)} {'is' if len(found.namesakes) == 1 else 'are'} at the table already. "
            "Say whether to “update” the sheet or “add” another character."
        )
    steps = []
    names: list[str] = []
    unmet: list[str] = []
    # The hidden come first, so that an open sheet which names one of them is kept back.
    for arrival in sorted(found.arrivals, key=lambda each: not found.hides(each.sheet, kind)):
        progress(len(names), len(found.arrivals))
        sheet = arrival.sheet
        updating = namesakes == "update" and sheet.name in found.namesakes
        hidden = (found.hidden or sheet.hidden) if updating else found.hides(sheet, kind)
        name = sheet.name if updating else free_name(game, sheet.name)
        namesake = game[Roster].by_name.get(fold(sheet.name))
        # Zorn 2 would tell of a hidden Zorn.
        hidden |= bool(namesake and namesake.hidden and not updating)
        kept = () if hidden else _to_keep_secret(game, namesake if updating else None, arrival.items)
        items = tuple(each for each in arrival.items if each not in kept)
        portions = _portions(game, items) if items or not updating else ()
        parts: list[tuple[TraitList | str, bool]] = [(each, hidden) for each in portions]
        parts += ((each, True) for each in _portions(game, (*kept, *arrival.secret_items)) if each)
        parts += ((note, True) for note in sheet.secrets)
        for part, secret in parts:
            try:
                command = (
                    _secret_note(game, name, part)
                    if isinstance(part, str)
                    else _command(game, sheet.kind or kind, name, part, secret)
                )
                play = decide(game, command, TableDice(Random(0)))
            except Refusal as refusal:
                raise NotAllowed(
                    f"Nothing was imported, because of {sheet.name}: {refusal.reason}"
                ) from refusal
            if play.command.verb.name == "set":
                # The GM did not choose to read the file out.
                play.wording = [replace(line, players="") for line in play.wording]
            steps.append(step_of(history, play))
            game = Game(play.book, play.state)
        names.append(name)
        unmet += [name] * (hidden and not (found.hidden or sheet.hidden))
    headline = f"Imported {plural(len(names), 'character')} from {found.source}"
    remarks: list[tuple[str, Tone]] = [(headline, "plain"), *found.remarks()]
    if unmet:
        remarks.append(
            (f"Hidden from the players until you “reveal” them: {shortened(listed(unmet))}", "warn")
        )
    said = [Line(text, game.now, tone, players="") for text, tone in remarks]
    entry = commit(
        history, "play", f"import {found.source}", game, base=history.head, wording=said, steps=steps
    )
    facts = {
        "imported": names,
        "hidden": [name for name in names if game[Roster].by_name[fold(name)].hidden],
        "unread": found.read.unread,
        "warnings": found.read.warnings,
    }
    return Reply(lines=(*said, *(line for step in steps for line in step.wording)), entry=entry, facts=facts)
