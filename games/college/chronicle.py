"""A campaign's long memory: its notes, its map and its old students. It is built from the game's events alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Self

from ..interface import Event
from .campus import MAIN_BUILDING, Place


class Note(NamedTuple):
    year: int
    term: int
    title: str
    place: str
    text: str
    by: str
    characters: tuple[str, ...]
    """Those who first appeared this Term."""
    unsolved: tuple[str, ...]


class OldStudent(NamedTuple):
    name: str
    face: str
    year: int
    standing: str
    spell: str


@dataclass
class Chronicle:
    """Its parts are immutable, so a shallow copy is a safe one to hand to a seat."""

    notes: tuple[Note, ...] = ()
    places: tuple[Place, ...] = (Place(MAIN_BUILDING, 0, 0),)
    old_students: tuple[OldStudent, ...] = ()

    @classmethod
    def of(cls, events: Iterable[Event]) -> Self:
        chronicle = cls()
        for event in events:
            chronicle.record(event)
        return chronicle

    def record(self, event: Event) -> None:
        if event["type"] == "note":
            note = Note._make(event[name] for name in Note._fields)
            note = note._replace(characters=tuple(note.characters), unsolved=tuple(note.unsolved))
            others = (other for other in self.notes if (other.year, other.term) != (note.year, note.term))
            self.notes = tuple(sorted((*others, note)))
        elif event["type"] == "map":
            for change in event["changes"]:
                place = Place(str(change["name"]), int(change["x"]), int(change["y"]))
                self._change(place, event["year"], str(change["mark"]), change.get("erases"))
        elif event["type"] == "leaves":
            self.old_students += (OldStudent(**{name: event[name] for name in OldStudent._fields}),)

    def _change(self, place: Place, year: int, mark: str, erases: str | None) -> None:
        places = {known.name: known for known in self.places}
        marks = places.get(place.name, place).marks[: -1 if erases == "mark" else None]
        places[place.name] = place._replace(marks=(*marks, (year, mark)) if mark else marks)
        if erases == "place" and place.name != MAIN_BUILDING:
            del places[place.name]
        self.places = tuple(places.values())
