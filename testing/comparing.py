"""Where two views differ, whatever they are made of."""

from collections.abc import Mapping, Set
from contextlib import suppress
from enum import Enum
from itertools import zip_longest

from ..games.knowledge import public_parts

_DEEPEST = 12
_QUOTED = 80


def difference(one: object, other: object, path: str, depth: int = 0) -> str | None:
    """The first, in words. A tuple counts as a list, which is what JSON makes of it."""
    with suppress(ValueError):  # NumPy compares each element, and will not say yes or no.
        if one is other or one == other or depth > _DEEPEST:
            return None
    ours, theirs = _parts(one), _parts(other)
    if ours is None or theirs is None:
        return None if repr(one) == repr(other) == "nan" else _changed(path, repr(one), repr(other))
    for key in (*ours, *theirs):
        if key not in ours or key not in theirs:
            return _changed(
                f"{path}[{key!r}]", *(repr(each[key]) if key in each else "missing" for each in (ours, theirs))
            )
    found = (difference(ours[key], theirs[key], f"{path}[{key!r}]", depth + 1) for key in ours)
    # An object may tell by its private parts.
    by_its_own_account = f"{path} differs" if _compares_itself(one) else None
    return next(filter(None, found), by_its_own_account)


def _changed(path: str, before: str, after: str) -> str:
    """Long texts are quoted from just before they part."""
    shared = next((place for place, pair in enumerate(zip_longest(before, after)) if pair[0] != pair[1]), 0)
    start = max(0, shared - _QUOTED // 2)
    cut = "…" * bool(start)
    return f"{path} was {cut}{before[start:][:_QUOTED]}, and then {cut}{after[start:][:_QUOTED]}"


def _parts(value: object) -> Mapping[object, object] | None:
    if value is None or isinstance(value, str | bytes | int | float | Set | Enum):
        return None
    if not isinstance(value, Mapping | list | tuple):
        value = public_parts(value)
    if isinstance(value, list | tuple):
        return dict(enumerate(value))
    return value if isinstance(value, Mapping) else None


def _compares_itself(value: object) -> bool:
    ordinary = isinstance(value, Mapping | list | tuple) or hasattr(value, "tolist")
    is_record = hasattr(value, "__dataclass_fields__") or hasattr(value, "model_dump")
    return not (ordinary or is_record) and type(value).__eq__ is not object.__eq__
