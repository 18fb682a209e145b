"""A compiled game's record as JSON and back."""

import struct
from collections.abc import Callable, Collection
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
    """An array of one record. Whether the rules could have made it is for the game to check."""
    states = np.zeros(1, layout)
    try:
        _fill(states[0], stored, derived)
    except (KeyError, TypeError, IndexError, OverflowError, ValueError) as error:
        raise ValueError(f"its state is incomplete ({error})") from error
    return states


def _fill(part: Any, stored: Any, derived: Collection[str]) -> None:
    if part.ndim and part.dtype.names:
        for place, each in enumerate(stored):
            _fill(part[place], each, derived)
    elif part.ndim:
        for place, number in enumerate(stored):
            part[place] = number
    elif part.dtype.names == _PILE:
        _fill(part.cards, stored, derived)
        part.count = len(stored)
    else:
        for name in set(part.dtype.names).difference(derived):
            if part[name].ndim or part[name].dtype.names:
                _fill(part[name], stored[name], derived)
            else:
                part[name] = stored[name]
