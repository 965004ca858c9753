"""One question, answered in one line."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from rich.text import Text
from textual.app import ComposeResult

from fudge_rules.engine.refusals import Refusal
from fudgetui.store.errors import StoreError
from fudgetui.ui.dialogs.field import Field
from fudgetui.ui.dialogs.frame import Dialog, Hint
from fudgetui.ui.dialogs.reader import Reader
from fudgetui.ui.dialogs.typeset import wrapped

T = TypeVar("T")


class PromptScreen(Dialog[T]):
    """`accept` makes the result from the answer. If it refuses, the answer stays to be put right."""

    DEFAULT_CSS = """
    PromptScreen #frame { max-width: 72; }
    PromptScreen.-cramped #about { display: none; }
    """
    leaving = "cancel"

    def __init__(
        self, title: str, about: str, accept: Callable[[str], T], *, does: str, initial: str = ""
    ) -> None:
        super().__init__(title)
        self._about = about
        self._accept = accept
        self._does = does
        self._field = Field(initial)

    def body(self) -> ComposeResult:
        yield Reader(self._about_lines, id="about")
        yield self._field

    def hints(self) -> Iterator[Hint]:
        yield "Enter", self._does

    def on_field_changed(self) -> None:
        self.tell()

    def action_choose(self) -> None:
        if not self._field.typed:
            self.tell("Type something first.", "bad")
            return
        try:
            self.dismiss(self._accept(self._field.typed))
        except (Refusal, StoreError) as refusal:
            self.tell(str(refusal), "bad")

    def _about_lines(self, width: int) -> list[Text]:
        return wrapped(self.ink(self._about, "muted"), width)
