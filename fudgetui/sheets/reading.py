"""From a file or a paste to character sheets, whatever its format. `read_sheets` is all that it takes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from fudge_rules.engine.refusals import Malformed
from fudgetui.decoding import MAX_BYTES, decode, read_file
from fudgetui.language.marks import says_only_secret
from fudgetui.sheets.documents import parse_json, parse_toml
from fudgetui.sheets.draft import Finding
from fudgetui.sheets.formulas import is_uncomputed
from fudgetui.sheets.foundry import foundry_blocks
from fudgetui.sheets.front_matter import with_properties
from fudgetui.sheets.grid import WORKBOOKS, Cells, delimited, form_lines, header_index, joined, worksheets
from fudgetui.sheets.interpreting import SheetsRead, drafts_of, finished
from fudgetui.sheets.marking_comments import with_marks_from_comments
from fudgetui.sheets.markup import SECRET, without_html
from fudgetui.sheets.note_marks import (
    secret_callouts,
    split_front_matter,
    with_footnotes_as_marks,
    with_labels_marked,
    with_spoilers_as_marks,
    without_colours,
    without_comments,
    without_vault_marks,
)
from fudgetui.sheets.outline import outline
from fudgetui.sheets.secret_marks import is_marked
from fudgetui.sheets.secret_sections import with_marks_from_neighbours
from fudgetui.sheets.sheet import Block, stray
from fudgetui.sheets.spreadsheet import table_blocks
from fudgetui.sheets.toml_reading import toml_blocks
from fudgetui.sheets.vocabulary import Vocabulary

MAX_BLOCKS = 100_000

_JSON = re.compile(r'\A[\s\[]*+(?:\{\s*+["}\'“]|(?<=\[)\]|(?<=\[)\Z)|^[ \t{]*+"(?:items|system)" *+:', re.M)
_TOML = re.compile(r"""^[ \t]*+(?:["']?name["']?[ \t]*+=[ \t]*+["']|\[\[\w++\]\]\s++\S++ ?=)""", re.I | re.M)
_TOML_KEY = re.compile(r"""^[ \t]*+[\w"'.-]++[ \t]*+=[ \t]*+["'\[{]""", re.M)
_FENCE = re.compile(r"^[ \t]*+(?:(?:```|::: ?)(\w*+)|\[/?code\])[ \t]*+$", re.I | re.M)
# A soft hyphen with the line end that it may have made.
_UNSEEN = re.compile(rf"\xad(?:\n(?=[a-z]))?|[\0{SECRET}\ufeff]")
_NEEDED = "A sheet needs a name, then traits such as “Sword: Good”, and a table needs a Name heading"


def read_sheets(source: Path | str, vocabulary: Vocabulary, encoding: str | None = None) -> SheetsRead:
    """The characters in a file or a text, with all that was doubtful. It refuses if there are none."""
    return sheets_in(blocks_of(source, vocabulary, encoding), vocabulary)


def sheets_in(blocks: Sequence[Block], vocabulary: Vocabulary) -> SheetsRead:
    findings = [Finding(key, block.place, block.text) for key, block in enumerate(blocks)]
    if not (read := finished(drafts_of([*zip(blocks, findings, strict=True)], vocabulary), findings)).sheets:
        raise Malformed(" ".join(["No characters were found.", *read.unread[:1], f"{_NEEDED}."]))
    return read


def blocks_of(source: Path | str, vocabulary: Vocabulary, encoding: str | None = None) -> list[Block]:
    blocks = _text(source, vocabulary) if isinstance(source, str) else _file(source, vocabulary, encoding)
    if len(taken := list(islice(blocks, MAX_BLOCKS + 1))) > MAX_BLOCKS:
        raise Malformed(f"This holds more than {MAX_BLOCKS:,} traits and items. Split it.")
    return taken


def _file(path: Path, vocabulary: Vocabulary, encoding: str | None) -> Iterator[Block]:
    if (data := read_file(path)).startswith((b"%PDF-", b"{\\rtf")):
        raise Malformed("This is a PDF or RTF document. Copy its text and paste it, or save it as text.")
    start = Block("start", "The file", "", path.stem)
    if not data.startswith(WORKBOOKS):
        decoded = decode(data, encoding)
        yield replace(start, remark=decoded.doubt.rstrip("."))
        yield from _text(decoded.text, vocabulary, toml=path.suffix.lower() == ".toml")
        return
    for name, rows in worksheets(data):
        named = start if re.fullmatch(r"\D+[0-9]", name) else replace(start, label=name)
        yield replace(named, secret=is_marked(name))
        hidden = [stray("The workbook", name, "is a hidden worksheet, and is left out")]
        blocks = hidden if rows is None else _cells(rows, ",", vocabulary)
        yield from (replace(block, place=block.place.replace("Line", f"{name}, row")) for block in blocks)


def _cells(rows: list[Cells], delimiter: str, vocabulary: Vocabulary) -> Iterable[Block]:
    """Without a header they are a sheet that was laid out in cells, and are read as its lines."""
    advice = "is an error or a formula that was not worked out, so its cell is left out. Give it a value"
    faults = [
        stray(each.place, each.text, advice) for row in rows for each in row if is_uncomputed(each.text)
    ]
    if faults:
        rows = [
            [each._replace(text="") if is_uncomputed(each.text) else each for each in row] for row in rows
        ]
        rows = [row for row in rows if joined(row)]
    if header_index(rows, vocabulary) is not None:
        return chain(faults, table_blocks(rows, delimiter, vocabulary))
    return [*faults, *outline(form_lines(rows), vocabulary)]


def _text(text: str, vocabulary: Vocabulary, *, toml: bool = False) -> Iterable[Block]:
    if len(text) > MAX_BYTES:
        raise Malformed("This is over 10 MB. Split it, or import only the part that you need.")
    text = re.sub(r"\r\n?|[\x85\u2028\u2029]", "\n", text)
    text = _FENCE.sub(lambda fence: "GM only" * says_only_secret(fence[1] or ""), text)
    if _JSON.search(text[:5000]):
        return foundry_blocks(parse_json(text), vocabulary)
    if _TOML.search(text) or (toml and _TOML_KEY.search(text)):
        return with_marks_from_comments(toml_blocks(parse_toml(text), vocabulary), text)
    front_matter, text = split_front_matter(_UNSEEN.sub("", without_colours(text)))
    text = with_spoilers_as_marks(with_footnotes_as_marks(without_comments(text)))
    secret = secret_callouts(text := with_labels_marked(text))
    lines = list(enumerate(map(without_vault_marks, text.split("\n")), 1))
    lines = [(n, SECRET * (n in secret and bool(each.strip())) + each) for n, each in lines]
    text = "\n".join(each for _, each in lines)
    # Tags in a cell are the cell's own text, so a table is looked for before they are taken out.
    if not (front_matter or secret or text.lstrip().startswith("<")) and (
        table := delimited(lines, vocabulary)
    ):
        return _cells(*table, vocabulary)
    lines = with_properties(without_html(text), front_matter, vocabulary)
    if table := delimited([line for line in lines if SECRET not in line[1]], vocabulary):
        secrets = (stray(f"Line {n}", each, "is secret, so left out") for n, each in lines if SECRET in each)
        return [*_cells(*table, vocabulary), *secrets]
    return with_marks_from_neighbours(list(islice(outline(lines, vocabulary), MAX_BLOCKS + 1)))
