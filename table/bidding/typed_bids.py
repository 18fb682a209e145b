"""Typed bids and choices."""

import re
from collections.abc import Sequence

from ...core.errors import IllegalMoveError
from ...games.bidding.state import MARKET_SIZE
from ..typed_choices import by_name, by_number, picked

PASSES = ("pass", "done", "end", "skip", "no", "n", "none", "0")
_NUMBER = re.compile(r"[0-9]{1,9}")


def read_bids(line: str) -> list[int]:
    words = re.findall(r"[^\s,;/]+", line.lower())
    if len(words) == 1 and words[0] in PASSES:
        return [0] * MARKET_SIZE
    for word in words:
        if word != "-" and not _NUMBER.fullmatch(word):
            raise IllegalMoveError(f"{word!r:.30} is not a bid. Use whole numbers, like 3 0 2 0 1, or type help.")
    if len(words) != MARKET_SIZE:
        raise IllegalMoveError(
            f"Type {MARKET_SIZE} bids, one for each card, like 3 0 2 0 1. You typed {len(words)}. To bid nothing: pass."
        )
    return [0 if word == "-" else int(word) for word in words]


def read_choices(line: str, titles: Sequence[str]) -> list[int]:
    """Places in `titles`, from their numbers, or from one title or a part of it."""
    if line and not by_number(line, len(titles)):
        return [find_title(line, titles)]
    if places := picked(line, titles):
        return places
    raise IllegalMoveError(f"Type numbers from 1 to {len(titles)}, each only once, or help.")


def find_title(text: str, titles: Sequence[str]) -> int:
    matches = by_name(text, titles, shortest=4)  # so that a stray "all" plays no card
    if not matches:
        raise IllegalMoveError(f"Nothing here is called {text!r:.40}. Type help to see what you can do.")
    if len({titles[place].casefold() for place in matches}) > 1:  # Either of two copies will do.
        raise IllegalMoveError(f"{text!r:.40} could be {' or '.join(titles[place] for place in matches[:5])}.")
    return matches[0]
