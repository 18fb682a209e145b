"""A row of cells from any kind of file: tidied, and within the limits."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from .errors import WizardkitError
from .text import one_line

MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 100_000, 5_000, 2_000_000
# What word processors and web pages put in unasked.
_TIDYING = str.maketrans("\N{MINUS SIGN}‘’“”\r\v\f\x85", "-''\"\"    ", "\N{ZERO WIDTH SPACE}\N{SOFT HYPHEN}\ufeff")
# How Excel stores a line break or other control character, which some converters leave in, and a terminal's colours.
_CODES = re.compile(r"_x00[01][0-9A-Fa-f]_|\x1b\[[0-9;]*+m")
# Where a formula could start: in a cell, or after a semicolon, at which some spreadsheets split any CSV file.
_FORMULA = re.compile(r"(?:^|(?<=;))(?='*[-=+@])")
_GUARD = re.compile(r"(?:^|(?<=;))'(?='*[-=+@])")


class Line(NamedTuple):
    number: int
    """As a spreadsheet counts rows."""
    cells: list[str]
    """Tidied, and with no empty ones at the end."""


def filled_lines(path: Path, rows: Iterable[tuple[int, list[str]]]) -> list[Line]:
    """Numbered rows, tidied and without the empty ones. It stops at the first limit that they pass."""
    lines, count = list[Line](), 0
    for number, cells in rows:
        cells = _trimmed(cells)
        count += len(cells)
        if len(cells) > MOST_COLUMNS:
            raise too_large(path, f"{MOST_COLUMNS:,} columns in row {number}")
        if count > MOST_CELLS:
            raise too_large(path, f"{MOST_CELLS:,} cells")
        if cells := tidied(cells):
            lines.append(Line(number, cells))
        if len(lines) > MOST_ROWS:
            raise too_large(path, f"{MOST_ROWS:,} rows")
    return lines


def too_large(path: Path, limit: str) -> WizardkitError:
    return WizardkitError(f"{path} has over {limit}. Check that it is the right file, or split it.")


def tidied(cells: Iterable[str]) -> list[str]:
    return _trimmed([cell and _GUARD.sub("", plain_text(cell)) for cell in cells])


def plain_text(cell: str) -> str:
    return one_line(_CODES.sub(" ", unicodedata.normalize("NFC", cell)).translate(_TIDYING))


def guarded(row: Sequence[object]) -> list[object]:
    """For writing: no cell can run as a formula. `tidied` undoes it."""
    return [_FORMULA.sub("'", one_line(cell)) if isinstance(cell, str) else cell for cell in row]


def column_letter(place: int) -> str:
    return (column_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1]:
        cells.pop()
    return cells
