"""A line being typed.

The command line and the dialogs share it. Textual's Input has a message queue of its own, so keys typed ahead
of a change of focus go astray. This is a plain value, which is edited in the order that the keys came.
"""

import re
import unicodedata
from collections.abc import Callable

from rich.cells import cell_len
from textual import events

from fudge_rules.engine.records import record


def key_of(event: events.Key) -> str:
    """The character that a key types, or else Textual's name for it. Every kind of space is "space"."""
    character = event.character or ""
    if len(character) != 1 or unicodedata.category(character) == "Cc" or event.key.startswith("alt+"):
        return event.key
    return "space" if character.isspace() else character


@record
class Editor:
    text: str = ""
    cursor: int = 0

    @classmethod
    def holding(cls, text: str) -> "Editor":
        return cls(text, len(text))

    @property
    def at_end(self) -> bool:
        return self.cursor == len(self.text)

    def insert(self, text: str) -> "Editor":
        return Editor(self.text[: self.cursor] + text + self.text[self.cursor :], self.cursor + len(text))

    def move(self, to: int) -> "Editor":
        return Editor(self.text, to)

    def delete(self, to: int) -> "Editor":
        start, end = sorted((self.cursor, to))
        return Editor(self.text[:start] + self.text[end:], start)

    # Places that the cursor can move or delete to. A combining mark stays with its letter.

    @property
    def left(self) -> int:
        return next((at for at in reversed(range(self.cursor)) if cell_len(self.text[at])), 0)

    @property
    def right(self) -> int:
        end = len(self.text)
        return next((at for at in range(self.cursor + 1, end) if cell_len(self.text[at])), end)

    @property
    def word_left(self) -> int:
        return self.text[: self.cursor].rstrip().rfind(" ") + 1

    @property
    def word_right(self) -> int:
        word = re.compile(r"\S+").search(self.text, self.cursor)
        return word.end() if word else len(self.text)


_EDITS: dict[str, Callable[[Editor], Editor]] = {
    "left": lambda line: line.move(line.left),
    "right": lambda line: line.move(line.right),
    "ctrl+left alt+left": lambda line: line.move(line.word_left),
    "ctrl+right alt+right": lambda line: line.move(line.word_right),
    "home ctrl+a": lambda line: line.move(0),
    "end ctrl+e": lambda line: line.move(len(line.text)),
    "backspace": lambda line: line.delete(line.left),
    "delete ctrl+d": lambda line: line.delete(line.right),
    "ctrl+w ctrl+backspace alt+backspace": lambda line: line.delete(line.word_left),
    "ctrl+u": lambda line: line.delete(0),
    "ctrl+k": lambda line: line.delete(len(line.text)),
}
EDITS = {key: edit for keys, edit in _EDITS.items() for key in keys.split()}
