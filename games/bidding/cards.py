"""The cards, as a designer writes them in cards.csv."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from ...core.errors import WizardkitError
from ...core.sheets import read_sheet, word_from, write_sheet
from ...core.text import one_line
from .state import ALIGNMENTS, EFFECTS, MARKET_SIZE, MAX_CARDS, MAX_PLAYERS, OPENING_HAND, SLOTS, TRAITS

MIN_CARDS = MAX_PLAYERS * OPENING_HAND + MARKET_SIZE + 1
MISPRINTS = ("cost-as-heka", "worth-as-fate")
COLUMNS_NEEDED = ("name", "traits", "cost", "heka", "fate")


def _words_from(allowed: Sequence[str]) -> BeforeValidator:
    def split(cell: Any) -> tuple[str, ...]:
        words = re.findall(r"[^\s,;]+", cell.lower()) if isinstance(cell, str) else cell
        if not isinstance(words, list | tuple):
            raise ValueError("expected a list of words")
        for word in words:
            if word not in allowed:
                raise ValueError(f"{word!r:.40} is not one of {', '.join(allowed)}")
        return tuple(dict.fromkeys(words))

    return BeforeValidator(split)


Name = Annotated[str, BeforeValidator(lambda cell: one_line(str(cell))), Field(max_length=60)]
Amount = Annotated[int, Field(ge=0, le=50)]


class Card(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Annotated[Name, Field(min_length=1)]
    display_name: Name = ""
    traits: Annotated[tuple[str, ...], _words_from(TRAITS)] = ()
    requires: Annotated[tuple[str, ...], _words_from(TRAITS)] = ()
    cost: Amount = 0
    heka: Amount = 0
    fate: Amount = 0
    worth: Amount = 0
    lore: Annotated[int, Field(ge=-6, le=50)] = 0
    uses: Amount = 0
    slot: Annotated[str, word_from(SLOTS)] = ""
    alignment: Annotated[str, word_from(ALIGNMENTS)] = ""
    effects: Annotated[tuple[str, ...], _words_from(EFFECTS)] = ()
    misprint: Annotated[str, word_from(MISPRINTS)] = ""

    @property
    def title(self) -> str:
        """The name shown in play."""
        return self.display_name or self.name

    @property
    def permanent(self) -> bool:
        return "permanent" in self.traits

    @model_validator(mode="after")
    def _has_a_meaning(self) -> Self:
        if not self.permanent and (self.worth or self.uses or self.lore < 0 or "faust-starts-with" in self.effects):
            raise ValueError("worth, uses, negative lore and faust-starts-with need the trait permanent")
        if "interrupt" in self.effects and (self.cost or self.heka or self.fate or self.lore or self.requires):
            raise ValueError("an interrupt has no cost, yield or requirement")
        if not (self.traits or self.effects or self.heka or self.fate or self.lore):
            raise ValueError(f"{self.name!r} has no trait, yield or effect")
        if {"scry", "breaks-spell"} <= set(self.effects):
            raise ValueError("a card cannot both scry and break a spell")
        return self


def read_cards(path: Path) -> tuple[Card, ...]:
    return checked_deck(read_sheet(path, Card, needs=COLUMNS_NEEDED), str(path))


def checked_deck(cards: Sequence[Card], source: str) -> tuple[Card, ...]:
    if not MIN_CARDS <= len(cards) <= MAX_CARDS:
        raise WizardkitError(f"{source} has {len(cards)} cards. A deck needs {MIN_CARDS} to {MAX_CARDS}.")
    return tuple(cards)


@cache
def printed_cards() -> tuple[Card, ...]:
    return read_cards(Path(__file__).with_name("cards.csv"))


def cards_as_csv(cards: Sequence[Card]) -> str:
    rows = (
        {column: " ".join(cell) if isinstance(cell, tuple) else cell for column, cell in card if cell} for card in cards
    )
    return write_sheet(rows, list(Card.model_fields))


def card_ids(cards: Sequence[Card]) -> list[str]:
    """A distinct id for each card, such as "oak-wand". A repeated name gets a number: "blood-sacrifice#2"."""
    seen = Counter({"pass": 1, "deck": 1})  # these two are moves
    ids = []
    for card in cards:
        slug = "-".join(re.findall(r"\w+", card.title.lower())) or "card"
        seen[slug] += 1
        ids.append(slug if seen[slug] == 1 else f"{slug}#{seen[slug]}")
    return ids
