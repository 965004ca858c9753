"""Character sheets on their way in: read, shown, put right, and only then taken."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import LoadingIndicator

from fudge_rules.core.characters import CharacterKind
from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import clean, listed, plural, shortened
from fudge_rules.engine.wording import Tone
from fudgetui.sheets.draft import Finding, excerpt
from fudgetui.table.crashes import record_crash
from fudgetui.table.imports import Arrival, Import, Namesakes, read_sources, source_name
from fudgetui.table.reply import Reply
from fudgetui.table.requests import ImportWish
from fudgetui.table.table import Table
from fudgetui.ui.dialogs.frame import Dialog, Hint
from fudgetui.ui.dialogs.listing import Listing
from fudgetui.ui.dialogs.prompt import PromptScreen
from fudgetui.ui.dialogs.reader import Reader
from fudgetui.ui.dialogs.typeset import GAP, side_by_side, wrapped

_KINDS: dict[CharacterKind, str] = {"pc": "player characters", "npc": "non-player characters"}
# Keeps each row short enough to be seen whole.
_LONGEST_ROW = 240


@record
class _PreviewRow:
    """A line of the source, a part of a sheet, or else a character's name."""

    arrival: Arrival | None
    finding: Finding | None = None
    part: str = ""

    @property
    def key(self) -> int | None:
        return self.finding.key if self.finding else self.arrival.key if self.arrival else None


class ImportScreen(Dialog[Reply]):
    DEFAULT_CSS = """
    ImportScreen #frame { max-width: 120; }
    ImportScreen #verdict { dock: top; }
    ImportScreen LoadingIndicator { height: 1; background: transparent; color: $primary; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,right,tab", "other_kind"),
        Binding("s", "toggle_shown"),
        Binding("u", "settle('update')"),
        Binding("a", "settle('add')"),
        Binding("c", "change"),
        Binding("d,delete", "drop"),
        Binding("r", "rename"),
        Binding("m", "merge"),
        Binding("l", "every_line"),
        Binding("z,ctrl+z", "undo"),
    ]
    leaving = "cancel"

    def __init__(self, table: Table, source: ImportWish | str) -> None:
        self._source_name = source_name(source if isinstance(source, str) else source.path)
        super().__init__(f"Import {self._source_name}")
        self._table = table
        self._source = source
        self._kind: CharacterKind = "pc" if isinstance(source, str) else source.kind
        self._namesakes = None if isinstance(source, str) else source.namesakes
        # The first reading, and then one for each correction.
        self._readings: list[Import] = []
        self._refusal = ""
        self._every_line = False
        self._shown = not isinstance(source, str) and source.shown
        self._verdict = Reader(self._verdict_lines, id="verdict")
        self._listing = Listing(self._row_lines)

    @property
    def _found(self) -> Import | None:
        return replace(self._readings[-1], shown=self._shown) if self._readings else None

    @property
    def scrolled(self) -> Reader:
        return self._listing

    def body(self) -> ComposeResult:
        yield self._verdict
        yield self._listing
        yield LoadingIndicator()

    def caption(self, width: int) -> Iterator[Text]:
        if self._kind_open:
            kinds = self.radio(_KINDS.values(), _KINDS[self._kind])
            yield from wrapped(Text.assemble("Bring in as", GAP, kinds), width)
        if self._has_npcs:
            states = {False: "hidden until revealed", True: "shown to the players"}
            choice = self.radio(states.values(), states[self._shown])
            yield from wrapped(Text.assemble("NPCs arrive", GAP, choice), width)
        if self._found and (names := self._found.namesakes):
            fate = {None: "Update, or add as new?", "update": "To be updated.", "add": "To be added as new."}
            already = f"Already at the table: {shortened(listed(names), width)}. {fate[self._namesakes]}"
            yield from wrapped(self.ink(already, "warn"), width)
        keys = (
            Text.assemble(self.ink(key, "heading"), " ", self.ink(does, "muted"))
            for key, does in self._correcting_hints()
        )
        yield from wrapped(Text("   ").join(keys), width) if self._found else ()

    def hints(self) -> Iterator[Hint]:
        if self._found is None:
            return
        if self._namesakes or not self._found.namesakes:
            yield "Enter", "import"
        if self._found.namesakes:
            yield from (("u", "update"), ("a", "add as new"))
        if self._kind_open:
            yield "←→", "pc or npc"
        if self._has_npcs:
            yield "s", "hide" if self._shown else "show"
        yield "↑↓", "select"

    def _correcting_hints(self) -> Iterator[Hint]:
        row = self._listing.selected or _PreviewRow(None)
        if row.finding:
            yield from (("c", "change line"), ("d", "drop line"))
        if row.arrival:
            yield "r", "rename"
            yield from [("m", "merge")] if self._others(row.arrival) else []
            yield from [] if row.finding else [("d", "drop character")]
        yield "l", "doubts only" if self._every_line else "all lines"
        if len(self._readings) > 1:
            yield "z", "undo"

    def on_mount(self) -> None:
        self.run_worker(self._load())

    def action_choose(self) -> None:
        if self._refusal:
            self.dismiss(None)
        elif self._found and self._found.namesakes and self._namesakes is None:
            self.tell("Press u to update their sheets, or a to add them again with a number.", "bad")
        elif self._found:
            reply = self._table.take_in(self._found, namesakes=self._namesakes, kind=self._kind, quickly=True)
            if reply.ok:
                self.dismiss(reply)
            else:
                self.tell(reply.text, "bad")

    def action_settle(self, namesakes: Namesakes) -> None:
        if self._found and self._found.namesakes:
            self._namesakes = namesakes
            self.action_choose()

    def action_other_kind(self) -> None:
        self._kind = "npc" if self._kind == "pc" else "pc"
        self.tell()

    def action_toggle_shown(self) -> None:
        self._shown = self._has_npcs and not self._shown
        self.tell()

    def action_change(self) -> None:
        if not (found := self._found) or not (row := self._listing.selected):
            return
        if not (finding := row.finding):
            self.action_rename()
            return
        self._ask(
            f"Change {clean(finding.place).lower()}",
            "Write it as “Sword: Good”, “Gifts: Lucky” or “Note: …”. “Name: …” starts a new character.",
            _as_typed(finding.text or found.blocks[finding.key].text),
            lambda text: found.with_line(self._table.game, finding.key, text),
        )

    def action_drop(self) -> None:
        if (found := self._found) and (row := self._listing.selected) and row.key is not None:
            try:
                self._accept(
                    (found.with_line if row.finding else found.renamed)(self._table.game, row.key, "")
                )
            except Refusal as refusal:
                self.tell(clean(refusal.reason), "bad")

    def action_rename(self) -> None:
        if (found := self._found) and (row := self._listing.selected) and (arrival := row.arrival):
            self._ask(
                f"Rename {arrival.sheet.name}",
                "The name that the character comes in with.",
                arrival.sheet.name,
                lambda name: found.renamed(self._table.game, arrival.key, name),
            )

    def action_merge(self) -> None:
        row = self._listing.selected
        if (found := self._found) and row and (arrival := row.arrival) and (others := self._others(arrival)):
            above = [other for other in others if other.key < arrival.key]
            self._ask(
                f"Merge {arrival.sheet.name} into",
                "That character keeps its name, and its own level for any trait that both have.",
                (above[-1] if above else others[0]).sheet.name,
                lambda name: found.merged(self._table.game, arrival.key, name),
            )

    def action_every_line(self) -> None:
        self._every_line = not self._every_line
        self._show()

    def action_undo(self) -> None:
        if len(self._readings) > 1:
            self._readings.pop()
            self._show()

    def _ask(self, title: str, about: str, initial: str, correct: Callable[[str], Import]) -> None:
        prompt = PromptScreen(title, about, correct, does="read again", initial=initial)
        self.app.push_screen(prompt, self._accept)

    def _accept(self, corrected: Import | None) -> None:
        if corrected:
            self._readings.append(corrected)
            self._show()

    def _others(self, arrival: Arrival) -> list[Arrival]:
        return [other for other in self._readings[-1].arrivals if other.key != arrival.key]

    @property
    def _kind_open(self) -> bool:
        """Some sheet does not say whose character it is."""
        return bool(self._found and any(arrival.sheet.kind is None for arrival in self._found.arrivals))

    @property
    def _has_npcs(self) -> bool:
        """Some sheet is an NPC's or a spirit's, and nothing has settled that it is hidden."""
        sheets = (
            (each.sheet for each in self._found.arrivals) if self._found and not self._found.hidden else ()
        )
        return any((sheet.kind or self._kind) != "pc" and not sheet.hidden for sheet in sheets)

    async def _load(self) -> None:
        try:
            self._readings.append(await asyncio.to_thread(self._read))
        except Refusal as refusal:
            self._refusal = clean(refusal.reason)
        except Exception as error:
            self._refusal = record_crash(f"import {self._source_name}", error)
        self.query_one(LoadingIndicator).display = False
        self._show()

    def _read(self) -> Import:
        if isinstance(wish := self._source, str):
            return read_sources(self._table.game, [wish])
        return read_sources(self._table.game, [wish.path], hidden=wish.hidden, encoding=wish.encoding)

    def _show(self) -> None:
        """The selection stays on its line if that is still there, and otherwise in its place."""
        was, rows = self._listing.selected, list(self._rows(self._found) if self._found else ())
        same = (row for row in rows if was and (row.key, bool(row.finding)) == (was.key, bool(was.finding)))
        wanted = next(same, rows[min(self._listing.place, len(rows) - 1)] if rows else None)
        self._listing.fill(rows, select=lambda row: row is wanted)
        self._verdict.redraw()
        self.tell()

    def _rows(self, found: Import) -> Iterator[_PreviewRow]:
        """What is in doubt comes before the sheet, where it cannot be scrolled past unseen."""
        lines: dict[int | None, list[Finding]] = defaultdict(list)
        for finding in found.read.findings:
            doubtful = finding.doubts or finding.unread or finding.key in found.corrections.lines
            if doubtful or (self._every_line and finding.text):
                lines[finding.owner].append(finding)
        yield from (_PreviewRow(None, finding) for finding in lines[None])
        for arrival in found.arrivals:
            yield _PreviewRow(arrival)
            yield from (_PreviewRow(arrival, finding) for finding in lines.pop(arrival.key, ()))
            if not self._every_line:
                yield from (_PreviewRow(arrival, part=part) for part in _parts(arrival))

    def _verdict_lines(self, width: int) -> Iterator[Text]:
        if found := self._found:
            missed, doubts = len(found.read.unread), len(found.read.warnings)
            parts = (
                Text(plural(len(found.arrivals), "character") + ", hidden from the players" * found.hidden),
                self.ink(f"{missed} not understood" if missed else "", "bad"),
                self.ink(f"{doubts} to check" if doubts else "", "warn"),
                self.ink("" if missed or doubts else "everything understood", "good"),
            )
            yield from wrapped(self.ink(" · ", "plain").join(filter(None, parts)), width)
        elif self._refusal:
            yield self.ink("✗ Nothing was imported", "bad")
            yield from wrapped(Text(self._refusal), width, GAP)
        else:
            yield from wrapped(self.ink(f"Reading {self._source_name}…", "muted"), width)

    def _row_lines(self, row: _PreviewRow, width: int) -> Iterable[Text]:
        found = self._readings[-1]
        if row.finding:
            return self._beside(found, row.finding, width)
        if row.part or not row.arrival:
            return wrapped(Text(row.part), width, GAP)
        sheet = row.arrival.sheet
        notes = filter(None, (sheet.kind, "already at the table" * (sheet.name in found.namesakes)))
        about = self.ink("".join(f" · {note}" for note in notes), "muted")
        return wrapped(Text.assemble(self.ink(sheet.name, "heading"), about), width)

    def _beside(self, found: Import, finding: Finding, width: int) -> Iterator[Text]:
        """A line of the source on the left, and what was made of it on the right."""
        column = (width - len(GAP)) // 2
        source = shortened(_as_typed(finding.text or found.blocks[finding.key].text), _LONGEST_ROW // 2)
        said: list[tuple[str, str, Tone]] = [
            ("→ ", found.made_of(finding), "plain"),
            *(("✗ ", part.removeprefix(f"{excerpt(finding.text)} "), "bad") for part in finding.unread),
            *(("? ", doubt, "warn") for doubt in finding.doubts),
        ]
        left = wrapped(Text.assemble(self.ink(f"{clean(finding.place)}  ", "muted"), source), column, GAP)
        right = [
            line
            for mark, text, tone in said
            if text
            for line in wrapped(
                self.ink(clean(shortened(text, _LONGEST_ROW)), tone), column, self.ink(mark, tone)
            )
        ]
        return side_by_side([left, right], column)


def _as_typed(text: str) -> str:
    """A tab cannot be typed, and three spaces part columns as well."""
    return "   ".join(map(clean, text.replace("\n", "; ").split("\t")))


def _parts(arrival: Arrival) -> Iterator[str]:
    part = ""
    for item in arrival.described:
        if part and len(part) + len(item) > _LONGEST_ROW:
            yield part
            part = ""
        part += f", {item}" if part else shortened(item, _LONGEST_ROW)
    yield part or "Nothing but a name"
    yield from (shortened(f"Secret note: {secret}", _LONGEST_ROW) for secret in arrival.sheet.secrets)
