"""Filling one blank of an outline, and cutting the model off where the blank ends."""

import re
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace

from .backends import Model, Request
from .job import CLAUSE_END, Blank
from .prose import ends_in_quotation, sentence_ends, stutters, tidy

STANDARD_BLANKS = {"sentence": Blank(), "clause": Blank(CLAUSE_END)}
_PAUSE = re.compile(r",| (?:and|so|because|while|then|which) ")
_IN_A_LIST = re.compile(r", [\w-]+(?: [\w-]+)?(?=, and\b)")
_WARMER_EACH_DRAW = 0.5


def fill_blank(blank: Blank, filled: Mapping[str, str], writer: Model, request: Request, draws: int) -> str:
    """Empty if every draw is refused."""
    request = replace(request, max_tokens=blank.max_tokens, avoid=request.avoid | blank.avoid)
    for draw in range(draws):
        # Asked the same way, the model would give the same answer.
        temperature = blank.temperature + draw * _WARMER_EACH_DRAW
        request.likelihoods.clear()
        words = _draw(blank, writer, replace(request, temperature=temperature, seed=request.seed + draw))
        fluent = words and (blank.restates or not (stutters(words) or ends_in_quotation(words)))
        if fluent and (blank.accepts is None or blank.accepts(words, filled)):
            return words
    return ""


def _draw(blank: Blank, writer: Model, request: Request) -> str:
    reply = ""
    with closing(writer.write(request)) as replies:
        for reply in replies:
            if "\n" in reply.lstrip() or sentence_ends(reply) or _stops(blank, reply):
                break
    gap = " " if reply[:1].isspace() else ""
    words = tidy(reply.lstrip().partition("\n")[0])
    ends = sentence_ends(words)
    if blank.until:
        pauses = [match.start() for match in _PAUSE.finditer(words)] if blank.restates else []
        end = min([*ends, *_stops(blank, words)], default=max([0, *pauses]))
        words = words[:end].rstrip(".!?, ")
    elif ends:
        words = words[: ends[0]]
    else:  # It ran on. Its clauses so far may still make a sentence.
        words = words.rpartition(", ")[0] + "."
    return gap + words if any(map(str.isalnum, words)) else ""


def _stops(blank: Blank, text: str) -> list[int]:
    """Where the blank could end. Not before the last item of a list, as in "a tiny, sticky, and furious cloud"."""
    last_items = {match.end() for match in _IN_A_LIST.finditer(text)}
    return [stop.start() for stop in re.finditer(blank.until or "(?!)", text) if stop.start() not in last_items]
