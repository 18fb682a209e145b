"""The College's AI player. It keeps nothing between moves, so it can take any seat at any moment."""

from collections.abc import Callable
from dataclasses import replace

from numpy.random import Generator

from ...games.college import View
from ...games.college.mentions import gist
from ...games.college.speech import LONGEST_LINE
from ...games.college.turns import INCANTATION
from ...games.interface import Decision, Move
from ...narrator import SCRIPTED, Line, Narrator, college
from ...narrator.judges import screen_text, without_names
from .choices import choose
from .tactics import plan_spell, settles, wants_incantation

_TALK: dict[str, Callable[[View, college.Script], college.Piece]] = {
    "introduce": college.introduction,
    "detail": college.detail,
    "aftermath": college.aftermath,
    "epilogue": college.epilogue,
    "note": college.note,
    "map": college.map_changes,
}
_UNSPEAKABLE = "The Dean strikes this part from the record."


class Improviser:
    def __init__(self, narrator: Narrator, seed: int) -> None:
        self._narrator = narrator
        self._script = college.Script.load(narrator.prompts, seed)
        # The model loads while people choose their cards.
        self._loading = None if narrator.settings.model == SCRIPTED else narrator.prepare(college.sample_job())

    def move(self, view: View, decision: Decision, rng: Generator) -> Move:
        return self.speak(view, decision, rng) if decision.prose else choose(view, decision, rng)

    def speak(
        self, view: View, decision: Decision, rng: Generator, show: Callable[[str], None] | None = None, take: int = 0
    ) -> Move:
        """A line for a prose decision. `take` counts the earlier tries that the table turned down."""
        if not take and wants_incantation(view, decision, rng):
            return INCANTATION
        piece = self._piece(view, decision, rng, replace(self._script, take=take))
        line = self._write(piece, [wizard.name for wizard in view.wizards], show)
        return {"text": gist(line.text, LONGEST_LINE), "by": line.author, **piece.facts}

    def _piece(self, view: View, decision: Decision, rng: Generator, script: college.Script) -> college.Piece:
        if decision.kind == "cast":
            plan = plan_spell(view, rng)
            return (college.spell if plan.cards else college.idea)(view, script, plan)
        if decision.kind == "resolve":
            return college.result(view, script, settles(view))
        return _TALK[decision.kind](view, script)

    def _write(self, piece: college.Piece, names: list[str], show: Callable[[str], None] | None) -> Line:
        if piece.job and self._loading:
            self._loading.join()  # Two threads cannot safely import transformers at once.
            line = self._narrator.write(replace(piece.job, names=names), show=show)
            if not line.scripted:
                return line
        # A scripted line may quote a player, so it is screened too.
        return Line(piece.scripted if screen_text(without_names(piece.scripted, names)) else _UNSPEAKABLE, SCRIPTED)
