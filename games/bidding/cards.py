"""The cards, as a designer writes them in cards.csv."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from pydantic import Field

from ..card_format import CardFormat
from ..cells import Fault, Name, OnceEach, Row, Whole, one_of, parted_by
from .state import ALIGNMENTS, EFFECTS, MARKET_SIZE, MAX_CARDS, MAX_PLAYERS, OPENING_HAND, SLOTS, TRAITS

MIN_CARDS = MAX_PLAYERS * OPENING_HAND + MARKET_SIZE + 1
MISPRINTS = ("cost-as-heka", "worth-as-fate")

_words = parted_by(r"\s,;/")
Traits = Annotated[tuple[Annotated[str, one_of(TRAITS, {"organisation": "organization"})], ...], _words, OnceEach]
Amount = Annotated[int, Field(ge=0, le=50), Whole]


class Card(Row):
    name: Annotated[Name, Field(min_length=1)]
    display_name: Name = ""
    traits: Traits = ()
    requires: Traits = ()
    cost: Amount = 0
    heka: Amount = 0
    fate: Amount = 0
    worth: Amount = 0
    lore: Annotated[int, Field(ge=-6, le=50), Whole] = 0
    uses: Amount = 0
    slot: Annotated[str, one_of(SLOTS)] = ""
    alignment: Annotated[str, one_of(ALIGNMENTS)] = ""
    effects: Annotated[tuple[Annotated[str, one_of(EFFECTS)], ...], _words, OnceEach] = ()
    misprint: Annotated[str, one_of(MISPRINTS)] = ""

    @property
    def title(self) -> str:
        """The name shown in play."""
        return self.display_name or self.name

    @property
    def permanent(self) -> bool:
        return "permanent" in self.traits

    def faults(self) -> Iterator[Fault]:
        lasting = {"worth": self.worth, "uses": self.uses, "lore": self.lore < 0}
        for column, given in (lasting | {"effects": "faust-starts-with" in self.effects}).items():
            if given and not self.permanent:
                yield column, "only a card with the trait permanent can have this"
        for column in ("cost", "heka", "fate", "lore", "requires") if "interrupt" in self.effects else ():
            if getattr(self, column):
                yield column, "an interrupt has no cost, yield or requirement"
        if not (self.traits or self.effects or self.heka or self.fate or self.lore):
            yield "traits", f"{self.name!r} has no trait, yield or effect"
        if {"scry", "breaks-spell"} <= set(self.effects):
            yield "effects", "a card cannot both scry and break a spell"


class _Format(CardFormat[Card]):
    game = "bidding"
    model = Card
    own_file = Path(__file__).with_name("cards.csv")
    most = MAX_CARDS
    needed = ("traits", "cost", "heka", "fate")
    between_parts = " "

    def identity(self, card: Card) -> None:
        return None

    def shortfalls(self, cards: Sequence[Card]) -> Iterator[str]:
        if len(cards) < MIN_CARDS:
            yield f"there are {len(cards)} cards, and a deck needs at least {MIN_CARDS}"


FORMAT = _Format()


def card_ids(cards: Sequence[Card]) -> list[str]:
    """A distinct id for each card, such as "oak-wand". A repeated name gets a number: "blood-sacrifice#2"."""
    seen = Counter({"pass": 1, "deck": 1})  # these two are moves
    ids = []
    for card in cards:
        slug = "-".join(re.findall(r"\w+", card.title.lower())) or "card"
        seen[slug] += 1
        ids.append(slug if seen[slug] == 1 else f"{slug}#{seen[slug]}")
    return ids
