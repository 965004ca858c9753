"""The line that a dialog is typed into. It is edited just as the command line is."""

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.message import Message
from textual.widget import Widget

from fudge_rules.engine.text import clean
from fudgetui.ui.editor import EDITS, Editor, key_of
from fudgetui.ui.theme import tone_style

LONGEST = 1_000


class Field(Widget, can_focus=True):
    DEFAULT_CSS = (
        "Field { text-wrap: nowrap; text-overflow: clip; height: 1; margin-right: 1; background: $panel; }"
    )

    class Changed(Message):
        pass

    def __init__(self, initial: str = "", *, placeholder: str = "") -> None:
        super().__init__()
        self._editor = Editor.holding(initial)
        self._placeholder = placeholder
        # Until a key moves the cursor, typing replaces the text that was there at first.
        self._all_selected = bool(initial)

    @property
    def typed(self) -> str:
        return self._editor.text.strip()

    def on_key(self, event: events.Key) -> None:
        key = key_of(event)
        if key in ("backspace", "delete") and self._all_selected:
            self._insert("")
        elif key in EDITS:
            self._change(EDITS[key](self._editor))
        elif key == "space" or len(key) == 1:
            self._insert(" " if key == "space" else key)
        else:
            return
        event.stop()

    def on_paste(self, event: events.Paste) -> None:
        self._insert(event.text.strip())
        event.stop()

    def render(self) -> Text:
        editor, room = self._editor, self.size.width - 3
        line = Text(editor.text, "reverse" if self._all_selected else "")
        line = Text.assemble(
            line, Text(" " if editor.text else self._placeholder or " ", tone_style(self.app, "muted"))
        )
        line.stylize("reverse", editor.cursor, max(editor.right, editor.cursor + 1))
        first = next(
            at for at in range(editor.cursor + 1) if cell_len(editor.text[at : editor.cursor]) <= max(room, 0)
        )
        return Text.assemble(
            Text("› ", tone_style(self.app, "heading")), line[first:], no_wrap=True, overflow="crop"
        )

    def _insert(self, text: str) -> None:
        editor = Editor() if self._all_selected else self._editor
        self._change(editor.insert(clean(text)[: max(LONGEST - len(editor.text), 0)]))

    def _change(self, editor: Editor) -> None:
        self._editor, self._all_selected = editor, False
        self.refresh()
        self.post_message(self.Changed())
