"""Wizard Slap Fight at a table."""

from ...agents.slap import Heckler
from ...narrator import Narrator
from ..host import DEFAULT_AI, PERSON, StoryHost
from .presenter import SlapPresenter


class SlapHost(StoryHost):
    title = "Slap Fight"
    default_seats = (PERSON, *[DEFAULT_AI] * 5)
    presenter = SlapPresenter

    def new_player(self, narrator: Narrator) -> Heckler:
        return Heckler(narrator, self.seed)


HOST = SlapHost
