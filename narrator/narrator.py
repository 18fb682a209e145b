"""The narrator that games and commands talk to."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from time import monotonic
from typing import Any, TypeVar

from ..core import WizardkitError
from ..core.settings import load_settings
from ..core.text import printable
from ..core.words import contains
from ..prompts import Prompts
from . import inputs
from .backends import Model, ModelError, OverBudgetError, Usage
from .backends.selection import LOCAL, SERVER_PREFIX
from .background import in_background
from .briefing import Briefer
from .insult import insult_job, noun_phrase, noun_phrase_job
from .job import SCRIPTED, Job, Line
from .judges import LocalJudges, screen_text
from .judges.ruling import Ruling, Vote
from .judges.word_screen import word_screen
from .lore import read_lore
from .models import Models, as_lasting_failure, screen_name
from .resolve import resolve_job
from .scripted_judges import ScriptedJudges
from .server_judges import ServerJudges, UndecidedError
from .spending import watch_spending
from .transcript import Transcript
from .writing import Scribe, Show

Answer = TypeVar("Answer")
Judges = LocalJudges | ServerJudges | ScriptedJudges
# A turn has several choices, and should not wait for a failure in each.
_SECONDS_AFTER_A_FAILURE = 2


class Narrator:
    """Writes and judges for one table. The same seed and the same calls give the same lines.

    `model` is a Hugging Face name or folder, "openai:NAME" or "scripted". Other keywords are the fields of
    `core.settings.Settings`; whatever is not given comes from the environment or the config file.
    `lore` is a file of notes, or the notes themselves.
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
        lore: Sequence[str] | os.PathLike[str] | None = None,
        models: Models | None = None,
        usage: Usage | None = None,
        **settings: Any,
    ) -> None:
        self.settings = load_settings(model=model, **settings)
        self.models = models or Models(self.settings, _to_standard_error if notify is None else notify)
        self.usage = usage or Usage()
        self.usage.cap = self.usage.cap or self.settings.token_cap
        self.lore = read_lore(lore) if isinstance(lore, str | os.PathLike) else list(lore or ())
        self.judged_by = self.models.judge_name
        """Who gave the latest ruling or vote: "local", "scripted" or "openai:NAME"."""
        self._notify = notify or self.models.notify
        self._keep_going = keep_going
        self.prompts = Prompts(self.settings.prompts)
        self._briefer = Briefer(self.prompts, self.settings, self.lore)
        self._scribe = Scribe(self._briefer, seed, self.usage)
        self._at_a_table = keep_going or usage is not None
        self._preparing: threading.Thread | None = None
        self._impatient = False
        self._writer_is_off = self.settings.model == SCRIPTED
        self._failed_at = -inf
        self._judge_name = self.models.judge_name
        self._said: set[str] = set()

    def with_model(self, model: str, *, seed: int | None = None) -> "Narrator":
        """A narrator for the same table, with another writer."""
        settings = {**self.settings.model_dump(), "model": model}
        models = self.models.with_settings(load_settings(**settings))
        shared = {"keep_going": self._keep_going, "notify": self._notify, "lore": self.lore, "usage": self.usage}
        return Narrator(seed=seed, models=models, **shared, **settings)

    def for_table(self, *, seed: int | None = None) -> "Narrator":
        """A narrator with its own seed, memory and token count, which shares this one's loaded models."""
        settings = {**self.settings.model_dump(), "lore": self.lore, "usage": Usage() if self._at_a_table else None}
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
        if self.follows_outlines():
            job = insult_job(cards, target, voice, lambda card: noun_phrase(card, self._rephrase))
        line = self.write(job, show=show)
        if missing := [card for card in job.facts["cards"] if not contains(line.text, card)]:
            cause = next((f'"{card}"' for card in missing if not screen_text(card)), "this insult")
            self.say_once(f"The screen stops {cause}, so a stock line without the cards is used.")
        return line

    def write(self, job: Job, *, show: Show | None = None) -> Line:
        """Do any writing job. `show` is given the screened line as it grows, and last of all the whole of it."""
        scribe = self._scribe_for(job)

        def draft(model: Model) -> Line | tuple[str, ...]:
            if self.settings.other_language and model.profile.capable:
                return scribe.write(job, model, self._is_fit)  # That is a request, too dear for each sentence.
            return scribe.write(job, model, self.models.allows, show)

        written = self._ask(draft)
        line = written if isinstance(written, Line) else replace(self.scripted(job), rejected=written or ())
        if show:
            show(line.text)
        return line

    def choose(self, job: Job, options: Sequence[str], *, temperature: float = 0.0) -> str | None:
        """The option that the model picks, or None if there is no model or it will not pick one."""
        options = list(dict.fromkeys(options))
        if len(options) < 2:
            return next(iter(options), None)
        if monotonic() - self._failed_at < _SECONDS_AFTER_A_FAILURE:
            return None
        return self._choice(job, options, temperature)

    def scripted(self, job: Job) -> Line:
        """The job's line with no model's words in it."""
        has_model = self._writer_available() and not self.settings.other_language
        return self._scribe_for(job).scripted(job, self.models.allows if has_model else screen_text)

    def is_capable(self) -> bool:
        """Whether there is a model that can be given the transcript, write whole lines and make a seat's choices."""
        return self.models.may_be_capable and bool(self._ask(lambda model: model.profile.capable))

    def follows_outlines(self) -> bool:
        return bool(self._ask(lambda model: model.profile.outlined))

    @property
    def judges_itself(self) -> bool:
        """Whether no other judge has been named."""
        return self.settings.judge_model in (None, self.settings.model)

    def check_language(self) -> None:
        """Say so if the table's language is beyond the model."""
        language, model = self.settings.other_language, self.settings.model
        if not language or self.is_capable():
            return
        if model == SCRIPTED:
            self.say_once(f"Scripted lines are in English, and cannot be in {language}. That takes a large model.")
        elif not self._writer_is_off:
            who = "The default model" if model in (None, LOCAL) else model
            self.say_once(f"{who} is too small to tell a game in {language}, so its lines will be in English.")

    def meets(self, objective: str, spell: str, told: str, *, transcript: Transcript | None = None) -> bool:
        """Whether `objective` is met by `spell`, going by what was `told` of it."""
        objective, spell = inputs.required("objective", objective), inputs.required("spell", spell)
        told = inputs.required("telling", told)
        if self._writer_judges_objectives():
            job = Job(
                "objective", {"objective": objective, "spell": spell, "told": told}, transcript=transcript, seed=0
            )
            if answer := self._choice(job, ("yes", "no")):
                self.judged_by = self.models.writer().name
                return answer == "yes"
        with suppress(WizardkitError):  # Ahead of the verdict, which holds up every table's screen.
            self._load_judge_of_objectives()
        return self._verdict(lambda judges: judges.meets(objective, spell, told), on_server=not self.judges_itself)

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

    def prepare(self, *jobs: Job, wait: bool = True, objectives: bool = False) -> threading.Thread:
        """Load the models and read `jobs`' prompts in the background, while people read or type.

        With no jobs, only the judges are loaded. With `wait=False`, lines are scripted until all is ready, so that
        play can start during a first download. With `objectives`, the judge of those is loaded too, if it is local.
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
                    writer.prepare(self._briefer.brief(job, writer.profile).prompt)
                if objectives and not self._writer_judges_objectives():
                    self._load_judge_of_objectives()
            except WizardkitError as error:
                self.say_once(str(error))

        self._impatient = not wait
        self._preparing = in_background(work)
        return self._preparing

    def _writer_judges_objectives(self) -> bool:
        """In English, the local judge does better than a small model, whatever prompts that is given."""
        if not (self.judges_itself and self.is_capable()):
            return False
        return bool(self.settings.other_language or self._ask(lambda model: model.profile.large))

    def _load_judge_of_objectives(self) -> None:
        if self._judge_name == LOCAL or (self.judges_itself and self._judge_name != SCRIPTED):
            self.models.local_judges().load_for_objectives()

    def _writer_available(self) -> bool:
        busy = self._impatient and self._preparing is not None and self._preparing.is_alive()
        return not (self._writer_is_off or busy)

    def model(self) -> Model:
        """The writer, loaded, and with its spending watched."""
        return self._watched(self.models.writer())

    def _watched(self, model: Model) -> Model:
        if self._at_a_table:
            watch_spending(self.usage, model, self._notify)
        return model

    def _ask(self, work: Callable[[Model], Answer]) -> Answer | None:
        """None if there is no model, or it has failed and play goes on."""
        if not self._writer_available():
            return None
        try:
            context = (model := self.model()).profile.context
            try:
                return work(model)
            except OverBudgetError:
                if model.profile.context >= context:
                    raise
                return work(model)  # The refusal has shown how much fits.
        except ModelError as error:
            self._carry_on(error, "The narrator is using scripted lines.")
            self._writer_is_off, self._failed_at = error.lasting, monotonic()
            return None

    def _is_fit(self, text: str) -> bool:
        """Our screen reads only English, so in another language the model must say that its line is fit."""
        language, failed_at = self.settings.other_language, self._failed_at

        def verdict(text: str) -> str | None:
            return self._choice(Job("screen", {"text": text, "language": language}, seed=0), ("fit", "unfit"))

        if word_screen().swears(text):
            return False
        # No answer is a refusal, unless the model cannot answer this question about anything.
        if (answer := verdict(text)) or verdict("Abracadabra!") or self._failed_at != failed_at:
            return answer == "fit"
        self.say_once(f"{self.settings.model} does not screen its lines, and our own screen reads only English.")
        return self.models.allows(text)

    def _choice(self, job: Job, options: Sequence[str], temperature: float = 0.0) -> str | None:
        return self._ask(lambda model: self._scribe_for(job).choose(job, model, options, temperature))

    def _scribe_for(self, job: Job) -> Scribe:
        return self._scribe if job.seed is None else Scribe(self._briefer, job.seed, self.usage)

    def _rephrase(self, job: Job) -> str:
        return self._ask(lambda model: self._scribe.jot(job, model)) or ""

    def _verdict(self, ask: Callable[[Judges], Answer], *, on_server: bool = True) -> Answer:
        """A server's model that cannot judge hands over to the local judges, and they to the scripted ones."""
        if on_server and self._judge_name.startswith(SERVER_PREFIX):
            try:
                self.judged_by = self._judge_name
                return ask(ServerJudges(self._watched(self.models.judging_server()), self.prompts, self.usage))
            except ModelError as error:
                self._carry_on(error, "The local judges are ruling instead.")
                self._judge_name = LOCAL if error.lasting else self._judge_name
        if self._judge_name != SCRIPTED:
            try:
                self.judged_by = LOCAL
                with self.models.judging, as_lasting_failure():
                    return ask(self.models.local_judges())
            except ModelError as error:
                self._carry_on(error, "The scripted judge is ruling instead.")
                self._judge_name = SCRIPTED if self._judge_name == LOCAL else self._judge_name
        self.judged_by = SCRIPTED
        return ask(ScriptedJudges(self.prompts))

    def _carry_on(self, error: ModelError, instead: str) -> None:
        if not (self._keep_going or isinstance(error, OverBudgetError | UndecidedError)):
            raise error
        self.say_once(f"{error} {instead}")

    def say_once(self, message: str) -> None:
        if message not in self._said:
            self._said.add(message)
            self._notify(message)


def sample_jobs() -> list[Job]:
    """One job for each prompt that `resolve` and `insult` use, to give to `Narrator.prepare`."""
    return [*(resolve_job("Gust", disc) for disc in inputs.DISCS), noun_phrase_job("toad"), insult_job(["a toad"] * 3)]


def _to_standard_error(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)
