"""What a model is told for a job: its prompt, with the transcript and lore before the task and the language after."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..core.settings import Settings
from ..prompts import Message, Prompts
from .backends import Profile
from .backends.profile import ROOMY_CONTEXT
from .job import Job
from .lore import notes_that_apply
from .style import sentences_wanted
from .transcript import Excerpt, tokens_in

# In tokens. The first is set aside whatever the job, so that every job of a game shares one cut of the transcript.
_FOR_TASK_AND_REPLY, _FOR_REPLY = 1100, 250
_LORE = 600
# A small model reads slowly, and more only distracts it.
_SMALL_TRANSCRIPT, _SMALL_LORE = 400, 80


@dataclass(frozen=True)
class Briefing:
    messages: list[Message]
    prompt: list[Message]
    """The job's own messages, without the transcript."""
    excerpt: Excerpt
    sentences: int
    language: str
    """Empty for English."""

    @property
    def speakers(self) -> list[str]:
        speakers = (entry.speaker for entry in (*self.excerpt.chronicle, *self.excerpt.latest) if entry.speaker)
        return list(dict.fromkeys(speakers))


@dataclass(frozen=True)
class Briefer:
    prompts: Prompts
    settings: Settings
    lore: Sequence[str]

    def brief(self, job: Job, profile: Profile, options: Sequence[str] = ()) -> Briefing:
        """With `options` it is a choice, for which even a small model is given the end of the transcript."""
        sentences = sentences_wanted(self.settings.style) or job.sentences
        facts = {
            "style": self.settings.style,
            "sentences": sentences,
            "outlined": profile.outlined,
            "short_context": profile.context < ROOMY_CONTEXT,
            "options": options,
        }
        prompt = self.prompts.conversation(job.name, {**facts, **job.facts}, capable=profile.capable)
        task, excerpt = prompt[-1]["content"], Excerpt()
        for_lore = min(_LORE, profile.context // 12) if profile.capable else _SMALL_LORE
        if job.transcript and (profile.capable or options):
            usual = min(_FOR_TASK_AND_REPLY, profile.context // 2)
            taken = max(usual, sum(tokens_in(each["content"]) for each in prompt) + _FOR_REPLY)
            room = max(profile.context - taken - for_lore * bool(self.lore), 0)
            excerpt = job.transcript.fitted(room if profile.capable else min(room, _SMALL_TRANSCRIPT))
        heard = [*map(str, (*excerpt.chronicle, *excerpt.latest)), task]
        is_a_verdict = options and not job.transcript
        lore = [] if is_a_verdict else notes_that_apply(self.lore, heard, for_lore)
        parts = [task]
        if lore or excerpt.latest:
            parts.insert(
                0, self.prompts.text("transcript", {**vars(excerpt), "lore": lore, "capable": profile.capable})
            )
        if language := self.settings.other_language if profile.capable and not options else "":
            parts.append(self.prompts.text("language", {"language": language}))
        last = Message(role="user", content="\n\n".join(parts))
        return Briefing([*prompt[:-1], last], prompt, excerpt, sentences, language)
