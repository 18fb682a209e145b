"""The one phrase engine, for outlines, scripted lines and stand-ins: it picks from lists and fills {placeholders}."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random
from typing import Any, Self, TypeVar

from ..core import WizardkitError
from ..core.errors import unknown_name
from ..core.text import one_line
from ..prompts import Phrases
from .heard import Heard
from .prose import capitalize_sentences

Choice = TypeVar("Choice")
Facts = Mapping[str, Any]

_PLACEHOLDER = re.compile(r"\{([\w-]+)\}")
_DEEPEST_NESTING = 5


@dataclass(frozen=True)
class Phrasebook:
    """Each list is shuffled once by the seed, and no phrase comes round again until the rest of its list has.

    A game gives the `count` of such lines so far, so that a resumed one goes on as it would have. Otherwise, `dealt`
    keeps the count for each list. Whatever has been `heard`, in this game or an earlier one, goes to the back.
    """

    lists: Phrases
    seed: int
    count: int = 0
    take: int = 0
    """How many tries at this line the table has turned down."""
    dealt: Counter[tuple[Any, ...]] | None = None
    heard: Heard = field(default_factory=Heard)

    def at(self, count: int) -> Self:
        return replace(self, count=count)

    def shuffled(self, name: str, choices: Sequence[Choice]) -> list[Choice]:
        return Random(f"{self.seed}/{name}").sample(choices, len(choices))

    def least_heard_first(self, name: str, phrases: Sequence[str]) -> list[str]:
        return sorted(self.shuffled(name, phrases), key=self.heard.last)

    def pick(self, name: str, choices: Sequence[Choice]) -> Choice:
        # A retelling goes to the far side of the list, so that it does not use up the next line's phrase.
        place = self.count + self.take * max((len(choices) - 1) // 2, 1)
        if self.dealt is not None:
            place += self.dealt[key := tuple(choices)]
            self.dealt[key] += 1
        order = self.shuffled(name, choices)
        place %= len(order)
        return min([*order[place:], *order[:place]], key=lambda choice: self.heard.last(str(choice)))

    def pattern(self, name: str, facts: Facts, depth: int = 0) -> str:
        """A phrase from the list `name`. Placeholders that name other lists are picked too, and facts are left."""
        if name not in self.lists:
            unknown = unknown_name("name in braces", name, [*facts, *self.lists])
            raise WizardkitError(f"In a prompt's .toml file: {unknown}")
        if depth > _DEEPEST_NESTING:
            raise WizardkitError(f"In a prompt's .toml file, the list {name} leads back to itself. Break the loop.")
        return _PLACEHOLDER.sub(
            lambda slot: slot[0] if slot[1] in facts else self.pattern(slot[1], facts, depth + 1),
            self.pick(name, self.lists[name]),
        )

    def phrase(self, name: str, facts: Facts) -> str:
        return with_facts(self.pattern(name, facts), facts)

    def line(self, name: str, facts: Facts) -> str:
        return as_line(self.phrase(name, facts))


def with_facts(pattern: str, facts: Facts) -> str:
    """Facts go in last and at once, so that braces in a player's words are never taken for placeholders.

    A fact that is a function is called for each of its placeholders.
    """

    def fact(slot: re.Match[str]) -> str:
        if slot[1] not in facts:
            raise WizardkitError(f"In a prompt's .toml file: {unknown_name('name in braces', slot[1], facts)}")
        return str(facts[slot[1]]() if callable(facts[slot[1]]) else facts[slot[1]])

    return _PLACEHOLDER.sub(fact, pattern)


def as_line(text: str) -> str:
    return capitalize_sentences(one_line(text))


def placeholders(pattern: str) -> list[str]:
    return _PLACEHOLDER.findall(pattern)


def last_heard(pattern: str, heard: Sequence[str]) -> int:
    """The place of the latest line that was made from `pattern`, or -1."""
    parts = [part.lower() for part in _PLACEHOLDER.split(pattern)[::2]]
    lowered, longest = _lowered(tuple(heard)), max(parts, key=len)
    places = [place for place, said in enumerate(lowered) if longest in said]
    return next((place for place in reversed(places) if all(part in lowered[place] for part in parts)), -1)


def freshest(patterns: Sequence[str], heard: Sequence[str]) -> str:
    """The first that has not been heard, or else the one heard longest ago."""
    unheard = (pattern for pattern in patterns if last_heard(pattern, heard) < 0)
    return next(unheard, None) or min(patterns, key=lambda pattern: last_heard(pattern, heard))


@lru_cache(maxsize=8)
def _lowered(heard: tuple[str, ...]) -> list[str]:
    return [said.lower() for said in heard]
