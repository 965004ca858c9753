"""The line that a dialog is typed into."""

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Input, Label

from fudge_rules.engine.text import clean

LONGEST = 1_000


class Field(Horizontal):
    DEFAULT_CSS = """
    Field {
        height: 1;
        margin-right: 1;
        background: $panel;
        Label { padding: 0 1 0 0; color: $text-primary; text-style: bold; }
        Input.-textual-compact, Input.-textual-compact:focus {
            width: 1fr;
            background: transparent;
            background-tint: transparent;
        }
    }
    """

    def __init__(self, initial: str = "", *, placeholder: str = "") -> None:
        super().__init__()
        self._input = Input(initial, placeholder, max_length=LONGEST, compact=True)

    def compose(self) -> ComposeResult:
        yield Label("›")
        yield self._input

    @property
    def typed(self) -> str:
        return clean(self._input.value).strip()

    def on_input_changed(self, event: Input.Changed) -> None:
        # A paste may bring control characters, which must not reach the terminal.
        if (cleaned := clean(event.value)) != event.value:
            self._input.value = cleaned
