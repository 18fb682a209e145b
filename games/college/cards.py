"""The cards, as a designer writes them in cards.csv: one sheet for all five decks."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from ..cells import Fault, Key, Name, OnceEach, Plain, Row, Whole, one_of, parted_by

COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink")
Symbol = Literal["miscast", "wrong-target", "cast", "overcast"]
SYMBOLS: tuple[Symbol, ...] = ("miscast", "wrong-target", "cast", "overcast")
KINDS = ("character", "spell", "item", "major", "minor")
NEEDS = ("remove", "stop", "persuade", "rescue", "mend")
TERMS = 3
MOST_SPELLS = 5
LONGEST_TEXT = 400
TARGET = "{target}"

_REQUIRED = {
    "character": ("colour",),
    "major": ("text", "term", "picture", "objectives"),
    "minor": ("text", "term"),
}

_parts = parted_by(";")
_keywords = parted_by(";,")
Words = Annotated[str, Field(max_length=LONGEST_TEXT), Plain]
Several = Annotated[tuple[Words, ...], Field(max_length=8), _parts]
Needs = Annotated[tuple[Annotated[str, one_of(NEEDS)], ...], Field(max_length=8), _keywords]


class Card(Row):
    kind: Annotated[str, Field(min_length=1), one_of(KINDS, {"major-event": "major", "minor-event": "minor"})]
    name: Annotated[Name, Field(min_length=1)]
    text: Words = ""

    # Spells and Items. `does` follows "to"; the other two follow "the spell".
    does: Words = ""
    fails: Words = ""
    overdoes: Words = ""
    suits: Needs = ()
    once: bool = False

    # Characters.
    colour: Annotated[str, one_of(COLOURS)] = ""
    manner: Words = ""
    sayings: Several = ()
    dream: Words = ""

    # Events. A Minor Event's Term is 1, for the cards marked Term 1-2, or 3.
    term: Annotated[int, Field(ge=0, le=TERMS), Whole] = 0
    picture: Annotated[Name, Key] = ""
    place: Name = ""
    objectives: Several = ()
    needs: Needs = ()
    """What each objective calls for, to be matched with what a Spell or Item `suits`."""
    people: Several = ()
    things: Several = ()
    twists: Several = ()
    scar: Words = ""
    award: Annotated[str, one_of(("all", "vote", "earned"))] = ""
    prize: Words = ""
    earned_by: Annotated[tuple[Annotated[Symbol, one_of(SYMBOLS)], ...], _keywords, OnceEach] = ()
    draws: Annotated[int, Field(ge=1, le=5), Whole] = 3

    padding: bool = False
    """Ours, making up a short list, and so dealt after the list's own."""

    @property
    def guided(self) -> bool:
        """Whether the card says how it works, fails and overdoes it."""
        return bool(self.does and self.fails and self.overdoes)

    def faults(self) -> Iterator[Fault]:
        for column in _REQUIRED.get(self.kind, ()):
            if not getattr(self, column):
                yield column, f"a {self.kind} card needs this"
        if self.kind == "minor" and self.term == 2:
            yield "term", "a minor card has 1, which serves Terms 1 and 2, or 3"
        if self.needs and len(self.needs) != len(self.objectives):
            yield "needs", f"give one for each of the {len(self.objectives)} objectives, or leave it empty"
        if self.does and TARGET not in self.does:
            yield "does", f"put {TARGET} where the target goes, as in 'turn {TARGET} into jelly'"
        for column in ("does", "fails", "overdoes"):
            if re.search("[{}]", getattr(self, column).replace(TARGET, "")):
                yield column, f"the only word in braces may be {TARGET}"
