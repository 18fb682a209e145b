"""A list with one card a line, as people type or paste it."""

import re
from collections.abc import Sequence

from ..core.grids import Line

_MARKER = re.compile(r"^(?:[-*–](?: |$)|[•◦▪\uf0b7] ?|\(?\d{1,5}(?:[.)](?!\d) ?|(?::| [-–]) |$))")
_BOLD = re.compile(r"\*\*(.+?)\*\*")
_TITLE_LINES = 4
_HEADING = re.compile(r"#+ |#+$|// |[\W_]+$|.*:$")


def entries(lines: Sequence[Line], noun: str) -> tuple[list[Line], list[str]]:
    """The lines that are cards, without their bullets or numbers, and the headings that were passed over."""
    cards, headings, first_card = [], [], _below_the_title(lines, noun)
    for place, (number, cells) in enumerate(lines):
        first, *others = (_BOLD.sub(r"\1", cell) for cell in cells if cell)
        if others and _MARKER.fullmatch(first):
            first, *others = others
        if place < first_card or _HEADING.match(first):
            headings.append(first)
        else:
            cards.append(Line(number, [_MARKER.sub("", first) or first, *others]))
    return cards, headings


def _below_the_title(lines: Sequence[Line], noun: str) -> int:
    """An empty row can follow a card too, so a title must say what the list is, or have a header or rule below it."""
    top = [" ".join(line.cells).strip() for line in lines[:_TITLE_LINES]]
    gaps = [place for place in range(1, len(top)) if lines[place].number > lines[place - 1].number + 1]
    for place, text in enumerate(top):
        set_apart = place in (0, *gaps) or (place == 1 and " " in top[0])
        if set_apart and re.fullmatch(f"(?:{noun}|card|name)(?:s| names?)?", text, re.IGNORECASE):
            return place + 1
    says_what = rf"\b(?:{noun}s|cards|deck|list|exported)\b"
    owned = re.fullmatch(rf"(?:my|our|new|custom|\w+'s) (?:\w+ )*(?:{noun}s|cards)", top[0], re.IGNORECASE)
    alone = 1 in gaps and re.search(says_what, top[0], re.IGNORECASE) and not re.match("(?:an?|your) ", top[0])
    return int(bool(owned or alone or (len(top) > 1 and re.fullmatch("={3,}", top[1]))))
