"""Word Duel's third seat, when nobody is watching."""

from numpy.random import Generator

from ...games.duel.batch import DuelEngine
from ...games.duel.state import JUDGE
from ...games.duel.view import View
from ...games.interface import Decision, Move, Setup
from ...narrator import Narrator
from ..umpire import Umpire
from .judging import NarratorJudge


class DuelUmpire(Umpire):
    def __init__(self, narrator: Narrator, setup: Setup, learner: int | None = None) -> None:
        super().__init__(narrator, setup, learner)
        self.draw_reward = DuelEngine(setup.players, setup.options, setup.cards).draw_reward

    def answers(self, decision: Decision) -> bool:
        return decision.seat == JUDGE

    def move(self, view: View, decision: Decision, rng: Generator) -> Move:
        """Commentary changes nothing, so there is none."""
        return "" if decision.prose else NarratorJudge(self.narrator).rule(view.case()).model_dump()
