"""Rows of cells, to and from the files that spreadsheets save: delimited text and .xlsx workbooks."""

import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .errors import WizardkitError
from .files import MEGABYTE, decode_text, read_bytes
from .text import listed, one_line

MOST_ROWS = 100_000
_UNPACKED_LIMIT = 64 * MEGABYTE
_HEADER_DEPTH = 50
_DELIMITERS, _NO_DELIMITER = ",;\t|", "\x1f"
_OTHER_FORMATS = {b"\xd0\xcf\x11\xe0": "an old or locked Office file", b"%PDF": "a PDF", b"{\\rtf": "rich text"}
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1a]")
# What word processors and web pages put in unasked.
_TIDYING = str.maketrans("\N{MINUS SIGN}‘’“”\v\f\x85", "-''\"\"   ", "\N{ZERO WIDTH SPACE}\N{SOFT HYPHEN}\ufeff")
# Where a formula could start: in a cell, or after a semicolon, at which some spreadsheets split any CSV file.
_FORMULA = re.compile(r"(?:^|(?<=;))(?='*[-=+@])")
_GUARD = re.compile(r"(?:^|(?<=;))'(?='*[-=+@])")


class Line(NamedTuple):
    number: int
    """As a spreadsheet counts rows."""
    cells: list[str]
    """Tidied, and with no empty ones at the end."""


@dataclass(frozen=True)
class Grid:
    header: Line | None
    lines: list[Line]
    """Those below the header, or all of them if there is none. Empty ones are left out."""
    passed_over: Sequence[str] = ()
    """The lines above the header, and a workbook's other sheets."""


HeaderScore = Callable[[list[str], int], int]
"""How like the header some cells are, given how many filled rows are above them. It is 0 if they cannot be it."""


def read_grid(path: Path, score: HeaderScore) -> Grid:
    """The header is the first of the rows near the top with the best score."""
    content = read_bytes(path)
    grid = _workbook_grid(path, content, score) if is_workbook(content) else _text_grid(path, content, score)
    if len(grid.lines) > MOST_ROWS:
        raise WizardkitError(f"{path} has over {MOST_ROWS:,} rows. Check that it is the right file.")
    return grid


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """Text in which no cell can run as a formula."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_guarded, rows))
    return text.getvalue()


def as_workbook(rows: Iterable[Sequence[object]]) -> bytes:
    """One sheet, whose first row stays in view, and in which no cell can run as a formula."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    for row in rows:
        sheet.append([cell if cell != "" else None for cell in _guarded(row)])
    for number, column in enumerate(sheet.columns):
        column[0].font = Font(bold=True)
        widest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[column_letter(number)].width = min(widest + 2, 45)
    sheet.freeze_panes = "A2"
    book.save(file := io.BytesIO())
    return file.getvalue()


def column_letter(place: int) -> str:
    return (column_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _text_grid(path: Path, content: bytes, score: HeaderScore) -> Grid:
    text = decode_text(content)
    kind = next((kind for start, kind in _OTHER_FORMATS.items() if content.startswith(start)), None)
    if kind or len(_NOT_TEXT.findall(text, 0, 1000)) > 10:
        raise WizardkitError(f"{path} is {kind or 'not text'}. Save it as .xlsx, CSV or plain text.")
    rows = ["" if row.lstrip().startswith("```") else row for row in text.split("\n", MOST_ROWS * 20)]
    top = [(number, row) for number, row in enumerate(rows, 1) if row.strip(f" {_DELIMITERS}")][:_HEADER_DEPTH]
    tries = [
        (place, delimiter, _split(row, delimiter)) for place, (_, row) in enumerate(top) for delimiter in _DELIMITERS
    ]
    place, delimiter, header = max(tries, key=lambda each: score(each[2], each[0]), default=(0, "", []))
    if not score(header, place):
        lines = "\n".join(rows).splitlines()  # at a word processor's breaks too
        return Grid(None, _filled(Line(number, _loose_cells(row)) for number, row in enumerate(lines, 1)))
    number, row = top[place]
    records = _records(path, rows, number, delimiter if delimiter in row else _NO_DELIMITER, len(header))
    return Grid(Line(number, header), _filled(records), [one_line(row).strip(_DELIMITERS) for _, row in top[:place]])


def _records(path: Path, rows: list[str], start: int, delimiter: str, columns: int) -> Iterator[Line]:
    """A stray quotation mark would swallow the rows after it, up to the next one or the end of the file."""
    mark = re.escape(delimiter)
    # Strict reading minds a space after a closing quotation mark.
    stray_space = re.compile(f'(?<=") +(?={mark}|$)')
    swallowed_row = re.compile(rf"\n(?:[^\n{mark}]*+{mark}(?! )){{{max(columns - 1, 1)}}}")
    tidied = (stray_space.sub("", row) + "\n" for row in rows[start:])
    number = start + 1
    try:
        for cells in csv.reader(tidied, delimiter=delimiter, skipinitialspace=True, strict=True):
            if any("\n" in cell and swallowed_row.search(cell) for cell in cells):
                raise csv.Error
            yield Line(number, _tidied(cells))
            number += 1
    except csv.Error as error:
        raise WizardkitError(
            f"{path}, row {number}: a cell starts with a quotation mark but does not end with one. Remove it."
        ) from error


def _split(row: str, delimiter: str) -> list[str]:
    return _tidied(next(csv.reader([row[:10_000]], delimiter=delimiter, skipinitialspace=True), []))


def _loose_cells(row: str) -> list[str]:
    """With no header to go by. A comma or semicolon with a space after it is a sentence's, and splits nothing."""
    row = row.strip(f" {_DELIMITERS}")
    if quoted := re.fullmatch(r'"((?:[^"]|"")*)"', row):
        return _tidied([quoted[1].replace('""', '"')])
    return _tidied(re.split(r"\t|[,;](?!\s|\d{3})", row))


def _workbook_grid(path: Path, content: bytes, score: HeaderScore) -> Grid:
    sheets = {name: lines for name, lines in _worksheets(path, content).items() if lines}
    scores = {
        name: [score(line.cells, place) for place, line in enumerate(lines[:_HEADER_DEPTH])]
        for name, lines in sheets.items()
    }
    chosen = [name for name in sheets if any(scores[name])] or list(sheets)
    if len(chosen) > 1:
        names = listed([f"{one_line(name)!r}" for name in chosen[:5]])
        raise WizardkitError(f"{path} has several sheets that could be meant: {names}. Hide all but one, or join them.")
    if not chosen or not any(best := scores[chosen[0]]):
        return Grid(None, sheets[chosen[0]] if chosen else [])
    lines, place = sheets.pop(chosen[0]), best.index(max(best))
    above = [" ".join(line.cells).strip() for line in lines[:place]]
    return Grid(lines[place], lines[place + 1 :], [*above, *(f"the sheet {one_line(name)}" for name in sheets)])


def _worksheets(path: Path, content: bytes) -> dict[str, list[Line]]:
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > _UNPACKED_LIMIT:
            raise WizardkitError(f"{path} unpacks to over {_UNPACKED_LIMIT // MEGABYTE} MB. Save its cards as CSV.")
        with warnings.catch_warnings(action="ignore"):  # about styles and charts, which do not matter here
            values, formulas = _cells(content, formulas=False), _cells(content, formulas=True)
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
    return {name: _as_lines(cells) for name, cells in values.items()}


def _cells(content: bytes, *, formulas: bool) -> dict[str, dict[tuple[int, int], object]]:
    """Each visible sheet's values by row and column, or else only its formulas."""
    from openpyxl import load_workbook

    found: dict[str, dict[tuple[int, int], object]] = {}
    for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=not formulas).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Some programs record the wrong size.
            found[sheet.title] = {
                (number, place): cell.value
                for number, row in enumerate(sheet.iter_rows(), 1)
                for place, cell in enumerate(row)
                if (cell.data_type == "f" if formulas else cell.value is not None or cell.data_type == "str")
            }
    return found


def _as_lines(cells: dict[tuple[int, int], object]) -> list[Line]:
    rows: dict[int, list[str]] = {}
    for (number, place), value in cells.items():
        row = rows.setdefault(number, [])
        row += [""] * (place - len(row)) + ["" if value is None else str(value)]
    return _filled(Line(number, _tidied(row)) for number, row in rows.items())


def _filled(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line.cells]


def _tidied(cells: Iterable[str]) -> list[str]:
    tidy = [_GUARD.sub("", one_line(unicodedata.normalize("NFC", cell).translate(_TIDYING))) for cell in cells]
    while tidy and not tidy[-1]:
        tidy.pop()
    return tidy


def _guarded(row: Sequence[object]) -> list[object]:
    return [_FORMULA.sub("'", one_line(cell)) if isinstance(cell, str) else cell for cell in row]
