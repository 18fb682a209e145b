"""What a seat has heard, as lines with speakers, fitted to a model's context.

The cut between the chronicle and the lines that are whole moves seldom, and depends only on what came before it. So
one prompt is the start of the next, and a model's cache can serve it.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from itertools import accumulate
from math import inf

from .prose import clip

# English has about four bytes to a token, and other languages three or fewer.
_BYTES_PER_TOKEN = 3
_GIST_BYTES = 220
# The weight that the oldest entry has lost, so that what a person said last Term outlasts a landmark from Year 1.
_FADING = 1.5


class Weight(IntEnum):
    """What the chronicle keeps when it cannot keep everything. The heaviest goes last."""

    PASSING = 0
    STORY = 1
    PERSON = 2
    """What a person said."""
    LANDMARK = 3
    CAST = 4


@dataclass(frozen=True)
class Entry:
    text: str
    speaker: str = ""
    """Empty for what the rules announce."""
    manner: str = ""
    weight: Weight = Weight.PASSING
    opens_chapter: bool = False
    """A chapter is an event or a duel. The one in play is kept whole for as long as it fits."""

    def __str__(self) -> str:
        manner = f" ({self.manner})" if self.manner else ""
        return f"{self.speaker}{manner}: {self.text}" if self.speaker else self.text

    @property
    def tokens(self) -> int:
        return tokens_in(str(self))


@dataclass(frozen=True)
class Excerpt:
    chronicle: Sequence[Entry] = ()
    """The earlier part, in brief."""
    latest: Sequence[Entry] = ()
    """Word for word."""


class Transcript:
    def __init__(self, read: Callable[[], Iterable[Entry]], earlier_chapters: int = 3000) -> None:
        """`read` is called only if a model is given the transcript.

        Past `earlier_chapters` tokens, finished chapters go into the chronicle even if there is room, since a server
        charges for them with every request.
        """
        self._read, self._earlier_chapters = read, earlier_chapters

    @cached_property
    def entries(self) -> list[Entry]:
        return list(self._read())

    def fitted(self, room: int) -> Excerpt:
        """In about `room` tokens. The last thing that a person said is whole, even if that takes more."""
        entries = self.entries
        cut = self._cut(room - (for_chronicle := min(room // 3, self._earlier_chapters * 2 // 3)))
        spoken = [place for place, entry in enumerate(entries) if entry.weight == Weight.PERSON]
        last_words = spoken[-1] if spoken else None
        return Excerpt(_in_brief(entries[:cut], for_chronicle, last_words), entries[cut:])

    def _cut(self, room: int) -> int:
        """Goes through the game as it happened. Each cut frees half the room, so that the next is far off."""
        sizes = [0, *accumulate(entry.tokens for entry in self.entries)]
        cut, chapters = 0, [0]
        for place, entry in enumerate(self.entries):
            if entry.opens_chapter:
                chapters = [*(start for start in chapters if start >= cut), place]
                if sizes[place] - sizes[cut] > self._earlier_chapters:
                    cut = next(start for start in chapters if sizes[place] - sizes[start] <= self._earlier_chapters / 3)
            if (end := sizes[place + 1]) - sizes[cut] > room:
                cut = max(cut, chapters[-1])
                if end - sizes[cut] > room:
                    cut = next((start for start in range(cut, place) if end - sizes[start] <= room / 2), place)
        return cut


def tokens_in(text: str) -> int:
    """An estimate, on the high side."""
    return len(text.encode()) // _BYTES_PER_TOKEN + 1


def _in_brief(entries: Sequence[Entry], room: int, whole: int | None) -> list[Entry]:
    """The weightiest and the latest, each cut to its gist but for the one in place `whole`."""

    def claim(place: int) -> float:
        weight, age = entries[place].weight, 1 - place / len(entries)
        return inf if place == whole else weight - _FADING * age * (weight < Weight.CAST)

    kept: dict[int, Entry] = {}
    for place in sorted(range(len(entries)), key=claim, reverse=True):
        entry = entries[place]
        brief = entry if place == whole else replace(entry, text=clip(entry.text, _GIST_BYTES))
        if place == whole or (entry.weight and brief.tokens <= room):
            kept[place], room = brief, room - brief.tokens
    return [kept[place] for place in sorted(kept)]
