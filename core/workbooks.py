"""Rows of cells, to and from .xlsx workbooks."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from .errors import WizardkitError
from .files import MEGABYTE
from .lines import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Line, column_letter, filled_lines, guarded, too_large
from .text import one_line

LAST_ROW = 2**20
"""Of any spreadsheet. Some save every row up to it, though the rows are empty."""
_UNPACKED_LIMIT = 64 * MEGABYTE
_MOST_ELEMENTS = 1_500_000
_LONGEST_CELL = 32_767


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def as_workbook(rows: Iterable[Sequence[object]]) -> bytes:
    """One sheet, whose first row stays in view, and in which no cell can run as a formula."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    for number, row in enumerate(map(guarded, rows), 1):
        if any(len(str(cell)) > _LONGEST_CELL for cell in row):  # openpyxl would cut it short
            raise WizardkitError(f"Row {number} has a cell of over {_LONGEST_CELL:,} characters. Save it as CSV.")
        sheet.append([cell if cell != "" else None for cell in row])
    for number, column in enumerate(sheet.columns):
        column[0].font = Font(bold=True)
        widest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column_letter(number)].width = min(widest + 2, 45)
    sheet.freeze_panes = "A2"
    book.save(file := io.BytesIO())
    return file.getvalue()


def read_worksheets(path: Path, content: bytes) -> dict[str, list[Line]]:
    """The visible ones, by name."""
    try:
        _check_size(path, zipfile.ZipFile(io.BytesIO(content)))
        with warnings.catch_warnings(action="ignore"):  # about styles and charts, which do not matter here
            values, formulas = _cells(path, content, formulas=False), _cells(path, content, formulas=True)
    except WizardkitError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise
        raise WizardkitError(f"{path} is not an .xlsx workbook, or is damaged. Save it as .xlsx or CSV.") from error
    for name, cells in formulas.items():
        if cells and not cells.keys() & values[name].keys():
            row, column = min(cells)
            raise WizardkitError(
                f"{path}, row {row}, column {column_letter(column)}: this formula has never been worked out. "
                "Open the file in a spreadsheet and save it again."
            )
    return {name: filled_lines(path, _as_rows(cells)) for name, cells in values.items()}


def _check_size(path: Path, archive: zipfile.ZipFile) -> None:
    """openpyxl reads a whole row, and all of the workbook's text, before it hands any over."""
    if sum(part.file_size for part in archive.infolist()) > _UNPACKED_LIMIT:
        raise WizardkitError(f"{path} unpacks to over {_UNPACKED_LIMIT // MEGABYTE} MB. Save it as CSV.")
    parts = (archive.read(part) for part in archive.infolist() if part.filename.endswith(".xml"))
    if sum(part.count(b"<") - part.count(b"</") for part in parts) > _MOST_ELEMENTS:
        raise WizardkitError(f"{path} has too many rows or columns for a workbook. Save what is needed as CSV.")


def _cells(path: Path, content: bytes, *, formulas: bool) -> dict[str, dict[tuple[int, int], str]]:
    """Each visible sheet's values by row and column, or else only its formulas."""
    from openpyxl import load_workbook

    book = load_workbook(io.BytesIO(content), read_only=True, data_only=not formulas)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    found: dict[str, dict[tuple[int, int], str]] = {sheet.title: {} for sheet in sheets}
    for name, number, place, cell in _walk(path, sheets):
        if cell.data_type == "f" if formulas else cell.value is not None or cell.data_type == "str":
            found[name][number, place] = text = "" if cell.value is None else str(cell.value)
            if text.strip() and (number > MOST_ROWS or place >= MOST_COLUMNS):
                raise WizardkitError(
                    f"{path} has a cell at {column_letter(place)}{number} of the sheet {one_line(name)!r}, past the "
                    f"limit of {MOST_ROWS:,} rows and {MOST_COLUMNS:,} columns. Delete it, or split the file."
                )
    return found


def _walk(path: Path, sheets: Iterable[Any]) -> Iterator[tuple[str, int, int, Any]]:
    """openpyxl makes up every empty row and cell on the way to a far one, so those count too."""
    steps = 0
    for sheet in sheets:
        sheet.reset_dimensions()  # Some programs record the wrong size.
        for number, row in enumerate(sheet.iter_rows(), 1):
            steps += len(row) + 1
            if number > LAST_ROW:
                raise too_large(path, f"{MOST_ROWS:,} rows")
            if steps > MOST_CELLS + 3 * LAST_ROW:  # A new workbook has up to three sheets.
                raise too_large(path, f"{MOST_CELLS:,} cells, counting empty ones")
            for place, cell in enumerate(row):
                yield sheet.title, number, place, cell


def _as_rows(cells: dict[tuple[int, int], str]) -> Iterable[tuple[int, list[str]]]:
    rows: dict[int, list[str]] = {}
    for (number, place), text in cells.items():
        if text.strip():
            row = rows.setdefault(number, [])
            row += [""] * (place - len(row)) + [text]
    return rows.items()
