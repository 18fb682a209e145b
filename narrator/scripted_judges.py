"""Rulings and votes from word lists, for playing with no model at all. They are rough, and they say so."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product

from ..prompts import Prompts
from .judges.ruling import Pair, Ruling, Vote, make_ruling, pairs_in
from .prose import COMMON_WORDS, content_words, stem, stems, words

_CANNOT_END = frozenset({"a", "an", "the", "of", "and", "or", "with", "to", "my", "your"})
_ENOUGH_WORDS = 12
_NEGATION = re.compile(r"n['’]t\b|\b(?:not|never|cannot|(?:does|did|is|wo|ca)nt)\b", re.IGNORECASE)


class ScriptedJudges:
    def __init__(self, prompts: Prompts) -> None:
        self._lists = defaultdict(list, prompts.phrases("judge"))  # A user may have emptied a list.
        self.pairs = pairs_in(self._lists["counters"])

    def judge(self, spell: str, against: str | None = None, strict: bool = False) -> Ruling:
        found = stems(spell)
        # "Fire shield" protects and "sleep bolt" hampers, so the order matters.
        kind = next((kind for kind in ("defence", "hindrance", "attack") if found & self._stems(kind)), "trick")
        counters = self._counters(found, stems(against)) if against else None
        ruling = make_ruling(_well_formed(words(spell)), kind, counters)
        return replace(ruling, reason=f"Scripted ruling, from word lists: {ruling.reason}")

    def answers_among(self, new: Sequence[str], old: Sequence[str]) -> list[Pair]:
        named = {word.removesuffix("s"): word for word in (*new, *old)}
        listed = ([named.get(word.removesuffix("s"), "") for word in pair] for pair in self.pairs)
        return [(first, second) for first, second in listed if first and second and (first in new or second in new)]

    def vote(self, a: str, b: str) -> Vote:
        first, second = self._merit(a), self._merit(b)
        return "tie" if first == second else "a" if first > second else "b"

    def meets(self, objective: str, spell: str, told: str) -> bool:
        """The spell and its telling must touch on the objective, and neither may take that back."""
        wanted, said = stems(objective), f" {' '.join(words(told))} "
        denied = any(f" {phrase} " in said for phrase in self._lists["undoing"])
        for sentence in re.split(r"[.!?;:]|, but", told):
            denied |= bool(stems(sentence) & wanted and _NEGATION.search(sentence))
        deed = re.escape(next(iter(words(objective)), ""))
        denied |= bool(re.search(rf"(?:{_NEGATION.pattern}) (?:\w+ )?{deed}\b", spell, re.IGNORECASE))
        return not denied and bool(wanted & stems(f"{spell} {told}"))

    def _stems(self, name: str) -> set[str]:
        return stems(" ".join(self._lists[name]))

    def _counters(self, spell: set[str], attack: set[str]) -> bool:
        """Fire is no answer to icy water, though it would be to ice."""
        pairs = {(stem(answer), stem(answered)) for answer, answered in self.pairs}
        return len(pairs.intersection(product(spell, attack))) > len(pairs.intersection(product(attack, spell)))

    def _merit(self, insult: str) -> int:
        """Variety up to a point, aimed at somebody, with a comparison, and no begging."""
        said = set(words(insult))
        aimed, compares, begs = (bool(said & set(self._lists[name])) for name in ("aiming", "comparing", "begging"))
        return min(len(content_words(insult)), _ENOUGH_WORDS) + 6 * aimed + 3 * compares - 20 * begs


def _well_formed(spell: list[str]) -> bool:
    """With no model, only the grammar's worst faults and keyboard-mashing can be seen."""
    if not set(spell) - COMMON_WORDS or spell[-1] in _CANNOT_END:
        return False
    stutters = any(stem(first) == stem(second) for first, second in pairwise(spell))
    return not stutters and all(set(word) & set("aeiouy") or not word.isalpha() or not word.isascii() for word in spell)
