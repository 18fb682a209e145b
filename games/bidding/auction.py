"""The Bid phase: sealed bids, the reveal, and the hand limit."""

from ..compiling import Record, compiled
from ..piles import push
from .actions import HAND, RAISE, ask, span, stop_asking
from .movement import add_to_hand, note, take_from_hand
from .state import (
    ASK_BID,
    ASK_DISCARD,
    BONUS,
    DISCARDED,
    EXPIRED,
    HAND_LIMIT,
    MARKET_SIZE,
    NO_CARD,
    NOBODY,
    OFFERS_PER_CARD,
    SOLD,
    TIED,
    UNSOLD,
)


@compiled
def lore_left(table: Record, secrets: Record) -> int:
    """The Lore that the seat has not yet put into a bid."""
    left: int = table.seats[secrets.seat].lore
    for slot in range(MARKET_SIZE):
        left -= secrets.bids[slot]
    return left


@compiled
def ask_for_bid(table: Record, secrets: Record) -> None:
    """Ask about the next card on offer, unless the seat has been through them all or has no Lore left."""
    while secrets.bidding_on < MARKET_SIZE and table.market[secrets.bidding_on] == NO_CARD:
        secrets.bidding_on += 1
    left = lore_left(table, secrets)
    if secrets.bidding_on == MARKET_SIZE or left == 0:
        secrets.bidding_on = 0
        stop_asking(secrets)
    else:
        ask(secrets, ASK_BID, span(0, min(left, RAISE) + 1))


@compiled
def place_bid(table: Record, secrets: Record, action: int) -> None:
    """Changes only the seat's secrets, so a bot can draft its bids on a view."""
    secrets.bids[secrets.bidding_on] += action
    if action != RAISE:
        secrets.bidding_on += 1
    ask_for_bid(table, secrets)


@compiled
def reveal_bids(game: Record, rules: Record) -> None:
    for seat in range(rules.players):
        for slot in range(MARKET_SIZE):
            game.table.seats[seat].last_bids[slot] = game.secrets[seat].bids[slot]
            game.secrets[seat].bids[slot] = 0
    for slot in range(MARKET_SIZE):
        if game.table.market[slot] != NO_CARD:
            _settle(game, rules, slot)
    for seat in range(rules.players):
        enforce_hand_limit(game.secrets[seat])


@compiled
def discard(game: Record, rules: Record, seat: int, place: int) -> None:
    card = take_from_hand(game, rules, seat, place)
    push(game.table.discards, card)
    note(game, DISCARDED, seat, card, 0)
    enforce_hand_limit(game.secrets[seat])


@compiled
def enforce_hand_limit(secrets: Record) -> None:
    if secrets.hand.count > HAND_LIMIT:
        ask(secrets, ASK_DISCARD, span(HAND, secrets.hand.count))


@compiled
def _settle(game: Record, rules: Record, slot: int) -> None:
    table = game.table
    card = rules.cards[table.market[slot]]
    table.offers_by_role[card.role] += 1
    winner, strongest = NOBODY, 0
    for seat in range(rules.players):
        bidder = table.seats[seat]
        bid = bidder.last_bids[slot]
        bidder.total_bid_by_role[card.role] += bid
        if bid > 0:
            strength = bid + (1 if card.marks & rules.wizards[bidder.wizard].stronger_bids_for else 0)
            if strength >= strongest:
                winner = seat if strength > strongest else NOBODY
                strongest = strength
    if winner != NOBODY:
        _sell(game, rules, slot, winner)
    else:
        note(game, TIED if strongest else UNSOLD, NOBODY, table.market[slot], slot)
        _age(game, slot)


@compiled
def _sell(game: Record, rules: Record, slot: int, winner: int) -> None:
    table, buyer = game.table, game.table.seats[winner]
    card = table.market[slot]
    table.market[slot], table.time_tokens[slot] = NO_CARD, 0
    buyer.lore -= buyer.last_bids[slot]
    add_to_hand(game, rules, winner, card)
    for watcher in range(rules.players):
        push(game.secrets[watcher].known_hands[winner], card)
    note(game, SOLD, winner, card, slot)
    if rules.cards[card].marks & rules.wizards[buyer.wizard].fate_for_winning:
        buyer.fate += 1
        note(game, BONUS, winner, card, 0)


@compiled
def _age(game: Record, slot: int) -> None:
    table = game.table
    table.time_tokens[slot] += 1
    if table.time_tokens[slot] == OFFERS_PER_CARD:
        push(table.discards, table.market[slot])
        note(game, EXPIRED, NOBODY, table.market[slot], slot)
        table.market[slot], table.time_tokens[slot] = NO_CARD, 0
