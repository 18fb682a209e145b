"""Outlines: code writes the words that must be right, and a small model fills the [blanks] between them."""

import re
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace
from typing import Any

from ..core import WizardkitError
from ..prompts import as_data
from .backends import Model, Request
from .job import CLAUSE_END, Blank, Draft
from .phrases import as_line, with_facts
from .prose import sentence_ends, stutters, tidy

_BLANK = re.compile(r" ?\[(\w+)\]")
_PAUSE = re.compile(r",| (?:and|so|because|while|then|which) ")
_STANDARD_BLANKS = {"sentence": Blank(), "clause": Blank(CLAUSE_END)}
_DRAWS = 2
_WARMER_EACH_DRAW = 0.5


def fill_outline(
    outline: str,
    facts: Mapping[str, Any],
    blanks: Mapping[str, Blank],
    writer: Model,
    request: Request,
    grown: Callable[[str], None],
) -> Draft | None:
    """None if a blank cannot be filled. `grown` is called with the text so far, clause by clause.

    In "main | ending | spare", the first ending that can be filled is used, or none.
    """
    main, *endings = outline.split("|")

    def extend(start: Draft, part: str) -> Draft | None:
        # Split first, so that brackets in a player's words are never taken for blanks.
        opening, *rest = _BLANK.split(part)
        text, filled = as_line(start.text + with_facts(opening, facts)), dict(start.blanks)
        for name, following in zip(rest[::2], rest[1::2], strict=True):
            if not start.text:  # An ending may yet be dropped, so it is shown only when it is whole.
                grown(text)
            step = replace(request, opening=as_data(text), seed=request.seed + len(text))
            if not (words := _fill_blank(_blank_called(name, blanks), filled, writer, step)):
                return None
            filled[name] = f"{filled.get(name, '')} {words.strip()}".strip()
            text = as_line(text + words + with_facts(following, facts))
        return Draft(text, filled)

    if not (draft := extend(Draft(""), main)):
        return None
    grown(draft.text)
    return next(filter(None, (extend(draft, f" {ending}") for ending in endings)), draft)


def _blank_called(name: str, blanks: Mapping[str, Blank]) -> Blank:
    known = {**_STANDARD_BLANKS, **blanks}
    if name not in known:
        raise WizardkitError(f"An outline in the prompts has the blank [{name}]. Choose from: {', '.join(known)}.")
    return known[name]


def _fill_blank(blank: Blank, filled: Mapping[str, str], writer: Model, request: Request) -> str:
    request = replace(request, max_tokens=blank.max_tokens, avoid=request.avoid | blank.avoid)
    for draw in range(_DRAWS):
        # Asked the same way, the model would give the same answer.
        temperature = blank.temperature + draw * _WARMER_EACH_DRAW
        words = _draw(blank, writer, replace(request, temperature=temperature, seed=request.seed + draw))
        fluent = words and (blank.restates or not stutters(words))
        if fluent and (blank.accepts is None or blank.accepts(words, filled)):
            return words
    return ""


def _draw(blank: Blank, writer: Model, request: Request) -> str:
    reply = ""
    with closing(writer.write(request)) as replies:
        for reply in replies:
            if "\n" in reply.lstrip() or sentence_ends(reply) or (blank.until and re.search(blank.until, reply)):
                break
    gap = " " if reply[:1].isspace() else ""
    words = tidy(reply.lstrip().partition("\n")[0])
    ends = sentence_ends(words)
    if blank.until:
        pauses = [match.start() for match in _PAUSE.finditer(words)] if blank.restates else []
        end = min([*ends, *(match.start() for match in re.finditer(blank.until, words))], default=max([0, *pauses]))
        words, rest = words[:end].rstrip(".!?, "), words[end:]
        if (
            rest.startswith(", and") and not blank.restates
        ):  # A list has lost its last item, so the one before needs the "and".
            words = " and ".join(words.rsplit(", ", 1))
    elif ends:
        words = words[: ends[0]]
    else:  # It ran on. Its clauses so far may still make a sentence.
        words = words.rpartition(", ")[0] + "."
    return gap + words if any(map(str.isalnum, words)) else ""
