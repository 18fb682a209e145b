"""A list of cards, as people type or paste it."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import chain

from ..core.lines import MOST_COLUMNS, Line
from .cells import LONGEST_NAME

_MARKER = re.compile(r"^(?:(?:[-*–] )?\[[ xX]?\] |[-*–](?: |$)|[•◦▪\uf0b7] ?|\(?\d{1,5}(?:[.)](?!\d) ?|$))")
# This may be the start of a card, as in "100 - proof tea".
_LOOSE_NUMBER = re.compile(r"(\d{1,5})(?::| [-–—]) ")
_BOLD, _LINK = re.compile(r"\*\*(.+?)\*\*"), re.compile(r"(?<=\])\(https?://[^\s()]*+\)")
_TITLE_LINES = 4
_HEADING = re.compile(r"#+ |#+$|// |[\W_]+$|.*:$")
_BETWEEN_CARDS = re.compile(r"[,;] (?:and )?| ?\| ?|[、\N{FULLWIDTH COMMA}\N{FULLWIDTH SEMICOLON}] ?")
_DASH = r" (?:--?|[–—]) |—"
_DASH_OR_COLON = rf"{_DASH}|: |\N{{FULLWIDTH COLON}}"
_ENCLOSED = re.compile(rf'(?:\[([^\[\]]+)\]|"([^"]+)"(?=$|{_DASH_OR_COLON}))(?:$|(?:{_DASH_OR_COLON})(.*))')


def entries(lines: Sequence[Line], noun: str) -> tuple[list[Line], list[str]]:
    """The lines that hold cards, without their bullets or numbers, and the headings that were passed over."""
    cards, headings, first_card = [], [], _below_the_title(lines, noun)
    for place, (number, cells) in enumerate(lines):
        first, *others = (_LINK.sub("", _BOLD.sub(r"\1", cell)) for cell in cells if cell)
        if others and _MARKER.fullmatch(first):
            first, *others = others
        if place < first_card or _HEADING.match(first):
            headings.append(first)
        else:
            cards.append(Line(number, [first, *others]))
    return _unmarked(cards), headings


def spread(lines: Sequence[Line], noun: str) -> list[Line]:
    """A line for each card, where several share one. Rows that look like a table's are left with all their cells."""
    if len(lines) == 1:
        number, (first, *others) = lines[0]
        cells = [re.sub(rf"(?i)^(?:\w+ )?(?:{noun}s|cards): ", "", first), *others]
        parts = cells if len(cells) > 2 else _parts(cells)
        is_quoted_across = any(part.count('"') % 2 for part in parts)
        if len(parts) > 2 and not is_quoted_across and not re.search(_DASH_OR_COLON, parts[0]):
            return _each(Line(number, parts))
    # After a name and its colon, a comma is part of the text.
    lines = [
        Line(number, [", ".join(cells)] if re.search(_DASH_OR_COLON, cells[0]) else cells) for number, cells in lines
    ]
    if 2 * sum(len(line.cells) > 1 for line in lines) > len(lines):
        return lines
    return list(chain.from_iterable(_each(line) if len(line.cells) > 2 else [line] for line in lines))


def spread_words(lines: Sequence[Line], details: Collection[str]) -> list[Line]:
    """As `spread`, for cards of one word, which no comma can be inside. `details` are what a table says of a word."""
    parted = [Line(number, cells if re.search(_DASH, cells[0]) else _parts(cells)) for number, cells in lines]
    if len(parted) == 1 and len(parted[0].cells) == 1 and re.fullmatch(r"\w+(?: \w+){2,}", parted[0].cells[0]):
        return _each(Line(parted[0].number, parted[0].cells[0].split(None, MOST_COLUMNS)))
    is_table = len(lines) > 1 and all(any(cell.lower() in details for cell in cells[1:]) for _, cells in parted)
    return parted if is_table else list(chain.from_iterable(map(_each, parted)))


def names_and_texts(cards: Sequence[str], *, at_any_colon: bool) -> list[tuple[str, str]]:
    """Each card's name, and any text after a dash or colon. Unless `at_any_colon`, most cards must have one."""
    usual = 2 * sum(bool(re.search(_DASH_OR_COLON, card)) for card in cards) > max(len(cards), 2)
    mark = re.compile(_DASH_OR_COLON if at_any_colon or usual else _DASH)
    readings = {card: _readings(card, mark) for card in cards}
    # Cards that start alike, as "Lesser Hex: Sneeze" and "Lesser Hex: Wobble" do, take more of the line for a name.
    different = {card.casefold(): ways for card, ways in readings.items()}
    claims = Counter(name.casefold() for ways in different.values() for name, _ in ways)
    return [
        next((way for way in ways if claims[way[0].casefold()] == 1), ways[-1])
        for ways in map(readings.__getitem__, cards)
    ]


def _readings(card: str, mark: re.Pattern[str]) -> list[tuple[str, str]]:
    """Each way to part it into a name and a text, shortest name first."""
    if enclosed := _ENCLOSED.fullmatch(card):
        return [((enclosed[1] or enclosed[2]).strip(), enclosed[3] or "")]
    parted = ((card[: at.start()].strip(), card[at.end() :].strip()) for at in mark.finditer(card, 0, LONGEST_NAME + 4))
    ways = [*(way for way in parted if any(map(str.isalpha, way[0]))), (card, "")]
    return [way for way in ways if len(way[0]) <= LONGEST_NAME] or ways[:1]


def _parts(cells: Sequence[str]) -> list[str]:
    return [part for cell in cells for part in _BETWEEN_CARDS.split(cell, MOST_COLUMNS) if part] or list(cells)


def _each(line: Line) -> list[Line]:
    return [Line(line.number, [cell]) for cell in line.cells]


def _unmarked(lines: Sequence[Line]) -> list[Line]:
    """A number before a dash or colon is only a line's number in a list that counts from 1, or where most have one."""
    numbers = [_LOOSE_NUMBER.match(line.cells[0]) for line in lines]
    seen = {int(found[1]) for found in numbers if found}
    is_numbered = {1, 2} <= seen or len(seen) > max(len(lines) / 2, 2)
    return [
        Line(row, [(first[number.end() :] if number and is_numbered else _MARKER.sub("", first)) or first, *others])
        for (row, (first, *others)), number in zip(lines, numbers, strict=True)
    ]


def _below_the_title(lines: Sequence[Line], noun: str) -> int:
    """An empty row can follow a card too, so a title must say what the list is, or have a header or rule below it."""
    top = [" ".join(line.cells).strip() for line in lines[:_TITLE_LINES]]
    gaps = [place for place in range(1, len(top)) if lines[place].number > lines[place - 1].number + 1]
    for place, text in enumerate(top):
        set_apart = place in (0, *gaps) or (place == 1 and " " in top[0])
        if set_apart and re.fullmatch(f"(?:{noun}|card|name|title|text)(?:s| names?)?", text, re.IGNORECASE):
            return place + 1
    says_what = rf"\b(?:{noun}s|cards|deck|list|exported)\b"
    owned = re.fullmatch(rf"(?:my|our|new|custom|\w+'s) (?:\w+ )*(?:{noun}s|cards)", top[0], re.IGNORECASE)
    alone = 1 in gaps and re.search(says_what, top[0], re.IGNORECASE) and not re.match("(?:an?|your) ", top[0])
    return int(bool(owned or alone or (len(top) > 1 and re.fullmatch("={3,}", top[1]))))
