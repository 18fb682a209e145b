"""The cards, as a designer writes them in cards.csv: one sheet for all five decks."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from ...core.errors import WizardkitError
from ...core.sheets import read_sheet, write_sheet
from ...core.text import one_line

COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink")
Symbol = Literal["miscast", "wrong-target", "cast", "overcast"]
SYMBOLS: tuple[Symbol, ...] = ("miscast", "wrong-target", "cast", "overcast")
Need = Literal["remove", "stop", "persuade", "rescue", "mend"]
TERMS = 3
MOST_SPELLS = 5
TARGET = "{target}"
MOST_CARDS = 2000
# Eight players can each hold five Spells while one of them draws three more.
FEWEST_SPELLS = len(COLOURS) * MOST_SPELLS + 3

_REQUIRED = {
    "character": ("colour",),
    "major": ("text", "term", "picture", "objectives"),
    "minor": ("text", "term"),
}


def _split(cell: Any) -> Any:
    return [part for part in map(one_line, cell.split(";")) if part] if isinstance(cell, str) else cell


def _keyword(cell: Any) -> Any:
    return "-".join(cell.lower().split()) if isinstance(cell, str) else cell


_plain = BeforeValidator(lambda cell: one_line(cell) if isinstance(cell, str) else cell)
Name = Annotated[str, Field(max_length=60), _plain]
Words = Annotated[str, Field(max_length=400), _plain]
Several = Annotated[tuple[Words, ...], Field(max_length=8), BeforeValidator(_split)]
Needs = Annotated[tuple[Annotated[Need, BeforeValidator(_keyword)], ...], Field(max_length=8), BeforeValidator(_split)]


class Card(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: Annotated[Literal["character", "spell", "item", "major", "minor"], BeforeValidator(_keyword)]
    name: Annotated[Name, Field(min_length=1)]
    text: Words = ""

    # Spells and Items. `does` follows "to"; the other two follow "the spell".
    does: Words = ""
    fails: Words = ""
    overdoes: Words = ""
    suits: Needs = ()
    once: bool = False

    # Characters.
    colour: Annotated[str, BeforeValidator(_keyword)] = ""
    manner: Words = ""
    sayings: Several = ()
    dream: Words = ""

    # Events. A Minor Event's Term is 1, for the cards marked Term 1-2, or 3.
    term: Annotated[int, Field(ge=0, le=TERMS)] = 0
    picture: Annotated[Name, BeforeValidator(_keyword)] = ""
    place: Name = ""
    objectives: Several = ()
    needs: Needs = ()
    """What each objective calls for, to be matched with what a Spell or Item `suits`."""
    people: Several = ()
    things: Several = ()
    twists: Several = ()
    scar: Words = ""
    award: Annotated[Literal["", "all", "vote", "earned"], BeforeValidator(_keyword)] = ""
    prize: Words = ""
    earned_by: Annotated[tuple[Annotated[Symbol, BeforeValidator(_keyword)], ...], BeforeValidator(_split)] = ()
    draws: Annotated[int, Field(ge=1, le=5)] = 3

    @property
    def guided(self) -> bool:
        """Whether the card says how it works, fails and overdoes it."""
        return bool(self.does and self.fails and self.overdoes)

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        if missing := [column for column in _REQUIRED.get(self.kind, ()) if not getattr(self, column)]:
            raise ValueError(f"a {self.kind} card needs its {missing[0]} column")
        if self.kind == "character" and self.colour not in COLOURS:
            raise ValueError(f"colour: {self.colour!r:.40} is not one of {', '.join(COLOURS)}")
        if self.kind == "minor" and self.term == 2:
            raise ValueError("term: a minor card has 1, which serves Terms 1 and 2, or 3")
        if self.needs and len(self.needs) != len(self.objectives):
            raise ValueError(f"needs: give one for each of the {len(self.objectives)} objectives, or leave it empty")
        if self.does and TARGET not in self.does:
            raise ValueError(f"does: put {TARGET} where the target goes, as in 'turn {TARGET} into jelly'")
        if any(re.search("[{}]", words.replace(TARGET, "")) for words in (self.does, self.fails, self.overdoes)):
            raise ValueError(f"the only word in braces may be {TARGET}")
        return self


def read_cards(path: Path) -> tuple[Card, ...]:
    return checked_set(read_sheet(path, Card, needs=("kind", "name", "text")), str(path))


def checked_set(cards: Sequence[Card], source: str) -> tuple[Card, ...]:
    """The cards, if any one-year game can be dealt from them."""
    if len(cards) > MOST_CARDS:
        raise WizardkitError(f"{source} has {len(cards):,} cards. Keep a set to {MOST_CARDS:,}.")
    for name, count in Counter(card.name.casefold() for card in cards).items():
        if count > 1:
            raise WizardkitError(f"{source} has {count} cards called {name!r}. Give each its own name.")
    have = Counter((card.kind, card.term if card.kind in ("major", "minor") else 0) for card in cards)
    needs = [("spell", 0, FEWEST_SPELLS), ("item", 0, 3), ("minor", 1, 2), ("minor", 3, 1)]
    for kind, term, fewest in [*needs, *(("major", term + 1, 1) for term in range(TERMS))]:
        if (count := have[kind, term]) < fewest:  # type: ignore[index]
            which = f"{kind} cards with term {term}" if term else f"{kind} cards"
            raise WizardkitError(f"{source} has {count} {which}. It needs at least {fewest}.")
    for colour in COLOURS:
        if not any(card.kind == "character" and card.colour == colour for card in cards):
            raise WizardkitError(f"{source} has no {colour} character. Each of the eight colours needs one.")
    return tuple(cards)


@cache
def own_cards() -> tuple[Card, ...]:
    return read_cards(Path(__file__).with_name("cards.csv"))


def cards_as_json(cards: Sequence[Card]) -> list[dict[str, Any]]:
    return [card.model_dump(mode="json", exclude_defaults=True) for card in cards]


def cards_as_csv(cards: Sequence[Card]) -> str:
    rows = ({column: _cell(value) for column, value in card.items()} for card in cards_as_json(cards))
    return write_sheet(rows, list(Card.model_fields))


def _cell(value: object) -> object:
    return "; ".join(value) if isinstance(value, list) else "yes" if value is True else value
