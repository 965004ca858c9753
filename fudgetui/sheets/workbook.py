"""The worksheets of an .xlsx, .xls or .ods file, as rows of text."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import suppress

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from fudge_rules.engine.refusals import Malformed
from fudgetui.sheets.grid import MAX_CELLS, Cells, as_row

# How the zip of an .xlsx or .ods file starts, and how an .xls file does.
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MAX_UNPACKED = 50 * 1024 * 1024


def worksheets(data: bytes) -> Iterator[tuple[str, list[Cells] | None]]:
    """Each one's name and rows, or None for the rows of one that is hidden."""
    try:
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
                raise Malformed("This unpacks to over 50 MB. Save the characters in a workbook of their own.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                yield about.name, None
                continue
            sheet = book.get_sheet_by_name(about.name)
            if sheet.total_height * sheet.total_width > MAX_CELLS:
                raise Malformed(f"The worksheet {about.name} has over {MAX_CELLS:,} cells. Cut it down.")
            values = sheet.to_python(skip_empty_area=False)
            rows = (as_row(number, map(_shown, row)) for number, row in enumerate(values, 1))
            yield about.name, [row for row in rows if row]
    except (CalamineError, NotImplementedError, OSError, ValueError):
        raise Malformed(
            "This is not a workbook that can be opened: it may be a document, damaged, or locked with a "
            "password. Save it as .xlsx, .ods, CSV or plain text."
        ) from None


def _shown(value: object) -> str:
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
