"""Faults that spoil a draft of any job."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from ..prompts import Message
from .job import Draft
from .prose import runs

_REFUSAL = re.compile(
    r"^(?:sorry|i(?:['’]m| am) (?:sorry|unable|not able)|i apologi[sz]e)\b.{0,40}\b(?:can(?:['’]t|not)|unable|won['’]t)"
    r"|^i(?: can['’]t| cannot| won['’]t|(?: am|['’]m) unable to) "
    r"(?:help|assist|comply|fulfil|write|create|generate|provide)"
    r"|\bas an ai\b|\blanguage model\b",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"[<>{}|\\]|https?:|www\.")
_SHORTEST_LINE = 3
# A callback is a few words. Much more than that is the same line again, whatever is added to it.
_MOST_SHARED_RUNS = 8
_runs = partial(runs, length=7)


def general_fault(draft: Draft, invented: str, messages: Sequence[Message], earlier: Iterable[str]) -> str | None:
    if len(draft.text.split()) < _SHORTEST_LINE and draft.text.isascii():
        return "too short"
    if _REFUSAL.search(draft.text):
        return "a refusal"
    if _MARKUP.search(draft.own_words) or (draft.text.startswith("(") and not draft.blanks):
        return "not plain prose"
    own_runs = _runs(invented) - _runs(messages[-1]["content"])
    if any(own_runs & _runs(message["content"]) for message in messages[:-1]):
        return "copies the prompt"
    if any(len(own_runs & _runs(line)) > min(len(own_runs) / 2, _MOST_SHARED_RUNS) for line in earlier):
        return "repeats an earlier line"
    return None
