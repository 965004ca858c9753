"""From the text of a file or a paste to character sheets, whatever its format."""

import re
from collections import Counter

from fudge_rules.engine.records import record
from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import fold
from fudgetui.decoding import MAX_BYTES
from fudgetui.sheets.csv_sheet import read_csv
from fudgetui.sheets.foundry import read_foundry
from fudgetui.sheets.grid import find_delimiter
from fudgetui.sheets.report import Remarks
from fudgetui.sheets.sheet import Sheet
from fudgetui.sheets.text_sheet import read_text
from fudgetui.sheets.toml_reading import read_toml
from fudgetui.sheets.vocabulary import Vocabulary

_JSON = re.compile(r'\s*+(?:\[\s*+)*+(?:\{\s*+(?:["}\'“]|\Z)|(?<=\[)\]|(?<=\[\[\[)|(?<=\[)\Z)')
_JSON_KEY = re.compile(r'^[ \t]*+(?:\{[ \t]*+)?"(?:name|items|system)"[ \t]*+:', re.M)
_FENCE = re.compile(r"^[ \t]*+(?:```\w*+|\[/?code\])[ \t]*+$", re.I | re.M)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*+m")
_TOML = re.compile(r"""^[ \t]*+(?:["']?name["']?[ \t]*+=[ \t]*+["']|\[\[\w++\]\])""", re.I | re.M)
_TOML_KEY = re.compile(r"""^[ \t]*+[\w"'.-]++[ \t]*+=[ \t]*+["'\[{]""", re.M)


@record
class SheetsRead:
    sheets: tuple[Sheet, ...]
    # Every line or field that was not understood, each with its place.
    unread: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def read_sheets(text: str, vocabulary: Vocabulary, *, filename: str = "") -> SheetsRead:
    """The file's name serves only as a hint of its format, and to name a character who has none."""
    if len(text) > MAX_BYTES:
        raise Malformed("This is over 10 MB. Split it, or import only the part that you need.")
    # A paste has not been through `decode`.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").removeprefix("\ufeff")
    text = _TERMINAL_COLOUR.sub("", text)
    if text.startswith("{\\rtf"):
        raise Malformed("This is an RTF document. Save it as plain text.")
    report = Remarks()
    sheets = _read(text, vocabulary, report, filename)
    if not sheets:
        first = f" {report.unread[0]}" if report.unread else ""
        raise Malformed(
            f"No characters were found.{first} A sheet needs a name, then traits such as “Sword: Good”; "
            "a table needs a Name heading; JSON must be an actor exported from Foundry."
        )
    names = Counter(fold(sheet.name) for sheet in sheets)
    for name in dict.fromkeys(sheet.name for sheet in sheets if names[fold(sheet.name)] > 1):
        report.warn(name, "more than one character in the file has this name")
    return SheetsRead(tuple(sheets), tuple(report.unread), tuple(report.warnings))


def _read(text: str, vocabulary: Vocabulary, report: Remarks, filename: str) -> list[Sheet]:
    text = _FENCE.sub("", text)
    if _JSON.match(text) or _JSON_KEY.search(text):
        return read_foundry(text, vocabulary, report)
    if _TOML.search(text) or (filename.lower().endswith(".toml") and _TOML_KEY.search(text)):
        return read_toml(text, vocabulary, report)
    if delimiter := find_delimiter(text, vocabulary):
        return read_csv(text, delimiter, vocabulary, report)
    return read_text(text, vocabulary, report, filename)
