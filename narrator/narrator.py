"""The narrator that games and commands talk to."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from time import monotonic
from typing import Any

from ..core import WizardkitError
from ..core.paths import data_folder
from ..core.settings import Settings, load_settings
from ..core.text import printable
from ..core.words import contains
from ..prompts import Prompts
from . import inputs
from .backends import Model, Request, Usage
from .backends.function import TextFunction, name_of
from .backends.selection import LOCAL
from .background import in_background
from .briefing import Briefer
from .fallbacks import Fallbacks
from .heard import Heard
from .insult import insult_job
from .job import SCRIPTED, Job, Line
from .judges import screen_text
from .judges.ruling import Pair, Ruling, Vote
from .judges.word_screen import word_screen
from .lore import read_lore
from .meanwhile import meanwhile
from .models import Models, screen_name
from .pictures import picture_job
from .ranking import worked_job
from .resolve import resolve_job
from .transcript import Transcript
from .writing import Scribe, Show

# A turn has several choices, and should not wait for a failure in each.
_SECONDS_AFTER_A_FAILURE = 2
_HEARD_FILE = "heard.txt"


class Narrator:
    """Writes and judges for one table. The same seed and the same calls give the same lines.

    `model` is a Hugging Face name or folder, "openai:NAME", "scripted", or a function from a prompt to its reply.
    Other keywords are the fields of `core.settings.Settings`. Whatever is not given comes from the environment or the
    config file.
    `lore` is a file of notes, or the notes themselves.
    With `keep_going`, a model's failure is reported through `notify` and a scripted answer takes its place. A server
    that stops answering is then tried in the background, and nothing waits for it.
    Nothing is loaded or downloaded until it is needed. `consent` may ask about that first: it is given the settings
    and `keep_going`, and returns the settings to use.
    With `remember`, the default when there is no seed, it avoids the jokes that earlier runs have told.
    """

    def __init__(
        self,
        model: str | TextFunction | None = None,
        *,
        seed: int | None = None,
        keep_going: bool = False,
        notify: Callable[[str], None] | None = None,
        lore: Sequence[str] | os.PathLike[str] | None = None,
        models: Models | None = None,
        usage: Usage | None = None,
        consent: Callable[[Settings, bool], Settings] = lambda settings, _: settings,
        remember: bool | None = None,
        **settings: Any,
    ) -> None:
        self._consent = consent
        name, function = _named(model)
        self.settings = consent(load_settings(model=name, **settings), keep_going)
        self.models = models or Models(self.settings, _to_standard_error if notify is None else notify, function)
        self.usage = usage or Usage()
        self.usage.cap = self.usage.cap or self.settings.token_cap
        self.lore = read_lore(lore) if isinstance(lore, str | os.PathLike) else list(lore or ())
        self.prompts = Prompts(self.settings.prompts)
        self._briefer = Briefer(self.prompts, self.settings, self.lore)
        self._remember = remember
        remembers = self.settings.model != SCRIPTED and (seed is None if remember is None else remember)
        self.heard = Heard(data_folder() / _HEARD_FILE if remembers else None)
        self._scribe = Scribe(self._briefer, seed, self.usage, self, self.heard)
        self._fallbacks = Fallbacks(
            self.models,
            self.prompts,
            self.usage,
            notify or self.models.notify,
            self._sample_request,
            has_writer=self.settings.model != SCRIPTED,
            keep_going=keep_going,
            at_a_table=keep_going or usage is not None,
        )
        self._ask, self.say_once = self._fallbacks.ask_writer, self._fallbacks.say_once
        self._preparing: threading.Thread | None = None

    @property
    def judged_by(self) -> str:
        """Who gave the latest ruling or vote: "local", "scripted" or the model's name."""
        return self._fallbacks.judged_by

    @property
    def trouble(self) -> str | None:
        """A sentence for the players, for as long as a model is failing them."""
        return self._fallbacks.trouble

    @property
    def recoveries(self) -> int:
        """How often the writer has come back. Work that was done ahead without it is then worth doing again."""
        return self._fallbacks.recoveries

    def with_model(self, model: str | TextFunction, *, seed: int | None = None) -> "Narrator":
        """A narrator for the same table, with another writer."""
        name, function = _named(model)
        wanted = load_settings(**{**self.settings.model_dump(), "model": name})
        settings = self._consent(wanted, False)
        return self._sibling(settings.model_dump(), self.models.with_settings(settings, function), self.usage, seed)

    def for_table(self, *, seed: int | None = None) -> "Narrator":
        """A narrator with its own seed, memory and token count, which shares this one's loaded models."""
        usage = Usage() if self._fallbacks.at_a_table else None
        other = self._sibling(self.settings.model_dump(), self.models, usage, seed)
        other._preparing, other._fallbacks.not_waiting_for = self._preparing, self._fallbacks.not_waiting_for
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
        job = insult_job(cards, target, voice, self.prompts.phrases("insult"), cache(self.models.form))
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
        if job.seed is None:  # A line with a seed of its own may be written ahead, and never said.
            self.note_as_heard(line.text)
        if show:
            show(line.text)
        return line

    def choose(self, job: Job, options: Sequence[str], *, temperature: float = 0.0, opening: str = "") -> str | None:
        """The option that the model picks to follow `opening`, or None if there is no model or it will not pick."""
        options = list(dict.fromkeys(options))
        if len(options) < 2:
            return next(iter(options), None)
        if monotonic() - self._fallbacks.failed_at < _SECONDS_AFTER_A_FAILURE:
            return None
        return self._choice(job, options, temperature, opening)

    def likeness(self, text: str, others: Sequence[str]) -> list[float]:
        return self.models.likeness(text, others)

    def note_as_heard(self, text: str) -> None:
        """With no model, a game's lines follow from its seed alone."""
        if self.settings.model != SCRIPTED:
            self.heard.add(text)

    def scripted(self, job: Job) -> Line:
        """The job's line with no model's words in it."""
        has_model = self._fallbacks.can_write and not self.settings.other_language
        return self._scribe_for(job).scripted(job, self.models.allows if has_model else screen_text)

    def model(self) -> Model:
        """The writer, loaded, and at a table with its spending and failures watched."""
        return self._fallbacks.writer()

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
        elif self._fallbacks.has_writer:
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
                self._fallbacks.judged_by = self.models.writer().name
                return answer == "yes"
        with suppress(WizardkitError):  # Ahead of the verdict, which holds up every table's screen.
            self._load_judge_of_objectives()
        return self._fallbacks.ask_judges(
            lambda judges: judges.meets(objective, spell, told), on_server=not self.judges_itself
        )

    def judge(self, spell: str, against: str | None = None, strict: bool = False) -> Ruling:
        """Whether `spell` makes sense, what kind it is, and whether it is the exact answer to the attack `against`."""
        spell = inputs.required("spell", spell)
        attack = None if against is None else inputs.required("attack to counter", against)
        return self._fallbacks.ask_judges(lambda judges: judges.judge(spell, attack, strict))

    def answers_among(self, new: Sequence[str], old: Sequence[str] = ()) -> list[Pair]:
        """Which single words are the particular answers to which, the surest first. Each pair has a `new` word."""
        return self._fallbacks.ask_judges(lambda judges: judges.answers_among(new, old))

    def vote(self, a: str, b: str) -> Vote:
        """The better insult: "a", "b" or "tie". Their order does not matter."""
        a, b = inputs.required("first insult", a), inputs.required("second insult", b)
        return self._fallbacks.ask_judges(lambda judges: judges.vote(a, b))

    def screen(self, text: str) -> bool:
        """Whether `text` is fit for the table. Only `scripted` makes do with word lists."""
        text = inputs.required("text", text)
        if self.screened_by == SCRIPTED:
            return screen_text(text)
        if not self._fallbacks.keep_going:
            self.models.local_judges()  # Fails with its reason, where `allows` would make do with word lists.
        return self.models.allows(text)

    @property
    def screened_by(self) -> str:
        return SCRIPTED if self._fallbacks.awaits_download else screen_name(self.settings)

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
                for job in jobs if self._fallbacks.has_writer else ():
                    writer = self.models.writer()
                    writer.prepare(self._briefer.brief(job, writer.profile).prompt)
                if objectives and not self._writer_judges_objectives():
                    self._load_judge_of_objectives()
            except WizardkitError as error:
                self.say_once(str(error))

        if self._fallbacks.keep_going and meanwhile.work_on(work):
            return in_background(lambda: None)  # Nobody is to wait for it.
        self._preparing = in_background(work)
        self._fallbacks.not_waiting_for = None if wait else self._preparing
        return self._preparing

    def _writer_judges_objectives(self) -> bool:
        """In English, the local judge does better than a small model, whatever prompts that is given."""
        if not (self.judges_itself and self.is_capable()):
            return False
        return bool(self.settings.other_language or self._ask(lambda model: model.profile.large))

    def _load_judge_of_objectives(self) -> None:
        if self._fallbacks.awaits_download:
            return
        if (judge := self._fallbacks.judge_name) == LOCAL or (self.judges_itself and judge != SCRIPTED):
            self.models.local_judges().load_for_objectives()

    def _sibling(self, settings: dict[str, Any], models: Models, usage: Usage | None, seed: int | None) -> "Narrator":
        shared: dict[str, Any] = {"keep_going": self._fallbacks.keep_going, "notify": self._fallbacks.notify}
        return Narrator(
            seed=seed, lore=self.lore, models=models, usage=usage, remember=self._remember, **shared, **settings
        )

    def _sample_request(self, model: Model) -> Request:
        return Request(self._briefer.brief(resolve_job("Gust", "cast"), model.profile).messages, usage=self.usage)

    def _is_fit(self, text: str) -> bool:
        """Our screen reads only English, so in another language the model must say that its line is fit."""
        language, failed_at = self.settings.other_language, self._fallbacks.failed_at

        def verdict(text: str) -> str | None:
            return self._choice(Job("screen", {"text": text, "language": language}, seed=0), ("fit", "unfit"))

        if word_screen().swears(text):
            return False
        # No answer is a refusal, unless the model cannot answer this question about anything.
        if (answer := verdict(text)) or verdict("Abracadabra!") or self._fallbacks.failed_at != failed_at:
            return answer == "fit"
        self.say_once(f"{self.settings.model} does not screen its lines, and our own screen reads only English.")
        return self.models.allows(text)

    def _choice(self, job: Job, options: Sequence[str], temperature: float = 0.0, opening: str = "") -> str | None:
        return self._ask(lambda model: self._scribe_for(job).choose(job, model, options, temperature, opening))

    def _scribe_for(self, job: Job) -> Scribe:
        return self._scribe if job.seed is None else Scribe(self._briefer, job.seed, self.usage, self, Heard())


def sample_jobs() -> list[Job]:
    """One job for each prompt that `resolve` and `insult` use, to give to `Narrator.prepare`."""
    return [
        *(resolve_job("Gust", disc) for disc in inputs.DISCS),
        worked_job("fly", "she flies"),
        picture_job(["a toad"]),
        insult_job(["a toad"] * 3),
    ]


def _named(model: str | TextFunction | None) -> tuple[str | None, TextFunction | None]:
    if callable(model):
        return name_of(model), model
    if not isinstance(model, str | None):
        raise WizardkitError(f"A model is a name, or a function from a prompt to its reply, not {model!r:.60}.")
    return model, None


def _to_standard_error(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)
