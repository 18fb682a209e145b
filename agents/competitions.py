"""The games that bots can be trained on, each with its engine and its compiled bots."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core.errors import WizardkitError, unknown_name
from ..games.bidding import BiddingEngine
from ..games.catalog import load_cards
from ..games.compiling import Records
from ..games.duel import DuelEngine
from ..games.engine import Engine, Integers
from .bidding import builtins as bidding_builtins
from .bidding import valuing as bidding_valuing
from .duel import builtins as duel_builtins
from .duel import valuing as duel_valuing
from .interface import Lineup

WEIGHTS_FOLDER = Path(__file__).with_name("weights")


@dataclass(frozen=True)
class Competition:
    engine: type[Engine]
    play_builtins: Callable[[Any, Records, Integers, Lineup, Records], Integers]
    """Plays the games in some rows until an OUTSIDE bot must move. Returns that seat, or -1 for a game that is over."""
    heuristic_choice: Callable[[Any, Records, Records], int]
    """The heuristic's action for one view."""
    heuristic_advice: Callable[[Any, Records, Records, Records], Integers]
    """The heuristic's action for seat 0 of each game, not played."""
    first_guess: Mapping[str, tuple[float, float]]
    """For each of the heuristic's weights, where tuning starts and its first step."""
    network: str
    """The architecture that `train` uses."""
    training: Mapping[str, float] = field(default_factory=dict)
    """Where `train`'s defaults differ for this game."""

    @property
    def heuristic_file(self) -> Path:
        return WEIGHTS_FOLDER / f"{self.engine.name}-heuristic.json"

    @property
    def champion_file(self) -> Path:
        return WEIGHTS_FOLDER / f"{self.engine.name}-champion.safetensors"

    def heuristic_weights(self) -> NDArray[np.float64]:
        tuned = json.loads(self.heuristic_file.read_text(encoding="utf-8"))["weights"]
        return np.array([tuned[name] for name in self.first_guess], np.float64)


COMPETITIONS = {
    "bidding": Competition(
        BiddingEngine,
        bidding_builtins.play_builtins,
        bidding_builtins.heuristic_choice,
        bidding_builtins.heuristic_advice,
        bidding_valuing.FIRST_GUESS,
        "bidding-cards",
    ),
    "duel": Competition(
        DuelEngine,
        duel_builtins.play_builtins,
        duel_builtins.heuristic_choice,
        duel_builtins.heuristic_advice,
        duel_valuing.FIRST_GUESS,
        "duel-words",
        {"shaping": 0.0, "gae_lambda": 0.9},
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
) -> Engine:
    """`judge` is short for the rules option of that name, and `model` is the narrator's when it judges."""
    options = {**(rules or {}), **({} if judge is None else {"judge": judge})}
    engine = competition(game).engine(players, options, load_cards(game, cards))
    if isinstance(engine, DuelEngine) and engine.rulebook.options.judge == "narrator":
        from .duel.judging import RememberingJudge

        engine.judge = RememberingJudge(model)
    elif model is not None:
        raise WizardkitError('A model is used only in Word Duel, with judge="narrator".')
    return engine
