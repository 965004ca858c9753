"""Kinds of argument that only the table's own verbs take."""

import os
import re
import shlex
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from fudge_rules.engine.kinds import EXACT, GUESS, Kind, Number, Offer, Reading, Scope
from fudge_rules.engine.refusals import Refusal
from fudge_rules.engine.words import Phrase, quoted

MAX_FILES_OFFERED = 200

ENTRY = Number("ENTRY", 0, 10**9, noun="an entry number", small_words=frozenset(("to", "entry")))


class InnerLine(Kind[str]):
    """Another command, which its verb reads when it knows against which state."""

    label = "LINE"
    noun = "a command"
    reach = "rest"
    holds_line = True
    small_words = frozenset()

    def read(self, phrase: Phrase, scope: Scope) -> Reading[str] | None:
        first = phrase.words[0]
        return Reading(phrase.typed) if first[:1].isalpha() or re.match(r"\\|\+?[0-9]+[a-z]", first) else None

    def write(self, value: str, scope: Scope) -> str:
        return value


@contextmanager
def within(outer: str, inner: str) -> Iterator[None]:
    """Make a refusal of the inner line point into the outer one, where that still ends with it."""
    try:
        yield
    except Refusal as refusal:
        start = len(outer.rstrip()) - len(inner)
        traceable = outer.rstrip().endswith(inner)
        refusal.span = (
            (start + refusal.span[0], start + refusal.span[1]) if traceable and refusal.span else None
        )
        refusal.fix = outer[:start] + refusal.fix if traceable and refusal.fix else None
        raise


def dropped_path(text: str) -> Path | None:
    """The file or folder, if the text is one as a terminal types it on a drop: shell-quoted, or a URL."""
    with suppress(ValueError):
        (word,) = [text.strip("\"'")] if os.name == "nt" else shlex.split(text)
        path = unquote(urlsplit(word).path) if word.startswith("file://") else word
        if os.path.isabs(path) and os.path.exists(path):  # noqa: PTH110, PTH117 (they never raise)
            return Path(path)
    return None


class FilePath(Kind[Path]):
    label = "PATH"
    noun = "a file"

    def read(self, phrase: Phrase, scope: Scope) -> Reading[Path] | None:
        text = phrase.text[1:-1] if phrase.text[:1] == phrase.text[-1:] == "'" else phrase.text
        path = dropped_path(phrase.typed) or Path(text)
        with suppress(RuntimeError):
            path = path.expanduser()
        return Reading(path, EXACT if phrase.quoted else GUESS + 2 * len(phrase)) if text else None

    def write(self, value: Path, scope: Scope) -> str:
        return quoted(str(value))

    def complete(self, start: int, line: str, scope: Scope) -> Iterable[Offer]:
        folder, slash, begun = line[start:].rpartition("/")
        with suppress(OSError, RuntimeError, ValueError):
            found = (p for p in Path(folder + slash).expanduser().iterdir() if p.name.startswith(begun))
            shown = sorted(p for p in found if p.name.isprintable() and (begun or not p.name.startswith(".")))
            return [
                Offer(start, f"{folder}{slash}{p.name}" + "/" * p.is_dir()) for p in shown[:MAX_FILES_OFFERED]
            ]
        return ()


LINE = InnerLine()
PATH = FilePath()
