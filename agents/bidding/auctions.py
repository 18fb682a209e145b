"""An auction gone over afterwards: how else each card could have gone, and so what any other bid would have led to."""

import math

import numpy as np

from ...games.bidding.actions import RAISE
from ...games.bidding.state import MARKET_SIZE, NO_CARD, NOBODY
from ...games.compiling import Record, Records, compiled, record
from ...games.engine import Integers
from ...games.piles import push, remove
from ..experience import Floats
from .positions import NO_SLOT, describe

WON, UNSOLD, LOST = range(3)
BIDS = RAISE + 1
LARGEST_PURSE = 96  # More than this is taken to be of no further use in one auction.
MOST_VARIANTS = 3 + 2 * MARKET_SIZE
_LORE_STEP = 2

AUCTION = record(
    real=np.int32,  # This and the next three are places among the variants.
    poorer=np.int32,
    richer=np.int32,
    outcomes=(np.int32, (MARKET_SIZE, 3)),
    lore_apart=np.int32,  # between the poorer and the richer
    to_beat=(np.int32, MARKET_SIZE),
    price=(np.int32, MARKET_SIZE),  # that the WON variant paid
)


@compiled
def describe_variants(
    before: Records, after: Records, packed: Records, scratch: Records, auctions: Records, variants: Records
) -> int:
    """Settle each auction in `before`, by the bids that `after` shows. Returns the number of variants."""
    rules, count = packed[0], 0
    for index in range(len(before)):
        position, auction, bids = before[index], auctions[index], after[index].seats
        me = position.seats[0]
        slots = 0 if position.slot == NO_SLOT else MARKET_SIZE
        for slot in range(slots):
            _deal_with(position, rules, bids, slot, _buyer(position, rules, bids, slot, 0)[0], 1)
        auction.real, auction.poorer, auction.richer = count, count + 1, count + 2
        lore = me.lore + 0
        for amount in (lore, max(0, lore - _LORE_STEP), lore + _LORE_STEP):
            me.lore = amount
            describe(position, rules, True, scratch[0], variants[count])
            count += 1
        me.lore, auction.lore_apart = lore, _LORE_STEP + min(lore, _LORE_STEP)
        for slot in range(slots):
            count = _vary_sale(position, rules, bids, slot, scratch[0], auction, variants, count)
    return count


@compiled
def _vary_sale(
    position: Record,
    rules: Record,
    bids: Records,
    slot: int,
    scratch: Record,
    auction: Record,
    variants: Records,
    count: int,
) -> int:
    if position.market[slot] == NO_CARD:
        return count
    buyer, (rival, strongest) = _buyer(position, rules, bids, slot, 0)[0], _buyer(position, rules, bids, slot, 1)
    auction.to_beat[slot] = max(0, strongest - _bonus(position, rules, 0, slot))
    _deal_with(position, rules, bids, slot, buyer, -1)
    if buyer != 0:
        bids[0].last_bids[slot] = min(auction.to_beat[slot] + 1, position.seats[0].lore)
    auction.price[slot] = bids[0].last_bids[slot]
    for outcome, winner in enumerate((0, NOBODY, rival + 0)):
        if winner == buyer:
            auction.outcomes[slot, outcome] = auction.real
        elif outcome == LOST and winner == NOBODY:
            auction.outcomes[slot, LOST] = auction.outcomes[slot, UNSOLD]
        else:
            _deal_with(position, rules, bids, slot, winner, 1)
            describe(position, rules, True, scratch, variants[count])
            _deal_with(position, rules, bids, slot, winner, -1)
            auction.outcomes[slot, outcome], count = count, count + 1
    _deal_with(position, rules, bids, slot, buyer, 1)
    return count


@compiled
def _bonus(position: Record, rules: Record, place: int, slot: int) -> int:
    powers = rules.wizards[position.seats[place].wizard]
    return 1 if rules.cards[position.market[slot]].marks & powers.stronger_bids_for else 0


@compiled
def _buyer(position: Record, rules: Record, bids: Records, slot: int, first: int) -> tuple[int, int]:
    """Among the seats from `first` on, who takes the card, and the strongest bid."""
    winner, strongest = NOBODY, 0
    for place in range(first, position.players):
        bid = bids[place].last_bids[slot]
        if bid:
            strength = bid + _bonus(position, rules, place, slot)
            if strength >= strongest:
                winner, strongest = place if strength > strongest else NOBODY, strength
    return winner, strongest


@compiled
def _deal_with(position: Record, rules: Record, bids: Records, slot: int, buyer: int, sign: int) -> None:
    """Make the sale, or with a `sign` of -1 take it back."""
    if buyer == NOBODY or position.market[slot] == NO_CARD:
        return
    holding, card = position.seats[buyer], position.market[slot]
    position.sold[slot] = sign > 0
    holding.lore -= sign * bids[buyer].last_bids[slot]
    holding.score += sign * (rules.cards[card].marks & rules.wizards[holding.wizard].fate_for_winning != 0)
    if sign > 0:
        push(holding.hand, card)
    else:
        remove(holding.hand, card)


@compiled
def share_out(forecasts: Floats, before: Records, worths: Floats) -> None:
    """For each auction, slot and purse: the most that the cards after that slot are forecast to gain with it.

    A forecast is the gain from each bid on each card, in the order of the first bid's observation.
    """
    for index in range(len(before)):
        position, later = before[index], worths[index]
        purses = min(position.lore_left, LARGEST_PURSE) + 1
        for slot in range(MARKET_SIZE - 1, max(0, position.slot), -1):
            gains = forecasts[index, slot - position.slot]
            for purse in range(purses):
                best = later[slot, purse]
                for bid in range(1, 0 if position.market[slot] == NO_CARD else min(purse + 1, BIDS)):
                    best = max(best, gains[bid] + later[slot, purse - bid])
                later[slot - 1, purse] = best


@compiled
def weigh_bids(
    positions: Records,
    auction_of: Integers,
    auctions: Records,
    verdicts: Floats,
    later_worths: Floats,
    shaping: float,
    gains: Floats,
    later: Floats,
) -> None:
    """For each row that bids: what every amount gains on this card over bidding nothing, and what it leaves `later`.

    `verdicts` are the critic's, for each variant. All the other bids stand as they were made.
    """
    for row in range(len(positions)):
        position, number = positions[row], auction_of[row]
        if position.slot == NO_SLOT or number < 0:
            continue
        auction, slot = auctions[number], position.slot
        won, unsold, lost = auction.outcomes[slot, WON], auction.outcomes[slot, UNSOLD], auction.outcomes[slot, LOST]
        odds_per_lore = (verdicts[auction.richer, 0] - verdicts[auction.poorer, 0]) / auction.lore_apart
        lead_per_lore = (verdicts[auction.richer, 1] - verdicts[auction.poorer, 1]) / auction.lore_apart
        if_lost = _utility(verdicts[lost, 0], verdicts[lost, 1], shaping)
        for added in range(min(position.lore_left + 1, BIDS)):
            bid, gain = position.raised + added, 0.0
            if bid > auction.to_beat[slot]:
                extra = bid - auction.price[slot]
                odds, lead = verdicts[won, 0] - extra * odds_per_lore, verdicts[won, 1] - extra * lead_per_lore
                gain = _utility(odds, lead, shaping) - if_lost
            elif bid and bid == auction.to_beat[slot]:
                gain = _utility(verdicts[unsold, 0], verdicts[unsold, 1], shaping) - if_lost
            gains[row, added] = gain
            later[row, added] = later_worths[number, slot, min(position.lore_left - added, LARGEST_PURSE)]


@compiled
def _utility(log_odds: float, lead: float, shaping: float) -> float:
    return math.tanh(log_odds / 2) + shaping * lead
