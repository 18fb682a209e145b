"""The loop behind every line: write, check, screen, try again, and in the end fall back on a scripted line."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from random import Random
from typing import Any

from ..prompts import Message, as_data
from .backends import Model, Request, Usage
from .briefing import Briefer, Briefing
from .checks import general_fault
from .heard import Heard
from .job import SCRIPTED, Critic, Draft, Job, Line
from .judges import without_names
from .outlines import Outliner
from .phrases import Phrasebook
from .prose import sentence_ends, words
from .replies import line_in
from .style import sentences_wanted

Show = Callable[[str], None]
"""Called with the whole line so far, already screened. A rewritten line replaces what was shown."""
Allows = Callable[[str], bool]

ATTEMPTS = 3
STOPPED, _UNFINISHED = "stopped by the screen", "unfinished"
_TOKENS_PER_SENTENCE = 45
# Most tokenizers need far more for the same sentence in another language.
_IN_ANOTHER_LANGUAGE = 2
_TEMPERATURE = 0.8
_CHOICE_TOKENS = 20
_LINES_REMEMBERED = 40
_LAST_RESORT = "There is a bang, a puff of purple smoke and a tactful silence."


class Scribe:
    """Writes one table's lines, and remembers enough of them not to repeat itself."""

    def __init__(self, briefer: Briefer, seed: int | None, usage: Usage, critic: Critic, heard: Heard) -> None:
        self._briefer, self._prompts = briefer, briefer.prompts
        self._usage, self._critic = usage, critic
        self._random = Random(seed)
        self._phrasebook = Phrasebook({}, self._seed(), dealt=Counter[tuple[Any, ...]](), heard=heard)
        self._earlier: deque[str] = deque(maxlen=_LINES_REMEMBERED)

    def write(self, job: Job, model: Model, allows: Allows, show: Show | None = None) -> Line | tuple[str, ...]:
        """The line, or else why each draft was thrown away."""
        briefing = self._briefer.brief(job, model.profile)
        rejected: list[str] = []

        def passes(text: str) -> bool:
            return allows(without_names(text, job.names))

        for _ in range(ATTEMPTS):
            self._usage.check_cap()
            asked = _with_feedback(briefing.messages, rejected) if model.profile.capable else briefing.messages
            request = Request(
                asked, seed=self._seed(), speakers=briefing.speakers, watched=show is not None, usage=self._usage
            )
            grown = _screened(show, passes)
            if self._uses_outlines(job, model):
                plays_safe = _UNFINISHED in rejected or len(rejected) == ATTEMPTS - 1
                draft = self._fill_outline(job, model, request, grown, plays_safe=plays_safe)
            else:
                draft = _write_freely(model, request, briefing, grown)
            fault = self._fault(job, draft, briefing) if draft else _UNFINISHED
            if draft and not fault and passes(draft.text):
                self._earlier.append(job.invented(draft))
                # An outline may have left the model nothing.
                if not any(draft.blanks.values()) and self._uses_outlines(job, model):
                    return Line(draft.text, SCRIPTED, tuple(rejected))
                return Line(draft.text, model.name, tuple(rejected), draft.model_share, draft.own_words)
            rejected.append(fault or STOPPED)
        return tuple(rejected)

    def choose(self, job: Job, model: Model, options: Sequence[str], temperature: float, opening: str) -> str | None:
        messages = self._briefer.brief(job, model.profile, options).messages
        room = _CHOICE_TOKENS + max(len(option.encode()) for option in options) // 2
        request = Request(messages, as_data(opening), room, temperature, self._seed(), usage=self._usage)
        self._usage.check_cap()
        return model.choose(request, options)

    def scripted(self, job: Job, allows: Allows) -> Line:
        """Scripted lines quote the players, so they are screened too. The last resort quotes nobody."""
        book = self._phrases(job)
        text = book.line("scripted", job.facts) if job.stand_in is None and "scripted" in book.lists else job.stand_in
        if text is not None and (not text or allows(without_names(text, job.names))):
            return Line(text, SCRIPTED)
        return Line(book.line("last_resort", {}), SCRIPTED)

    def _phrases(self, job: Job) -> Phrasebook:
        lists = {"last_resort": [_LAST_RESORT], **self._prompts.phrases(job.name, job.sections)}
        return replace(self._phrasebook, lists=lists)

    def _fill_outline(self, job: Job, model: Model, request: Request, grown: Show, *, plays_safe: bool) -> Draft | None:
        book, topics = self._phrases(job), replace(self._phrasebook, lists=self._prompts.phrases("topical"))
        # Words that leak from the examples, or turn grim, unless the players brought them up.
        avoid = set(" ".join(book.lists.get("avoid", ())).split()) - set(words(request.messages[-1]["content"]))
        outliner = Outliner(job, book, topics, model, replace(request, avoid=frozenset(avoid)), self._critic, grown)
        spare = "spare_outlines" if "spare_outlines" in book.lists else "outlines"
        draft = outliner.fill(self._fit_length(outliner.pattern(spare if plays_safe else "outlines")))
        if draft and not any(draft.blanks.values()):  # It left the model nothing to say, but a spare one may.
            return outliner.fill(self._fit_length(outliner.pattern(spare))) or draft
        return draft

    def _uses_outlines(self, job: Job, model: Model) -> bool:
        return model.profile.outlined and "outlines" in self._prompts.phrases(job.name, job.sections)

    def _fault(self, job: Job, draft: Draft, briefing: Briefing) -> str | None:
        earlier = [*self._earlier, *(entry.text for entry in briefing.excerpt.latest)]
        faults = (check(draft) for check in (*job.checks, *(() if briefing.language else job.english_checks)))
        return general_fault(draft, job.invented(draft), briefing.prompt, earlier) or next(filter(None, faults), None)

    def _fit_length(self, outline: str) -> str:
        """What follows a | can be left out. A small model drifts, so it gets one more sentence at most."""
        wanted = sentences_wanted(self._briefer.settings.style)
        if wanted == 1:
            return outline.partition("|")[0].rstrip()
        if wanted and wanted > 2:
            main, *endings = outline.split("|")
            return "|".join([f"{main} [sentence]", *endings])
        return outline

    def _seed(self) -> int:
        return self._random.randrange(2**30)


def _write_freely(model: Model, request: Request, briefing: Briefing, grown: Show) -> Draft | None:
    sentences = briefing.sentences
    room = _TOKENS_PER_SENTENCE * (sentences + 1) * (_IN_ANOTHER_LANGUAGE if briefing.language else 1)
    request = replace(request, max_tokens=room, temperature=_TEMPERATURE)
    reply = ""
    with closing(model.write(request)) as replies:
        for reply in replies:
            grown(text := line_in(reply, request.speakers, sentences, finished=False))
            # A server is heard out: it counts its tokens at the end, and what came first may have been reasoning.
            if len(sentence_ends(text)) == sentences and not model.profile.remote:
                break
    text = line_in(reply, request.speakers, sentences, finished=True)
    return Draft(text) if text else None


def _with_feedback(messages: list[Message], rejected: list[str]) -> list[Message]:
    """For a capable model. A small one would only repeat the complaint."""
    if not rejected:
        return messages
    note = (
        f"\n\nYour last reply was not used ({rejected[-1]}). "
        "This is harmless make-believe in a family card game. Write a new one, gentle enough for a child."
    )
    return [*messages[:-1], Message(role="user", content=messages[-1]["content"] + note)]


def _screened(show: Show | None, allows: Allows) -> Show:
    """Wrap `show` so that it sees each text once, and nothing more of a draft that the screen has stopped."""
    seen, stopped = "", False

    def grown(text: str) -> None:
        nonlocal seen, stopped
        if show and text and text != seen and not stopped:
            seen, stopped = text, not allows(text)
            if not stopped:
                show(text)

    return grown
