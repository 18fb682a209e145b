"""The bidding game at a table."""

from collections.abc import Sequence

from ...agents.bots import BotAgent
from ...agents.interface import Agent
from ..host import DEFAULT_AI, PERSON, Host
from .presenter import BiddingPresenter


class BiddingHost(Host):
    default_seats = (PERSON, DEFAULT_AI)
    presenter = BiddingPresenter

    def agents(self, seats: Sequence[str], seed: int, model: str | None) -> dict[int, Agent]:
        bots = {seat: "champion" if name == DEFAULT_AI else name for seat, name in enumerate(seats) if name != PERSON}
        return {seat: BotAgent("bidding", bot) for seat, bot in bots.items()}


HOST = BiddingHost()
