"""How far a saved game has got, in a few words for Continue."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ...agents.names import LEVELS
from ...core.text import listed
from ...games.interface import standing
from ..host import PERSON
from ..saves import read_save

_UNITS = ("year", "term", "round", "turn")
"""Largest first. An event of one of these types has its number under the same key."""


class Progress(NamedTuple):
    seats: list[str]
    turn: str
    over: bool
    winners: list[int] | None
    """None if the game is not over, or is not one that can be won."""

    @property
    def level(self) -> str:
        return listed([level.capitalize() for level in LEVELS if level in self.seats])

    def result(self, names: Sequence[str]) -> str:
        """`names` has one for each seat, or none."""
        if self.winners is None:
            return ""
        called = list(dict.fromkeys(self._name(seat, names) for seat in self.winners))
        if not called:
            return "A draw"
        verdict = f"{listed(called)} {'won' if len(called) == 1 else 'shared the win'}"
        return verdict.replace("the AI", "The AI", verdict.startswith("the AI"))

    def _name(self, seat: int, names: Sequence[str]) -> str:
        if seat < len(names) and names[seat]:
            return names[seat]
        if self.seats[seat] != PERSON:
            return "the AI"
        return "You" if self.seats.count(PERSON) == 1 else f"Seat {seat + 1}"


def progress_of(path: Path) -> Progress:
    stat = path.stat()
    return _read(path, stat.st_mtime_ns, stat.st_size)


@lru_cache(maxsize=100)
def _read(path: Path, *_changed: int) -> Progress:
    save = read_save(path)
    events = standing(save.events)
    reached: dict[str, int] = {}
    for event in events:
        if (unit := event["type"]) in _UNITS and isinstance(event.get(unit), int):
            reached = {each: reached[each] for each in _UNITS[: _UNITS.index(unit)] if each in reached}
            reached[unit] = event[unit]
    turn = ", ".join(f"{unit.capitalize()} {number}" for unit, number in reached.items())
    over = bool(events) and events[-1]["type"] == "end"
    winners = events[-1].get("winners") if over else None
    if not (isinstance(winners, list) and all(type(seat) is int and 0 <= seat < len(save.seats) for seat in winners)):
        winners = None
    return Progress(save.seats, turn or (f"Move {save.moves}" if save.moves else ""), over, winners)
