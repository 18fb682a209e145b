"""From a typed line to a move."""

import re
from collections.abc import Sequence

from ...core.errors import IllegalMoveError
from ...core.text import listed
from ...games.college import View
from ...games.college.mentions import names_in, targets_in
from ...games.interface import Move
from ..typed_choices import NO, YES, picked

_LEADING_NUMBERS = re.compile(r"([1-9](?:[ ,+&]+[1-9])*)(?:[:.,]? (.*))?")
_STANDINGS = {"expel": "expelled", "kill": "dead", "readmit": "enrolled"}
_OBJECTIVE = re.compile(r"(un)?met (\d{1,3})")
_STANDING = re.compile(rf"({'|'.join(_STANDINGS)}) seat (\d{{1,3}})")
_NOTE = re.compile(r"note (\d{1,2})[ .,]+(\d):(.*)", re.IGNORECASE)
_WITH_TEXT = re.compile(r"(add|map):(.*)", re.IGNORECASE)


def yes_or_no(line: str, default: bool) -> bool:
    answer = line.lower().rstrip(".!")
    if answer not in (*YES, *NO, ""):
        raise IllegalMoveError("Type yes or no.")
    return answer in YES if answer else default


def is_no(line: str) -> bool:
    return line.lower().rstrip(".!") in (*NO, "", "0")


def read_choices(line: str, labels: Sequence[str], count: int = 1) -> list[int]:
    """The places of `count` choices, named by number or by name. An empty line takes the first."""
    if not line:
        return list(range(count))
    places = picked(line, labels) or [labels.index(label) for label in names_in(line, labels)]
    if len(places) != count:
        wanted = "one number" if count == 1 else f"{count} different numbers"
        raise IllegalMoveError(f"Type {wanted} from 1 to {len(labels)}.")
    return sorted(places)


def spell(line: str, view: View) -> str:
    """Spells out the short form, in which "2 geese" is the second card, cast on the geese."""
    hand, short = view.hand(view.seat), _LEADING_NUMBERS.fullmatch(line)
    numbers = [int(number) for number in re.findall(r"\d", short[1])] if short else []
    if not short or (max(numbers) > len(hand) and short[2]):
        return line
    if max(numbers) > len(hand):
        raise IllegalMoveError(
            f"You have {len(hand)} card{'s' * (len(hand) != 1)}. Describe a spell, or type a card's number."
        )
    cards, rest = [hand[number - 1] for number in numbers], (short[2] or "").strip()
    opening = f"I {'use' if cards[0].kind == 'item' else 'cast'} {listed([card.name for card in cards])}"
    targets = targets_in(rest, view.scene.cast)
    if not rest or (targets and len(rest.split()) <= 3):
        return f"{opening} on {targets[0]}." if rest else f"{opening}."
    if re.fullmatch(r"(?:the )?\w+", rest, re.IGNORECASE):
        return f"{opening} on {rest}."
    return f"{opening} {rest}" if rest.split()[0].lower() in ("on", "at", "to", "so", "and") else f"{opening}: {rest}"


def overrule(line: str) -> Move | None:
    """The house rule that `line` asks for. Each has a form that no spell is likely to."""
    if found := _OBJECTIVE.fullmatch(line.lower()):
        return {"overrule": "objective", "number": int(found[2]) - 1, "met": not found[1]}
    if found := _STANDING.fullmatch(line.lower()):
        return {"overrule": "standing", "seat": int(found[2]) - 1, "standing": _STANDINGS[found[1]]}
    if found := _NOTE.fullmatch(line):
        return {"overrule": "note", "year": int(found[1]), "term": int(found[2]), "text": found[3]}
    if found := _WITH_TEXT.fullmatch(line):
        return {"overrule": "detail" if found[1].lower() == "add" else "map", "text": found[2]}
    return {"overrule": "end-event"} if line.lower() == "next" else None
