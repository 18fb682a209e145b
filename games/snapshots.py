"""A compiled game's record as JSON and back."""

import math
from collections.abc import Collection
from typing import Any

import numpy as np

from .compiling import Records
from .piles import cards_in

_SHORT_ARRAY = 8


def pack(part: Any, derived: Collection[str]) -> Any:
    """`part` without its `derived` fields. A list of records, or a long list of numbers, loses its trailing zeros."""
    names = part.dtype.names
    if part.ndim and (names or len(part) > _SHORT_ARRAY):
        part = part[: math.ceil(len(part.tobytes().rstrip(b"\0")) / part.itemsize)]
    if names is None:
        return part.tolist()
    if part.ndim:
        return [pack(each, derived) for each in part]
    if _is_pile(part):
        return cards_in(part)
    return {name: pack(part[name], derived) for name in names if name not in derived}


def unpack(stored: Any, layout: np.dtype[Any], derived: Collection[str]) -> Records:
    """An array of one record. Whether the rules could have made it is for the game to check."""
    states = np.zeros(1, layout)
    try:
        _fill(states[0], stored, derived)
    except (KeyError, TypeError, IndexError, OverflowError, ValueError) as error:
        raise ValueError(f"its state is incomplete ({error})") from error
    return states


def _is_pile(part: Any) -> bool:
    return bool(part.dtype.names == ("count", "cards"))


def _fill(part: Any, stored: Any, derived: Collection[str]) -> None:
    if part.ndim and part.dtype.names:
        for place, each in enumerate(stored):
            _fill(part[place], each, derived)
    elif part.ndim:
        for place, number in enumerate(stored):
            part[place] = number
    elif _is_pile(part):
        _fill(part.cards, stored, derived)
        part.count = len(stored)
    else:
        for name in set(part.dtype.names).difference(derived):
            if part[name].ndim or part[name].dtype.names:
                _fill(part[name], stored[name], derived)
            else:
                part[name] = stored[name]
