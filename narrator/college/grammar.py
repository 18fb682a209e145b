"""Fitting the cards' phrases into sentences."""

import re
from collections.abc import Sequence

from ...games.college.cards import TARGET


def aimed(phrase: str, target: str) -> str:
    return phrase.replace(TARGET, target)


def third_person(phrase: str) -> str:
    """From "turn it to jelly" to "turns it to jelly"."""
    verb, space, rest = phrase.partition(" ")
    if re.search(r"(?:s|x|z|ch|sh|o)$", verb):
        return f"{verb}es{space}{rest}"
    verb = "has" if verb == "have" else re.sub(r"(?<=[^aeiou])y$", "ie", verb) + "s"
    return verb + space + rest


def goal(objective: str) -> str:
    """An objective, as it follows "to"."""
    return objective[:1].lower() + objective[1:].rstrip(".!")


def listed(parts: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
