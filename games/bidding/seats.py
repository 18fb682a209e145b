"""What a card means for one seat: its price, its yield, and whether it may be played. All of it is public.

The smallest functions multiply by a condition where an `if` would do: they run for every card of every observation,
and mispredicted branches would double their time.
"""

import numpy as np

from ..compiling import Record, compiled
from .state import BASE_INCOME, GOOD, INTERRUPT, MAX_IN_PLAY, PERMANENT, TIME, WIZARD_COUNT

# Why a card cannot be played, one bit each.
BARRED, NEEDS_TARGET, MISSING_TRAIT, TIME_USED, TOO_COSTLY, NO_ROOM = (1 << bit for bit in range(6))


@compiled
def apply_powers(rules: Record) -> None:
    """Work out once what every card costs and yields for every wizard."""
    for number in range(rules.card_count):
        card = rules.cards[number]
        for wizard in range(WIZARD_COUNT):
            powers = rules.wizards[wizard]
            discounted = powers.discount_for == 0 or card.marks & powers.discount_for != 0
            card.prices[wizard] = max(0, card.cost - (powers.discount if discounted else 0))
            card.heka_yields[wizard] = card.heka + (powers.extra_heka if card.heka else 0)
            card.fate_yields[wizard] = card.fate + card.worth + (1 if card.marks & powers.fate_for_playing else 0)


@compiled
def price(card: Record, powers: Record) -> int:
    return int(np.int64(card.prices[powers.number]))


@compiled
def heka_yield(card: Record, powers: Record) -> int:
    return int(np.int64(card.heka_yields[powers.number]))


@compiled
def fate_yield(card: Record, powers: Record) -> int:
    """How much playing `card` adds to the seat's score."""
    return int(np.int64(card.fate_yields[powers.number]))


@compiled
def score(seat: Record) -> int:
    total: int = seat.fate + seat.worth
    return total


@compiled
def barred_marks(seat: Record, powers: Record) -> int:
    """This seat can never play a card that has one of them."""
    marks: int = powers.shuns | GOOD * seat.used_evil
    return marks


@compiled
def is_barred(seat: Record, card: Record, powers: Record) -> bool:
    return bool(card.marks & barred_marks(seat, powers))


@compiled
def refusals(seat: Record, card: Record, powers: Record) -> int:
    """Every reason why this seat cannot cast `card` now."""
    reasons: int = (
        BARRED * is_barred(seat, card, powers)
        | NEEDS_TARGET * (card.marks & INTERRUPT != 0)
        | MISSING_TRAIT * (card.requires & ~seat.marks != 0)
        | TIME_USED * ((card.marks & TIME != 0) & seat.used_time)
        | TOO_COSTLY * (price(card, powers) > seat.heka)
        | NO_ROOM * (seat.in_play.count == MAX_IN_PLAY)
    )
    return reasons


@compiled
def recount(seat: Record, rules: Record) -> None:
    """Work out the seat's traits, worth and incomes from its cards in play."""
    powers = rules.wizards[seat.wizard]
    marks, worth, lore, heka = powers.innate, 0, BASE_INCOME + powers.extra_lore, 0
    seat.filled_slots = 0
    for place in range(seat.in_play.count):
        card = rules.cards[seat.in_play.cards[place]]
        marks |= card.marks
        seat.filled_slots |= 1 << card.slot & ~1
        if card.marks & PERMANENT:
            worth += card.worth
            lore += card.lore
            heka += heka_yield(card, powers)
    seat.marks, seat.worth, seat.lore_income, seat.heka_income = marks, worth, max(0, lore), heka
