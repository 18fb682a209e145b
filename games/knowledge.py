"""What a view holds, whatever it is made of, and a short key for that."""

from collections.abc import Mapping, Set
from enum import Enum
from hashlib import sha256
from typing import Any


def public_parts(value: object) -> Any:
    """What an object of no known type holds."""
    if hasattr(value, "tolist"):  # from NumPy
        return value.tolist()
    names = [*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ())]
    return {name: getattr(value, name) for name in names if not name.startswith("_")}


def key_of(*parts: object) -> str:
    """The same in every process, for parts that hold the same."""
    digest = sha256()
    for part in parts:
        digest.update(part if isinstance(part, bytes) else _spelt_out(part).encode())
    return digest.hexdigest()[:32]


def _spelt_out(value: object) -> str:
    if value is None or isinstance(value, str | bytes | int | float | Enum):
        return ascii(value)
    if isinstance(value, list | tuple):
        return f"[{','.join(map(_spelt_out, value))}]"
    if isinstance(value, Mapping | Set):
        return f"{{{','.join(sorted(map(_spelt_out, value.items() if isinstance(value, Mapping) else value)))}}}"
    parts = public_parts(value)
    # Such as a Fraction or a date, which keeps all that it holds to itself.
    is_opaque = parts == {} and type(value).__repr__ is not object.__repr__
    return ascii(value) if is_opaque else _spelt_out(parts)
