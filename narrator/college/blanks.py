"""The blanks in the College's outlines. A small model is seldom wrong in a few words and often is in many."""

import re
from collections.abc import Mapping
from functools import partial

from ...games.college import View
from ..job import Blank
from ..prose import COMMON_WORDS, runs, stems, words
from .manners import said_in_scene

# Not at every "and", which would cut "a small, scared and muddy gnome" short of its noun.
_CLAUSE_END = r"[;(]|, (?:but|so|only|which|where|while|yet)\b|(?<=,) and (?:the|it|they|he|she|we|I)\b| ?[—–]| - "
_PHRASE_END = rf"{_CLAUSE_END}|:|(?<=\w),? (?:to|that|which|who|so|because|if|when|but)\b"
# It does not follow on from the outline, or it opens a quotation that the blank's end would cut short.
_BROKEN = re.compile(r"^(?:[,.]|['’]s\b)|\s['‘“\"]")
_ECHOED_RUN = 4
_LONGEST_CLAUSE, _LONGEST_DEED, _LONGEST_THING, _LONGEST_TITLE = 16, 9, 6, 3


def blanks(view: View, said: str, temperature: float = 0.5) -> dict[str, Blank]:
    """Each adds to what the line has `said` and echoes nothing in the scene."""
    heard = {run for line in said_in_scene(view) for run in runs(line, _ECHOED_RUN)}
    known = stems(" ".join([*view.scene.cast, "magic help"]))

    def blank(until: str, most: int, *, new: int, stale: set[str]) -> Blank:
        return Blank(until, temperature, 2 * most + 2, accepts=partial(_is_fresh, most, new, stale, heard))

    return {
        "clause": blank(_CLAUSE_END, _LONGEST_CLAUSE, new=2, stale=stems(said)),
        "deed": blank(_CLAUSE_END, _LONGEST_DEED, new=1, stale=known | stems(said)),
        "thing": blank(_PHRASE_END, _LONGEST_THING, new=1, stale=known),
        "title": blank(rf"{_PHRASE_END}| of \d", _LONGEST_TITLE, new=1, stale=set()),
    }


def _is_fresh(
    most: int, new: int, stale: set[str], heard: set[tuple[str, ...]], text: str, filled: Mapping[str, str]
) -> bool:
    own = stems(text)
    circular = len(own) < sum(word not in COMMON_WORDS for word in words(text))
    adds = len(own - stale - stems(" ".join(filled.values()))) >= new
    whole = not circular and not _BROKEN.search(text)
    return adds and whole and len(text.split()) <= most and not runs(text, _ECHOED_RUN) & heard
