"""The lines that the GM has typed, kept across restarts."""

from contextlib import suppress
from pathlib import Path

from fudge_rules.engine.text import clean

LINES_KEPT = 1000


class Recall:
    """A convenience, so failing to read or write the file is no error."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._lines: list[str] = []
        if path:
            with suppress(OSError):
                self._lines = path.read_text(encoding="utf-8", errors="replace").splitlines()
                if len(self._lines) > 2 * LINES_KEPT:
                    del self._lines[:-LINES_KEPT]
                    path.write_text("".join(f"{line}\n" for line in self._lines), encoding="utf-8")

    def add(self, line: str, *, lasting: bool = True) -> None:
        if self._lines[-1:] == [line]:
            return
        self._lines.append(line)
        if self._path and lasting:
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with self._path.open("a", encoding="utf-8") as file:
                    file.write(f"{line}\n")

    @property
    def latest_first(self) -> list[str]:
        return self._lines[: -LINES_KEPT - 1 : -1]

    def starting_with(self, start: str) -> list[str]:
        """Latest first, each once."""
        found = (line for line in reversed(self._lines) if line.startswith(start) and line != start)
        return list(dict.fromkeys(map(clean, found)))
