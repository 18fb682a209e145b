"""What a seat earns in the College: a share of 1 for each of an event's objectives that its own spells meet."""

from collections.abc import Sequence

from numpy.random import Generator

from ...games.college import View
from ...games.interface import Decision, Event, Move
from ...narrator import SCRIPTED
from ..umpire import StoryUmpire
from .player import CollegePlayer
from .tactics import settles


class CollegeUmpire(StoryUmpire):
    _opening_objectives = 1

    def look_at(self, opening: View) -> None:
        self._opening_objectives = max(1, len(opening.scene.objectives))

    def new_player(self, *, any_model_chooses: bool) -> CollegePlayer:
        return CollegePlayer(self.narrator, self.setup.seed, any_model_chooses=any_model_chooses)

    def answers(self, decision: Decision) -> bool:
        """Nobody rules on their own reward, or asks for another Term in which to earn more."""
        return self.learner is not None and (decision.shared or decision.kind in ("objective", "earned", "agree"))

    def move(self, view: View, decision: Decision, rng: Generator) -> Move:
        if decision.kind == "objective" and self._goes_by_the_cards(view, decision):
            return "none" if (met := settles(view)) is None else met
        return super().move(view, decision, rng)

    def earned(self, events: Sequence[Event]) -> float:
        total, objectives, caster = 0.0, self._opening_objectives, None
        for event in events:
            match event["type"]:
                case "major":
                    objectives = len(event["objectives"])
                case "cast":
                    caster = event["seat"]
                case "agreement":
                    caster = None
                case "objective" if caster == self.learner:
                    total += 1 / objectives
        return total

    def has_won(self, events: Sequence[Event]) -> bool:
        return self.earned(events) > 0

    def _goes_by_the_cards(self, view: View, decision: Decision) -> bool:
        """Word lists fall for any mention of an objective, and a learner could narrate its friends into failing."""
        return view.turn.groundwork or decision.seat == self.learner or self.narrator.models.judge_name == SCRIPTED
