"""Choosing every event of a game before it starts, so that no year is left with clashing pictures."""

from collections.abc import Sequence
from random import Random

from ...core.errors import WizardkitError
from .cards import TERMS, Card

_MOST_SWAPS = 20_000


def major_events(cards: Sequence[Card], years: int, random: Random) -> list[int]:
    """Term by Term and year by year. No card comes twice, and each year has three different pictures."""
    piles = [_pile(cards, "major", term + 1) for term in range(TERMS)]
    for term, pile in enumerate(piles, 1):
        if len(pile) < years:
            raise WizardkitError(
                f"{years} years need {years} Major Events for Term {term}, and these cards have {len(pile)}. "
                f"Add more, or play --rule years={len(pile)}."
            )
        random.shuffle(pile)
    for _ in range(_MOST_SWAPS):
        clashes = [year for year in range(years) if len({cards[pile[year]].picture for pile in piles}) < TERMS]
        if not clashes:
            return [pile[year] for year in range(years) for pile in piles]
        pile, year = random.choice(piles), random.choice(clashes)
        other = random.randrange(len(pile))
        before = _variety(cards, piles, (year, other), years)
        pile[year], pile[other] = pile[other], pile[year]
        if _variety(cards, piles, (year, other), years) < before:
            pile[year], pile[other] = pile[other], pile[year]
    raise WizardkitError("These Major Events cannot give each year three different pictures. Vary their pictures.")


def minor_events(cards: Sequence[Card], years: int, random: Random) -> list[int]:
    """Term by Term. A card comes back only when all the others with its back have been played."""
    decks: dict[int, list[int]] = {1: [], 3: []}
    order = []
    for back in (1, 1, 3) * years:
        if not decks[back]:
            decks[back] = _pile(cards, "minor", back)
            random.shuffle(decks[back])
        order.append(decks[back].pop())
    return order


def _pile(cards: Sequence[Card], kind: str, term: int) -> list[int]:
    return [number for number, card in enumerate(cards) if (card.kind, card.term) == (kind, term)]


def _variety(cards: Sequence[Card], piles: list[list[int]], places: tuple[int, int], years: int) -> int:
    return sum(len({cards[pile[year]].picture for pile in piles}) for year in places if year < years)
