"""Outlines: code writes the words that must be right, and a small model fills the [blanks] between them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from math import inf

from ..core import WizardkitError
from ..prompts import as_data
from .backends import Model, Request
from .blanks import STANDARD_BLANKS, fill_blank
from .job import Candidate, Critic, Draft, Job
from .phrases import Phrasebook, as_line, with_facts

_GAP = re.compile(r"( ?\[\w+\]|\{[\w-]+(?:=[^{}]*)?\})")
_TOPICAL = "topical"
# A line and a topic that are less alike than this have little to do with each other.
_ON_TOPIC = 0.33
_MOST_CANDIDATES = 3


@dataclass(frozen=True)
class _Sketch:
    """A line so far."""

    said: str = ""
    read: str = ""
    """What the model is shown of it. It keeps to the subject better without code's jokes."""
    blanks: Mapping[str, str] = field(default_factory=dict)
    likelihoods: tuple[float, ...] = ()

    def with_words(self, said: str, read: str | None = None) -> "_Sketch":
        return replace(self, said=self.said + said, read=self.read + (said if read is None else read))

    @property
    def draft(self) -> Draft:
        return Draft(as_line(self.said), self.blanks)


@dataclass(frozen=True)
class Outliner:
    """Fills one outline. `grown` is called with the text so far, clause by clause."""

    job: Job
    book: Phrasebook
    topics: Phrasebook
    writer: Model
    request: Request
    critic: Critic
    grown: Callable[[str], None]

    def pattern(self, name: str) -> str:
        """A phrase from that list, less the parts that are chosen to suit the words before them."""
        return self.book.pattern(name, dict.fromkeys([*self.job.facts, *self.job.rankers, _TOPICAL]))

    def fill(self, outline: str) -> Draft | None:
        """None if a blank cannot be filled. In "main | ending | spare", the first ending that can be is used."""
        main, *endings = outline.split("|")
        if not (sketch := self._extend(_Sketch(), main, aloud=True)):
            return None
        self.grown(sketch.draft.text)
        return next(filter(None, (self._extend(sketch, f" {ending}") for ending in endings)), sketch).draft

    def _extend(self, start: _Sketch, part: str, *, aloud: bool = False, candidate: int = 0) -> _Sketch | None:
        """Only what is sure to stay is said `aloud`: an ending may yet be dropped, and a candidate may lose."""
        # Split first, so that brackets in a player's words are never taken for blanks.
        opening, *rest = _GAP.split(part)
        sketch = start.with_words(opening)
        for gap, following in zip(rest[::2], rest[1::2], strict=True):
            name, is_reworded, read = gap.strip(" []{}").partition("=")
            if aloud and (gap.endswith("]") or name in self.job.rankers):
                self.grown(sketch.draft.text)
            longer: _Sketch | None
            if gap.endswith("]"):
                longer = self._with_blank(sketch, name, gap[0] == " ", candidate)
            elif is_reworded:
                longer = sketch.with_words(self.book.phrase(name, self.job.facts), read)
            elif name in self.job.rankers:
                longer = self._with_best(sketch, name)
            elif name == _TOPICAL:
                longer = self._with_topical(sketch)
            else:
                longer = sketch.with_words(with_facts(gap, self.job.facts))
            if not longer:
                return None
            sketch = longer.with_words(following)
        return sketch

    def _with_blank(self, sketch: _Sketch, name: str, spaced: bool, candidate: int) -> _Sketch | None:
        known = {**STANDARD_BLANKS, **self.job.blanks}
        if name not in known:
            raise WizardkitError(f"An outline in the prompts has the blank [{name}]. Choose from: {', '.join(known)}.")
        blank, likelihoods = known[name], list[float]()
        if blank.composed:
            words, own = blank.composed(self.critic, sketch.blanks)
            words = " " * spaced + words
        else:
            opening = as_data(as_line(sketch.read))
            seed = self.request.seed + len(opening) + 1000 * candidate
            request = replace(self.request, opening=opening, seed=seed, likelihoods=likelihoods)
            # Another candidate is a better second try than the same one again.
            words = own = fill_blank(blank, sketch.blanks, self.writer, request, draws=1 if candidate else 2)
        if not words:
            return None
        blanks = {**sketch.blanks, name: f"{sketch.blanks.get(name, '')} {own.strip()}".strip()}
        return replace(sketch.with_words(words), blanks=blanks, likelihoods=(*sketch.likelihoods, *likelihoods))

    def _with_best(self, start: _Sketch, name: str) -> _Sketch | None:
        """Writes out phrases from that list until one is good enough, and keeps the best."""
        best, best_score = None, -inf
        for number in range(1, _MOST_CANDIDATES + 1):
            if sketch := self._extend(start, self.book.pattern(name, self.job.facts), candidate=number):
                score = self.job.rankers[name](self._candidate(start, sketch), self.critic)
                if score > best_score:
                    best, best_score = sketch, score
            if best_score >= 0:
                break
        return best

    def _candidate(self, start: _Sketch, sketch: _Sketch) -> Candidate:
        added = {name: words for name, words in sketch.blanks.items() if words != start.blanks.get(name)}
        likelihoods = sketch.likelihoods[len(start.likelihoods) :]
        heard_before = self.book.heard.share_of(" ".join(added.values()))
        return Candidate(added, start.blanks, likelihoods, heard_before)

    def _with_topical(self, sketch: _Sketch) -> _Sketch | None:
        """A phrase on the topic that is nearest to the line so far, if one is near and has a phrase to spare."""
        names = list(self.topics.lists)
        subject = " ".join(sketch.blanks.values()) if len(sketch.blanks) > 1 else sketch.read
        for likeness, name in sorted(zip(self.critic.likeness(subject, names), names, strict=False), reverse=True):
            if likeness >= _ON_TOPIC and not all(map(self.topics.heard.is_recent, self.topics.lists[name])):
                return self._extend(sketch, self.topics.pattern(name, self.job.facts))
        return None
