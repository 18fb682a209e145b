"""The bidding game's first network, which `champion-v1` is, and the names of them all."""

import torch
from torch import Tensor, nn

from ...games.bidding.actions import ACTION_COUNT, RAISE, SCRY_DECK
from ...games.bidding.batch import BiddingEngine
from ...games.bidding.observation import LORE_UNIT
from ...games.bidding.state import HAND_CAPACITY, MARKET_SIZE
from ..layers import Reading, Trunk, initialise
from .auction_network import AuctionNetwork

_ENCODING = BiddingEngine.encoding
_HAND, _MARKET = _ENCODING.slices["hand"], _ENCODING.slices["market"]
_CONTEXT = slice(_ENCODING.slices["threat"].stop)
_CARDS_LEFT = _ENCODING.locate("bid", "cards_left")
_BID_FACTS = [_ENCODING.locate("bid", name).start for name in ("lore_left", "raised", "richest_rival")]
_CARD_FEATURES = (_HAND.stop - _HAND.start) // HAND_CAPACITY
_OFFER_FEATURES = (_MARKET.stop - _MARKET.start) // MARKET_SIZE
_UP_TO_CURRENT_OFFER = _MARKET.start + _OFFER_FEATURES
_CARD_WIDTH = 48
_OFFER_WIDTH = 24
# The logits of passing and of the rare choices, the shape of the bid, the guess at the bid to beat, and the values.
_OUTPUTS = [1, ACTION_COUNT - SCRY_DECK, 6, 2, 2]


class CardNetwork(nn.Module):
    """Reads the position, then scores the actions.

    Every card in the hand, and every card on offer, is read by the same small network, so what is learned of one place
    holds for all. Bids are scored by smooth curves, so what is learned of one amount holds for its neighbours.
    """

    def __init__(self, width: int = 128, depth: int = 2) -> None:
        super().__init__()
        self.offer_context = nn.Linear(_CONTEXT.stop, _OFFER_WIDTH)
        self.offer_features = nn.Linear(_OFFER_FEATURES, _OFFER_WIDTH, bias=False)
        self.trunk = Trunk(_UP_TO_CURRENT_OFFER, 2 * _OFFER_WIDTH, width, depth)
        self.outputs = nn.Linear(width, sum(_OUTPUTS))
        self.card_context = nn.Linear(width, _CARD_WIDTH)
        self.card_features = nn.Linear(_CARD_FEATURES, _CARD_WIDTH, bias=False)
        self.card_logit = nn.Linear(_CARD_WIDTH, 1)
        initialise(self, quiet=(self.outputs, self.card_logit))

    def forward(self, observations: Tensor) -> Reading:
        cards = observations[:, _HAND].reshape(-1, HAND_CAPACITY, _CARD_FEATURES)
        position = self.trunk(observations[:, :_UP_TO_CURRENT_OFFER], self._read_market(observations))
        passing, rare, bid_shape, rival_shape, values = self.outputs(position).split(_OUTPUTS, 1)
        left, raised, richest = (observations[:, _BID_FACTS] * LORE_UNIT).round().tensor_split(3, 1)
        guess = torch.cat((rival_shape[:, :1] + richest.log1p() / 2, (rival_shape[:, 1:] + 1).clamp(max=4).exp()), 1)
        bids = _bid_logits(bid_shape, guess.detach(), left, raised, richest)

        # Few cards are legal at once, so only those are scored.
        rows, places = cards[:, :, 0].nonzero(as_tuple=True)
        hidden = self.card_context(position.index_select(0, rows)) + self.card_features(cards[rows, places])
        hand = bids.new_zeros(len(bids), HAND_CAPACITY)
        hand[rows, places] = self.card_logit(hidden.relu_()).squeeze(1)
        return Reading(torch.cat((passing + bids[:, :1], bids[:, 1:], hand, rare), 1), values, guess)

    @staticmethod
    def guess_loss(guess: Tensor, bids_to_beat: Tensor, masks: Tensor) -> Tensor:
        guess, bids = guess[bids_to_beat >= 0], bids_to_beat[bids_to_beat >= 0, None].float()
        chances = _chance_at_most(guess, bids) - _chance_at_most(guess, (bids - 1).clamp(min=0)) * (bids > 0)
        return -(chances + 1e-3).log().sum() / max(1, len(bids))

    def _read_market(self, observations: Tensor) -> Tensor:
        """The sum of the cards still to be bid on, and the sum of those already bid on."""
        offers = observations[:, _UP_TO_CURRENT_OFFER : _MARKET.stop].reshape(-1, MARKET_SIZE - 1, _OFFER_FEATURES)
        read = (self.offer_features(offers) + self.offer_context(observations[:, _CONTEXT])[:, None]).relu_()
        place = torch.arange(1, MARKET_SIZE, device=offers.device)
        to_come = (read * (place <= observations[:, _CARDS_LEFT] * (MARKET_SIZE - 1))[:, :, None]).sum(1)
        return torch.cat((to_come, read.sum(1) - to_come), 1)


def _chance_at_most(guess: Tensor, bids: Tensor) -> Tensor:
    """The guess is a logistic curve over the logarithm of the bid to beat: its middle and its steepness."""
    return (((bids + 1.5).log() - guess[:, :1]) * guess[:, 1:]).sigmoid()


def _bid_logits(shape: Tensor, guess: Tensor, left: Tensor, raised: Tensor, richest: Tensor) -> Tensor:
    """A bell curve over the bid's logarithm, rewards for the chances of winning and of a tie, and two peaks."""
    centre, sharpness, all_in, unbeatable, winning, tying = shape.tensor_split(6, 1)
    added = torch.arange(RAISE + 1, dtype=shape.dtype, device=shape.device)
    total = raised + added
    distance = total.log1p() - (centre + left.log1p() / 2)
    # More than two over the richest rival is waste, even against a wizard's +1.
    logits = (richest + 2 - total).clamp_(max=0) - (sharpness / 2 + 0.7).clamp(max=4).exp() * distance.square()
    logits = logits.addcmul(all_in, (added == left).float()).addcmul(unbeatable, (total == richest + 1).float())
    not_beaten = _chance_at_most(guess, total)
    wins = nn.functional.pad(not_beaten[:, :-1], (1, 0))
    logits = logits.addcmul(4 * winning, wins).addcmul(4 * tying, not_beaten - wins)
    return logits * (left > 0)


ARCHITECTURES = {"bidding-cards": CardNetwork, "bidding-auctions": AuctionNetwork}
