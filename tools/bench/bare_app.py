"""The least that a four-pane Textual app with one pydantic model can be."""

from pydantic import BaseModel
from textual.app import App, ComposeResult
from textual.containers import Grid
from textual.widgets import Input, Static


class Said(BaseModel):
    text: str


class Bare(App[None]):
    CSS = "Grid { grid-size: 2; } Static { border: round grey; height: 100%; }"

    def __init__(self) -> None:
        super().__init__()
        self._said: list[Said] = []

    def compose(self) -> ComposeResult:
        yield Grid(*(Static(name) for name in ("Party", "Spirits", "Spells", "Log")))
        yield Input()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._said.append(Said(text=f"said {len(self._said) + 1}: {event.value}"))
        self.query(Static).last().update("\n".join(said.text for said in self._said[-12:]))
        event.input.clear()


if __name__ == "__main__":
    Bare().run()
