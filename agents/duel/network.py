"""The network that `train` uses for Word Duel."""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from ...games.duel.actions import ACTION_COUNT, CAST, DODGE, PLACE
from ...games.duel.batch import DuelEngine
from ...games.duel.grammar import LONGEST_PARSED
from ...games.duel.state import HAND_CAPACITY, SPELL_CAPACITY
from ..layers import Reading, Trunk, initialise

_ENCODING = DuelEngine.encoding
_HAND, _PLACES = _ENCODING.slices["hand"], _ENCODING.slices["places"]
_STAKES = slice(_PLACES.stop, _HAND.start)
_WORD_FEATURES = (_HAND.stop - _HAND.start) // HAND_CAPACITY
_PLACE_FEATURES = (_PLACES.stop - _PLACES.start) // LONGEST_PARSED
_LEGAL, _PICKED = (_ENCODING.locate("hand", "state", name).start - _HAND.start for name in ("legal", "picked"))
_BREAKS_GRAMMAR = _ENCODING.locate("hand", "if_added", "ungrammatical").start - _HAND.start
_DRAFT_BREAKS_GRAMMAR = _ENCODING.locate("draft", "ungrammatical")
_WORD_WIDTH = 48
_GRAMMAR_HABIT = 6.0
# The logits of passing, of casting and deflecting, and of the rest; the worth of each outcome of a swap; the values.
_OUTPUTS = [1, PLACE - CAST, ACTION_COUNT - DODGE, _PLACE_FEATURES, 2]


class WordNetwork(nn.Module):
    """Every word is read and scored by the same small network, so its place in the hand and its name do not matter."""

    def __init__(self, width: int = 128, depth: int = 2, stakes: bool = True) -> None:
        """Without `stakes`, it reads neither the stalemate nor the sums of particular answers."""
        super().__init__()
        self.word_features = nn.Linear(_WORD_FEATURES, _WORD_WIDTH)
        self.trunk = Trunk(_PLACES.start, 2 * _WORD_WIDTH, width, depth)
        self.outputs = nn.Linear(width, sum(_OUTPUTS))
        self.word_context = nn.Linear(width, _WORD_WIDTH)
        self.word_choice = nn.Linear(_WORD_FEATURES, _WORD_WIDTH)
        self.word_logit = nn.Linear(_WORD_WIDTH, 1)
        initialise(self, quiet=(self.outputs, self.word_logit))
        # Zeros, so that a run can start from a network that lacks them and at first play just as it did.
        self.stakes = nn.Parameter(torch.zeros(_STAKES.stop - _STAKES.start, width)) if stakes else None

    def forward(self, observations: Tensor) -> Reading:
        count = len(observations)
        hand = observations[:, _HAND].reshape(-1, HAND_CAPACITY, _WORD_FEATURES)
        rows, places = hand[:, :, 0].nonzero(as_tuple=True)
        held = hand[rows, places]
        # The words still in the hand are summed apart from those already picked.
        sums = held.new_zeros(2 * count, _WORD_WIDTH)
        sums = sums.index_add(0, 2 * rows + held[:, _PICKED].long(), self.word_features(held).relu_())
        stakes = None if self.stakes is None else observations[:, _STAKES] @ self.stakes
        position = self.trunk(observations[:, : _PLACES.start], sums.view(count, 2 * _WORD_WIDTH) / 2, stakes)
        passing, finishing, rest, swap_worth, values = self.outputs(position).split(_OUTPUTS, 1)

        (legal,) = held[:, _LEGAL].nonzero(as_tuple=True)
        rows, places, held = rows[legal], places[legal], held.index_select(0, legal)
        hidden = self.word_context(position).index_select(0, rows) + self.word_choice(held)
        words = position.new_zeros(count, HAND_CAPACITY)
        # Under the grammar, no bot is offered a word that breaks it. This keeps it to the grammar under other judges.
        words[rows, places] = self.word_logit(hidden.relu_()).squeeze(1) - _GRAMMAR_HABIT * held[:, _BREAKS_GRAMMAR]
        casting = finishing[:, :1] - _GRAMMAR_HABIT * observations[:, _DRAFT_BREAKS_GRAMMAR]
        outcomes = observations[:, _PLACES].reshape(-1, LONGEST_PARSED, _PLACE_FEATURES)
        swaps = pad((outcomes * (swap_worth[:, None] + _GRAMMAR_HABIT)).sum(2), (0, SPELL_CAPACITY - LONGEST_PARSED))
        return Reading(torch.cat((passing, words, casting, finishing[:, 1:], swaps, rest), 1), values)


ARCHITECTURES = {"duel-words": partial(WordNetwork, stakes=False), "duel-stakes": WordNetwork}
