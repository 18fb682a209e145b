"""Wizard Community College at a table."""

from typing import cast

from ...agents.college import CollegePlayer
from ...agents.college.model_choices import KINDS
from ...narrator import DISCS, SCRIPTED, Narrator
from ...narrator.resolve import resolve_job
from ..host import DEFAULT_AI, PERSON, StoryHost
from .presenter import CollegePresenter


class CollegeHost(StoryHost):
    title = "the College"
    default_seats = (PERSON, DEFAULT_AI, DEFAULT_AI)
    model_choices = (*KINDS, "objective")
    presenter = CollegePresenter

    def new_player(self, narrator: Narrator, *, any_model_chooses: bool) -> CollegePlayer:
        player = CollegePlayer(narrator, self.seed, any_model_chooses=any_model_chooses)
        if narrator.settings.model != SCRIPTED and self.watched:
            # Only spells in a person's own words use the narrator's general prompts, and its judge of objectives.
            narrator.prepare(*(resolve_job("Gust", disc) for disc in DISCS), objectives=True)
        return player

    def adviser(self) -> CollegePlayer:
        return cast(CollegePlayer, self.agent(DEFAULT_AI)).unpaced()


HOST = CollegeHost
