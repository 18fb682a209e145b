"""Which of a numbered list of choices a typed line means. Choices are given by their places, from 0."""

import re
from collections.abc import Sequence

YES = ("y", "yes", "yeah", "yep", "ok", "sure")
NO = ("n", "no", "nope", "none", "not yet", "pass")
_NUMBERS = re.compile(r"#?\d{1,9}(?:(?:[ ,;/+&#]|and)+\d{1,9})*[.,;!]?")


def picked(line: str, labels: Sequence[str]) -> list[int]:
    """By their numbers, or one by its name. There are none if any is unclear, repeated or not in the list."""
    places = by_number(line, len(labels))
    if not places:
        return named if len(named := by_name(line, labels)) == 1 else []
    return places if len({*places} & {*range(len(labels))}) == len(places) else []


def by_number(line: str, count: int) -> list[int]:
    """From a line of nothing but numbers, such as "1 3 4" or "134". They may be outside the `count` choices."""
    if not _NUMBERS.fullmatch(line):
        return []
    is_run_together = line.isdecimal() and int(line) > count
    return [int(number) - 1 for number in (line if is_run_together else re.findall(r"\d+", line))]


def by_name(line: str, labels: Sequence[str], shortest: int = 3) -> list[int]:
    """Every label that the line is, or else every one with a word that starts with it."""
    wanted, names = line.casefold().strip(" .!"), [label.casefold().strip(" .!") for label in labels]
    if wanted in names:
        return [place for place, name in enumerate(names) if name == wanted]
    # A short or mid-word match would let a stray "y" or "ok" make a move.
    starts_a_word = re.compile(f"(?<![a-z]){re.escape(wanted)}")
    return [place for place, name in enumerate(names) if len(wanted) >= shortest and starts_a_word.search(name)]
