"""Sums that a player would do at a glance over a hand. Observations and the heuristic both use them."""

from typing import NamedTuple

from ..compiling import Record, compiled
from .seats import barred_marks, fate_yield, heka_yield, price
from .state import INTERRUPT, KEEP_CASTING, SEEK_INTERRUPT


class Outlook(NamedTuple):
    reach: int
    """Marks in play or in the hand."""
    wanted: int
    """Traits out of reach that Fate cards in the hand require."""
    awaited: int
    """Traits not yet in play that Fate cards in the hand require."""
    heka: int
    """Heka from permanents and from every card within reach."""
    fate_ready: int
    cost_ready: int
    fate_locked: int
    fate_affordable: int
    """From paying for the ready cards, biggest first, while the Heka lasts."""
    cost_affordable: int
    affordable: int
    """One bit for each place in the hand."""


@compiled
def outlook(table: Record, rules: Record, seat: int, hand: Record) -> Outlook:
    """What `seat` could do with `hand`, which is its real hand or the part of it that another seat knows."""
    player = table.seats[seat]
    powers, cards, count = rules.wizards[player.wizard], rules.cards, hand.count
    barred, reach = barred_marks(player, powers), 0
    for place in range(count):
        marks = cards[hand.cards[place]].marks
        reach |= marks * (marks & (barred | INTERRUPT) == 0)
    reach |= player.marks
    casting = (table.caster == seat) & ((table.phase == KEEP_CASTING) | (table.phase == SEEK_INTERRUPT))
    awaited = heka = fate_ready = cost_ready = fate_held = fate_affordable = cost_affordable = affordable = 0
    heka += player.heka_income + (player.heka - player.heka_income) * casting
    # Hands are sorted with the cards that give Heka before those that spend it. `ready`, `scores` and `paid` are all
    # ones or all zeros, which saves a branch or a multiplication at each use.
    for place in range(count):
        card = cards[hand.cards[place]]
        if card.marks & barred:
            continue
        fate, ready = fate_yield(card, powers), -int(card.requires & ~reach == 0)
        heka += heka_yield(card, powers) & ready
        fate_held += fate
        scores = -int(fate > 0)
        awaited |= card.requires & scores
        fate_ready += fate & ready
        ready &= scores
        cost = price(card, powers) & ready
        cost_ready += cost
        paid = ready & -int(cost_affordable + cost <= heka)
        fate_affordable += fate & paid
        cost_affordable += cost & paid
        affordable |= paid & 1 << place
    fate_locked = fate_held - fate_ready
    wanted, awaited = awaited & ~reach, awaited & ~player.marks
    return Outlook(
        reach, wanted, awaited, heka, fate_ready, cost_ready, fate_locked, fate_affordable, cost_affordable, affordable
    )


@compiled
def fate_in_reach(prospects: Outlook) -> float:
    """Roughly the Fate that the hand could score in one go."""
    return fate_funded(prospects.fate_ready, prospects.cost_ready, prospects.heka)


@compiled
def fate_funded(fate: int, cost: int, heka: int) -> float:
    return fate * heka / cost if heka < cost else float(fate)


@compiled
def fate_unlocked(rules: Record, powers: Record, hand: Record, before: int, after: int) -> int:
    """The Fate in `hand` whose requirements the marks `after` meet and the marks `before` do not."""
    fate = 0
    for place in range(hand.count):
        card = rules.cards[hand.cards[place]]
        fate += fate_yield(card, powers) * ((card.requires & ~before != 0) & (card.requires & ~after == 0))
    return fate
