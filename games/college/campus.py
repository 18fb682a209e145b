"""The campaign's map: labelled places on a grid, with marks for what has happened to them."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Literal, NamedTuple

from ...core.errors import IllegalMoveError

MAIN_BUILDING = "Main Building"
_LONGEST_NAME, _LONGEST_MARK, _MOST_CHANGES, _WORDS_IN_A_NAME = 60, 160, 8, 3
_COMPASS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
_BESIDE = re.compile(r",? \(?((?:north|south)[- ]?(?:east|west)?|east|west) of (.+?)\)?$", re.IGNORECASE)
_ERASING = re.compile(r"(remove|delete|erase|unmark) (.+)", re.IGNORECASE)
_SMALL_WORDS = ("of", "the", "and")


class Place(NamedTuple):
    name: str
    x: int
    y: int
    marks: tuple[tuple[int, str], ...] = ()
    """The year and the words of each change."""


class MapChange(NamedTuple):
    name: str
    x: int
    y: int
    mark: str
    erases: Literal["", "mark", "place"] = ""
    """The place's latest mark, or all of it."""


def place_name(name: str) -> str:
    bare = re.sub(r"^the ", "", name.strip(), flags=re.IGNORECASE)
    return bare[:1].upper() + bare[1:]


def read_changes(
    text: str, places: Sequence[Place], visited: Sequence[str] = (), on_cards: Sequence[str] = ()
) -> list[MapChange]:
    """Read a line such as "Library: no roof; Duck Pond north of Library; the lake froze; remove Crater".

    Each new place is given a free square, and so is each of `visited` that is not on the map yet. A sentence may also
    be about a place that is only `on_cards` so far.
    """
    squares = {place.name.casefold(): place for place in places}
    changes = []
    for name in map(place_name, visited):
        if name and name.casefold() not in squares:
            squares[name.casefold()] = Place(name, *_free_square((0, 0), squares))
            changes.append(MapChange(*squares[name.casefold()][:3], ""))
    entries = list(filter(None, map(str.strip, text.split(";"))))
    if len(entries) > _MOST_CHANGES:
        raise IllegalMoveError(f"That is {len(entries)} changes to the map. Make up to {_MOST_CHANGES} at a time.")
    for entry in entries:
        if erasure := _erasure(entry, squares):
            changes.append(erasure)
            if erasure.erases == "place":
                del squares[erasure.name.casefold()]
            continue
        where, colon, mark = (part.strip() for part in entry.partition(":"))
        if not (colon or _BESIDE.search(where.rstrip("."))):
            names = [*(place.name for place in squares.values()), *map(place_name, filter(None, on_cards))]
            where, mark = _place_and_mark(entry.rstrip("."), names)
        where = where.rstrip(".")
        beside = _BESIDE.search(where)
        name = place_name(where[: beside.start()] if beside else where)
        if not 0 < len(name) <= _LONGEST_NAME or len(mark) > _LONGEST_MARK:
            raise IllegalMoveError(
                f"Write a place of up to {_LONGEST_NAME} characters and a mark of up to {_LONGEST_MARK}, "
                "as in: Library: no roof; Duck Pond north of Library"
            )
        known = squares.pop(name.casefold(), None)
        if beside:
            square = _free_square(_square_beside(beside[1], beside[2], squares), squares)
        else:
            square = (known.x, known.y) if known else _free_square((0, 0), squares)
        place = squares[name.casefold()] = known._replace(x=square[0], y=square[1]) if known else Place(name, *square)
        changes.append(MapChange(place.name, *square, mark.rstrip(".")))
    return changes


def _erasure(entry: str, squares: dict[str, Place]) -> MapChange | None:
    asked = _ERASING.fullmatch(entry)
    if asked is None or (":" in entry and place_name(asked[2]).casefold() not in squares):
        return None
    place = _on_the_map(asked[2], squares)
    if asked[1].lower() == "unmark":
        if not place.marks:
            raise IllegalMoveError(f"{place.name} has no mark to rub out.")
        return MapChange(place.name, place.x, place.y, "", "mark")
    if place.name == MAIN_BUILDING:
        raise IllegalMoveError(f"The {MAIN_BUILDING} stays on the map, but you can mark it as a ruin.")
    return MapChange(place.name, place.x, place.y, "", "place")


def _place_and_mark(entry: str, names: Sequence[str]) -> tuple[str, str]:
    """From words with no colon. Only what is written as a name becomes a new place."""
    bare = place_name(entry)
    mentions = (re.search(rf"(?<!\w){re.escape(name)}(?!\w)", bare, re.IGNORECASE) for name in names)
    found = {mention: name for mention, name in zip(mentions, names, strict=True) if mention}
    first = min(found, key=lambda mention: (mention.start(), -mention.end()), default=None)
    if first and first.start() == 0 and bare[first.end() : first.end() + 1] in ("", " ", ","):
        return found[first], bare[first.end() :].lstrip(" ,-–—")
    words = [word for word in bare.split() if word not in _SMALL_WORDS]
    if len(words) <= _WORDS_IN_A_NAME and not any(word[0].islower() for word in words):
        return bare, ""
    if first is None:
        raise IllegalMoveError("Which place is that? Put a colon after its name, as in: Duck Pond: frozen")
    return found[first], entry


def _on_the_map(name: str, squares: dict[str, Place]) -> Place:
    for spelling in (name, name.rstrip(".")):
        if place := squares.get(place_name(spelling).casefold()):
            return place
    there = ", ".join(place.name for place in squares.values())
    raise IllegalMoveError(f"There is no {name[:_LONGEST_NAME]!r} on the map. It has: {there:.400}.")


def _square_beside(direction: str, other: str, squares: dict[str, Place]) -> tuple[int, int]:
    landmark = _on_the_map(other, squares)
    steps = [step for name, step in _COMPASS.items() if name in direction.lower()]
    return landmark.x + sum(x for x, _ in steps), landmark.y + sum(y for _, y in steps)


def _free_square(wanted: tuple[int, int], squares: dict[str, Place]) -> tuple[int, int]:
    taken = {(place.x, place.y) for place in squares.values()}
    reach = range(-int(len(taken) ** 0.5) - 1, int(len(taken) ** 0.5) + 2)
    nearest_first = sorted(product(reach, reach), key=lambda step: step[0] ** 2 + step[1] ** 2)
    return next(square for x, y in nearest_first if (square := (wanted[0] + x, wanted[1] + y)) not in taken)
