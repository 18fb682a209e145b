"""Typed bids and choices."""

import re
from collections.abc import Sequence

from ...core.errors import IllegalMoveError
from ...games.bidding.state import MARKET_SIZE

PASSES = ("pass", "done", "end", "skip", "no", "n", "none", "0")
_NUMBER = re.compile(r"[0-9]{1,9}")


def read_bids(line: str) -> list[int]:
    words = _words(line)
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
    words = _words(line)
    if not words:
        raise IllegalMoveError("Type a number from the list, or help.")
    if not all(_NUMBER.fullmatch(word) for word in words):
        return [find_title(line, titles)]
    places = [int(word) - 1 for word in words]
    for place in places:
        if not 0 <= place < len(titles):
            raise IllegalMoveError(f"There is no number {place + 1}. Choose from 1 to {len(titles)}.")
        if places.count(place) > 1:
            raise IllegalMoveError(f"You typed {place + 1} twice.")
    return places


def find_title(text: str, titles: Sequence[str]) -> int:
    wanted, lowered = text.strip().lower(), [title.lower() for title in titles]
    if wanted in lowered:
        return lowered.index(wanted)
    # A short or mid-word match would let a stray "y" or "ok" play a card.
    starts_a_word = re.compile(rf"\b{re.escape(wanted)}")
    matches = [place for place, title in enumerate(lowered) if len(wanted) >= 4 and starts_a_word.search(title)]
    if not matches:
        raise IllegalMoveError(f"Nothing here is called {text!r:.40}. Type help to see what you can do.")
    if len(matches) > 1:
        raise IllegalMoveError(f"{text!r:.40} could be {' or '.join(titles[place] for place in matches[:5])}.")
    return matches[0]


def _words(line: str) -> list[str]:
    return re.findall(r"[^\s,;/]+", line.lower())
