"""Everything that changes during a game. A card is a place in the set."""

from dataclasses import dataclass, field
from typing import Literal

from .options import HAND_SIZE, PROMPTS_IN_AN_INSULT, SLAP_LIMIT


@dataclass
class Seat:
    wizard: int | None = None
    hand: list[int] = field(default_factory=list)
    """The card held longest comes first."""
    hand_size: int = HAND_SIZE
    slaps: int = 0
    limit: int = SLAP_LIMIT
    uses: list[int] = field(default_factory=list)
    """How often each of the wizard's powers has acted."""
    knows: list[int] = field(default_factory=list)
    """Cards that it lost to a power, while it can still tell where they are."""

    @property
    def out(self) -> bool:
        return self.slaps >= self.limit


@dataclass
class Remark:
    """An insult, or what a tie-breaker added to it."""

    text: str
    cards: list[int]
    by: str
    late: bool = False


@dataclass
class Ballot:
    slap: int
    reaction: str = ""
    by: str = ""


@dataclass
class Side:
    seat: int
    offered: list[int] | None = None
    """The optional items that it has secretly chosen to play. None until it has chosen."""
    items: list[int] = field(default_factory=list)
    """In play for this duel."""
    needs: int = PROMPTS_IN_AN_INSULT
    bonus: int = 0
    """Votes that come from powers."""
    due: int = 0
    """The slaps that it is about to take."""
    said: list[Remark] = field(default_factory=list)
    sealed: Remark | None = None


@dataclass
class Duel:
    sides: tuple[Side, Side]
    """The first drawn speaks first."""
    phase: Literal["items", "insult", "vote"] = "items"
    ballots: dict[int, Ballot] = field(default_factory=dict)

    @property
    def seats(self) -> list[int]:
        return [side.seat for side in self.sides]

    def side(self, seat: int) -> Side:
        return self.sides[self.seats.index(seat)]

    def rival(self, side: Side) -> Side:
        return self.sides[side is self.sides[0]]


@dataclass
class State:
    seats: list[Seat]
    deck: list[int] = field(default_factory=list)
    """The top card is the last."""
    discards: list[int] = field(default_factory=list)
    face_down: list[int] = field(default_factory=list)
    """The discards that were never shown to the table."""
    spent: list[int] = field(default_factory=list)
    """Items that have left the game."""
    round: int = 0
    duels: int = 0
    pairs: list[tuple[int, int]] = field(default_factory=list)
    """The round's duels that are still to come."""
    sits_out: int | None = None
    duel: Duel | None = None
    shuffles: int = 0
    """With the seed, this is the random generator."""

    def cards(self) -> list[int]:
        """From every place that a card can be."""
        cards = self.deck + self.discards + self.spent + [card for seat in self.seats for card in seat.hand]
        for side in self.duel.sides if self.duel else ():
            cards += side.items + [card for remark in side.said for card in remark.cards]
        return cards
