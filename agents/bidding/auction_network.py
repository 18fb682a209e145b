"""The network that `train` uses for the bidding game. It has a half for bids, a half for cards, and a critic."""

import torch
from torch import Tensor, nn

from ...games.bidding.actions import ACTION_COUNT, BREAK, MAX_TARGETS, SCRY_DECK
from ...games.bidding.batch import BiddingEngine
from ...games.bidding.observation import LORE_UNIT
from ...games.bidding.state import HAND_CAPACITY, MARKET_SIZE
from ...games.engine import Engine
from ..competitions import Searching
from ..experience import Decisions, Floats, Review
from ..layers import Reading, Trunk, initialise
from .auctions import BIDS
from .hindsight import Critic, review

_ENCODING = BiddingEngine.encoding
_HAND, _MARKET, _TRAITS, _TARGETS = (_ENCODING.slices[name] for name in ("hand", "market", "offer_traits", "targets"))
_CONTEXT = slice(_TRAITS.start)
_CLOCK, _BID, _HAND_SIZE = _ENCODING.slices["clock"], _ENCODING.slices["bid"], _ENCODING.locate("me", "hand_size")
_CARD_FEATURES = (_HAND.stop - _HAND.start) // HAND_CAPACITY
_OFFER_FEATURES = (_MARKET.stop - _MARKET.start) // MARKET_SIZE
_MY_BID, _MY_BONUS, _THEIR_BONUS = (
    _ENCODING.locate("market", name).start - _MARKET.start for name in ("my_bid", "stronger_bid", "threat_stronger_bid")
)
_PROGRESS, _SHAPE, _FORECAST = 7, 9, 7
_WEIGHT_OF_GAINS = 0.5
# Only sealed bids gain by being hard to predict. The other choices vary in training, so as to be tried.
_SURENESS_IN_PLAY = 2


class AuctionNetwork(nn.Module):
    hidden_layers = (
        *(f"bidder.{name}" for name in ("context", "offer_context", "offer_hidden", "market_hidden", "trunk")),
        *("caster.trunk", "caster.card_context", "caster.card_hidden", "critic.trunk"),
    )
    # The critic can judge the very next turn, so playouts are short, and many moves can be tried.
    searching = Searching(
        playouts=3200, turns=1, caution=0.001, candidates=32, drafting_temperature=2, rivals_temperature=1.5
    )

    def __init__(self, width: int = 128, depth: int = 2) -> None:
        super().__init__()
        self.bidder, self.caster = Bidder(width, depth), Caster(width, depth)
        self.critic = Critic(width, depth + 1)

    def forward(self, observations: Tensor) -> Reading:
        """The guess has a row for each bid alone."""
        bidding = observations[:, 0] > 0
        logits, values = (observations.new_zeros(len(bidding), size) for size in (ACTION_COUNT, 2))
        guess = None
        if len(rows := bidding.nonzero()[:, 0]):
            logits[rows, :BIDS], values[rows], guess = self.bidder(
                observations[:, : _MARKET.stop].index_select(0, rows)
            )
        if len(rows := (~bidding).nonzero()[:, 0]):
            passing, others, values[rows] = self.caster(observations, rows)
            sureness = 1 if self.training else _SURENESS_IN_PLAY
            logits[rows, 0], logits[rows, BIDS:] = passing * sureness, others * sureness
        return Reading(logits, values, guess)

    def review(self, decisions: Decisions, engine: Engine, shaping: float, decay: float) -> Review:
        return review(self.critic, self._forecast, decisions, engine.rulebook.packed, shaping, decay)

    def _forecast(self, observations: Floats) -> Floats:
        with torch.inference_mode():
            seen = torch.from_numpy(observations).to(self.critic.outputs.weight.device)
            return self.bidder.forecast_all(seen).cpu().numpy()

    @staticmethod
    def guess_loss(guess: Tensor, truths: Tensor, masks: Tensor) -> Tensor:
        """A truth is the bid to beat, and then what each amount gained."""
        bidding = truths[:, 0] >= 0
        (to_beat, gains), affordable = truths[bidding].tensor_split([1], 1), masks[bidding, :BIDS]
        surprise = -(guess[:, 0].gather(1, to_beat.long().clamp(max=BIDS - 1)) + 1e-3).log()[:, 0]
        errors = nn.functional.huber_loss(guess[:, 1], gains, reduction="none", delta=4.0) * affordable
        return (surprise + _WEIGHT_OF_GAINS * errors.sum(1) / affordable.sum(1)).mean()


class Bidder(nn.Module):
    """Every card on offer is read by the same layers, which forecast the bid to beat and what the card is worth."""

    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        small = _small(width)
        self.context = Trunk(_CLOCK.stop - _CLOCK.start, _CONTEXT.stop - _BID.stop + 1, width, 1)
        self.offer_context = nn.Linear(width, 3 * small)
        self.offer_features = nn.Linear(_OFFER_FEATURES, small, bias=False)
        self.offer_hidden, self.market_hidden = (nn.Linear(small, small, bias=False) for _ in range(2))
        self.forecast = nn.Linear(small, _FORECAST)
        self.trunk = Trunk(_TRAITS.stop - _TRAITS.start + _PROGRESS, 3 * small, width, depth)
        self.outputs = nn.Linear(width, _SHAPE + BIDS + 2)
        initialise(self, quiet=(self.outputs, self.forecast))

    def forward(self, observations: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        context, offers, read = self._read(observations)
        left, raised, cards_left, richest = observations[:, _BID].tensor_split(4, 1)
        share, last = left / (cards_left * (MARKET_SIZE - 1) + 1), cards_left == 0
        progress = (left, raised, cards_left, last, share, (4 * left).log1p(), (left - richest).clamp(-0.3, 0.3) * 3)
        left, raised, richest = ((each * LORE_UNIT).round() for each in (left, raised, richest))
        to_come = torch.arange(1, MARKET_SIZE, device=read.device) <= cards_left * (MARKET_SIZE - 1)
        others, bid_on = read[:, 1:], (2 * offers[:, 1:, _MY_BID]).tanh()
        market = torch.cat(
            (read[:, 0], (others * (to_come / 2)[:, :, None]).sum(1), (others * bid_on[:, :, None]).sum(1)), 1
        )
        position = self.trunk(torch.cat((*progress, observations[:, _TRAITS]), 1), market, context)
        shape, free, values = self.outputs(position).split([_SHAPE, BIDS, 2], 1)
        chances, wins, gains = _forecast(self.forecast(read[:, 0]), offers[:, 0], raised, richest)
        logits = free + _bid_logits(shape, chances.detach(), wins.detach(), gains.detach(), left, raised, richest)
        return logits, values, torch.stack((chances, gains), 1)

    def forecast_all(self, observations: Tensor) -> Tensor:
        """The gain from each bid on each card."""
        _, offers, read = self._read(observations)
        richest = (observations[:, None, _BID.stop - 1 : _BID.stop] * LORE_UNIT).round()
        return _forecast(self.forecast(read), offers, torch.zeros_like(richest), richest)[2]

    def _read(self, observations: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Nothing here depends on how far the bidding has got, so a card's forecast is the same before its turn."""
        offers = torch.unflatten(observations[:, _MARKET], 1, (MARKET_SIZE, _OFFER_FEATURES))
        context = self.context(observations[:, _CLOCK], observations[:, _BID.stop - 1 : _CONTEXT.stop])
        cards_left = observations[:, _BID.stop - 2, None] * (MARKET_SIZE - 1)
        steady = offers.clone()
        steady[:, :, _MY_BID] = (torch.arange(MARKET_SIZE, device=offers.device) - cards_left - 1) % MARKET_SIZE / 4
        shift, scale, later_shift = self.offer_context(context)[:, None].tensor_split(3, 2)
        # A card's worth is mostly its numbers times what they mean just now, and sums are poor at products.
        read = shift.addcmul(self.offer_features(steady), scale + 1).relu_()
        read = (self.offer_hidden(read) + (later_shift + self.market_hidden(read.mean(1, keepdim=True)))).relu_()
        return context, offers, read


class Caster(nn.Module):
    """For every question but a bid. Each card in the hand is read by the same layers."""

    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        small = _small(width)
        self.card_features = nn.Linear(_CARD_FEATURES, small)
        self.trunk = Trunk(_CONTEXT.stop, small, width, depth)
        self.card_context, self.card_hidden = nn.Linear(width, small), nn.Linear(small, small, bias=False)
        self.card_logit, self.target_logit = nn.Linear(small, 1), nn.Linear(2, 1)
        self.outputs = nn.Linear(width, 1 + BREAK - SCRY_DECK + 2)
        initialise(self, quiet=(self.outputs, self.card_logit, self.target_logit))

    def forward(self, observations: Tensor, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The logit of passing, those of the actions after the bids, and the values."""
        context = observations[:, _CONTEXT].index_select(0, rows)
        places = torch.arange(HAND_CAPACITY, device=rows.device)
        holders, places = (places + 0.5 < context[:, _HAND_SIZE] * 10).nonzero(as_tuple=True)
        cards = torch.unflatten(observations[:, _HAND], 1, (HAND_CAPACITY, _CARD_FEATURES))[rows[holders], places]
        read = self.card_features(cards).relu_()
        position = self.trunk(context, read.new_zeros(len(rows), read.shape[1]).index_add_(0, holders, read) / 3)
        passing, scrying, values = self.outputs(position).split([1, BREAK - SCRY_DECK, 2], 1)

        # Few cards are legal at once, so only those are scored.
        legal = cards[:, 0].nonzero()[:, 0]
        holders, places = holders[legal], places[legal]
        hidden = self.card_context(position).index_select(0, holders) + self.card_hidden(read.index_select(0, legal))
        hand = read.new_zeros(len(rows), HAND_CAPACITY)
        hand[holders, places] = self.card_logit(hidden.relu_())[:, 0]
        targets = self.target_logit(observations[:, _TARGETS].index_select(0, rows).view(-1, MAX_TARGETS, 2))[:, :, 0]
        return passing[:, 0], torch.cat((hand, scrying, targets), 1), values


def _small(width: int) -> int:
    return 8 * max(1, width // 20)


def _forecast(forecast: Tensor, offers: Tensor, raised: Tensor, richest: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """For each amount: the chance that it ties, the chance that it wins, and its expected gain over no bid."""
    middle, steepness, no_bid, having, denying, my_lore, their_lore = forecast.tensor_split(_FORECAST, -1)
    total = raised + torch.arange(BIDS, dtype=forecast.dtype, device=forecast.device)
    # The bid to beat is a logistic curve over its logarithm, with more at nothing and at all that the rival has.
    curve = (((total + 1.5).log() - (middle + richest.log1p() / 2)) * (steepness + 1).clamp(max=4).exp()).sigmoid()
    most = richest + offers[..., _THEIR_BONUS, None] - offers[..., _MY_BONUS, None]
    not_beaten = torch.maximum(curve.lerp(curve.new_ones(()), (no_bid - 2).sigmoid()), (total >= most).float())
    wins = nn.functional.pad(not_beaten[..., :-1], (1, 0))
    chances = not_beaten - wins
    denied = (chances * (2 * denying - their_lore * total / 2) * (total > 0)).cumsum(-1)
    return chances, wins, denied.addcmul(wins, 2 * having - my_lore * total / 2)


def _bid_logits(
    shape: Tensor, ties: Tensor, wins: Tensor, gains: Tensor, left: Tensor, raised: Tensor, richest: Tensor
) -> Tensor:
    """The forecast gain, bent by curves over the bid and the Lore that it leaves, with two peaks."""
    centre, sharpness, all_in, unbeatable, winning, tying, gaining, keeping, thrift = shape.tensor_split(_SHAPE, 1)
    added = torch.arange(BIDS, dtype=shape.dtype, device=shape.device)
    total = raised + added
    distance = total.log1p() - (centre + left.log1p() / 2)
    # More than two over the richest rival is waste, even against a wizard's +1.
    logits = (richest + 2 - total).clamp_(max=0) - (sharpness / 2).clamp(max=4).exp() * distance.square()
    logits = logits.addcmul(all_in, (added == left).float()).addcmul(unbeatable, (total == richest + 1).float())
    logits = logits.addcmul(4 * winning, wins).addcmul(4 * tying, ties).addcmul(4 * gaining, gains)
    return logits.addcmul(keeping, (left - added).clamp_(min=0).log1p_()).addcmul(thrift, added / 2)
