"""What a card means for one seat: its price, its yield, and whether it may be played. All of it is public.

The smallest functions multiply by a condition where an `if` would do: they run for every card of every observation,
and mispredicted branches would double their time.
"""

from ..compiling import Record, compiled
from .state import BASE_INCOME, GOOD, INTERRUPT, MAX_IN_PLAY, PERMANENT, TIME

# Why a card cannot be played, one bit each.
BARRED, NEEDS_TARGET, MISSING_TRAIT, TIME_USED, TOO_COSTLY, NO_ROOM = (1 << bit for bit in range(6))


@compiled
def price(card: Record, powers: Record) -> int:
    applies = (powers.discount_for == 0) | (card.marks & powers.discount_for != 0)
    cost: int = max(0, card.cost - powers.discount * applies)
    return cost


@compiled
def heka_yield(card: Record, powers: Record) -> int:
    heka: int = card.heka + powers.extra_heka * (card.heka > 0)
    return heka


@compiled
def fate_yield(card: Record, powers: Record) -> int:
    """How much playing `card` adds to the seat's score."""
    fate: int = card.fate + card.worth + (card.marks & powers.fate_for_playing != 0)
    return fate


@compiled
def score(seat: Record) -> int:
    total: int = seat.fate + seat.worth
    return total


@compiled
def is_barred(seat: Record, card: Record, powers: Record) -> bool:
    """Whether this seat can never play `card`."""
    return bool(card.marks & (powers.shuns | GOOD * seat.used_evil))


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
