"""The narrator that games and commands talk to."""

import sys
import threading
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ..core import WizardkitError
from ..core.settings import load_settings
from ..core.text import printable
from ..core.words import contains
from ..prompts import Prompts
from . import inputs
from .backends import ModelError, OverBudgetError, Usage
from .backends.selection import LOCAL, SERVER_PREFIX
from .background import in_background
from .insult import insult_job, noun_phrase, noun_phrase_job
from .job import SCRIPTED, Job, Line
from .judges import LocalJudges, screen_text
from .judges.ruling import Ruling, Vote
from .models import Models, screen_name
from .resolve import resolve_job
from .scripted_judges import ScriptedJudges
from .server_judges import ServerJudges, UndecidedError
from .writing import Scribe, Show

Verdict = TypeVar("Verdict")
Judges = LocalJudges | ServerJudges | ScriptedJudges


class Narrator:
    """Writes and judges for one table. The same seed and the same calls give the same lines.

    `model` is a Hugging Face name or folder, "openai:NAME" or "scripted". Other keywords are the fields of
    `core.settings.Settings`; whatever is not given comes from the environment or the config file.
    With `keep_going`, a model's failure is reported through `notify` and a scripted answer takes its place.
    Nothing is loaded or downloaded until it is needed.
    """

    def __init__(
        self,
        model: str | None = None,
        *,
        seed: int | None = None,
        keep_going: bool = False,
        notify: Callable[[str], None] | None = None,
        models: Models | None = None,
        **settings: Any,
    ) -> None:
        self.settings = load_settings(model=model, **settings)
        self.models = models or Models(self.settings, _to_standard_error if notify is None else notify)
        self.usage = Usage(cap=self.settings.token_cap)
        self.judged_by = self.models.judge_name
        """Who gave the latest ruling or vote: "local", "scripted" or "openai:NAME"."""
        self._notify = notify or self.models.notify
        self._keep_going = keep_going
        self.prompts = Prompts(self.settings.prompts)
        self._scribe = Scribe(self.prompts, self.settings.style, seed, self.usage)
        self._preparing: threading.Thread | None = None
        self._impatient = False
        self._writer_is_off = self.settings.model == SCRIPTED
        self._judge_name = self.models.judge_name
        self._said: set[str] = set()

    def for_table(self, *, seed: int | None = None) -> "Narrator":
        """A narrator with its own seed, memory and token count, which shares this one's loaded models."""
        settings = self.settings.model_dump()
        other = Narrator(seed=seed, keep_going=self._keep_going, notify=self._notify, models=self.models, **settings)
        other._preparing, other._impatient = self._preparing, self._impatient
        return other

    def resolve(
        self,
        spell: str,
        disc: str,
        scene: str | None = None,
        caster: str | None = None,
        *,
        story: Sequence[str] = (),
        show: Show | None = None,
    ) -> Line:
        """Say what happens when `spell` is cast and `disc` is drawn. `story` is the scene's earlier lines."""
        return self.write(resolve_job(spell, disc, scene, caster, story), show=show)

    def insult(
        self, cards: Sequence[str], target: str | None = None, *, voice: str | None = None, show: Show | None = None
    ) -> Line:
        """An insult that holds every card. `voice` describes the speaker, for models that can act."""
        job = insult_job(cards, target, voice)
        if self._follows_outlines():
            job = insult_job(cards, target, voice, lambda card: noun_phrase(card, self._rephrase))
        line = self.write(job, show=show)
        if missing := [card for card in job.facts["cards"] if not contains(line.text, card)]:
            cause = next((f'"{card}"' for card in missing if not screen_text(card)), "this insult")
            self._say_once(f"The screen stops {cause}, so a stock line without the cards is used.")
        return line

    def write(self, job: Job, *, show: Show | None = None) -> Line:
        """Do any writing job. `show` is given the screened line as it grows, and last of all the whole of it."""
        line = None
        if self._writer_available():
            try:
                line = self._scribe.write(job, self.models.writer(), self.models.allows, show)
            except ModelError as error:
                self._carry_on(error, "The narrator is using scripted lines.")
                self._writer_is_off = error.lasting
        line = line or self._scribe.scripted(job)
        if show:
            show(line.text)
        return line

    def judge(self, spell: str, against: str | None = None, strict: bool = False) -> Ruling:
        """Whether `spell` makes sense, what kind it is, and whether it is the exact answer to the attack `against`."""
        spell = inputs.required("spell", spell)
        attack = None if against is None else inputs.required("attack to counter", against)
        return self._verdict(lambda judges: judges.judge(spell, attack, strict))

    def vote(self, a: str, b: str) -> Vote:
        """The better insult: "a", "b" or "tie". Their order does not matter."""
        a, b = inputs.required("first insult", a), inputs.required("second insult", b)
        return self._verdict(lambda judges: judges.vote(a, b))

    def screen(self, text: str) -> bool:
        """Whether `text` is fit for the table. Only `scripted` makes do with word lists."""
        text = inputs.required("text", text)
        if self.screened_by == SCRIPTED:
            return screen_text(text)
        if not self._keep_going:
            self.models.local_judges()  # Fails with its reason, where `allows` would make do with word lists.
        return self.models.allows(text)

    @property
    def screened_by(self) -> str:
        return screen_name(self.settings)

    def prepare(self, *jobs: Job, wait: bool = True) -> threading.Thread:
        """Load the models and read `jobs`' prompts in the background, while people read or type.

        With no jobs, only the judges are loaded. With `wait=False`, lines are scripted until all is ready, so that
        play can start during a first download.
        """
        earlier = self._preparing

        def work() -> None:
            if earlier:
                earlier.join()
            try:
                if self.screened_by == LOCAL:
                    self.models.local_judges()
                for job in () if self._writer_is_off else jobs:
                    writer = self.models.writer()
                    writer.prepare(self._scribe.conversation(job, writer))
            except WizardkitError as error:
                self._say_once(str(error))

        self._impatient = not wait
        self._preparing = in_background(work)
        return self._preparing

    def _writer_available(self) -> bool:
        busy = self._impatient and self._preparing is not None and self._preparing.is_alive()
        return not (self._writer_is_off or busy)

    def _follows_outlines(self) -> bool:
        try:
            return self._writer_available() and self.models.writer().profile.outlined
        except ModelError:
            if self._keep_going:
                return False
            raise

    def _rephrase(self, job: Job) -> str:
        return self._scribe.jot(job, self.models.writer())

    def _verdict(self, ask: Callable[[Judges], Verdict]) -> Verdict:
        """A server's model that cannot judge hands over to the local judges, and they to the scripted ones."""
        if self._judge_name.startswith(SERVER_PREFIX):
            try:
                self.judged_by = self._judge_name
                return ask(ServerJudges(self.models.judging_server(), self.prompts, self.usage))
            except ModelError as error:
                self._carry_on(error, "The local judges are ruling instead.")
                self._judge_name = LOCAL if error.lasting else self._judge_name
        if self._judge_name != SCRIPTED:
            try:
                self.judged_by = LOCAL
                with self.models.judging:
                    return ask(self.models.local_judges())
            except ModelError as error:
                self._carry_on(error, "The scripted judge is ruling instead.")
                self._judge_name = SCRIPTED if self._judge_name == LOCAL else self._judge_name
        self.judged_by = SCRIPTED
        return ask(ScriptedJudges(self.prompts))

    def _carry_on(self, error: ModelError, instead: str) -> None:
        if not (self._keep_going or isinstance(error, OverBudgetError | UndecidedError)):
            raise error
        self._say_once(f"{error} {instead}")

    def _say_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self._notify(message)


def sample_jobs() -> list[Job]:
    """One job for each prompt that `resolve` and `insult` use, to give to `Narrator.prepare`."""
    return [*(resolve_job("Gust", disc) for disc in inputs.DISCS), noun_phrase_job("toad"), insult_job(["a toad"] * 3)]


def _to_standard_error(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)
