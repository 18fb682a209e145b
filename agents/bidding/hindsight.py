"""Judging a rollout's decisions once the bids are known, with a critic that sees every hand.

The result of a game says little about one bid in fifty. Here each bid is compared with every other amount in the same
auction, and each turn's casting is judged by the position that it left, before the next cards were drawn.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ...games.bidding.actions import ACTION_COUNT
from ...games.bidding.state import MARKET_SIZE
from ...games.compiling import Records, compiled
from ...games.engine import Engine, Integers, Masks, as_records, copy_rows
from ..experience import LAST, OPEN, Decisions, Floats, Notes, Review, expected_rewards
from ..interface import UNKNOWN
from ..layers import Trunk, initialise
from .auctions import AUCTION, BIDS, LARGEST_PURSE, MOST_VARIANTS, describe_variants, share_out, weigh_bids
from .positions import FEATURE_COUNT, FEATURES, NO_SLOT, POSITION, SCRATCH, features_of, note_positions

_START, _SOLD = range(2)  # the two moments of a turn that the critic judges
_UNIT_IN_GAINS, _SMALLEST_UNIT = 0.3, 0.01
_AUCTIONS_AT_ONCE = 192  # so that their variants stay in the processor's cache


class Critic(nn.Module):
    """Gives the logit of the chance of winning, and the lead that is expected at the end."""

    note_size = POSITION.itemsize

    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.trunk, self.outputs = Trunk(FEATURE_COUNT, 0, width, depth), nn.Linear(width, 2)
        initialise(self, quiet=[self.outputs])

    def forward(self, features: Tensor) -> Tensor:
        verdicts: Tensor = self.outputs(self.trunk(features))
        return verdicts

    @staticmethod
    def note(
        engine: Engine, states: Records, rows: Integers, seats: Integers, rule_based: Masks | bool = False
    ) -> Notes:
        notes = np.zeros((len(rows), POSITION.itemsize), np.uint8)
        note_positions(states, engine.rulebook.packed, rows, seats, _positions(notes))
        _positions(notes)["rule_based_rivals"] = rule_based
        return notes

    def chances(self, engine: Engine, states: Records, rows: Integers, seats: Integers) -> Floats:
        features = features_of(_positions(self.note(engine, states, rows, seats)), engine.rulebook.packed)
        return torch.from_numpy(self.verdicts(features)[:, 0]).sigmoid().numpy()

    def verdicts(self, features: Floats) -> Floats:
        with torch.inference_mode():
            return self.forward(torch.from_numpy(features).to(self.outputs.weight.device)).cpu().numpy()


class _Turns(NamedTuple):
    """Here a turn is one seat's decisions in one turn of the game."""

    of_rows: Integers
    firsts: Integers
    lasts: Integers
    following: Integers
    """The same seat's next turn, LAST or OPEN."""
    closed: Integers
    """The turns that are not OPEN."""


def review(
    critic: Critic,
    forecast: Callable[[Floats], Floats],
    decisions: Decisions,
    packed: Records,
    shaping: float,
    decay: float,
) -> Review:
    """`forecast` gives the gain from each bid on each card, for the observations that open auctions."""
    positions, turns = _positions(decisions.notes), _turns_in(decisions)
    closed, openings = turns.closed, copy_rows(positions, turns.firsts)
    starts, before = features_of(openings, packed), copy_rows(openings, closed)
    later_worths = np.zeros((len(closed), MARKET_SIZE, LARGEST_PURSE + 1), np.float32)
    share_out(forecast(decisions.observations[turns.firsts[closed]]), before, later_worths)
    auctions, verdicts, sold = _go_over(critic, before, _revealed(decisions, turns.lasts[closed]), packed)

    values = np.zeros((len(starts), 2, 2), np.float32)
    values[:, _START] = expected_rewards(critic.verdicts(starts))
    values[closed, _SOLD] = expected_rewards(verdicts[auctions["real"]])
    outcomes, returns = decisions.outcomes[turns.lasts], values.copy()
    _follow_returns(values, turns.following, turns.following == LAST, outcomes, decay, returns)
    left_with = np.where((turns.following == LAST)[:, None], outcomes, values[turns.following.clip(0), _START])
    casting = (left_with - values[:, _SOLD]) @ np.array([1, shaping], np.float32)

    auction_of = np.full(len(starts), -1)
    auction_of[closed] = np.arange(len(closed))
    auction_of, slots = auction_of[turns.of_rows], positions["slot"]
    bidding, to_beat = (slots != NO_SLOT) & (auction_of >= 0), np.full(len(slots), UNKNOWN, np.float32)
    to_beat[bidding] = auctions["to_beat"][auction_of[bidding], slots[bidding]]
    gains, worths = np.zeros((len(slots), BIDS), np.float32), np.zeros((len(slots), ACTION_COUNT), np.float32)
    weigh_bids(positions, auction_of, auctions, verdicts, later_worths, shaping, gains, worths)
    # Everything is counted in usual gains, as the forecasts are, so that settings carry over to other decks.
    usual = np.abs(gains).sum() / max(1, np.count_nonzero(decisions.masks[bidding, :BIDS]))
    unit = np.float32(max(_SMALLEST_UNIT, _UNIT_IN_GAINS * usual))
    worths[:, :BIDS] += gains / unit
    return Review(
        settled=auction_of >= 0,
        advantages=np.where(bidding, np.float32(0), casting[turns.of_rows] / unit),
        returns=returns[turns.of_rows, np.where(bidding, _START, _SOLD)],
        truths=np.column_stack((to_beat, gains / unit)),
        worths=worths,
        positions=np.concatenate((starts[closed], sold)),
        position_returns=np.concatenate((returns[closed, _START], returns[closed, _SOLD])),
    )


def _turns_in(decisions: Decisions) -> _Turns:
    of_rows, firsts, lasts = np.full((3, len(decisions.actions)), -1)
    count = _split_into_turns(decisions.next_rows, _positions(decisions.notes), of_rows, firsts, lasts)
    next_rows = decisions.next_rows[lasts[:count]]
    following = np.where(next_rows >= 0, of_rows[next_rows.clip(0)], next_rows)
    return _Turns(of_rows, firsts[:count], lasts[:count], following, np.flatnonzero(following != OPEN))


def _revealed(decisions: Decisions, lasts: Integers) -> Records:
    """The positions that came after these rows, which show everyone's bids."""
    next_rows = decisions.next_rows[lasts]
    ended = (next_rows == LAST)[:, None]
    return _positions(np.where(ended, decisions.final_notes[lasts], decisions.notes[next_rows.clip(0)]))


def _go_over(critic: Critic, before: Records, after: Records, packed: Records) -> tuple[Records, Floats, Floats]:
    """The auctions, the critic's verdicts on all their variants, and the features of how each really went."""
    auctions, scratch = np.zeros(len(before), AUCTION), np.zeros(1, SCRATCH)
    variants = np.empty((_AUCTIONS_AT_ONCE * MOST_VARIANTS, FEATURE_COUNT), np.float32)
    verdicts, sold = (
        np.zeros((len(before) * MOST_VARIANTS, 2), np.float32),
        np.empty((len(before), FEATURE_COUNT), np.float32),
    )
    named, used = as_records(variants, FEATURES)[:, 0], 0
    for start in range(0, len(before), _AUCTIONS_AT_ONCE):
        part = slice(start, start + _AUCTIONS_AT_ONCE)
        count = describe_variants(before[part], after[part], packed, scratch, auctions[part], named)
        verdicts[used : used + count], sold[part] = critic.verdicts(variants[:count]), variants[auctions["real"][part]]
        for name in ("real", "poorer", "richer", "outcomes"):
            auctions[name][part] += used
        used += count
    return auctions, verdicts, sold


def _positions(notes: Notes) -> Records:
    return as_records(notes, POSITION)[:, 0]


@compiled
def _split_into_turns(
    next_rows: Integers, positions: Records, turn_of: Integers, firsts: Integers, lasts: Integers
) -> int:
    """Returns how many there are."""
    turns = 0
    for row, following in enumerate(next_rows):
        if turn_of[row] < 0:
            turn_of[row], firsts[turns], turns = turns, row, turns + 1
        lasts[turn_of[row]] = row
        if following >= 0 and positions[following].turn == positions[row].turn:
            turn_of[following] = turn_of[row]
    return turns


@compiled
def _follow_returns(
    values: Floats, following: Integers, ended: Masks, outcomes: Floats, decay: float, returns: Floats
) -> None:
    """TD(lambda) along each seat's turns. `returns` starts as a copy of `values`."""
    for turn in range(len(following) - 1, -1, -1):
        later = following[turn]
        for column in range(2 if later >= 0 or ended[turn] else 0):
            if ended[turn]:
                returns[turn, _SOLD, column] = outcomes[turn, column]
            else:
                returns[turn, _SOLD, column] = (
                    decay * returns[later, _START, column] + (1 - decay) * values[later, _START, column]
                )
            returns[turn, _START, column] = (
                decay * returns[turn, _SOLD, column] + (1 - decay) * values[turn, _SOLD, column]
            )
