"""The network that `train` uses for the bidding game."""

import torch
from torch import Tensor, nn

from ...games.bidding import BiddingEngine
from ...games.bidding.actions import ACTION_COUNT, RAISE, SCRY_DECK
from ...games.bidding.observation import LORE_UNIT
from ...games.bidding.state import HAND_CAPACITY, MARKET_SIZE

_ENCODING = BiddingEngine.encoding
_HAND, _MARKET = _ENCODING.slices["hand"], _ENCODING.slices["market"]
_CARDS_LEFT = _ENCODING.locate("bid", "cards_left")
_BID_FACTS = [_ENCODING.locate("bid", name) for name in ("lore_left", "raised", "richest_rival")]
_CARD_FEATURES = (_HAND.stop - _HAND.start) // HAND_CAPACITY
_OFFER_FEATURES = (_MARKET.stop - _MARKET.start) // MARKET_SIZE
_CARD_WIDTH = 48
_OFFER_WIDTH = 32
# The logits of passing and of the rare choices, the shape of the bid, and the value.
_OUTPUTS = [1, ACTION_COUNT - SCRY_DECK, 4, 1]


class CardNetwork(nn.Module):
    """Reads the position from the part of the observation before the hand, then scores the actions.

    Every card in the hand is scored by the same small network, so what is learned of one place holds for all. Bids are
    scored by a bell curve, so what is learned of one amount holds for its neighbours.
    """

    def __init__(self, width: int = 128) -> None:
        super().__init__()
        self.offer_context = nn.Linear(_MARKET.start, _OFFER_WIDTH)
        self.offer_features = nn.Linear(_OFFER_FEATURES, _OFFER_WIDTH)
        inputs = _HAND.start - (MARKET_SIZE - 1) * _OFFER_FEATURES + 3 * _OFFER_WIDTH
        self.trunk = nn.Sequential(nn.Linear(inputs, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU())
        self.outputs = nn.Linear(width, sum(_OUTPUTS))
        self.card_context = nn.Linear(width, _CARD_WIDTH)
        self.card_features = nn.Linear(_CARD_FEATURES, _CARD_WIDTH)
        self.card_logit = nn.Linear(_CARD_WIDTH, 1)
        for layer in self.modules():
            if isinstance(layer, nn.Linear):
                nn.init.orthogonal_(layer.weight, 0.05 if layer in (self.outputs, self.card_logit) else 1.0)
                nn.init.zeros_(layer.bias)

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor]:
        """Each action's logit, and the position's value."""
        to_current_offer, after_market = slice(_MARKET.start + _OFFER_FEATURES), slice(_MARKET.stop, _HAND.start)
        parts = (observations[:, to_current_offer], self._read_market(observations), observations[:, after_market])
        position = self.trunk(torch.cat(parts, 1))
        passing, rare, bid_shape, value = self.outputs(position).split(_OUTPUTS, 1)
        bids = _bid_logits(observations, bid_shape)

        # Few cards are legal at once, so only those are scored.
        cards = observations[:, _HAND].reshape(-1, HAND_CAPACITY, _CARD_FEATURES)
        rows, places = cards[:, :, 0].nonzero(as_tuple=True)
        hidden = self.card_context(position.index_select(0, rows)) + self.card_features(cards[rows, places])
        hand = bids.new_zeros(len(bids), HAND_CAPACITY)
        hand[rows, places] = self.card_logit(hidden.relu()).squeeze(1)
        return torch.cat((passing + bids[:, :1], bids[:, 1:], hand, rare), 1), value

    def _read_market(self, observations: Tensor) -> Tensor:
        """The card being bid on, the sum of those to come, and the sum of the others."""
        offers = observations[:, _MARKET].reshape(-1, MARKET_SIZE, _OFFER_FEATURES)
        read = (self.offer_features(offers) + self.offer_context(observations[:, None, : _MARKET.start])).relu()
        place = torch.arange(MARKET_SIZE, device=offers.device)
        passed = place > observations[:, _CARDS_LEFT] * (MARKET_SIZE - 1)
        groups = torch.stack(((place == 0).expand_as(passed), (place > 0) & ~passed, passed), 1)
        return ((groups * offers[:, None, :, 0]) @ read).flatten(1)  # type: ignore[no-any-return]


def _bid_logits(observations: Tensor, shape: Tensor) -> Tensor:
    """A bell curve over the bid's logarithm, with peaks at going all in and at just outbidding the richest rival."""
    left, raised, richest = ((observations[:, part] * LORE_UNIT).round() for part in _BID_FACTS)
    centre, sharpness, all_in, unbeatable = shape.tensor_split(4, 1)
    added = torch.arange(RAISE + 1, dtype=shape.dtype, device=shape.device)
    total = raised + added
    distance = total.log1p() - (centre + left.log1p() / 2)
    bell = -(sharpness / 2 + 0.7).clamp(max=4).exp() * distance.square()
    # More than two over the richest rival is waste, even against a wizard's +1.
    waste = (total - richest - 2).clamp(min=0)
    return (bell + all_in * (added == left) + unbeatable * (total == richest + 1) - waste) * (left > 0)
