"""The bidding game at a table."""

from collections.abc import Sequence

from ...agents.bots import BotAgent, sure_champion
from ...agents.interface import Agent
from ..host import DEFAULT_AI, PERSON, Host
from .coach import BiddingCoach
from .presenter import BiddingPresenter
from .talk import BiddingTalk


class BiddingHost(Host):
    default_seats = (PERSON, DEFAULT_AI)
    presenter = BiddingPresenter
    coach = BiddingCoach
    talk = BiddingTalk

    def agents(self, seats: Sequence[str], seed: int, model: str | None) -> dict[int, Agent]:
        bots = {seat: "champion" if name == DEFAULT_AI else name for seat, name in enumerate(seats) if name != PERSON}
        return {seat: BotAgent("bidding", bot, model=model, **self._narration) for seat, bot in bots.items()}

    def adviser(self, seat: int, players: int, seed: int, model: str | None) -> Agent:
        return BotAgent("bidding", sure_champion("bidding"))


HOST = BiddingHost()
