"""The formats of an export."""

from collections.abc import Callable, Iterator
from pathlib import Path

from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import NotAllowed
from fudgetui.recap.markdown import write_digest, write_markdown
from fudgetui.recap.page import write_page
from fudgetui.recap.script import write_script
from fudgetui.recap.selection import Selection
from fudgetui.recap.spreadsheet import write_spreadsheet


@record
class Format:
    writer: Callable[[Selection], Iterator[str]]
    # The first is the one that a new file gets.
    suffixes: tuple[str, ...]
    # Of a file. Excel takes CSV for UTF-8 only if it has a byte-order mark.
    encoding: str = "utf-8"
    # Keeps a file's name apart from that of another format with the same suffix.
    tag: str = ""

    def write(self, selection: Selection) -> Iterator[str]:
        """The text, piece by piece. A refusal comes at the call, before anything has been written."""
        if self.writer is write_script and selection.audience != "gm":
            raise NotAllowed(
                "A script holds every secret and every foe’s sheet, so there is none for the players. "
                "Give them html, md, short or csv."
            )
        return self.writer(selection)

    def file_name(self, selection: Selection) -> str:
        session = f"-session-{selection.session}" if selection.session else ""
        players = "-players" if selection.audience != "gm" else ""
        return f"{selection.campaign}{session}{self.tag}{players}{self.suffixes[0]}"


FORMATS = {
    "md": Format(write_markdown, (".md", ".markdown")),
    "short": Format(write_digest, (".md",), tag="-recap"),
    "html": Format(write_page, (".html", ".htm")),
    "csv": Format(write_spreadsheet, (".csv",), "utf-8-sig"),
    "script": Format(write_script, (".fudge",)),
}


def format_of(path: Path) -> str | None:
    return next((name for name, each in FORMATS.items() if path.suffix.lower() in each.suffixes), None)
