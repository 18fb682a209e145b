"""Any value in words, and typed words as a value, for a game that brings no wording of its own."""

import json
from collections.abc import Callable, Mapping, Set
from enum import Enum
from typing import Any

from pydantic import JsonValue, TypeAdapter

from ..core.text import one_line
from ..games.interface import Decision, Move
from ..games.knowledge import public_parts
from .lines import Line

_SEAT_KEYS = ("seat", "seats", "winner", "winners")
_WIDEST = 70
_DEEPEST = 6
_JSON: TypeAdapter[Any] = TypeAdapter(JsonValue)
"""Unlike `json.loads`, it refuses what is nested too deep for a save."""


class PlainWords:
    def __init__(self, name: Callable[[int], str], players: int) -> None:
        self._name, self._players = name, players

    def is_seat(self, value: Any) -> bool:
        return type(value) is int and 0 <= value < self._players

    def phrase(self, value: Any, key: str = "", depth: int = 0) -> str:
        """On one line. Code counts seats from 0 and people do not, so a seat is given by its name."""
        value = _opened(value)
        if not isinstance(value, dict | list):
            if key in _SEAT_KEYS and self.is_seat(value):
                return self._name(value)
            return "-" if value is None else ("yes" if value else "no") if type(value) is bool else one_line(str(value))
        if depth > _DEEPEST:
            return "…"
        if isinstance(value, list):
            words = ", ".join(self.phrase(part, key, depth + 1) for part in value)
            return f"({words})" if depth else words or "none"
        words = "; ".join(f"{label(name)}: {self.phrase(part, name, depth + 1)}" for name, part in value.items())
        return f"({words})" if depth else words

    def lines(self, value: Any) -> list[Line]:
        """A line for each part of a record. A drawing, a grid or a long record also gets one for each row."""
        if not isinstance(value := _opened(value), dict):
            return [] if value is None else self._rows(value, 0) or [Line(("You see: ", "strong"), self.phrase(value))]
        lines = []
        for key, part in value.items():
            rows = self._rows(_opened(part), 2)
            lines += [Line((f"{label(key).capitalize()}: ", "strong"), "" if rows else self.phrase(part, key)), *rows]
        return lines

    def _rows(self, value: Any, indent: int) -> list[Line]:
        if isinstance(value, dict):
            rows = [f"{label(key)}: {self.phrase(part, key)}" for key, part in value.items()]
            return (
                [Line(row, indent=indent, kind="part-of-record") for row in rows]
                if sum(map(len, rows)) > _WIDEST
                else []
            )
        if isinstance(value, list):
            is_grid = any(isinstance(_opened(part), dict | list) for part in value)
            return [Line(self.phrase(part), indent=indent) for part in value] if is_grid else []
        rows = str(value).splitlines()
        return [Line(row, indent=indent, kind="drawing") for row in rows] if len(rows) > 1 else []


def label(key: str) -> str:
    return key.replace("_", " ").replace("-", " ")


def typed_move(line: str, decision: Decision) -> Move:
    """A move that a person has made up: JSON, several numbers, or else just the words."""
    for text in () if decision.prose else (line, f"[{','.join(line.replace(',', ' ').split())}]"):
        try:
            json.dumps(move := _JSON.validate_json(text), allow_nan=False)
        except ValueError:
            continue
        if text == line or (move and all(type(part) in (int, float) for part in move)):
            return move
    return line


def _opened(value: Any) -> Any:
    """A record as a dict and a collection as a list, unless it has words for itself."""
    if hasattr(value, "tolist"):  # from NumPy
        value = value.tolist()
    if isinstance(value, Enum):
        return label(value.name).lower()
    if hasattr(value, "model_dump"):
        return dict(value)
    if any("__str__" in vars(kind) for kind in type(value).__mro__[:-1]):
        return value
    if isinstance(value, Mapping) or hasattr(value, "_asdict"):
        return {str(key): part for key, part in (value if isinstance(value, Mapping) else value._asdict()).items()}
    if isinstance(value, list | tuple | Set):
        return sorted(value, key=str) if isinstance(value, Set) else list(value)
    return public_parts(value) or value
