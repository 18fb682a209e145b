"""What a game needs for bots to be trained on it: its engine and its compiled bots."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from os import PathLike
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..core.errors import WizardkitError
from ..games.catalog import game_spec, load_cards
from ..games.compiling import Records
from ..games.engine import Engine, Integers
from .builtins import Builtins
from .interface import Policy

if TYPE_CHECKING:
    from .beliefs import Belief
    from .networks import NetworkPolicy

WEIGHTS_FOLDER = Path(__file__).with_name("weights")


class Searching(NamedTuple):
    playouts: int
    """The archmage's default budget."""
    turns: int
    """How far a playout goes before the network's value takes over."""
    caution: float
    """The gain in the chance of winning that makes up for a move being drafted e times less often."""
    candidates: int = 16
    drafting_temperature: float = 1.5
    rivals_temperature: float | None = None
    """For their sealed moves, in place of the network's own. A high one allows for rivals who play differently."""


@dataclass(frozen=True)
class Competition:
    engine: type[Engine]
    builtins: Builtins
    first_guess: Mapping[str, tuple[float, float]]
    """For each of the heuristic's weights, where tuning starts and its first step."""
    novice: Mapping[str, float]
    """The weights that differ for a beginner."""
    search: Searching
    """For a network that has no `searching` of its own."""
    architectures: str
    """Where to import the game's own networks from, as a mapping from their names, oldest first. They need torch."""
    network: str
    """The architecture that `train` uses."""
    training: Callable[[str, Any], Mapping[str, Any]] = lambda network, options: {}
    """Where `train`'s defaults differ for this game, given the network's name and the rules options."""
    hidden_fact: Callable[[Any, Records, Integers, Integers], Integers] | None = None
    """For some rows and seats, a hidden number that a network with no critic is trained to guess."""
    belief: str | None = None
    """Where to import the archmage's `Belief` from."""
    deals: Callable[[Any], int] = lambda options: 0
    """How many deals there are, if these options make the game small enough to solve."""
    seat_judge: Callable[[Any, str | None, str | None], bool] | None = None
    """Gives an engine a judge with this model and base URL, if its options call for one. Returns whether they do."""
    sparring: Mapping[str, Callable[["Competition"], Policy]] = field(default_factory=dict)
    """Bots, by name, that try to get by without playing the game. Sound rules let the champion beat them."""
    weights_folder: Path = WEIGHTS_FOLDER

    def levels_file(self, version: str = "") -> Path:
        return self.weights_folder / f"{self.engine.name}-levels{version}.json"

    def champion(self, name: str = "champion") -> "NetworkPolicy":
        from .bot_file import read_bot  # loads torch

        return read_bot(self._file(name, "safetensors"), self.engine)

    def archmage_belief(self, name: str = "archmage") -> "Belief | None":
        """None for a version that has none."""
        from .bot_file import read_tensors  # loads torch

        if not (self.belief and (path := self._file(name, "safetensors")).exists()):
            return None
        belief = resolve_name(self.belief)()
        belief.load_state_dict(read_tensors(path, "belief")[0])
        return cast("Belief", belief)

    def heuristic_weights(self, name: str = "heuristic") -> NDArray[np.float64]:
        tuned = json.loads(self._file(name, "json").read_text(encoding="utf-8"))["weights"]
        # An older heuristic gives no weight to what has been thought of since.
        return np.array([tuned.get(name, 0.0) for name in self.first_guess], np.float64)

    def _file(self, bot: str, suffix: str) -> Path:
        game = self.engine.name
        return self.weights_folder / f"{game}-{game_spec(game).bot_versions().get(bot, bot)}.{suffix}"


@cache
def competition(game: str) -> Competition:
    found: Competition = game_spec(game).load("ai")
    return found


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
    contest = competition(game)
    engine = contest.engine(players, options, load_cards(game, cards))
    if not (contest.seat_judge and contest.seat_judge(engine, model, base_url)) and model is not None:
        raise WizardkitError('A model is used only by a game that has a judge, with judge="narrator".')
    return engine
