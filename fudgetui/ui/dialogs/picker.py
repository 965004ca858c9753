"""A dialog that narrows a list as the GM types."""

from collections.abc import Iterable, Sequence
from typing import Generic, TypeVar

from rich.text import Text
from textual.app import ComposeResult

from fudgetui.ui.dialogs.field import Field
from fudgetui.ui.dialogs.frame import Dialog
from fudgetui.ui.dialogs.listing import Listing
from fudgetui.ui.dialogs.ranking import ranked

T = TypeVar("T")
Item = TypeVar("Item")


class Picker(Dialog[T], Generic[T, Item]):
    """It keeps one size, so that nothing jumps about while the list changes."""

    DEFAULT_CSS = """
    Picker #frame { height: 100%; max-height: 48; max-width: 140; }
    Picker.-roomy Field { margin-bottom: 1; }
    Picker Listing { height: 1fr; }
    """

    def __init__(self, title: str, invitation: str) -> None:
        super().__init__(title)
        self.field = Field(placeholder=invitation)
        self.listing = Listing(self.row, section=self._heading, empty="Nothing matches.")
        self._searched = ""

    def everything(self) -> Sequence[Item]:
        raise NotImplementedError

    def row(self, item: Item, width: int) -> Iterable[Text]:
        raise NotImplementedError

    def section(self, item: Item) -> str:
        raise NotImplementedError

    def texts(self, item: Item) -> Sequence[str]:
        """What a search reads: the item's name, then whatever else tells of it, the most telling first."""
        raise NotImplementedError

    def opens_on(self, item: Item) -> bool:
        return True

    def body(self) -> ComposeResult:
        yield self.field
        yield self.listing

    def on_mount(self) -> None:
        self.listing.fill(self.found(), select=self.opens_on)

    def found(self) -> list[Item]:
        return ranked(self._searched, self.everything(), self.texts)

    def on_field_changed(self) -> None:
        if self.field.typed != self._searched:
            self._searched = self.field.typed
            self.listing.fill(self.found())
            self.listing.select(0)

    def _heading(self, item: Item) -> str:
        """Matches come best first, which would scatter the sections."""
        return "" if self._searched else self.section(item)
