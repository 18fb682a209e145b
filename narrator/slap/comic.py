"""Writing a duellist's insult: draft several, screen and score them, and speak the best."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from ...games.slap import Prompt
from ...games.slap.matching import prompts_in
from ...prompts import Prompts
from ..backends import ModelError, Writer
from ..job import SCRIPTED, Job, Line
from ..narrator import Narrator
from ..writing import Scribe
from .jobs import is_stale, joke_job, whole_job
from .jury import anonymous
from .script import Frame, Occasion, Script
from .workshop import Workshop

CANDIDATES = 2
_BATCHES = 2


@dataclass(frozen=True)
class _Joke:
    card: Prompt
    number: int

    @property
    def contrast(self) -> bool:
        return self.card.form == "thing" and self.number % 2 == 1


@dataclass(frozen=True)
class _Brief:
    """All that decides one candidate. A small model's joke needs no occasion, so it can be written long before."""

    joke: _Joke
    occasion: Occasion | None = None
    frame: Frame | None = None


@dataclass(frozen=True)
class _Candidate:
    line: Line
    own_words: str
    score: float


class Comic:
    """Writes for every wizard at one table."""

    def __init__(self, narrator: Narrator, script: Script) -> None:
        self._narrator, self._script = narrator, script
        self._prompts = Prompts(narrator.settings.prompts)
        self._has_model = narrator.settings.model != SCRIPTED
        self._can_score = True
        self._notify_once = cache(narrator.models.notify)
        self._joke = cache(self._write_joke)
        self.workshop: Workshop[_Brief, _Candidate | None] = Workshop(self._draft)
        sample = joke_job(Prompt("a toad", "thing"))
        self._loading = narrator.prepare(sample) if self._has_model else None

    def insult(self, occasion: Occasion) -> Line:
        """It always holds the cards. If no draft will do, or the table will not wait for one, it is scripted."""
        for batch in range(_BATCHES if self._has_model else 0):
            drafts = filter(None, self.workshop.collect(self._briefs(occasion, batch)))
            if fresh := [each for each in drafts if not is_stale(each.own_words, occasion.cards, occasion.heard)]:
                return max(fresh, key=lambda each: each.score).line
        return Line(self._script.whole(occasion), SCRIPTED)

    def rehearse(
        self, who: Hashable, occasions: Sequence[tuple[float, Occasion]], cards: Sequence[tuple[float, Prompt]]
    ) -> None:
        """Work ahead on the insults that `who` expects to need, and on jokes for `cards`. Each has its distance."""
        if self._has_model:
            whole = [(wait, brief) for wait, occasion in occasions for brief in self._briefs(occasion, 0)]
            jokes = [(wait, _Brief(_Joke(card, number))) for wait, card in cards for number in range(CANDIDATES)]
            self.workshop.expect(who, [*whole, *jokes])

    def _briefs(self, occasion: Occasion, batch: int) -> list[_Brief]:
        first = (occasion.take * _BATCHES + batch) * CANDIDATES
        jokes = [_Joke(occasion.cards[-1], number) for number in range(first, first + CANDIDATES)]
        # What has been heard matters only through the frame, so a brief outlasts other wizards' duels.
        timeless = replace(occasion, heard=())
        return [_Brief(joke, timeless, self._script.frame(occasion, contrast=joke.contrast)) for joke in jokes]

    def _draft(self, brief: _Brief) -> _Candidate | None:
        if self._loading:
            self._loading.join()
        try:
            return self._candidate(brief, self._narrator.models.writer()) if self._has_model else None
        except ModelError as error:
            self._notify_once(f"{error} The narrator is using scripted lines.")
            self._has_model = not error.lasting
            return None

    def _candidate(self, brief: _Brief, writer: Writer) -> _Candidate | None:
        joke = self._joke(brief.joke) if writer.outlined else ""
        if not (brief.occasion and brief.frame) or (writer.outlined and not joke):
            return None
        if writer.outlined:
            text, names = brief.frame.around(joke), [card.name for card in brief.occasion.cards]
            line = Line(text, writer.name, model_share=len(joke.split()) / len(text.split()))
            if len(prompts_in(text, names)) < len(names) or not self._narrator.models.allows(text):
                return None
        elif (line := self._write(whole_job(brief.occasion), brief.joke)).scripted:
            return None
        names = [brief.occasion.speaker.called, brief.occasion.rival.called]
        return _Candidate(line, joke or line.text, self._score(anonymous(line.text, names)))

    def _write_joke(self, joke: _Joke) -> str:
        """The model's own words, without the outline's."""
        written: list[str] = []
        job = joke_job(joke.card, contrast=joke.contrast)
        job = replace(job, checks=[lambda draft: written.append(draft.own_words)])
        return "" if self._write(job, joke).scripted else written[-1]

    def _write(self, job: Job, joke: _Joke) -> Line:
        # A scribe of its own, so that the words do not depend on what was written before them.
        narrator, seed = self._narrator, int(self._script.chance(joke.card.name, joke.number) * 2**30)
        scribe = Scribe(self._prompts, narrator.settings.style, seed, narrator.usage)
        return scribe.write(job, narrator.models.writer(), narrator.models.allows)

    def _score(self, text: str) -> float:
        models = self._narrator.models
        if self._can_score:
            try:
                with models.judging:
                    return models.local_judges().insult_score(text)
            except ModelError:  # The screen has already said that the judges cannot be had.
                self._can_score = False
        return 0.0
