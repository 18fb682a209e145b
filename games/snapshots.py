"""A compiled game's record as JSON and back."""

import struct
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from .compiling import Record, Records

_SHORT_ARRAY = 8
_PILE = ("count", "cards")
_Reader = Callable[[bytes, int], Any]


def pack(game: Record, derived: Collection[str]) -> Any:
    """`game` without its `derived` fields. A list of records, or a long list of numbers, loses its trailing zeros."""
    return _reader(game.dtype, frozenset(derived))(game.tobytes(), 0)


@cache
def _reader(kind: np.dtype[Any], derived: frozenset[str]) -> _Reader:
    """Reads straight from the bytes. Every move is saved, and NumPy's records are ten times slower to walk."""
    if kind.shape:
        return _list_reader(kind, derived)
    if kind.fields is None:
        number = struct.Struct(kind.char).unpack_from
        return lambda raw, start: number(raw, start)[0]
    fields = {name: (_reader(part, derived), at) for name, (part, at, *_) in kind.fields.items() if name not in derived}
    if kind.names == _PILE:
        (count, count_at), (cards, first) = fields["count"], kind.fields["cards"][:2]
        code = cards.base.char
        return lambda raw, start: list(struct.unpack_from(f"{count(raw, start + count_at)}{code}", raw, start + first))
    return lambda raw, start: {name: read(raw, start + at) for name, (read, at) in fields.items()}


def _list_reader(kind: np.dtype[Any], derived: frozenset[str]) -> _Reader:
    read, step, size = _reader(kind.base, derived), kind.base.itemsize, kind.itemsize
    trimmed = bool(kind.base.names) or kind.shape[0] > _SHORT_ARRAY

    def read_list(raw: bytes, start: int) -> list[Any]:
        used = len(raw[start : start + size].rstrip(b"\0")) if trimmed else size
        return [read(raw, at) for at in range(start, start + used, step)]

    return read_list


def unpack(stored: Any, layout: np.dtype[Any], derived: Collection[str]) -> Records:
    """An array of one record. Whether the rules could have made it is for the game to check, with `require`."""
    states = np.zeros(1, layout)
    _fill(states[0], stored, derived, "")
    return states


def require(holds: object, field: str, problem: str = "is not one that the rules can reach") -> None:
    if not holds:
        raise ValueError(f"its {field.lstrip('.') or 'state'} {problem}")


def _fill(part: Any, stored: Any, derived: Collection[str], field: str) -> None:
    if part.ndim:
        fits = isinstance(stored, list | tuple) and len(stored) <= len(part)
        require(fits, field, f"is not a list of up to {len(part)}")
        for place, each in enumerate(stored):
            if part.dtype.names:
                _fill(part[place], each, derived, f"{field}[{place}]")
            else:
                _put(part, place, each, field)
    elif part.dtype.names == _PILE:
        _fill(part["cards"], stored, derived, field)
        part["count"] = len(stored)
    else:
        require(isinstance(stored, Mapping), field, "is not a dict")
        for name in (name for name in part.dtype.names if name not in derived):
            require(name in stored, f"{field}.{name}", "is missing")
            if part[name].ndim or part[name].dtype.names:
                _fill(part[name], stored[name], derived, f"{field}.{name}")
            else:
                _put(part, name, stored[name], f"{field}.{name}")


def _put(part: Any, place: int | str, number: Any, field: str) -> None:
    with suppress(TypeError, OverflowError, ValueError):
        part[place] = number
        if part[place] == number:  # NumPy would round a fraction, and read a text.
            return
    require(False, field, f"cannot hold {number!r:.40}")
