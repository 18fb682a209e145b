"""Scripted lines, chosen by how many such lines the game has had: none repeats early, even across a resume."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, TypeVar

from ...core import WizardkitError
from ...core.text import one_line
from ...prompts import Prompts
from ..job import Job
from ..prose import capitalize_sentences

Choice = TypeVar("Choice")

_PLACEHOLDER = re.compile(r"\{([\w-]+)\}")
_DEEPEST_NESTING = 5


@dataclass(frozen=True)
class Piece:
    """One line to be said, in both of its forms."""

    job: Job | None
    """None for a line that only the script writes."""
    scripted: str
    facts: Mapping[str, Any] = field(default_factory=dict)
    """What the game should know about the line, whoever writes it."""


@dataclass(frozen=True)
class Script:
    phrases: Mapping[str, Sequence[str]]
    seed: int
    count: int = 0
    take: int = 0
    """How many tries at this line the table has turned down."""

    @classmethod
    def load(cls, prompts: Prompts, seed: int) -> "Script":
        return cls(prompts.phrases("college_script"), seed)

    def at(self, count: int) -> "Script":
        """The script as it stands after `count` lines of a kind."""
        return replace(self, count=count)

    def pick(self, name: str, choices: Sequence[Choice]) -> Choice:
        """Each choice comes up once, in an order that depends on `name`, before any comes again."""
        order = Random(f"{self.seed}/{name}").sample(range(len(choices)), len(choices))
        # A retelling goes to the far side of the list, so that it does not use up the next line's phrase.
        return choices[order[(self.count + self.take * max((len(choices) - 1) // 2, 1)) % len(choices)]]

    def line(self, name: str, facts: Mapping[str, Any]) -> str:
        return capitalize_sentences(one_line(self.phrase(name, facts)))

    def phrase(self, name: str, facts: Mapping[str, Any], depth: int = 0) -> str:
        """Facts are put in last and whole, so braces in a player's words are never taken for placeholders."""
        if name not in self.phrases or depth > _DEEPEST_NESTING:
            raise WizardkitError(f"college_script.toml uses {{{name}}}, which is not a fact or a list that ends.")
        return _PLACEHOLDER.sub(
            lambda match: str(facts[match[1]]) if match[1] in facts else self.phrase(match[1], facts, depth + 1),
            self.pick(name, self.phrases[name]),
        )
