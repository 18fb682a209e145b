"""From a typed line to a move."""

import re
from collections.abc import Sequence

from ...core.errors import IllegalMoveError
from ...games.slap import Prompt

_NUMBERS = re.compile(r"#?\d{1,3}(?:(?:[ ,+&#]|and)+\d{1,3})*\.?")
_CARD_NUMBER = re.compile(r"#(\d{1,3})\b")


def one_of(line: str, names: Sequence[str]) -> int | None:
    """The place of the one choice that `line` names, by its number or any part of its name."""
    line = line.casefold().rstrip(".!")
    numbers = [str(place + 1) for place in range(len(names))]
    if line in numbers:
        return numbers.index(line)
    whole = [place for place, name in enumerate(names) if line == name.casefold()]
    places = whole or [place for place, name in enumerate(names) if len(line) > 2 and line in name.casefold()]
    return places[0] if len(places) == 1 else None


def numbers_in(line: str, most: int) -> list[int] | None:
    """The places that a line such as "1 3 4" or "134" picks. None if it has other words."""
    if not _NUMBERS.fullmatch(line):
        return None
    typed = list(line) if line.isdecimal() and not 0 < int(line) <= most else re.findall(r"\d+", line)
    if not all(0 < int(number) <= most for number in typed):
        raise IllegalMoveError(f"The numbers go from 1 to {most}.")
    return list(dict.fromkeys(int(number) - 1 for number in typed))


def spelt_out(line: str, prompts: Sequence[Prompt]) -> str:
    """With each #2 replaced by the words of that card."""
    names = {number: card.name for number, card in enumerate(prompts, 1)}
    return _CARD_NUMBER.sub(lambda found: names.get(int(found[1]), found[0]), line)
