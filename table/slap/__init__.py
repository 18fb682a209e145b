"""Wizard Slap Fight at a table."""

from ...agents.slap import SlapPlayer
from ...narrator import Narrator
from ..host import DEFAULT_AI, PERSON, StoryHost
from .presenter import SlapPresenter


class SlapHost(StoryHost):
    title = "Slap Fight"
    default_seats = (PERSON, *[DEFAULT_AI] * 5)
    model_choices = ("items", "vote")
    presenter = SlapPresenter

    def new_player(self, narrator: Narrator, *, any_model_chooses: bool) -> SlapPlayer:
        return SlapPlayer(narrator, self.seed, any_model_chooses=any_model_chooses)


HOST = SlapHost
