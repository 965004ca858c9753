"""The browser of people, places and threads, with the dossier beside the list."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from fudge_rules.engine.records import record
from fudge_rules.engine.words import typable
from fudgetui.memory.dossiers import Dossiers, Listed
from fudgetui.memory.items import Item
from fudgetui.memory.names import Key
from fudgetui.table.requests import OpenSheet
from fudgetui.ui.dialogs.field import Field
from fudgetui.ui.dialogs.frame import Dialog, Hint
from fudgetui.ui.dialogs.listing import Listing
from fudgetui.ui.dialogs.ranking import ranked
from fudgetui.ui.dialogs.reader import Reader
from fudgetui.ui.dialogs.typeset import wrapped

# Setting text takes time, so a long story is shown from its end. Typing or Enter reaches the rest.
MOST_IN_A_GROUP = 40
MOST_IN_A_SECTION = 15


@record
class Passage:
    """A row of the dossier. With no item, it stands for the earlier ones that are left out."""

    heading: str
    item: Item | None
    earlier: int = 0


class _Page(Listing[Passage]):
    """It shows no selection until the keys come here."""

    def __init__(self, screen: "StoryScreen") -> None:
        super().__init__(screen.passage_rows, section=lambda passage: passage.heading)
        self.has_the_keys = False

    def _rows(self, place: int, width: int, *, selected: bool) -> Iterator[Text]:
        return super()._rows(place, width, selected=selected and self.has_the_keys)


class StoryScreen(Dialog[int | str | OpenSheet]):
    """It is dismissed with an entry to go to, a line to finish, or a sheet to open."""

    DEFAULT_CSS = """
    StoryScreen #frame { height: 100%; max-height: 60; max-width: 150; }
    StoryScreen #caption { display: none; }
    StoryScreen.-roomy Field { margin-bottom: 1; }
    StoryScreen Horizontal { height: 1fr; }
    StoryScreen Listing { height: 100%; width: 1fr; }
    StoryScreen #subjects { width: 30%; max-width: 34; margin-right: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("tab,shift+tab", "cross"),
        Binding("f2", "sheet"),
        Binding("f3", "note"),
    ]

    def __init__(self, dossiers: Dossiers, subject: Key) -> None:
        super().__init__("Story")
        self._dossiers, self._index, self._wanted = dossiers, dossiers.index(), subject
        self._field = Field(placeholder="A person, a place or a thread")
        self._searched = ""
        self._subjects: Listing[Listed] = Listing(
            self._subject_rows,
            section=lambda listed: "" if self._searched else listed.group,
            empty="Nothing matches." if self._index else "Nobody and nowhere yet.",
        )
        self._subjects.id = "subjects"
        self._page = _Page(self)
        self._shown: Key = 0

    def body(self) -> ComposeResult:
        yield self._field
        yield Horizontal(self._subjects, self._page)

    @property
    def scrolled(self) -> Reader:
        return self._page if self._page.has_the_keys else self._subjects

    def on_mount(self) -> None:
        self._go_to(self._wanted)

    def _go_to(self, subject: Key) -> None:
        counts: Counter[str] = Counter()
        listed = []
        for each in self._index:
            counts[each.group] += 1
            if counts[each.group] <= MOST_IN_A_GROUP or each.key == subject:
                listed.append(each)
        self._searched = ""
        self._subjects.fill(listed, select=lambda each: each.key == subject)
        self._show(unlisted=len(self._index) - len(listed))

    def on_field_changed(self) -> None:
        if self._field.typed == self._searched:
            return
        self._page.has_the_keys = False
        if not self._field.typed:
            self._go_to(self._shown)
            return
        self._searched = self._field.typed
        found = ranked(self._searched, self._index, lambda each: (each.name, each.state))
        self._subjects.fill(found[:MOST_IN_A_GROUP])
        self._show()

    def on_listing_moved(self) -> None:
        if (listed := self._subjects.selected) and listed.key != self._shown:
            self._show()

    def _show(self, most: int | None = MOST_IN_A_SECTION, unlisted: int = 0) -> None:
        listed = self._subjects.selected
        self._shown = listed.key if listed else 0
        passages = []
        for section in self._dossiers.of(self._shown, most).sections if listed else ():
            heading = section.heading or f"{listed.name} · {listed.state}" if listed else ""
            passages += [Passage(heading, None, section.earlier)] * bool(section.earlier)
            passages += (Passage(heading, item) for item in section.items)
        self._page.fill(passages)
        self._page.scroll_to(y=0, animate=False)
        if unlisted:
            self.set_title("Story", f"{unlisted} more are found by typing")
        self.tell()

    def _subject_rows(self, listed: Listed, width: int) -> Iterator[Text]:
        yield self.ink(listed.name, "muted" if listed.faded else "plain")

    def passage_rows(self, passage: Passage, width: int) -> list[Text]:
        item = passage.item
        if item is None:
            return [self.ink(f"{passage.earlier} earlier", "muted")]
        text = Text.assemble(
            self.ink(f"{item.when} · " if item.when else "", "muted"),
            self.ink("secret · " * item.secret, "warn"),
            item.text,
            self.ink(f" #{item.entry}" if item.entry and not item.subject else "", "muted"),
        )
        if item.subject:
            text.highlight_words([self._dossiers.name(item.subject)], self.ink("", "note").style)
        first, *rest = wrapped(text, width - 2)
        return [first, *(Text.assemble("  ", row) for row in rest)]

    def hints(self) -> Iterator[Hint]:
        listed, passage = self._subjects.selected, self._page.selected
        if listed is None:
            return
        if not self._page.has_the_keys:
            yield from (("↑↓", "choose"), ("Enter", "read"))
        else:
            item = passage.item if passage else None
            if item is None or item.subject or item.entry:
                yield "Enter", "show all" if not item else "open" if item.subject else f"go to #{item.entry}"
            yield "Tab", "the list"
        if self._dossiers.name(listed.key):
            yield "F3", "add a note"
            if listed.key > 0:
                yield "F2", "sheet"
        if self._page.show_vertical_scrollbar:
            yield "PgDn", "more"

    def on_click(self, event: events.Click) -> None:
        if (
            event.widget in (self._page, self._subjects)
            and (event.widget is self._page) != self._page.has_the_keys
        ):
            self.action_cross()

    def action_cross(self) -> None:
        self._page.has_the_keys = not self._page.has_the_keys and bool(self._page.items)
        self._page.redraw()
        self._page.reveal_selection()
        self.tell()

    def action_step(self, lines: int) -> None:
        super().action_step(lines)
        self.tell()

    def action_leaf(self, pages: int) -> None:
        if self._page.has_the_keys:
            super().action_leaf(pages)
        else:
            Reader.scroll_by(self._page, pages=pages)

    def action_choose(self) -> None:
        passage = self._page.selected
        if not (self._page.has_the_keys and passage):
            self.action_cross()
        elif passage.item is None:
            place = self._page.place
            self._show(None)
            self._page.select(place)
        elif passage.item.subject:
            self._go_to(passage.item.subject)
        elif passage.item.entry:
            self.dismiss(passage.item.entry)

    def action_sheet(self) -> None:
        if self._shown > 0 and self._dossiers.name(self._shown):
            self.dismiss(OpenSheet(self._shown))

    def action_note(self) -> None:
        if name := self._dossiers.name(self._shown):
            self.dismiss(f"note on {typable(name)}: ")
