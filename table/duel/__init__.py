"""Word Duel at a table."""

from collections.abc import Sequence

from ...agents.bots import sure_champion
from ...agents.duel.duellist import Duellist
from ...agents.duel.referee import Referee
from ...agents.interface import Agent
from ...games.duel.state import JUDGE
from ..host import DEFAULT_AI, PERSON, Host
from .coach import DuelCoach
from .presenter import DuelPresenter
from .talk import DuelTalk


class DuelHost(Host):
    default_seats = (PERSON, DEFAULT_AI)
    presenter = DuelPresenter
    coach = DuelCoach
    talk = DuelTalk
    _referee: Referee | None = None

    def agents(self, seats: Sequence[str], seed: int, model: str | None) -> dict[int, Agent]:
        bots = {seat: "champion" if name == DEFAULT_AI else name for seat, name in enumerate(seats) if name != PERSON}
        duellists: dict[int, Agent] = {
            seat: Duellist(bot, model=model, **self._narration) for seat, bot in bots.items()
        }
        self._referee = self._referee or Referee(self.narrator(seed, model), watched=PERSON in seats)
        return duellists | {JUDGE: self._referee}

    def adviser(self, seat: int, players: int, seed: int, model: str | None) -> Agent:
        return super().adviser(seat, players, seed, model) if seat == JUDGE else Duellist(sure_champion("duel"))


HOST = DuelHost()
