"""The bidding game at a table."""

from ...agents.bots import BotAgent, BotSpec
from ..host import BotHost
from .coach import BiddingCoach
from .presenter import BiddingPresenter
from .talk import BiddingTalk


class BiddingHost(BotHost):
    narrated = False
    presenter = BiddingPresenter
    coach = BiddingCoach
    talk = BiddingTalk

    def seated(self, bot: BotSpec) -> BotAgent:
        return BotAgent("bidding", bot, model=self.model, **self.narration)


HOST = BiddingHost
