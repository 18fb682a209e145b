"""Word Duel's side of a table."""

from collections.abc import Sequence
from functools import cached_property

from ...agents.bots import BotSpec
from ...agents.duel.judge_seat import JudgeSeat
from ...agents.duel.player import DuelPlayer
from ...agents.interface import Agent
from ...games.duel.state import JUDGE
from ...games.duel.view import View
from ...games.interface import Decision
from ...narrator import SCRIPTED
from ..host import Host
from .coach import DuelCoach
from .talk import DuelTalk


class DuelHost(Host):
    coach = DuelCoach
    talk = DuelTalk

    def seated(self, bot: BotSpec) -> DuelPlayer:
        model_judges = self.narrator.models.judge_name != SCRIPTED
        return DuelPlayer(bot, model_judges=model_judges, model=self.model, **self.narration)

    def agents(self, seats: Sequence[str]) -> dict[int, Agent]:
        return super().agents(seats) | {JUDGE: self._judge_seat}

    def has_ideas(self, decision: Decision) -> bool:
        return decision.seat != JUDGE

    def needs_model(self, view: View, decision: Decision) -> bool:
        return decision.prose or (decision.kind == "ruling" and self._judge_seat.asks_model(view))

    @cached_property
    def _judge_seat(self) -> JudgeSeat:
        return JudgeSeat(self.narrator, self.watched)
