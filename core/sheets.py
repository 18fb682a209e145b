"""A spreadsheet's rows by column name, and what is wrong with them by row and column."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from .errors import WizardkitError
from .grids import Line, column_letter, read_grid
from .text import listed

_PROBLEMS_IN_A_LINE = 3
_TOP_ROWS = 4
_RULE = re.compile("[-=:]{3,}")


class Problem(NamedTuple):
    message: str
    row: int = 0
    """0 for a problem with the file as a whole."""
    column: str = ""

    def __str__(self) -> str:
        place = [f"row {self.row}"] * bool(self.row) + [f"column {self.column}"] * bool(self.column)
        return f"{', '.join(place)}: {self.message}" if place else self.message


class SheetError(WizardkitError):
    """The message has the first few problems, and `problems` has them all."""

    def __init__(self, source: str, problems: Sequence[Problem], for_more: str = "") -> None:
        hidden = len(problems) - _PROBLEMS_IN_A_LINE
        more = f" There {'is 1' if hidden == 1 else f'are {hidden:,}'} more{for_more}." if hidden > 0 else ""
        super().__init__(f"{source}: {'; '.join(map(str, problems[:_PROBLEMS_IN_A_LINE]))}.{more}")
        self.problems = list(problems)

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return WizardkitError, (str(self),)


@dataclass
class Sheet:
    columns: dict[str, int]
    """The places of the known columns. It is empty if the file has no header."""
    lines: list[Line]
    passed_over: Sequence[str] = ()
    ignored: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def named(self, line: Line) -> dict[str, str]:
        """Without the empty cells."""
        return {name: line.cells[place] for name, place in self.columns.items() if any(line.cells[place : place + 1])}

    def problem(self, row: int, column: str, message: str) -> Problem:
        letter = f" ({column_letter(self.columns[column])})" if column in self.columns else ""
        return Problem(message, row, column + letter)


def read_sheet(
    path: Path, known: Collection[str], aliases: Mapping[str, str], key: str, *, narrowest: int = 2
) -> Sheet:
    """`key` is the column that matters most. A header has at least `narrowest` cells."""

    def names_in(cells: list[str]) -> list[str]:
        names = [keyword(cell).replace("-", "_") for cell in cells]
        return [name if name in known or aliases.get(name) in names else aliases.get(name, name) for name in names]

    def score(cells: list[str], rows_above: int) -> int:
        """A line of a plain list can hold commas and a heading's word too, so a header must be more like one."""
        found, filled = set(names_in(cells)).intersection(known), list(filter(None, cells))
        if len(found) == 1:
            terse = rows_above < _TOP_ROWS and all(len(cell.split()) <= 2 for cell in cells)
            return int(key in found and len(cells) >= narrowest and (terse or not rows_above))
        return len(found) if key in found or 2 * len(found) > len(filled) else 0

    grid = read_grid(path, score)
    if grid.header is None:
        return Sheet({}, grid.lines)
    row, header = grid.header.number, names_in(grid.header.cells)
    lines = [line for line in grid.lines if names_in(line.cells) != header and not _RULE.fullmatch("".join(line.cells))]
    sheet = Sheet({name: header.index(name) for name in known if name in header}, lines, grid.passed_over)
    absent = [name for name in known if name not in header]
    for place, name in enumerate(header):
        if name in known and place != sheet.columns[name]:
            message = f"there is already a {name} column, so remove one"
        elif name not in known and (near := get_close_matches(name, absent, n=1, cutoff=0.8)):
            message = f"{name!r:.40} looks like a slip for {near[0]!r}, so rename it"
        else:
            sheet.ignored += [f"{grid.header.cells[place]:.40}"] if name and name not in known else []
            continue
        sheet.problems.append(Problem(message, row, column_letter(place)))
    for line in lines:
        if len(line.cells) > len(header):
            message = "this cell has no heading, so give it one, or put quotes round text that has spilled into it"
            sheet.problems.append(Problem(message, line.number, column_letter(len(line.cells) - 1)))
    return sheet


def keyword(cell: str) -> str:
    """A word from a fixed set, however it was typed: "Wrong Target." is wrong-target."""
    return "-".join(re.findall(r"[^\s_-]+", unicodedata.normalize("NFKC", cell).lower().strip(" .")))


def some_of(names: Sequence[str], most: int = 6) -> str:
    return listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most:,} more"])
