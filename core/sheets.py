"""Card files as spreadsheets save them: any delimiter, a title above the header, stray spaces and empty rows."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, BeforeValidator, ValidationError

from .errors import WizardkitError, first_problem
from .files import read_text
from .text import one_line

Row = TypeVar("Row", bound=BaseModel)

_FORMULA_SIGNS = ("=", "+", "-", "@")
_PROBLEMS_SHOWN = 10


def read_sheet(path: Path, model: type[Row], *, needs: Sequence[str]) -> list[Row]:
    """Each row as a `model`. The header is the first row with all the `needs` columns; empty cells take defaults."""
    header, lines = _split(path, needs)
    repeated = [name for name in model.model_fields if header.count(name) > 1]
    if repeated:
        raise WizardkitError(f"{path} has two {repeated[0]!r} columns. Remove one.")
    absent = [name for name in model.model_fields if name not in header]
    for column in header:
        if column not in model.model_fields and (near := get_close_matches(column, absent, n=1, cutoff=0.78)):
            raise WizardkitError(f"{path} has a column {column!r:.40}. Did you mean {near[0]!r}? Rename it.")
    rows, problems = [], []
    for number, cells in lines:
        if not any(cells) or _column_names(cells) == header:
            continue
        if any(cells[len(header) :]):
            problems.append(f"row {number}: more cells than the header has columns")
            continue
        named = {name: cell for name, cell in zip(header, cells, strict=False) if cell and name in model.model_fields}
        try:
            rows.append(model.model_validate(named))
        except ValidationError as error:
            problems.append(f"row {number}, {first_problem(error)}")
    if problems:
        more = f"; and {len(problems) - _PROBLEMS_SHOWN} more" if len(problems) > _PROBLEMS_SHOWN else ""
        raise WizardkitError(f"{path}: {'; '.join(problems[:_PROBLEMS_SHOWN])}{more}.")
    return rows


def write_sheet(rows: Iterable[Mapping[str, object]], columns: Sequence[str]) -> str:
    """CSV text in which no cell can run as a formula."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_guard(row.get(column, "")) for column in columns] for row in rows)
    return text.getvalue()


def word_from(allowed: Sequence[str]) -> BeforeValidator:
    """For a cell that is empty or holds one of `allowed`, in any case."""

    def check(cell: object) -> str:
        if (word := str(cell).lower()) not in ("", *allowed):
            raise ValueError(f"{word!r:.40} is not one of {', '.join(allowed)}")
        return word

    return BeforeValidator(check)


def _split(path: Path, needs: Sequence[str]) -> tuple[list[str], list[tuple[int, list[str]]]]:
    text = unicodedata.normalize("NFC", read_text(path)).replace("\N{MINUS SIGN}", "-")
    if text.startswith("PK\x03\x04"):
        raise WizardkitError(f"{path} is a workbook. Save it as CSV.")
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        try:
            lines = [(number, [_unguard(one_line(cell)) for cell in cells]) for number, cells in enumerate(reader, 1)]
        except csv.Error as error:
            raise WizardkitError(f"{path}, line {reader.line_num}: {error}. Look for an unclosed quote.") from error
        for number, cells in lines:
            if set(needs) <= set(header := _column_names(cells)):
                return header, lines[number:]
    raise WizardkitError(f"{path} has no header row with the columns {', '.join(needs)}.")


def _column_names(cells: list[str]) -> list[str]:
    return [re.sub(r"[ -]+", "_", cell.lower()) for cell in cells]


def _guard(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_SIGNS) else cell


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_SIGNS) else cell
