"""The network that `train` uses for the bidding game."""

import torch
from torch import Tensor, nn

from ...games.bidding import BiddingEngine
from ...games.bidding.actions import ACTION_COUNT, HAND, RAISE
from ...games.bidding.observation import LORE_UNIT
from ...games.bidding.state import HAND_CAPACITY

_ENCODING = BiddingEngine.encoding
_HAND = _ENCODING.slices["hand"]
_BID_FACTS = [_ENCODING.locate("bid", name) for name in ("lore_left", "raised", "richest_rival")]
_CARD_FEATURES = (_HAND.stop - _HAND.start) // HAND_CAPACITY
_CARD_WIDTH = 48
_BID_SHAPES = 7


class CardNetwork(nn.Module):
    """Reads the position from the part of the observation before the hand, then scores the actions.

    Every card in the hand is scored by the same small network, so what is learned of one place holds for all. Bids are
    scored as a mix of smooth shapes, so what is learned of one amount holds for its neighbours.
    """

    def __init__(self, width: int = 128) -> None:
        super().__init__()
        self.trunk = nn.Sequential(nn.Linear(_HAND.start, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU())
        self.plain_logits = nn.Linear(width, ACTION_COUNT)
        self.bid_mix = nn.Linear(width, _BID_SHAPES)
        self.card_context = nn.Linear(width, _CARD_WIDTH)
        self.card_features = nn.Linear(_CARD_FEATURES, _CARD_WIDTH)
        self.card_logit = nn.Linear(_CARD_WIDTH, 1)
        self.value = nn.Linear(width, 1)
        for layer in self.modules():
            if isinstance(layer, nn.Linear):
                scores_actions = layer in (self.plain_logits, self.bid_mix, self.card_logit)
                nn.init.orthogonal_(layer.weight, 0.01 if scores_actions else 1.0)
                nn.init.zeros_(layer.bias)

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        """Each action's logit, and the position's value."""
        position = self.trunk(observations[:, : _HAND.start])
        bidding = observations[:, _BID_FACTS[0]] > 0
        bids = self._bid_logits(observations, self.bid_mix(position)) * bidding

        # Few cards are legal at once, so only those are scored.
        cards = observations[:, _HAND].reshape(-1, HAND_CAPACITY, _CARD_FEATURES)
        rows, places = cards[:, :, 0].nonzero(as_tuple=True)
        hidden = self.card_context(position.index_select(0, rows)) + self.card_features(cards[rows, places])
        others = bids.new_zeros(len(bids), ACTION_COUNT - HAND)
        others[rows, places] = self.card_logit(hidden.relu()).squeeze(1)
        return self.plain_logits(position) + torch.cat((bids, others), 1), self.value(position)

    def _bid_logits(self, observations: Tensor, mix: Tensor) -> Tensor:
        left, raised, richest = ((observations[:, part] * LORE_UNIT).round() for part in _BID_FACTS)
        amounts = torch.arange(RAISE + 1, dtype=mix.dtype, device=mix.device)
        logs = amounts.log1p()
        shapes = torch.stack((logs * 2, logs.square(), amounts, amounts.square()))
        # The last two shapes are of the bid as a share of the Lore left.
        each_lore, one = 1 / left.clamp(min=1), torch.ones_like(left)
        logits = (mix[:, :4] * torch.cat((one, one, 3 * each_lore, 3 * each_lore.square()), 1)) @ shapes
        margin = amounts + (raised - richest)
        all_in, unbeatable, wasted = amounts == left, margin > 0, (margin - 1).clamp(min=0)
        # Small bids are likelier at first, so that a new bot has Lore left for the later cards.
        return logits + mix[:, 4:5] * all_in + mix[:, 5:6] * unbeatable + mix[:, 6:] * wasted - amounts / 2
