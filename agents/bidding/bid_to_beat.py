"""The bid to beat. A network is trained to guess it, and is never shown it."""

import numpy as np

from ...games.bidding.batch import BiddingEngine
from ...games.bidding.state import ASK_BID
from ...games.compiling import Record, Records, compiled
from ...games.engine import Integers
from ..interface import UNKNOWN


def bids_to_beat(engine: BiddingEngine, states: Records, rows: Integers, seats: Integers) -> Integers:
    """For the card that each seat is bidding on. It is UNKNOWN until all its rivals have sealed their bids."""
    bids = np.empty(len(rows), np.int64)
    _find_all(states, engine.rulebook.packed, rows, seats, bids)
    return np.where(bids < 0, UNKNOWN, bids)


@compiled
def _find_all(states: Records, packed: Records, rows: Integers, seats: Integers, bids: Integers) -> None:
    for index, row in enumerate(rows):
        bids[index] = _bid_to_beat(states[row], packed[0], seats[index])


@compiled
def _bid_to_beat(game: Record, rules: Record, seat: int) -> int:
    if game.secrets[seat].question != ASK_BID:
        return -1
    slot = game.secrets[seat].bidding_on
    marks = rules.cards[game.table.market[slot]].marks
    strongest = own_bonus = 0
    for other in range(rules.players):
        bonus = 1 if marks & rules.wizards[game.table.seats[other].wizard].stronger_bids_for else 0
        if other == seat:
            own_bonus = bonus
        elif game.secrets[other].question:
            return -1
        elif game.secrets[other].bids[slot]:
            strongest = max(strongest, game.secrets[other].bids[slot] + bonus)
    return max(0, strongest - own_bonus)
