"""From a file or a paste to character sheets, whatever its format. `read_sheets` is all that it takes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from fudge_rules.engine.refusals import Malformed
from fudge_rules.engine.text import clean
from fudgetui.decoding import MAX_BYTES, NOT_UNICODE, decode, read_file
from fudgetui.sheets.draft import MAX_NAME
from fudgetui.sheets.foundry import foundry_blocks
from fudgetui.sheets.grid import delimited, header_index
from fudgetui.sheets.interpreting import Corrections, SheetsRead, interpret
from fudgetui.sheets.labels import meaning
from fudgetui.sheets.markup import SECRET, NumberedLine, without_html
from fudgetui.sheets.outline import outline
from fudgetui.sheets.sheet import Block, stray
from fudgetui.sheets.spreadsheet import table_blocks
from fudgetui.sheets.toml_reading import toml_blocks
from fudgetui.sheets.vocabulary import Vocabulary
from fudgetui.sheets.workbook import SIGNATURES, worksheets

# Room for the most characters that a file may hold. They bound the time that a huge file takes.
MAX_BLOCKS, MAX_LINES, MAX_TEXT = 100_000, 30_000, 1_500_000

_JSON = re.compile(r'\s*+(?:\[\s*+)*+(?:\{\s*+(?:["}\'“]|\Z)|(?<=\[)\]|(?<=\[\[\[)|(?<=\[)\Z)')
_JSON_KEY = re.compile(r'^[ \t]*+(?:\{[ \t]*+)?"(?:name|items|system)"[ \t]*+:', re.M)
_TOML = re.compile(r"""^[ \t]*+(?:["']?name["']?[ \t]*+=[ \t]*+["']|\[\[\w++\]\]\s++\S++ ?=)""", re.I | re.M)
_TOML_KEY = re.compile(r"""^[ \t]*+[\w"'.-]++[ \t]*+=[ \t]*+["'\[{]""", re.M)
_FENCE = re.compile(r"^[ \t]*+(?:```\w*+|\[/?code\])[ \t]*+$", re.I | re.M)
# Terminal colours, and a soft hyphen with the line end that it may have made.
_UNSEEN = re.compile(r"\x1b\[[0-9;]*+m|\xad(?:\n(?=[a-z]))?|\0|\ufeff")
_FRONT_MATTER = re.compile(r"---\n((?:[\w -]++:.*+\n|[ -].*+(?<!---)\n)++)---\n")


def read_sheets(source: Path | str, vocabulary: Vocabulary, encoding: str | None = None) -> SheetsRead:
    """The characters in a file or a text, with all that was doubtful. It refuses if there are none."""
    return sheets_in(blocks_of(source, vocabulary, encoding), vocabulary)


def sheets_in(blocks: Sequence[Block], vocabulary: Vocabulary) -> SheetsRead:
    read = interpret(blocks, vocabulary, Corrections())
    if not read.sheets:
        first = "".join(f" {each}" for each in (read.unread or read.warnings)[:1])
        raise Malformed(
            f"No characters were found.{first} A sheet needs a name, then traits such as “Sword: Good”; "
            "a table needs a Name heading; JSON must be an actor exported from Foundry."
        )
    return read


def blocks_of(source: Path | str, vocabulary: Vocabulary, encoding: str | None = None) -> list[Block]:
    blocks = _text(source, vocabulary) if isinstance(source, str) else _file(source, vocabulary, encoding)
    if len(taken := list(islice(blocks, MAX_BLOCKS + 1))) > MAX_BLOCKS:
        raise Malformed(f"This holds more than {MAX_BLOCKS:,} traits and items. Split it.")
    return [replace(block, place=clean(block.place), text=clean(block.text)) for block in taken]


def _start(name: str, remark: str = "") -> Block:
    """The name serves for a character who has none."""
    return Block("start", "The file", "", clean(name).replace("_", " ").strip()[:MAX_NAME], remark=remark)


def _file(path: Path, vocabulary: Vocabulary, encoding: str | None) -> Iterator[Block]:
    data = read_file(path)
    if data.startswith(b"%PDF-"):
        raise Malformed("This is a PDF. Copy its text and paste it, or save it as plain text.")
    if not data.startswith(SIGNATURES):
        decoded = decode(data, encoding)
        yield _start(path.stem, NOT_UNICODE.rstrip(".") * decoded.guessed)
        yield from _text(decoded.text, vocabulary, toml=path.suffix.lower() == ".toml")
        return
    for name, rows in worksheets(data):
        yield _start(path.stem if re.fullmatch(r"\D+[0-9]", name) else name)
        if rows is None:
            yield stray("The workbook", name, "is a hidden worksheet, and is left out")
            continue
        if header_index(rows, vocabulary) is not None:
            blocks: Iterable[Block] = table_blocks(rows, ",", vocabulary)
        else:
            lines = {row[0].line: "\t".join(each.text.replace("\n", "; ") for each in row) for row in rows}
            blocks = _running(
                [(n, lines.get(n, "")) for n in range(1, max(lines, default=0) + 1)], vocabulary
            )
        yield from (replace(block, place=block.place.replace("Line", f"{name}, row")) for block in blocks)


def _text(text: str, vocabulary: Vocabulary, *, toml: bool = False) -> Iterable[Block]:
    if len(text) > MAX_BYTES:
        raise Malformed("This is over 10 MB. Split it, or import only the part that you need.")
    if text.startswith("{\\rtf"):
        raise Malformed("This is an RTF document. Save it as plain text.")
    text = _FENCE.sub("", re.sub(r"\r\n?|[\x85\u2028\u2029]", "\n", text))
    if _JSON.match(text) or _JSON_KEY.search(text):
        return foundry_blocks(text, vocabulary)
    if _TOML.search(text) or (toml and _TOML_KEY.search(text)):
        return toml_blocks(text, vocabulary)
    text = _UNSEEN.sub("", text)
    # Tags in a cell are the cell's own text, so a table is looked for before they are taken out.
    table = (
        None if text.lstrip().startswith("<") else delimited(list(enumerate(text.split("\n"), 1)), vocabulary)
    )
    if not table:
        lines = _without_front_matter(without_html(text), text, vocabulary)
        table = delimited([line for line in lines if not line[1].startswith(SECRET)], vocabulary)
        if not table:
            return _running(lines, vocabulary)
    return table_blocks(*table, vocabulary)


def _running(lines: list[NumberedLine], vocabulary: Vocabulary) -> list[Block]:
    sizes = [len(text) for _, text in lines if text.strip()]
    if len(sizes) > MAX_LINES or sum(sizes) > MAX_TEXT:
        raise Malformed("This is more text than 500 characters take. Split it.")
    return outline(lines, vocabulary)


def _without_front_matter(lines: list[NumberedLine], text: str, vocabulary: Vocabulary) -> list[NumberedLine]:
    """Of a note's properties only the stats count and, failing a heading, the name."""
    if not (matter := _FRONT_MATTER.match(text)):
        return lines
    end = matter[0].count("\n")
    body = [line for line in lines if line[0] > end]
    first = next((index for index, (_, each) in enumerate(body) if each.strip()), 0)
    titled = first + 1 if body and body[first][1].startswith("#") else 0
    names, stats, kept = [], [], False
    for number, line in enumerate(matter[1].splitlines(), 2):
        key, _, value = line.partition(":")
        if key.lower() in ("name", "title"):
            names.append((number, f"Name: {value}"))
        if not line.startswith((" ", "-")):
            kept = meaning(key) not in (None, "name") or vocabulary.named_level(value.strip(' "')) is not None
        stats += [(number, re.sub(r"\[(.*)\]$", r"\1", line))] * kept
    return [*(body[:titled] or names[:1]), *stats, (end, ""), *body[titled:]]
