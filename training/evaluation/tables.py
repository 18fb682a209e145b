"""Reading CSV files as spreadsheets save them."""

import csv
import io
from collections.abc import Sequence
from pathlib import Path

from ...core import WizardkitError
from ...core.files import read_text

_YES, _NO = {"y", "yes", "true", "1", "1.0"}, {"n", "no", "false", "0", "0.0"}


def read_table(path: Path, columns: Sequence[str]) -> list[dict[str, str]]:
    """The rows under the first line that names all of `columns`, whatever separates them."""
    text = read_text(path)
    for delimiter in ",;\t|":
        try:
            rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            continue
        for place, row in enumerate(rows):
            header = [name.strip().lower().replace(" ", "_") for name in row]
            if set(columns) <= set(header):
                body = (cells + [""] * len(header) for cells in rows[place + 1 :] if "".join(cells).strip())
                return [dict(zip(header, map(str.strip, cells), strict=False)) for cells in body]
    raise WizardkitError(f"{path} must be a CSV file with the columns {', '.join(columns)}.")


def yes_or_no(value: str, place: str) -> bool:
    if value.lower() not in _YES | _NO:
        raise WizardkitError(f"{place} holds {value[:40]!r}. Write yes or no.")
    return value.lower() in _YES
