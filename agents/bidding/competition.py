"""The bidding game's engine and bots, as shared code sees them."""

from ...games.bidding.batch import BiddingEngine
from ..builtins import Builtins
from ..competitions import Competition, Searching
from . import heuristic, novice, valuing
from .bid_to_beat import bids_to_beat

COMPETITION = Competition(
    BiddingEngine,
    Builtins(BiddingEngine, heuristic.heuristic_action, valuing.WEIGHTS),
    valuing.FIRST_GUESS,
    novice.NOVICE,
    Searching(playouts=2400, turns=2, caution=0.002),
    "wizardkit.agents.bidding.network:ARCHITECTURES",
    "bidding-cards",
    {"gae_lambda": 0.7, "learning_rate": 2e-3, "entropy_bonus": 0.05, "entropy_floor": 0.015, "temperature": 0.6},
    hidden_fact=bids_to_beat,
)
