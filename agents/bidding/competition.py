"""The bidding game's engine and bots, as shared code sees them."""

from typing import Any

from ...games.bidding import miniature
from ...games.bidding.batch import BiddingEngine
from ...games.bidding.options import Options
from ..builtins import Builtins
from ..competitions import Competition, Searching
from . import heuristic, novice, valuing
from .bid_to_beat import bids_to_beat

_NETWORK = "bidding-auctions"
_WITH_A_CRITIC = {
    "gae_lambda": 0.55,
    "learning_rate": 4e-3,
    "weight_decay": 0.02,
    "guessing": 0.2,
    "rollout_steps": 32,
    "entropy_bonus": 0.2,
    "entropy_floor": 0.07,
    "temperature": 0.7,
    "imitation_limit": 400_000,
}
_WITHOUT = {"gae_lambda": 0.7, "learning_rate": 2e-3, "entropy_bonus": 0.05, "entropy_floor": 0.015, "temperature": 0.6}
_IN_MINIATURE = {"opponents": ("self",), "imitation": 0, "width": 32, "games_at_once": 512, "rollout_steps": 8}


def _training(network: str, options: Options) -> dict[str, Any]:
    usual: dict[str, Any] = _WITH_A_CRITIC if network == _NETWORK else _WITHOUT
    if not options.miniature:
        return usual
    # With only two bids to a game, each is worth far more, and the regulariser must be in proportion.
    bonus = 4.0 if network == _NETWORK else 0.4
    return usual | _IN_MINIATURE | {"minibatch": 1024, "entropy_bonus": bonus, "entropy_floor": bonus / 8}


COMPETITION = Competition(
    BiddingEngine,
    Builtins(BiddingEngine, heuristic.heuristic_action, valuing.WEIGHTS),
    valuing.FIRST_GUESS,
    novice.NOVICE,
    Searching(playouts=2400, turns=2, caution=0.002),
    "wizardkit.agents.bidding.network:ARCHITECTURES",
    _NETWORK,
    _training,
    hidden_fact=bids_to_beat,
    belief="wizardkit.agents.bidding.belief:Belief",
    deals=lambda options: miniature.DEALS * options.miniature,
)
