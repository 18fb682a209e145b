"""The AI in Word Duel's third seat, which rules on spells and describes what they do."""

from collections.abc import Callable
from dataclasses import replace

from numpy.random import Generator

from ...core.errors import WizardkitError
from ...games.duel.view import View
from ...games.interface import Decision, Move
from ...narrator import SCRIPTED, Narrator
from ...narrator.duel import exchange_job, sample_job, transcript
from ..listening import Listener
from .judging import NarratorJudge


class JudgeSeat(Listener):
    def __init__(self, narrator: Narrator, watched: bool, player: Callable[[int], str] = lambda seat: "") -> None:
        """A `watched` duel has scripted lines until the model is ready. An unattended one waits for it.

        `player` gives a person's own name, which the story uses in place of their wizard's.
        """
        self._narrator, self._judge, self._player = narrator, NarratorJudge(narrator), player
        self._loading = None
        if narrator.settings.model != SCRIPTED:
            loading = narrator.prepare(sample_job(), wait=not watched)
            self._loading = None if watched else loading

    def move(self, view: View, decision: Decision, rng: Generator) -> Move:
        if decision.prose:
            return self.speak(view, decision, rng)
        case = view.case()
        return (self._judge.rule(case) if self.asks_model(view) else case.by_grammar).model_dump()

    def asks_model(self, view: View) -> bool:
        """For the ruling that is due."""
        return view.rulebook.options.judge == "narrator" and self._judge.asks_model(view.case())

    def speak(
        self, view: View, decision: Decision, rng: Generator, show: Callable[[str], None] | None = None, take: int = 0
    ) -> Move:
        if self._loading:
            self._loading.join()
        names = [self._player(seat) or wizard for seat, wizard in enumerate(view.talk.names)]
        try:
            job = exchange_job(view.talk.untold or {}, names)
        except (LookupError, TypeError, AttributeError) as error:
            raise WizardkitError("The save's last snapshot is damaged. Delete that line to go back a move.") from error
        line = self._narrator.write(replace(job, transcript=transcript(self.heard, names)), show=show)
        return {"text": line.text, "by": line.author}
