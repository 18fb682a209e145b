"""Word Duel at a table."""

from collections.abc import Sequence
from functools import cached_property

from ...agents.bots import BotSpec
from ...agents.duel.duellist import Duellist
from ...agents.duel.referee import Referee
from ...agents.interface import Agent
from ...games.duel.state import JUDGE
from ...games.duel.view import View
from ...games.interface import Decision
from ..host import BotHost
from .coach import DuelCoach
from .presenter import DuelPresenter
from .talk import DuelTalk


class DuelHost(BotHost):
    presenter = DuelPresenter
    coach = DuelCoach
    talk = DuelTalk

    def seated(self, bot: BotSpec) -> Duellist:
        return Duellist(bot, model=self.model, **self.narration)

    def agents(self, seats: Sequence[str]) -> dict[int, Agent]:
        return super().agents(seats) | {JUDGE: self._referee}

    def needs_model(self, view: View, decision: Decision) -> bool:
        return decision.prose or (decision.kind == "ruling" and self._referee.asks_model(view))

    @cached_property
    def _referee(self) -> Referee:
        return Referee(self.narrator, self.watched)


HOST = DuelHost
