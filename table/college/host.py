"""Wizard Community College's side of a table."""

from collections.abc import Collection
from typing import cast

from ...agents.college import CollegePlayer
from ...agents.college.model_choices import KINDS
from ...games.college.turns import INCANTATION, PROPOSE_END
from ...games.interface import Decision, Event
from ...narrator import DISCS, SCRIPTED, Narrator
from ...narrator.resolve import resolve_job
from ..host import DEFAULT_AI, StoryHost


class CollegeHost(StoryHost):
    model_choices = (*KINDS, "objective")
    keeps_secrets = False
    has_last_word = has_story = True
    detours = (INCANTATION, PROPOSE_END)

    def allows_undo(self, people: Collection[int]) -> bool:
        """The companion only writes down what happens at a real table, where a slip must be put right."""
        return self.setup.options["mode"] == "companion" or super().allows_undo(people)

    def has_ideas(self, decision: Decision) -> bool:
        return decision.prose

    def starts_with_idea(self, decision: Decision) -> bool:
        return decision.kind in ("note", "map")

    def pauses_after(self, event: Event, people: Collection[int]) -> bool:
        return bool(event["type"] == "resolution")

    def new_player(self, narrator: Narrator, *, any_model_chooses: bool) -> CollegePlayer:
        player = CollegePlayer(narrator, self.seed, any_model_chooses=any_model_chooses)
        if narrator.settings.model != SCRIPTED and self.watched:
            # Only spells in a person's own words use the narrator's general prompts, and its judge of objectives.
            narrator.prepare(*(resolve_job("Gust", disc) for disc in DISCS), objectives=True)
        return player

    def adviser(self) -> CollegePlayer:
        return cast(CollegePlayer, self.agent(DEFAULT_AI)).unpaced()
