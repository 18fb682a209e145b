"""Writing a duellist's insult: draft several, score them, and speak the best that passes the screen."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from ...games.slap import Prompt
from ...games.slap.matching import prompts_in
from ..backends import ModelError
from ..job import SCRIPTED, Job, Line
from ..judges.ruling import Form
from ..narrator import Narrator
from ..pictures import picture, picture_job
from ..transcript import Transcript
from .frames import Frames, Occasion
from .jobs import joke_job, staleness, whole_job
from .jury import anonymous
from .work_queue import Errand, WorkQueue

CANDIDATES = 2
_BATCHES = 2
_FORMS: dict[str, Form] = {"thing": "stuff", "yours": "stuff", "deed": "doing"}
_TOO_STALE = 1 / 3
# In the judge's points, for a draft that had all been heard before.
_STALE_COST = 4.0


@dataclass(frozen=True)
class _Brief:
    """All that decides one draft. A small model's needs no more than the cards, so it can be written long before."""

    cards: tuple[Prompt, ...]
    number: int
    occasion: Occasion | None
    recoveries: int


@dataclass(frozen=True)
class _Draft:
    """A small model's has a picture of the cards, a punchline, or both. Any other's is the whole insult."""

    author: str
    score: float
    own_words: str
    picture: str = ""
    punchline: str = ""

    @property
    def whole(self) -> str:
        return "" if self.picture or self.punchline else self.own_words


# Besides writing, the work queue screens an occasion's best draft and scores a text. Both answers are remembered.
_Order = _Brief | Occasion | str | Errand
_Fetch = Callable[[Sequence[_Order]], list[_Draft | None]]


class InsultWriter:
    """Writes for every wizard at one table."""

    def __init__(self, narrator: Narrator, frames: Frames) -> None:
        self._narrator, self._frames = narrator, frames
        self._has_model = narrator.settings.model != SCRIPTED
        self._can_score, self._known_to_be_small = CANDIDATES > 1, False
        self._allows = cache(narrator.models.allows)
        self._outlined = cache(self._write_outlined)
        self._form = cache(narrator.models.form)
        self.work_queue: WorkQueue[_Order, Any] = WorkQueue(self._make)
        samples = picture_job(["a toad"]), joke_job(Prompt("a toad", "thing"), "a toad")
        self._loading = narrator.prepare(*samples) if self._has_model else None

    def insult(self, occasion: Occasion) -> Line:
        """It always holds the cards. If no draft will do, or the table will not wait for one, it is scripted."""
        return self._best(occasion, self.work_queue.collect) or Line(self._frames.whole(occasion), SCRIPTED)

    def whole_insult(self, occasion: Occasion, transcript: Transcript) -> Line:
        """By a capable model, which has heard the game so far."""
        job = replace(whole_job(occasion), transcript=transcript)
        line = self._write(job, occasion.cards[-1], occasion.take)
        return Line(self._frames.whole(occasion), SCRIPTED) if line.scripted else line

    def rehearse(
        self,
        who: Hashable,
        occasions: Sequence[tuple[float, Occasion]],
        judged: Sequence[str] = (),
        errands: Sequence[Errand] = (),
    ) -> None:
        """Work ahead on the insults that `who` expects to need. Each has its distance.

        The local judge first reads the texts in `judged`, and so has their scores ready for the jury.
        """
        if self._has_model:
            orders: list[tuple[float, _Order]] = [(0, errand) for errand in errands]
            orders += [(0, text) for text in judged]
            for wait, occasion in occasions:
                orders += [*((wait, brief) for brief in self._briefs(occasion, 0)), (wait, occasion)]
            self.work_queue.expect(who, orders)

    def _best(self, occasion: Occasion, fetch: _Fetch) -> Line | None:
        names = [card.name for card in occasion.cards]
        for line in self._candidates(occasion, fetch):
            if len(prompts_in(line.text, names)) == len(names) and self._allows(line.text):
                return line
        return None

    def _candidates(self, occasion: Occasion, fetch: _Fetch) -> Iterator[Line]:
        """The best first. A second batch is fetched only if all of the first are passed over."""
        for batch in range(_BATCHES if self._has_model else 0):
            drafts = filter(None, fetch(self._briefs(occasion, batch)))
            stale = {
                draft: staleness(draft.whole or draft.punchline, occasion.cards, occasion.heard) for draft in drafts
            }
            for draft in sorted(stale, key=lambda draft: _STALE_COST * stale[draft] - draft.score):
                if stale[draft] <= _TOO_STALE:
                    text = self._said(draft, occasion)
                    yield Line(text, draft.author, model_share=len(draft.own_words.split()) / len(text.split()))

    def _said(self, draft: _Draft, occasion: Occasion) -> str:
        if not draft.punchline:
            return draft.whole or self._frames.story(occasion, draft.picture)
        frame = self._frames.likeness(occasion, draft.picture) if draft.picture else self._frames.frame(occasion)
        return frame.around(draft.punchline)

    def _briefs(self, occasion: Occasion, batch: int) -> list[_Brief]:
        first = (occasion.take * _BATCHES + batch) * CANDIDATES
        # Without what has been heard, a brief outlasts other wizards' duels.
        timeless = None if self._known_to_be_small else replace(occasion, heard=())
        recoveries = self._narrator.recoveries
        return [_Brief(occasion.cards, number, timeless, recoveries) for number in range(first, first + CANDIDATES)]

    def _make(self, order: _Order) -> Any:
        if self._loading:
            self._loading.join()
        if isinstance(order, Errand):
            return order.work()
        if self._narrator.is_capable():  # It must hear the duels before its own, so it has only errands.
            return None
        if isinstance(order, _Brief):
            return self._draft(order)
        if isinstance(order, Occasion):
            self._best(order, self.work_queue.ready)
        else:
            self._score(order)
        return None

    def _draft(self, brief: _Brief) -> _Draft | None:
        if self._narrator.follows_outlines():
            self._known_to_be_small = True
            return self._outlined(replace(brief, occasion=None))
        return self._write_whole(brief.occasion, brief.number) if brief.occasion else None

    def _write_outlined(self, brief: _Brief) -> _Draft | None:
        cards, number = brief.cards, brief.number
        last, seen = cards[-1], ""
        if len(cards) > 1:
            forms = {card.name.rstrip(".!?,;:"): _FORMS.get(card.form) for card in cards}
            seen, chosen = picture(
                [card.name for card in cards],
                lambda name: forms.get(name) or self._form(name),
                self._narrator.prompts.phrases("insult"),
                self._narrator,
                self._seed(last, number),
            )
            if chosen:
                return _Draft(self._narrator.model().name, self._score(f"You are {seen}."), chosen, seen)
        subject = Prompt(seen, "thing") if seen else last
        line = self._write(joke_job(subject, self._frames.spoken(subject)), last, number)
        if line.scripted:
            return None
        return _Draft(line.author, self._score(line.text), line.own_words, seen, line.own_words)

    def _write_whole(self, occasion: Occasion, number: int) -> _Draft | None:
        line = self._write(whole_job(occasion), occasion.cards[-1], number)
        names = occasion.speaker.called, occasion.rival.called
        if line.scripted:
            return None
        return _Draft(line.author, self._score(anonymous(line.text, names)), line.text)

    def _write(self, job: Job, card: Prompt, number: int) -> Line:
        """Seeded, so that the words do not depend on what was written before them. The frames are the stand-in."""
        return self._narrator.write(replace(job, seed=self._seed(card, number), stand_in=""))

    def _seed(self, card: Prompt, number: int) -> int:
        return int(self._frames.chance(card.name, number) * 2**30)

    def _score(self, text: str) -> float:
        models = self._narrator.models
        if self._can_score:
            try:
                with models.judging:
                    return models.local_judges().insult_score(text)
            except ModelError:  # The screen says so when the judges cannot be had.
                self._can_score = False
        return 0.0
