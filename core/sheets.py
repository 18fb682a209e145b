"""A spreadsheet's rows by column name, and what is wrong with them by row and column."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from .errors import WizardkitError, warn_once
from .grids import GridReader, read_grid
from .lines import Line, column_letter
from .text import listed

_PROBLEMS_IN_A_LINE = 3
_TOP_ROWS = 4
_YES, _NO = {"y", "yes", "true", "1", "1.0"}, {"n", "no", "false", "0", "0.0"}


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
    header: Line | None
    columns: dict[str, int]
    """The places of the known columns. It is empty if the file has no header."""
    lines: list[Line]
    passed_over: Sequence[str] = ()
    problems: list[Problem] = field(default_factory=list)

    @property
    def ignored(self) -> dict[int, str]:
        """The headings of the other columns, by place."""
        known = set(self.columns.values())
        headings = self.header.cells if self.header else []
        return {place: f"{heading:.40}" for place, heading in enumerate(headings) if heading and place not in known}

    def heading(self, column: str) -> str:
        """What the file calls a known column."""
        return _column_name(self.header.cells[self.columns[column]]) if self.header and column in self.columns else ""

    def named(self, line: Line) -> dict[str, str]:
        """Without the empty cells."""
        return {name: line.cells[place] for name, place in self.columns.items() if any(line.cells[place : place + 1])}

    def rows(self) -> dict[int, dict[str, str]]:
        """By number, each with every known column."""
        return {line.number: dict.fromkeys(self.columns, "") | self.named(line) for line in self.lines}

    def problem(self, row: int, column: str, message: str) -> Problem:
        letter = f" ({column_letter(self.columns[column])})" if column in self.columns else ""
        return Problem(message, row, column + letter)

    def slips(self, wanted: Collection[str]) -> Iterator[Problem]:
        """Headings that were meant for one of `wanted`, whose values would be lost."""
        absent = [name for name in wanted if name not in self.columns]
        for place, heading in self.ignored.items():
            if self.header and (meant := slip_for(name := _column_name(heading), absent)):
                message = f"{name!r} looks like a slip for {meant!r}, so rename it"
                yield Problem(message, self.header.number, column_letter(place))


def read_sheet(
    path: Path,
    known: Collection[str],
    aliases: Mapping[str, str],
    key: str,
    *,
    narrowest: int = 2,
    read: GridReader = read_grid,
) -> Sheet:
    """`key` is the column that matters most. A header has at least `narrowest` cells. Earlier aliases win."""

    def names_in(cells: list[str]) -> list[str]:
        names = list(map(_column_name, cells))
        present, taken = set(names), {name: name for name in known if name in names}
        for alias, name in aliases.items():
            if alias in present and alias not in known:
                taken.setdefault(name, alias)
        meanings = {alias: name for name, alias in taken.items()}
        return [meanings.get(name, "") for name in names]

    def score(cells: list[str], rows_above: int) -> int:
        """A line of a plain list can hold commas and a heading's word too, so a header must be more like one."""
        found, filled = set(names_in(cells)).intersection(known), list(filter(None, cells))
        if len(found) == 1:
            terse = rows_above < _TOP_ROWS and all(len(cell.split()) <= 2 for cell in cells)
            return int(key in found and len(cells) >= narrowest and (terse or not rows_above))
        return len(found) if key in found or 2 * len(found) > len(filled) else 0

    grid = read(path, score)
    if grid.header is None:
        return Sheet(None, {}, grid.lines, grid.passed_over)
    names = names_in(grid.header.cells)
    columns = {name: names.index(name) for name in known if name in names}
    sheet = Sheet(grid.header, columns, grid.lines, grid.passed_over)
    for place, name in enumerate(names):
        if name and place != sheet.columns[name]:
            message = f"there is already a {name} column, so remove one"
            sheet.problems.append(Problem(message, grid.header.number, column_letter(place)))
    for line in grid.lines:
        if len(line.cells) > len(names):
            message = "this cell has no heading, so give it one, or put quotes round text that has spilled into it"
            sheet.problems.append(Problem(message, line.number, column_letter(len(line.cells) - 1)))
    return sheet


def read_table(
    path: Path, needed: Sequence[str], optional: Sequence[str] = (), *, read: GridReader = read_grid
) -> Sheet:
    """A sheet with no problems, whose header has all that is `needed`. Every filled row below that is kept."""
    known = [*needed, *optional]
    sheet = read_sheet(path, known, {}, known[0], narrowest=1, read=read)
    if problems := [*sheet.slips(known), *sheet.problems]:
        raise SheetError(str(path), problems)
    if not sheet.columns:
        raise WizardkitError(f"{path} has no header row. Name its columns, such as {', '.join(known)}.")
    if missing := [name for name in needed if name not in sheet.columns]:
        raise WizardkitError(f"{path} has no column named {listed(missing, 'or')}. It needs {listed(needed)}.")
    if sheet.passed_over:
        warn_once(f"{path.name}: These are passed over: {some_of([f'{each!r:.40}' for each in sheet.passed_over])}.")
    return sheet


def slip_for(name: str, wanted: Iterable[str]) -> str | None:
    """The one of `wanted` that `name` misspells. A longer name built on one, such as caster_id, is another name."""
    unrelated = [each for each in wanted if abs(len(each) - len(name)) < 2 or not (each in name or name in each)]
    jumbled = [each for each in unrelated if len(each) == len(name) > 2 and sorted(each) == sorted(name)]
    return next(iter(jumbled or get_close_matches(name[:80], unrelated, n=1, cutoff=0.8)), None)


def _column_name(heading: str) -> str:
    return keyword(heading).replace("-", "_")


def keyword(cell: str) -> str:
    """A word from a fixed set, however it was typed: "Wrong Target." is wrong-target."""
    return "-".join(re.findall(r"[^\s_-]+", unicodedata.normalize("NFKC", cell).lower().strip(" .")))


def yes_or_no(cell: str, place: str) -> bool:
    if cell.lower() not in _YES | _NO:
        raise WizardkitError(f"{place} holds {cell[:40]!r}. Write yes or no.")
    return cell.lower() in _YES


def some_of(names: Sequence[str], most: int = 6) -> str:
    return listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most:,} more"])
