"""`archmage`: the champion, with search."""

import re

from numpy.random import Generator

from ..core.errors import WizardkitError
from ..games.engine import EncodedView
from ..games.interface import Decision, Move
from .competitions import competition
from .plans import move_of
from .search import Budget, Search, searching

_MOST_PLAYOUTS = 10_000_000
_MOST_SECONDS = 3600


class Archmage:
    keeps_to_grammar = True

    def __init__(self, game: str, budget: str = "", name: str = "archmage") -> None:
        """`budget` is a number of playouts, such as "5000", or a time, such as "0.5s".

        Each version searches with the champion of the same version.
        """
        self._game, self._policy = game, competition(game).champion(name.replace("archmage", "champion"))
        self._belief = competition(game).archmage_belief(name)
        self.budget = _read_budget(budget) if budget else Budget(searching(game, self._policy).playouts)
        self.plays_alone = self.budget.seconds is not None
        """Against the clock, it needs every core for itself."""

    def move(self, view: EncodedView, decision: Decision, rng: Generator) -> Move:
        return move_of(view, Search(self._game, self._policy, view, rng, self._belief).best_plan(self.budget))


def _read_budget(text: str) -> Budget:
    if re.fullmatch(r"[0-9]{1,9}", text) and 0 < int(text) <= _MOST_PLAYOUTS:
        return Budget(int(text))
    if re.fullmatch(r"[0-9]*\.?[0-9]+s", text) and 0 < float(text[:-1]) <= _MOST_SECONDS:
        return Budget(seconds=float(text[:-1]))
    raise WizardkitError(
        f"{text!r:.40} is not a budget. Give up to {_MOST_PLAYOUTS:,} playouts, as in archmage@5000, "
        f"or up to {_MOST_SECONDS} seconds, as in archmage@0.5s."
    )
