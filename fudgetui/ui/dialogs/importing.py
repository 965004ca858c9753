"""Character sheets on their way in: read, shown, and only then taken."""

import asyncio
from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import LoadingIndicator

from fudge_rules.core.characters import CharacterKind
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import clean, listed, plural, shortened
from fudgetui.table.crashes import record_crash
from fudgetui.table.imports import Import, Namesakes, read_sources
from fudgetui.table.reply import Reply
from fudgetui.table.requests import ImportWish
from fudgetui.table.table import Table
from fudgetui.ui.dialogs.frame import Dialog, Hint
from fudgetui.ui.dialogs.reader import Reader
from fudgetui.ui.dialogs.typeset import BLANK, GAP, ruled, wrapped

PASTED = "pasted text"
_KINDS: dict[CharacterKind, str] = {"pc": "player characters", "npc": "non-player characters"}


class ImportScreen(Dialog[Reply]):
    DEFAULT_CSS = "ImportScreen LoadingIndicator { height: 1; background: transparent; color: $primary; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,right,tab", "other_kind"),
        Binding("u", "settle('update')"),
        Binding("a", "settle('add')"),
    ]
    leaving = "cancel"

    def __init__(self, table: Table, source: ImportWish | str) -> None:
        self._source_name = PASTED if isinstance(source, str) else clean(source.path.name)
        super().__init__(f"Import {self._source_name}")
        self._table = table
        self._source = source
        self._kind: CharacterKind = "pc" if isinstance(source, str) else source.kind
        self._namesakes = None if isinstance(source, str) else source.namesakes
        # Once the reading is over, one of these is set.
        self._found: Import | None = None
        self._refusal = ""
        self._preview = Reader(self._lines)

    def body(self) -> ComposeResult:
        yield self._preview
        yield LoadingIndicator()

    def caption(self, width: int) -> Iterator[Text]:
        if self._kind_open:
            kinds = self.radio(_KINDS.values(), _KINDS[self._kind])
            yield from wrapped(Text.assemble("Bring in as", GAP, kinds), width)
        if self._found and (names := self._found.namesakes):
            fate = {None: "Update, or add as new?", "update": "To be updated.", "add": "To be added as new."}
            already = f"Already at the table: {shortened(listed(names), width)}. {fate[self._namesakes]}"
            yield from wrapped(self.ink(already, "warn"), width)

    def hints(self) -> Iterator[Hint]:
        if self._found is None:
            return
        if self._namesakes or not self._found.namesakes:
            yield "Enter", "import"
        if self._found.namesakes:
            yield from (("u", "update"), ("a", "add as new"))
        if self._kind_open:
            yield "←→", "pc or npc"
        if self._preview.show_vertical_scrollbar:
            yield "↑↓", "scroll"

    def on_mount(self) -> None:
        self.run_worker(self._load())

    def action_choose(self) -> None:
        if self._refusal:
            self.dismiss(None)
        elif self._found and self._found.namesakes and self._namesakes is None:
            self.tell("Press u to update their sheets, or a to add them again with a number.", "bad")
        elif self._found:
            reply = self._table.take_in(self._found, namesakes=self._namesakes, kind=self._kind)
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

    @property
    def _kind_open(self) -> bool:
        """Some sheet does not say whose character it is."""
        return bool(self._found and any(arrival.sheet.kind is None for arrival in self._found.arrivals))

    async def _load(self) -> None:
        try:
            self._found = await asyncio.to_thread(self._read)
        except Refusal as refusal:
            self._refusal = clean(refusal.reason)
        except Exception as error:
            self._refusal = record_crash(f"import {self._source_name}", error)
        self.query_one(LoadingIndicator).display = False
        self._preview.redraw()
        self.tell()

    def _read(self) -> Import:
        if isinstance(self._source, str):
            return read_sources(self._table.game, [self._source])
        return read_sources(
            self._table.game, [self._source.path], hidden=self._source.hidden, encoding=self._source.encoding
        )

    def _lines(self, width: int) -> Iterator[Text]:
        if self._found:
            yield from self._findings(self._found, width)
        elif self._refusal:
            yield self.ink("✗ Nothing was imported", "bad")
            yield from wrapped(Text(self._refusal), width, GAP)
        else:
            yield from wrapped(self.ink(f"Reading {self._source_name}…", "muted"), width)

    def _findings(self, found: Import, width: int) -> Iterator[Text]:
        """What went wrong comes before the sheets, where it cannot be scrolled past unseen."""
        count = plural(len(found.arrivals), "character") + (
            ", hidden from the players" if found.hidden else ""
        )
        missed = f"{len(found.read.unread)} not understood" if found.read.unread else "everything understood"
        verdict = self.ink(missed, "bad" if found.read.unread else "good")
        yield from wrapped(Text.assemble(count, self.ink(" · ", "muted"), verdict), width)
        for title, remarks in (("Not understood", found.read.unread), ("Notes", found.read.warnings)):
            if remarks:
                yield from (BLANK, ruled(self.ink(title, "warn"), width))
                for remark in remarks:
                    yield from wrapped(Text(remark), width, self.ink("• ", "warn"))
        for arrival in found.arrivals:
            sheet = arrival.sheet
            notes = filter(
                None, (sheet.kind, "already at the table" if sheet.name in found.namesakes else "")
            )
            name = Text.assemble(
                self.ink(sheet.name, "heading"), self.ink("".join(f" · {n}" for n in notes), "muted")
            )
            yield from (BLANK, *wrapped(name, width))
            yield from wrapped(Text(arrival.described or "Nothing but a name"), width, GAP)
