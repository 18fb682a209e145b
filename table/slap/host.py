"""Wizard Slap Fight's side of a table."""

from collections.abc import Collection

from ...agents.slap import SlapPlayer
from ...games.interface import Decision, Event
from ...games.slap import View
from ...narrator import Narrator
from ..host import StoryHost


class SlapHost(StoryHost):
    model_choices = ("items", "vote")
    skippable = ("vote",)

    def has_ideas(self, decision: Decision) -> bool:
        return decision.kind in ("insult", "items")

    def pauses_after(self, event: Event, people: Collection[int]) -> bool:
        # A juror has just read the insults. A duellist gets them, the votes and the slap all at once.
        return event["type"] == "verdict" and all(seat in (event["winner"], event["loser"]) for seat in people)

    def time_limit(self, view: View, decision: Decision) -> float | None:
        return view.timer if view.timer and decision.kind == "insult" else None

    def new_player(self, narrator: Narrator, *, any_model_chooses: bool) -> SlapPlayer:
        return SlapPlayer(narrator, self.seed, any_model_chooses=any_model_chooses)
