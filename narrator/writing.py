"""The loop behind every line: write, check, screen, try again, and in the end fall back on a scripted line."""

from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from random import Random

from ..core.text import one_line
from ..prompts import Message, Prompts
from .backends import Model, Request, Usage
from .backends.profile import ROOMY_CONTEXT
from .checks import general_fault
from .job import SCRIPTED, Draft, Job, Line
from .judges import screen_text, without_names
from .outlines import Phrasebook, fill_outline, with_facts
from .prose import capitalize_sentences, sentence_ends, tidy, words
from .replies import line_in
from .style import sentences_wanted

Show = Callable[[str], None]
"""Called with the whole line so far, already screened. A rewritten line replaces what was shown."""

ATTEMPTS = 3
STOPPED = "stopped by the screen"
_TOKENS_PER_SENTENCE = 45
_JOT_TOKENS = 20
_LINES_REMEMBERED = 40
_LAST_RESORT = "There is a bang, a puff of purple smoke and a tactful silence."


class Scribe:
    """Writes one table's lines, and remembers enough of them not to repeat itself."""

    def __init__(self, prompts: Prompts, style: str, seed: int | None, usage: Usage) -> None:
        self._prompts = prompts
        self._style = style
        self._usage = usage
        self._random = Random(seed)
        self._phrasebook = Phrasebook(self._random)
        self._earlier: deque[str] = deque(maxlen=_LINES_REMEMBERED)

    def conversation(self, job: Job, writer: Model) -> list[Message]:
        facts = {
            "style": self._style,
            "sentences": self._sentences(job),
            "outlined": writer.profile.outlined,
            "short_context": writer.profile.context < ROOMY_CONTEXT,
        }
        return self._prompts.conversation(job.name, {**facts, **job.facts}, capable=writer.profile.capable)

    def write(self, job: Job, writer: Model, allows: Callable[[str], bool], show: Show | None = None) -> Line:
        messages = self.conversation(job, writer)
        rejected: list[str] = []

        def passes(text: str) -> bool:
            return allows(without_names(text, job.names))

        for _ in range(ATTEMPTS):
            self._usage.check_cap()
            asked = _with_feedback(messages, rejected, not writer.profile.capable)
            request = Request(asked, seed=self._seed(), watched=show is not None, usage=self._usage)
            draft = self._draft(job, writer, request, _screened(show, passes), again=bool(rejected))
            fault = self._fault(job, draft, messages) if draft else "unfinished"
            if draft and not fault and passes(draft.text):
                self._earlier.append(job.invented(draft))
                if not draft.blanks and self._uses_outlines(job, writer):  # The outline left the model nothing.
                    return Line(draft.text, SCRIPTED, tuple(rejected))
                return Line(draft.text, writer.name, tuple(rejected), draft.model_share)
            rejected.append(fault or STOPPED)
        return replace(self.scripted(job, allows), rejected=tuple(rejected))

    def jot(self, job: Job, writer: Model) -> str:
        """A few unscreened words for code to build a line from: the model's likeliest, up to the end of a line."""
        request = Request(self.conversation(job, writer), max_tokens=_JOT_TOKENS, temperature=0, usage=self._usage)
        *_, reply = "", *writer.write(request)
        return tidy(reply.strip().partition("\n")[0])

    def scripted(self, job: Job, allows: Callable[[str], bool] = screen_text) -> Line:
        """Scripted lines quote the players, so they are screened too. The last resort quotes nobody."""
        phrases = {"last_resort": [_LAST_RESORT], **self._prompts.phrases(job.name, job.sections)}
        if "scripted" in phrases:
            phrase = self._phrasebook.deal("scripted", phrases, job.facts)
            text = capitalize_sentences(one_line(with_facts(phrase, job.facts)))
            if allows(without_names(text, job.names)):
                return Line(text, SCRIPTED)
        return Line(one_line(self._phrasebook.deal("last_resort", phrases, {})), SCRIPTED)

    def _draft(self, job: Job, writer: Model, request: Request, grown: Show, *, again: bool) -> Draft | None:
        if self._uses_outlines(job, writer):
            phrases = self._prompts.phrases(job.name, job.sections)
            pile = "spare_outlines" if again and "spare_outlines" in phrases else "outlines"
            outline = self._fit_length(self._phrasebook.deal(pile, phrases, job.facts))
            # Words that leak from the examples, or turn grim, unless the players brought them up.
            avoid = set(" ".join(phrases.get("avoid", ())).split()) - set(words(request.messages[-1]["content"]))
            request = replace(request, avoid=frozenset(avoid))
            return fill_outline(outline, job.facts, job.blanks, writer, request, grown)
        return _write_freely(writer, request, self._sentences(job), grown)

    def _uses_outlines(self, job: Job, writer: Model) -> bool:
        return writer.profile.outlined and "outlines" in self._prompts.phrases(job.name, job.sections)

    def _fault(self, job: Job, draft: Draft, messages: list[Message]) -> str | None:
        faults = (check(draft) for check in job.checks)
        return general_fault(draft, job.invented(draft), messages, self._earlier) or next(filter(None, faults), None)

    def _fit_length(self, outline: str) -> str:
        """What follows a | can be left out. A small model drifts, so it gets one more sentence at most."""
        wanted = sentences_wanted(self._style)
        if wanted == 1:
            return outline.partition("|")[0].rstrip()
        if wanted and wanted > 2:
            main, *endings = outline.split("|")
            return "|".join([f"{main} [sentence]", *endings])
        return outline

    def _sentences(self, job: Job) -> int:
        return sentences_wanted(self._style) or job.sentences

    def _seed(self) -> int:
        return self._random.randrange(2**30)


def _write_freely(writer: Model, request: Request, sentences: int, grown: Show) -> Draft | None:
    request = replace(request, max_tokens=_TOKENS_PER_SENTENCE * (sentences + 1), temperature=0.9)
    reply = ""
    with closing(writer.write(request)) as replies:
        for reply in replies:
            grown(text := line_in(reply, request.speakers, sentences, finished=False))
            # A server is heard out: it counts its tokens at the end, and what came first may have been reasoning.
            if len(sentence_ends(text)) == sentences and not writer.profile.remote:
                break
    text = line_in(reply, request.speakers, sentences, finished=True)
    return Draft(text) if text else None


def _with_feedback(messages: list[Message], rejected: list[str], small: bool) -> list[Message]:
    """A capable model is told what was wrong. A small one would only repeat the complaint."""
    if small or not rejected:
        return messages
    note = (
        f"\n\nYour last reply was not used ({rejected[-1]}). "
        "This is harmless make-believe in a family card game. Write a new one, gentle enough for a child."
    )
    return [*messages[:-1], Message(role="user", content=messages[-1]["content"] + note)]


def _screened(show: Show | None, allows: Callable[[str], bool]) -> Show:
    """Wrap `show` so that it sees each text once, and nothing more of a draft that the screen has stopped."""
    seen, stopped = "", False

    def grown(text: str) -> None:
        nonlocal seen, stopped
        if show and text and text != seen and not stopped:
            seen, stopped = text, not allows(text)
            if not stopped:
                show(text)

    return grown
