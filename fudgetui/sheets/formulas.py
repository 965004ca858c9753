"""The cells of a spreadsheet that hold an error, or a formula that was never worked out.

The workbook reader gives these as empty cells, or as 0, which would pass for Fair.
"""

import posixpath
import re
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

from fudgetui.sheets.vocabulary import integer

_ERROR = re.compile(r"#(?:N/A|[A-Z/0]+[!?])|Err:[0-9]+|=[^=].*", re.DOTALL)

# A worksheet's name, then a row and a column counted from 0.
Place = tuple[str, int, int]


def is_uncomputed(text: str) -> bool:
    """Some programs write the text +2 as the formula ="+2"."""
    return bool(_ERROR.fullmatch(text)) and integer(text) is None


def uncomputed_cells(archive: ZipFile) -> dict[Place, str]:
    """Each with the text that a CSV file would have for it."""
    return dict(_in_ods(archive) if "content.xml" in archive.namelist() else _in_xlsx(archive))


def _attribute(element: ElementTree.Element, name: str) -> list[str]:
    """Its values, under whatever namespaces."""
    return [value for key, value in element.items() if key.rpartition("}")[2] == name]


def _in_xlsx(archive: ZipFile) -> Iterator[tuple[Place, str]]:
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    paths = {link.get("Id"): posixpath.join("xl", link.get("Target", "")).lstrip("/") for link in links}
    # A program that cannot calculate writes 0, and asks for all to be worked out on opening.
    never_calculated = any(each.get("fullCalcOnLoad") for each in book.iterfind("{*}calcPr"))
    for sheet in book.iterfind("{*}sheets/{*}sheet"):
        for cell in ElementTree.fromstring(archive.read(paths[_attribute(sheet, "id")[0]])).iterfind(
            ".//{*}c"
        ):
            formula, value = cell.findtext("{*}f"), cell.findtext("{*}v")
            empty = (
                value is None or (not value and cell.get("t") != "str") or (never_calculated and value == "0")
            )
            at = re.fullmatch(r"([A-Z]{1,3})([0-9]+)", cell.get("r", ""))
            if at and (cell.get("t") == "e" or (formula is not None and empty)):
                column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(at[1])))
                text = value if value and cell.get("t") == "e" else f"={formula or '…'}"
                yield (sheet.get("name", ""), int(at[2]) - 1, column - 1), text


def _in_ods(archive: ZipFile) -> Iterator[tuple[Place, str]]:
    for table in ElementTree.fromstring(archive.read("content.xml")).iterfind(".//{*}table"):
        row = 0
        for cells in table.iterfind(".//{*}table-row"):
            column = 0
            for cell in cells:
                kinds, shown = _attribute(cell, "value-type"), "".join(cell.itertext())
                for formula in _attribute(cell, "formula"):
                    if "error" in kinds or not (kinds or len(cell)):
                        text = shown if is_uncomputed(shown) else f"={formula.partition('=')[2] or '…'}"
                        yield ("".join(_attribute(table, "name")), row, column), text
                column += int("".join(_attribute(cell, "number-columns-repeated")) or 1)
            row += int("".join(_attribute(cells, "number-rows-repeated")) or 1)
