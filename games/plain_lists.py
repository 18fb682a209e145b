"""A list with one card a line, as people type or paste it."""

import re
from collections.abc import Sequence

from ..core.grids import Line

_MARKER = re.compile(r"^(?:[-*•–]\s+|•|\d{1,5}[.)]\s+)")
_TITLE_LINES = 4
_HEADING = re.compile(r"#+ |#+$|// |[\W_]+$|.*:$")


def entries(lines: Sequence[Line], noun: str) -> tuple[list[Line], list[str]]:
    """The lines that are cards, without their bullets or numbers, and the headings that were passed over."""
    cards, headings, first_card = [], [], _below_the_title(lines, noun)
    for place, (number, cells) in enumerate(lines):
        cells = [cell for cell in cells if cell]
        if len(cells) > 1 and cells[0].rstrip(".").isdecimal():
            cells = cells[1:]
        if place < first_card or _HEADING.match(cells[0]):
            headings.append(cells[0])
        else:
            cards.append(Line(number, [_MARKER.sub("", cells[0]), *cells[1:]]))
    return cards, headings


def _below_the_title(lines: Sequence[Line], noun: str) -> int:
    """An empty row can follow a card too, so a title must also say what the list is, or have a header below it."""
    top = lines[:_TITLE_LINES]
    gaps = [place for place in range(1, len(top)) if top[place].number > top[place - 1].number + 1]
    for place in (0, *gaps):
        if re.fullmatch(f"(?:{noun}|card|name)(?:s| names?)?", " ".join(top[place].cells), re.IGNORECASE):
            return place + 1
    title = " ".join(cell for line in top[: min(gaps, default=0)] for cell in line.cells)
    return gaps[0] if re.search(rf"\b(?:{noun}s|cards|deck|list|exported)\b", title, re.IGNORECASE) else 0
