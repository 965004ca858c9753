"""The campaign picker, which on a first run is the welcome."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from pathlib import Path
from typing import ClassVar, Literal

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from fudge_rules.core.calendar import day_of
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.text import clean
from fudgetui.store.campaigns.catalog import CampaignInfo, list_campaigns, rename
from fudgetui.store.errors import StoreError
from fudgetui.ui.dialogs.field import Field
from fudgetui.ui.dialogs.frame import Dialog, Hint
from fudgetui.ui.dialogs.listing import Listing
from fudgetui.ui.dialogs.prompt import PromptScreen
from fudgetui.ui.dialogs.reader import Reader
from fudgetui.ui.dialogs.starting.naming import NameScreen, free_folder
from fudgetui.ui.dialogs.typeset import BLANK, GAP, wrapped
from fudgetui.ui.ink import fit

Start = Literal["new", "demo"]

_STARTS: dict[Start, tuple[str, str]] = {
    "new": ("New campaign", "An empty table, saved as you play"),
    "demo": ("The demo", "An evening in progress, to look round"),
}
_DICE = ("╭───╮ ╭───╮ ╭───╮ ╭───╮", "│ + │ │ + │ │   │ │ − │", "╰───╯ ╰───╯ ╰───╯ ╰───╯")
_PITCH = "You run the game. It keeps the dice, the wounds, the spells and the clock."
_FIGURES_WIDTH = 49


def _last_played(info: CampaignInfo) -> str:
    if info.last_played is None:
        return ""
    days = (date.today() - info.last_played.date()).days
    recently = {0: f"today {info.last_played:%H:%M}", 1: "yesterday"}
    return recently.get(days, f"{days} days ago" if 0 < days < 14 else f"{info.last_played:%d %b %Y}")


class CampaignsScreen(Dialog[Path | Literal["demo"]]):
    DEFAULT_CSS = """
    CampaignsScreen #frame { max-width: 90; }
    CampaignsScreen #welcome { dock: top; }
    CampaignsScreen.-cramped #welcome { display: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("n", "new"),
        Binding("d", "demo"),
        Binding("r", "rename"),
    ]

    def __init__(self, current: Path | None) -> None:
        super().__init__("Campaigns")
        self._current = current and current.resolve()
        self._listing: Listing[CampaignInfo | Start] = Listing(self._row, section=self._section)
        # Only on a first run, where it takes every letter.
        self._name_field = Field(placeholder="Type a name for your campaign")
        self._trouble = ""
        self._list()
        self._first_run = current is None and len(self._listing.items) == len(_STARTS)
        self.leaving = "close" if current else "quit"
        if self._first_run:
            self.set_title("Welcome to fudgetui")

    @property
    def scrolled(self) -> Reader:
        return self._listing

    def body(self) -> ComposeResult:
        if self._first_run:
            yield Reader(self._welcome, id="welcome")
            yield self._name_field
        yield self._listing

    def caption(self, width: int) -> Iterator[Text]:
        chosen = self._listing.selected
        if problem := (isinstance(chosen, CampaignInfo) and chosen.problem) or self._trouble:
            yield from wrapped(self.ink(clean(problem), "bad"), width)

    def hints(self) -> Iterator[Hint]:
        chosen = self._listing.selected
        yield (
            "Enter",
            ("repair" if chosen.damaged else "open") if isinstance(chosen, CampaignInfo) else "start",
        )
        yield "↑↓", "choose"
        if not self._first_run:
            yield from (("n", "new"), ("d", "demo"))
        if isinstance(chosen, CampaignInfo):
            yield "r", "rename"

    def on_field_changed(self) -> None:
        self._listing.fill([*_STARTS], select=lambda item: item == "new")
        self.tell()

    def action_choose(self) -> None:
        match self._listing.selected:
            case "new" if self._name_field.typed:
                try:
                    self.dismiss(free_folder(self._name_field.typed))
                except (Refusal, StoreError) as refusal:
                    self.tell(str(refusal), "bad")
            case "new":
                self.action_new()
            case "demo":
                self.action_demo()
            case CampaignInfo() as info if info.damaged or not info.problem:
                self.dismiss(None if self._is_open(info) else info.folder)

    def action_new(self) -> None:
        self.app.push_screen(NameScreen("New campaign"), self.pass_on)

    def action_demo(self) -> None:
        self.dismiss("demo")

    def action_rename(self) -> None:
        info = self._listing.selected
        if not isinstance(info, CampaignInfo):
            return
        if self._is_open(info):
            self.tell(
                "An open campaign keeps its name. Open another, or the demo, and rename it from there.",
                "warn",
            )
            return

        def renamed(folder: Path | None) -> None:
            if folder:
                self._list(folder)
                self.tell(f"{clean(info.name)} is now {folder.name}.", "good")

        prompt = PromptScreen(
            "Rename",
            "What is the campaign’s new name?",
            partial(rename, info.folder),
            does="rename",
            initial=clean(info.name),
        )
        self.app.push_screen(prompt, renamed)

    def _is_open(self, info: CampaignInfo) -> bool:
        return info.folder.resolve() == self._current

    def _list(self, select: Path | None = None) -> None:
        try:
            found = list_campaigns()
        except StoreError as error:
            found, self._trouble = [], str(error)
        self._listing.fill(
            [*found, *_STARTS], select=lambda item: isinstance(item, CampaignInfo) and item.folder == select
        )

    def _section(self, item: CampaignInfo | Start) -> str:
        return "" if self._first_run or isinstance(item, CampaignInfo) else "Start"

    def _row(self, item: CampaignInfo | Start, width: int) -> Iterator[Text]:
        if isinstance(item, CampaignInfo):
            name = Text.assemble(clean(item.name), self.ink(" · open" if self._is_open(item) else "", "good"))
            about = self._figures(item)
        else:
            name, about = Text(_STARTS[item][0]), self.ink(_STARTS[item][1], "muted")
        yield Text.assemble(fit(name, max(width - _FIGURES_WIDTH - len(GAP), 14)), GAP, about)

    def _figures(self, info: CampaignInfo) -> Text:
        if info.problem:
            return self.ink("✗ cannot be opened", "bad")
        if not info.entries:
            return self.ink("not played yet", "muted")
        entries = f"{info.entries:,} {'entry' if info.entries == 1 else 'entries'}"
        return self.ink(
            f"session {info.session:<3} day {day_of(info.at):<4} {entries:<15} {_last_played(info)}", "muted"
        )

    def _welcome(self, width: int) -> Iterator[Text]:
        lines = [
            BLANK,
            *(self.ink(row, "heading") for row in _DICE),
            BLANK,
            *wrapped(Text(_PITCH), width),
            BLANK,
        ]
        return (Text.assemble(" " * ((width - line.cell_len) // 2), line) for line in lines)
