"""The games that bots can be trained on, each with its engine and its compiled bots."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ..core.errors import WizardkitError, unknown_name
from ..games.bidding import BiddingEngine
from ..games.catalog import load_cards
from ..games.compiling import Records
from ..games.duel import DuelEngine
from ..games.engine import Engine, Integers
from ..games.interface import Decision, Move
from .bidding import heuristic as bidding_heuristic
from .bidding import llm_moves as bidding_llm_moves
from .bidding import novice as bidding_novice
from .bidding import valuing as bidding_valuing
from .bidding.bid_to_beat import bids_to_beat
from .builtins import Builtins
from .duel import heuristic as duel_heuristic
from .duel import llm_moves as duel_llm_moves
from .duel import novice as duel_novice
from .duel import valuing as duel_valuing
from .names import CURRENT

if TYPE_CHECKING:
    from .networks import NetworkPolicy

WEIGHTS_FOLDER = Path(__file__).with_name("weights")


class MovesInWords(Protocol):
    """A module that puts a game's decisions to a language model."""

    def choices(self, view: Any, decision: Decision) -> list[str]: ...

    def read(self, answer: str, view: Any, decision: Decision) -> Move: ...

    def default(self, view: Any, decision: Decision) -> Move: ...


class Searching(NamedTuple):
    playouts: int
    """The archmage's default budget."""
    turns: int
    """How far a playout goes before the network's value takes over."""
    caution: float
    """The gain in the chance of winning that makes up for a move being drafted e times less often."""


@dataclass(frozen=True)
class Competition:
    engine: type[Engine]
    builtins: Builtins
    first_guess: Mapping[str, tuple[float, float]]
    """For each of the heuristic's weights, where tuning starts and its first step."""
    novice: Mapping[str, float]
    """The weights that differ for a beginner."""
    llm_moves: MovesInWords
    search: Searching
    network: str
    """The architecture that `train` uses."""
    training: Mapping[str, Any] = field(default_factory=dict)
    """Where `train`'s defaults differ for this game."""
    hidden_fact: Callable[[Any, Records, Integers, Integers], Integers] | None = None
    """For some rows and seats, a hidden number that the network is trained to guess."""

    @property
    def levels_file(self) -> Path:
        return WEIGHTS_FOLDER / f"{self.engine.name}-levels.json"

    def champion(self, name: str = CURRENT["champion"]) -> "NetworkPolicy":
        from .bot_file import read_bot  # loads torch

        return read_bot(WEIGHTS_FOLDER / f"{self.engine.name}-{name}.safetensors", self.engine)

    def heuristic_weights(self, name: str = CURRENT["heuristic"]) -> NDArray[np.float64]:
        tuned = json.loads((WEIGHTS_FOLDER / f"{self.engine.name}-{name}.json").read_text(encoding="utf-8"))["weights"]
        return np.array([tuned[name] for name in self.first_guess], np.float64)


COMPETITIONS = {
    "bidding": Competition(
        BiddingEngine,
        Builtins(BiddingEngine, bidding_heuristic.heuristic_action, bidding_valuing.WEIGHTS),
        bidding_valuing.FIRST_GUESS,
        bidding_novice.NOVICE,
        bidding_llm_moves,
        Searching(playouts=2400, turns=2, caution=0.002),
        "bidding-cards",
        {"gae_lambda": 0.7, "learning_rate": 2e-3, "entropy_bonus": 0.05, "entropy_floor": 0.015, "temperature": 0.6},
        hidden_fact=bids_to_beat,
    ),
    "duel": Competition(
        DuelEngine,
        Builtins(DuelEngine, duel_heuristic.heuristic_action, duel_valuing.WEIGHTS),
        duel_valuing.FIRST_GUESS,
        duel_novice.NOVICE,
        duel_llm_moves,
        Searching(playouts=4000, turns=2, caution=0.005),
        "duel-words",
        {"shaping": 0.0, "gae_lambda": 0.9, "opponents": ("self", "self", "self", "heuristic", "past", "exploiter")},
    ),
}


def competition(game: str) -> Competition:
    if game not in COMPETITIONS:
        raise unknown_name("game for bots", game, COMPETITIONS)
    return COMPETITIONS[game]


def make_engine(
    game: str,
    players: int,
    rules: Mapping[str, Any] | None,
    cards: str | PathLike[str] | None,
    judge: str | None = None,
    model: str | None = None,
    base_url: str | None = None,
) -> Engine:
    """`judge` is short for the rules option of that name, and `model` is the narrator's when it judges."""
    options = {**(rules or {}), **({} if judge is None else {"judge": judge})}
    engine = competition(game).engine(players, options, load_cards(game, cards))
    if isinstance(engine, DuelEngine) and engine.rulebook.options.judge == "narrator":
        from .duel.judging import RememberingJudge

        engine.judge = RememberingJudge(model, base_url)
    elif model is not None:
        raise WizardkitError('A model is used only in Word Duel, with judge="narrator".')
    return engine
