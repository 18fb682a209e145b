"""Finding the header and the rows in the files that spreadsheets save: delimited text and workbooks."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from .errors import WizardkitError
from .files import decode_text, read_bytes
from .lines import MOST_ROWS, Line, filled_lines, guarded, tidied, too_large
from .text import listed, one_line
from .workbooks import LAST_ROW, is_workbook, read_worksheets

_HEADER_DEPTH = 50
_DELIMITERS, _NO_DELIMITER = ",;\t|", "\x1f"
_OTHER_FORMATS = {b"\xd0\xcf\x11\xe0": "an old or locked Office file", b"%PDF": "a PDF", b"{\\rtf": "rich text"}
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html)\b", re.IGNORECASE)
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1a]")
# The semicolon of &amp; is no delimiter.
_LOOSE_CELL = re.compile(r"(?:&(?:amp;)++(?:#\w{1,8};)?|&#?\w{1,31};|[^\t,;]|[,;](?=[^\S\t]|\d{3}))++")
_MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:| ]+")


@dataclass(frozen=True)
class Grid:
    header: Line | None
    lines: list[Line]
    """Those below the header, or all of them if there is none. Empty ones are left out."""
    passed_over: Sequence[str] = ()
    """The lines above the header, and a workbook's other sheets."""


HeaderScore = Callable[[list[str], int], int]
"""How like the header some cells are, given how many filled rows are above them. It is 0 if they cannot be it."""
GridReader = Callable[[Path, HeaderScore], Grid]


def read_grid(path: Path, score: HeaderScore, of_text: Callable[[Path, HeaderScore, str], Grid] | None = None) -> Grid:
    """The header is the first of the rows near the top with the best score. `of_text` stands in for `text_grid`."""
    content = read_bytes(path)
    if is_workbook(content):
        return _workbook_grid(path, score, content)
    text = decode_text(content)
    kind = next((kind for start, kind in _OTHER_FORMATS.items() if content.startswith(start)), None)
    kind = "a web page or XML" if _MARKUP.match(text) else kind
    if kind or len(_NOT_TEXT.findall(text, 0, 1000)) > 10:
        raise WizardkitError(f"{path} is {kind or 'not text'}. Save it as .xlsx, CSV or plain text.")
    return (of_text or text_grid)(path, score, text)


def text_grid(path: Path, score: HeaderScore, text: str) -> Grid:
    if text.count("\n") > LAST_ROW:
        raise too_large(path, f"{MOST_ROWS:,} rows")
    rows = text.split("\n")
    top = list(islice(((number, row) for number, row in enumerate(rows, 1) if _has_cells(row)), _HEADER_DEPTH))
    tries = [
        (place, delimiter, _split(row, delimiter)) for place, (_, row) in enumerate(top) for delimiter in _DELIMITERS
    ]
    place, delimiter, header = max(tries, key=lambda each: score(each[2], each[0]), default=(0, "", []))
    if not score(header, place):
        loose = enumerate(text.splitlines(), 1)  # at a word processor's breaks too
        return Grid(None, filled_lines(path, ((number, _loose_cells(row)) for number, row in loose if _has_cells(row))))
    number, row = top[place]
    delimiter = delimiter if delimiter in row else _NO_DELIMITER
    body = _without_markdown(rows[:number], rows[number:], delimiter)
    # Only the start of the header was tried, so the whole of it is read with the rest.
    heading, *lines = filled_lines(path, _records(path, [row, *body], number, delimiter, len(header)))
    return Grid(heading, lines, [one_line(row).strip(_DELIMITERS) for _, row in top[:place]])


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """Text in which no cell can run as a formula."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(guarded, rows))
    return text.getvalue()


def _has_cells(row: str) -> bool:
    return bool(row.strip(f" {_DELIMITERS}")) and not _is_fence(row)


def _is_fence(row: str) -> bool:
    return row.lstrip().startswith("```")


def _without_markdown(above: list[str], body: list[str], delimiter: str) -> list[str]:
    """Only where it can be nothing else: any other row of dashes or backticks is somebody's text."""
    if any(map(_is_fence, above)):
        body = ["" if _is_fence(row) else row for row in body]
    return ["", *body[1:]] if delimiter == "|" and body and _MARKDOWN_RULE.fullmatch(body[0]) else body


def _records(path: Path, rows: list[str], number: int, delimiter: str, columns: int) -> Iterator[tuple[int, list[str]]]:
    """A stray quotation mark would swallow the rows after it, up to the next one or the end of the file."""
    mark = re.escape(delimiter)
    # Strict reading minds a space after a closing quotation mark.
    stray_space = re.compile(f'(?<=") +(?={mark}|$)')
    swallowed_row = re.compile(rf"\n(?:[^\n{mark}]*+{mark}(?! |(?<=\d.)\d{{3}})){{{max(columns - 1, 1)}}}")
    spaceless = (stray_space.sub("", row) + "\n" for row in rows)
    try:
        for cells in csv.reader(spaceless, delimiter=delimiter, skipinitialspace=True, strict=True):
            if any("\n" in cell and swallowed_row.search(cell) for cell in cells):
                raise csv.Error
            yield number, cells
            number += 1
    except csv.Error as error:
        cause = "starts with a quotation mark but does not end with one. Remove it."
        if "field limit" in str(error):
            cause = f"has over {csv.field_size_limit():,} characters, or a stray quotation mark."
        raise WizardkitError(f"{path}, row {number}: a cell {cause}") from error


def _split(row: str, delimiter: str) -> list[str]:
    return tidied(next(csv.reader([row[:10_000]], delimiter=delimiter, skipinitialspace=True), []))


def _loose_cells(row: str) -> list[str]:
    """With no header to go by. A comma or semicolon with a space after it is a sentence's, and splits nothing."""
    row = row.strip(" ,\t|")
    if quoted := re.fullmatch(r'"((?:[^"]|"")*+)";*', row):
        return [quoted[1].replace('""', '"')]
    return _LOOSE_CELL.findall(row.lstrip("; "))


def _workbook_grid(path: Path, score: HeaderScore, content: bytes) -> Grid:
    sheets = {name: lines for name, lines in read_worksheets(path, content).items() if lines}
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
