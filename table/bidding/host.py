"""The bidding game's side of a table."""

from functools import cached_property

import numpy as np

from ...agents.interface import Agent
from ...games.bidding.view import View
from ...games.interface import Decision, Move
from ..host import Host
from .coach import BiddingCoach
from .talk import BiddingTalk


class BiddingHost(Host):
    coach = BiddingCoach
    talk = BiddingTalk
    skippable = ("cast", "discard")

    def stretch(self, view: View, kind: str) -> object:
        """A rival's answer, or a card's own question, may come between two cards of a hand."""
        return (int(view.table.turn), kind) if kind in self.skippable else None

    def routine_move(self, view: View, decision: Decision) -> Move:
        return self._heuristic.move(view, decision, np.random.default_rng(0))

    @cached_property
    def _heuristic(self) -> Agent:
        return self.seated("heuristic")
