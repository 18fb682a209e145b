"""Ordered piles of card numbers, for compiled code. The top of a pile is its last card."""

from typing import Any

import numpy as np

from .compiling import Record, compiled, record
from .dice import below


def pile_of(capacity: int) -> np.dtype[Any]:
    # Unsigned, so that looking a card up needs no check for a negative index.
    return record(count=np.int16, cards=(np.uint16, capacity))


@compiled
def push(pile: Record, card: int) -> None:
    pile.cards[pile.count] = card
    pile.count += 1


@compiled
def take(pile: Record, place: int) -> int:
    """Remove the card at `place`, keeping the others' order."""
    card: int = pile.cards[place]
    pile.count -= 1
    for later in range(place, pile.count):
        pile.cards[later] = pile.cards[later + 1]
    # Equal piles then have equal bytes.
    pile.cards[pile.count] = 0
    return card


@compiled
def remove(pile: Record, card: int) -> None:
    """Remove `card` if it is there."""
    for place in range(pile.count):
        if pile.cards[place] == card:
            take(pile, place)
            return


@compiled
def shuffle(pile: Record, dice: Record) -> None:
    for last in range(pile.count - 1, 0, -1):
        other = below(dice, last + 1)
        pile.cards[last], pile.cards[other] = pile.cards[other], pile.cards[last]


def cards_in(pile: Record) -> list[int]:
    cards: list[int] = pile["cards"][: pile["count"]].tolist()
    return cards
