"""Choosing what to cast: the best set of cards in the hand that can be played in some order."""

import numpy as np

from ...games.bidding.actions import HAND, PASS, is_legal
from ...games.bidding.outlook import fate_unlocked
from ...games.bidding.seats import fate_yield, heka_yield, is_barred, price, score
from ...games.bidding.state import EVIL, GOOD, HAND_LIMIT, INTERRUPT, PERMANENT, TIME
from ...games.compiling import Record, compiled, compiled_with_lists, record
from .valuing import lasting_value

_CHOICE = record(place=np.int64, merit=np.float64, heka=np.int64, fate=np.int64)


@compiled_with_lists
def next_card(table: Record, secrets: Record, rules: Record, weights: Record, time_left: float) -> int:
    """The first action of the best plan. Planning afresh after each card copes with Interrupts."""
    player, hand = table.seats[secrets.seat], secrets.hand
    powers = rules.wizards[player.wizard]
    choices, count = np.empty(hand.count, _CHOICE), 0
    for place in range(hand.count):
        card = rules.cards[hand.cards[place]]
        if card.marks & INTERRUPT or is_barred(player, card, powers):
            continue
        merit = _merit(rules, weights, player, hand, card, time_left)
        harmless = card.marks & PERMANENT and not price(card, powers) and not card.uses and not card.marks & EVIL
        if harmless and merit > 0 and is_legal(secrets, HAND + place):
            return HAND + place
        choice, count = choices[count], count + 1
        choice.place, choice.merit = place, merit
        choice.heka, choice.fate = heka_yield(card, powers) - price(card, powers), fate_yield(card, powers)

    # Every subset in Gray-code order, so that each differs from the last by one card.
    best, action = 1e-9, PASS
    chosen, total, heka, fate = 0, 0.0, 0, 0
    to_go = rules.fate_to_win - score(player)
    for step in range(1, 1 << count):
        flipped = 0
        while not step >> flipped & 1:
            flipped += 1
        choice = choices[flipped]
        chosen ^= 1 << choice.place
        sign = 1 if chosen >> choice.place & 1 else -1
        total, heka, fate = total + sign * choice.merit, heka + sign * choice.heka, fate + sign * choice.fate
        # A plan that ends the game should score all it can.
        worth = total + (100 * fate if fate >= to_go else 0)
        if worth > best and heka + player.heka >= 0:
            first = _first_in_order(rules, player, hand, chosen)
            if first >= 0:
                best, action = worth, HAND + first
    return action if is_legal(secrets, action) else PASS


@compiled
def _merit(rules: Record, weights: Record, player: Record, hand: Record, card: Record, time_left: float) -> float:
    """How much better it is to play the card now than to keep it."""
    powers = rules.wizards[player.wizard]
    merit: float = fate_yield(card, powers) * (1 - weights.keep_fate * time_left)
    if card.marks & PERMANENT:
        merit += lasting_value(rules, weights, player, card, time_left) + (0.01 if card.marks & ~player.marks else 0)
    else:
        merit += weights.lore * card.lore - 0.01
        merit -= abs(weights.keep_heka) * heka_yield(card, powers)
        merit -= abs(weights.keep_traits) * min(1, fate_unlocked(rules, powers, hand, player.marks, card.marks))
    if card.marks & EVIL and not player.used_evil:
        for place in range(hand.count):
            other = rules.cards[hand.cards[place]]
            merit -= abs(weights.keep_heka) * (other.heka + other.lore) if other.marks & GOOD else 0
    return merit + (float(weights.full_hand) * 0.1 if hand.count == HAND_LIMIT else 0.0)


@compiled
def _first_in_order(rules: Record, player: Record, hand: Record, chosen: int) -> int:
    """The place of the card to play first so that all the `chosen` can follow, or -1 if no order is found."""
    powers = rules.wizards[player.wizard]
    marks, heka, used_time, first = player.marks, player.heka, player.used_time, -1
    while chosen:
        good_waits = False
        for place in range(hand.count):
            good_waits |= chosen >> place & 1 != 0 and rules.cards[hand.cards[place]].marks & GOOD != 0
        # Hands are sorted with the cards that give Heka before those that spend it.
        for place in range(hand.count):
            card = rules.cards[hand.cards[place]]
            if not chosen >> place & 1 or card.requires & ~marks or price(card, powers) > heka:
                continue
            if (card.marks & TIME and used_time) or (card.marks & EVIL and good_waits):
                continue
            chosen ^= 1 << place
            marks |= card.marks
            heka += heka_yield(card, powers) - price(card, powers)
            used_time |= card.marks & TIME != 0
            first = place if first < 0 else first
            break
        else:
            return -1
    return first
