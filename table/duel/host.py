"""Word Duel's side of a table."""

from collections.abc import Sequence
from functools import cached_property

from ...agents.bots import BotSpec
from ...agents.duel.judge_seat import JudgeSeat
from ...agents.duel.player import DuelPlayer
from ...agents.interface import Agent
from ...games.duel.state import JUDGE, LONGEST_BREATHER
from ...games.duel.view import CANCEL, OVERRULE, View
from ...games.interface import Decision
from ...narrator import SCRIPTED
from ..host import Host
from .coach import DuelCoach
from .talk import DuelTalk


class DuelHost(Host):
    coach = DuelCoach
    talk = DuelTalk
    detours = (OVERRULE, CANCEL, *({"offer": words} for words in range(1, LONGEST_BREATHER + 1)))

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
        # A web table sets `player` after its seats are made.
        return JudgeSeat(self.narrator, self.watched, lambda seat: self.player(seat))
