"""The campaign's map: labelled places on a grid, with marks for what has happened to them."""

import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from ...core.errors import IllegalMoveError

MAIN_BUILDING = "Main Building"
_LONGEST_NAME, _LONGEST_MARK, _MOST_CHANGES = 60, 160, 8
_COMPASS = {"north": (0, -1), "south": (0, 1), "east": (1, 0), "west": (-1, 0)}
_BESIDE = re.compile(r",? \(?((?:north|south)[- ]?(?:east|west)?|east|west) of (.+?)\)?$", re.IGNORECASE)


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


def place_name(name: str) -> str:
    bare = re.sub(r"^the ", "", name.strip(), flags=re.IGNORECASE)
    return bare[:1].upper() + bare[1:]


def read_changes(text: str, places: Sequence[Place], visited: Sequence[str] = ()) -> list[MapChange]:
    """Read a line such as "Library: no roof; Duck Pond north of Library".

    Each new place is given a free square, and so is each of `visited` that is not on the map yet.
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
        where, _, mark = (part.strip() for part in entry.partition(":"))
        beside = _BESIDE.search(where)
        name = place_name(where[: beside.start()] if beside else where.rstrip("."))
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
        place = squares[name.casefold()] = Place(known.name if known else name, *square)
        changes.append(MapChange(place.name, *square, mark.rstrip(".")))
    return changes


def _square_beside(direction: str, other: str, squares: dict[str, Place]) -> tuple[int, int]:
    landmark = squares.get(place_name(other).casefold())
    if landmark is None:
        raise IllegalMoveError(f"There is no {other[:_LONGEST_NAME]!r} on the map. Type map to see what is.")
    steps = [step for name, step in _COMPASS.items() if name in direction.lower()]
    return landmark.x + sum(x for x, _ in steps), landmark.y + sum(y for _, y in steps)


def _free_square(wanted: tuple[int, int], squares: dict[str, Place]) -> tuple[int, int]:
    taken = {(place.x, place.y) for place in squares.values()}
    reach = range(-int(len(taken) ** 0.5) - 1, int(len(taken) ** 0.5) + 2)
    nearest_first = sorted(product(reach, reach), key=lambda step: step[0] ** 2 + step[1] ** 2)
    return next(square for x, y in nearest_first if (square := (wanted[0] + x, wanted[1] + y)) not in taken)
