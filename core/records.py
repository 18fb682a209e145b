"""A file of named values: JSON Lines, one JSON array, or a spreadsheet with a header."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from .errors import WizardkitError, warn_once
from .files import read_text
from .lines import MOST_ROWS
from .sheets import read_table, some_of

Record = dict[str, Any]

_BETWEEN_RECORDS = re.compile(r"(?:[\s,\[\]\ufeff]|(?:```|//|#).*)*+")
_SPREADSHEETS = (".csv", ".tsv", ".xlsx")
_PROBLEMS_SHOWN = 3
_EXAMPLE = '{"spell": "ice wall"}'


def read_records(path: Path, check: Callable[[Record], Record], columns: Sequence[str] = ()) -> list[Record]:
    """All are checked before any is used, so that a slip on the last line does not waste a long run.

    Names are in lower case. A spreadsheet will do only if there are `columns` to look for.
    """
    text = unicodedata.normalize("NFC", read_text(path))
    is_sheet = columns and path.suffix.lower() in _SPREADSHEETS and not text.lstrip().startswith("{")
    records, problems = [], []
    for count, (place, record) in enumerate(_rows(path, columns) if is_sheet else _objects(text), 1):
        if count > MOST_ROWS:
            raise WizardkitError(f"{path} has over {MOST_ROWS:,} lines. Split it.")
        try:
            if isinstance(record, str):
                raise WizardkitError(f"This is not a JSON object{record}. Write one a line, such as {_EXAMPLE}.")
            records.append(check(record))
        except WizardkitError as error:
            problems.append((place, error))
    if problems:
        (first, cause), *others = problems
        also = ", ".join(place for place, _ in others[:_PROBLEMS_SHOWN])
        more = f" and {len(others) - _PROBLEMS_SHOWN:,} more" * (len(others) > _PROBLEMS_SHOWN)
        raise WizardkitError(f"{path}, {first}: {cause}" + f" Also see {also}{more}." * bool(others))
    if not records:
        raise WizardkitError(f"{path} is empty. Give it one JSON object a line.")
    return records


def _objects(text: str) -> Iterator[tuple[str, Record | str]]:
    """It stops at the first thing that is not an object, for which it gives what is known of the cause."""
    decoder, end, counted, line, cause = json.JSONDecoder(strict=False), 0, 0, 1, ""
    while (between := _BETWEEN_RECORDS.match(text, end)) and (start := between.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            value, cause = None, f" ({error.msg.lower().removesuffix(' at')}, at character {error.colno})"
        except (ValueError, RecursionError):
            value = None
        if not isinstance(value, dict):
            yield f"line {line}", cause
            return
        yield f"line {line}", {name.strip().lower(): each for name, each in value.items()}


def _rows(path: Path, columns: Sequence[str]) -> Iterator[tuple[str, Record]]:
    sheet = read_table(path, (), columns)
    if sheet.ignored:
        warn_once(f"{path.name}: These columns are ignored: {some_of(list(sheet.ignored.values()))}.")
    return ((f"row {line.number}", sheet.named(line)) for line in sheet.lines)
