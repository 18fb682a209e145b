"""The College's AI player. It keeps nothing between moves, so it can take any seat at any moment."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace

from numpy.random import Generator

from ...games.college import View
from ...games.college.mentions import gist
from ...games.college.speech import LONGEST_LINE
from ...games.college.turns import INCANTATION
from ...games.interface import Decision, Move
from ...narrator import SCRIPTED, Job, Narrator, college
from ...narrator.phrases import Phrasebook
from ...narrator.transcript import Transcript
from ..listening import Listener
from . import model_choices
from .choices import choose, favouring_own_spells
from .model_choices import Chooser
from .tactics import plan_spell, settles, wants_incantation

_TALK: dict[str, Callable[[View, Phrasebook], college.Piece]] = {
    "introduce": college.introduction,
    "detail": college.detail,
    "aftermath": college.aftermath,
    "epilogue": college.epilogue,
    "note": college.note,
}


class CollegePlayer(Listener):
    def __init__(self, narrator: Narrator, seed: int, *, any_model_chooses: bool = False) -> None:
        self._narrator, self._any_model_chooses, self._paced = narrator, any_model_chooses, True
        self._script = Phrasebook(narrator.prompts.phrases("college_script"), seed, heard=narrator.heard)
        # The model loads while people choose their cards.
        self._loading = None if narrator.settings.model == SCRIPTED else narrator.prepare(college.sample_job())

    def unpaced(self) -> "CollegePlayer":
        """An AI Caster holds back early in an event, so that people get their turns. An idea for a person does not."""
        player = copy(self)
        player._paced = False
        return player

    def move(self, view: View, decision: Decision, rng: Generator) -> Move:
        if decision.prose:
            return self.speak(view, decision, rng)
        if decision.kind == "objective":
            return self._objective_met(view)
        decision = favouring_own_spells(view, decision)
        is_open = decision.kind in model_choices.KINDS
        chooser = self._chooser(view, college.transcript(self.heard), rng) if is_open else None
        move = chooser and model_choices.decide(chooser, view, decision)
        return choose(view, decision, rng) if move is None else move

    def speak(
        self, view: View, decision: Decision, rng: Generator, show: Callable[[str], None] | None = None, take: int = 0
    ) -> Move:
        """A line for a prose decision. `take` counts the earlier tries that the table turned down."""
        if not take and wants_incantation(view, decision, rng):
            return INCANTATION
        self._wait_for_models()
        transcript = college.transcript(self.heard)
        piece = self._piece(view, decision, rng, replace(self._script, take=take), self._chooser(view, transcript, rng))
        names = [wizard.name for wizard in view.wizards]
        job = replace(piece.job or Job("college_script"), names=names, transcript=transcript, stand_in=piece.scripted)
        line = self._narrator.write(job, show=show) if piece.job else self._narrator.scripted(job)
        if line.model_share < 1:
            return {"text": gist(line.text, LONGEST_LINE), "by": line.author, **piece.facts, **piece.scripted_facts}
        return {"text": gist(piece.framed(line.text), LONGEST_LINE), "by": line.author, **piece.facts}

    def _piece(
        self, view: View, decision: Decision, rng: Generator, script: Phrasebook, chooser: Chooser | None
    ) -> college.Piece:
        match decision.kind:
            case "cast":
                plan = plan_spell(view, rng, paced=self._paced)
                plan = model_choices.plan_spell(chooser, view, plan) if chooser else plan
                if plan.cards:
                    return college.spell(view, script, plan)
                return college.idea(view, script, plan, by_model=self._narrator.is_capable())
            case "resolve":
                stray = model_choices.stray(chooser, view) if chooser else None
                return college.result(view, script, settles(view), stray)
            case "map":
                place = model_choices.place_to_mark(chooser, view) if chooser else None
                return college.map_changes(view, script, place, by_model=self._narrator.is_capable())
        return _TALK[decision.kind](view, script)

    def _objective_met(self, view: View) -> Move:
        """Where the script has told the table, that stands. Any other telling is judged."""
        turn, scene = view.turn, view.scene
        if turn.verdict is not None:
            return turn.verdict if turn.verdict in scene.standing else "none"
        self._wait_for_models()
        transcript = college.transcript(self.heard)
        told = turn.told or "".join(change.text for change in scene.changes[-1:]) or "It works."
        for number in sorted(scene.standing, key=lambda number: number != turn.objective):
            if self._narrator.meets(scene.objectives[number].text, turn.text, told, transcript=transcript):
                return number
        return "none"

    def _chooser(self, view: View, transcript: Transcript, rng: Generator) -> Chooser | None:
        """None if the code's tactics are to choose."""
        if not (self._loading and (self._any_model_chooses or self._narrator.models.may_be_capable)):
            return None
        self._wait_for_models()
        if self._any_model_chooses or self._narrator.is_capable():
            return Chooser(self._narrator, view, transcript, rng)
        return None

    def _wait_for_models(self) -> None:
        if self._loading:
            self._loading.join()  # Two threads cannot safely import transformers at once.
