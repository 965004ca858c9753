"""What the GM is told about a file beside its characters."""

from dataclasses import dataclass, field

from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import clean, shortened

MAX_CHARACTERS = 500
MAX_LINE = 20_000
MAX_UNREAD = 10_000
MAX_READ = 100_000


def excerpt(text: str) -> str:
    return f"“{shortened(' '.join(clean(text[:400]).split()), 80)}”"


def check_count(characters: int, place: str) -> None:
    if characters > MAX_CHARACTERS:
        raise Malformed(f"{place}: the file holds more than {MAX_CHARACTERS} characters. Split it.")


@dataclass
class Remarks:
    """A place is where something stands in the file: `Line 4`, or the path of a field."""

    unread: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    _read: int = 0

    def count_entry(self, place: str) -> None:
        """Bounds the time that a huge file takes."""
        self._read += 1
        if self._read > MAX_READ:
            raise Malformed(f"{place}: the file holds more than {MAX_READ:,} traits and items. Split it.")

    def skip(self, place: str, text: str, reason: str = "was not understood") -> None:
        self.unread.append(clean(f"{place}: {excerpt(text)} {reason}."))
        if len(self.unread) > MAX_UNREAD:
            raise Malformed(
                f"More than {MAX_UNREAD:,} parts of the file were not understood, so it is hardly a "
                f"character sheet. Import only the characters. {self.unread[0]}"
            )

    def warn(self, place: str, message: str) -> None:
        self.warnings.append(clean(f"{place}: {message}."))
