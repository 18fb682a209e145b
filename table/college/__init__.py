"""Wizard Community College at a table."""

from ...agents.college import Improviser
from ...narrator import DISCS, SCRIPTED, Narrator
from ...narrator.resolve import resolve_job
from ..host import DEFAULT_AI, PERSON, StoryHost
from .presenter import CollegePresenter


class CollegeHost(StoryHost):
    title = "the College"
    default_seats = (PERSON, DEFAULT_AI, DEFAULT_AI)
    presenter = CollegePresenter

    def new_player(self, narrator: Narrator) -> Improviser:
        improviser = Improviser(narrator, self.seed)
        if narrator.settings.model != SCRIPTED and self.watched:
            # Only spells in a person's own words use the narrator's general prompts.
            narrator.prepare(*(resolve_job("Gust", disc) for disc in DISCS))
        return improviser


HOST = CollegeHost
