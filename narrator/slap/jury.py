"""The AI jury: the judge behind `wizardkit vote`, with a different taste in each seat."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from ...games.slap import Prompt
from ...games.slap.duels import STAMMER
from ..backends.selection import LOCAL
from ..job import SCRIPTED
from ..narrator import Narrator
from ..prose import stems
from .tastes import appeal, begs

# In the local judge's points, which run from about 1 to about 5. Taste settles a close call, and never a clear one.
TASTE_WEIGHT = 1.5
# Other judges only name the better insult. The scripted one mostly counts words, so it is trusted less.
_LEAD, _SCRIPTED_LEAD = 0.6, 0.12
_NO_EFFORT = 3.0
_WORDINESS, _FAR_LONGER = 0.15, 1.5
_ANYBODY = "wizard"


@dataclass(frozen=True)
class Entry:
    """All that a juror is told of an insult."""

    text: str
    cards: tuple[Prompt, ...]


class Jury:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator
        # Every member asks about the same pair, and a server would be paid each time.
        self._lead = lru_cache(maxsize=16)(self._ask_the_judge)

    @property
    def is_local(self) -> bool:
        return self._narrator.models.judge_name == self._narrator.screened_by == LOCAL

    def prefers(self, taste: str, one: Entry, other: Entry) -> Entry:
        """The better of the two, in whichever order they come."""
        one, other = sorted((one, other), key=lambda entry: (entry.text, [card.name for card in entry.cards]))
        lead = self._lead(one.text, other.text) + _liking(taste, one) - _liking(taste, other)
        sizes = len(one.text.split()), len(other.text.split())
        lead -= _WORDINESS * ((sizes[0] > _FAR_LONGER * sizes[1]) - (sizes[1] > _FAR_LONGER * sizes[0]))
        if lead == 0:  # Members with nothing to go on should not all lean the same way.
            lead = 1 if sum(f"{taste}{one.text}{other.text}".encode()) % 2 else -1
        return one if lead > 0 else other

    def _ask_the_judge(self, one: str, other: str) -> float:
        narrator = self._narrator
        better = narrator.vote(one, other)
        if narrator.judged_by != LOCAL:
            return {"a": 1, "b": -1, "tie": 0}[better] * (_SCRIPTED_LEAD if narrator.judged_by == SCRIPTED else _LEAD)
        with narrator.models.judging:
            score = narrator.models.local_judges().insult_score
            return score(one) - score(other)


def anonymous(text: str, names: Iterable[str]) -> str:
    """An insult names its target, which would give its author away."""
    for name in sorted(names, key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", _ANYBODY, text, flags=re.IGNORECASE)
    return text


def is_weak(entry: Entry) -> bool:
    """It begs for votes, only reads out its cards, or ran out of time."""
    own_words = stems(entry.text) - {_ANYBODY} - {stem for card in entry.cards for stem in stems(card.name)}
    is_bare = not own_words and not re.search(r"\byou\b", entry.text, re.IGNORECASE)
    return is_bare or STAMMER in entry.text or begs(entry.text)


def _liking(taste: str, entry: Entry) -> float:
    return -_NO_EFFORT if is_weak(entry) else TASTE_WEIGHT * appeal(taste, entry.text, entry.cards)
