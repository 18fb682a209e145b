"""Compiling with Numba, into a cache that notices a change to any compiled source."""

import hashlib
import logging
import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numpy.typing import NDArray

from ..core.caches import claim, remove_unused
from ..core.paths import cache_folder

Record: TypeAlias = np.record
Records: TypeAlias = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parent.parent
_IMPORTS_A_TOOL = re.compile(rb"^from \S+ import .*\b(compiled\w*|record|floats)\b", re.MULTILINE)


def record(**fields: Any) -> np.dtype[Any]:
    """A structured type whose fields read as attributes, in Python and in compiled code alike."""
    return np.dtype((np.record, list(fields.items())), align=True)


def floats(names: str, **arrays: int) -> np.dtype[Any]:
    """A record for an observation: a float for each of the space-separated `names`, and so many for each array."""
    return record(**dict.fromkeys(names.split(), np.float32), **{key: (np.float32, n) for key, n in arrays.items()})


def compiled(function: Function) -> Function:
    """Compile `function` on its first call, and keep the result on disk. It cannot make lists or arrays."""
    return _compile(function, allocates=False)


def compiled_with_lists(function: Function) -> Function:
    """As `compiled`, but a little slower, for a function that makes lists or arrays for its own use."""
    return _compile(function, allocates=True)


def _compile(function: Function, allocates: bool) -> Function:
    folder = _cache(_game_of(function))
    options: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": allocates}
    # Numba reads this global setting as it decorates. Putting it back leaves the user's own functions alone.
    users_setting = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    numba.config.CACHE_DIR = str(folder or "")  # type: ignore[attr-defined]
    try:
        dispatcher = numba.njit(cache=folder is not None, **options)(function)
    finally:
        numba.config.CACHE_DIR = users_setting  # type: ignore[attr-defined]
    _widen_integer_arguments(dispatcher)
    _survive_a_full_disk(dispatcher)
    return cast(Function, dispatcher)


def _survive_a_full_disk(dispatcher: Any) -> None:
    """Code that cannot be stored still runs, and is compiled again next time."""
    if store := getattr(dispatcher, "_cache", None):
        store._guard_against_spurious_io_errors = lambda: suppress(OSError)


def _widen_integer_arguments(dispatcher: Any) -> None:
    """Otherwise Numba compiles a function again for every integer width and literal that its callers pass."""
    if resolve := getattr(dispatcher, "get_call_template", None):
        dispatcher.get_call_template = lambda types, keywords: resolve(
            tuple(numba.int64 if _is_small_integer(each) else each for each in types), keywords
        )


def _is_small_integer(kind: Any) -> bool:
    return isinstance(kind, numba.types.Integer) and kind != numba.uint64


def _game_of(function: Callable[..., Any]) -> str:
    """The name of the function's folder under games or agents. It is empty for code that the games share."""
    return "".join(function.__module__.split(".")[2:-1])


def is_compiled_source(path: Path) -> bool:
    """Whether a file holds compiled code or its records. Constants that such code reads belong in one that does."""
    return path.name == "compiling.py" or bool(_IMPORTS_A_TOOL.search(path.read_bytes()))


def sources_digest(package: Path, game: str) -> str:
    """A hash of the game's and the shared compiled sources.

    Numba checks only a function's own file, so it would miss a change to a callee in another.
    """
    digest = hashlib.sha256(numba.__version__.encode())
    folders = {package / layer / part for layer in ("games", "agents") for part in ("", game)}
    for path in sorted(path for folder in folders for path in folder.glob("*.py")):
        if is_compiled_source(path):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


@cache
def _cache(game: str = "") -> Path | None:
    folder = cache_folder() / "compiled" / sources_digest(_PACKAGE, game)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    if not os.access(folder, os.W_OK):
        return None
    claim(folder)
    remove_unused(folder.parent, "[0-9a-f]" * len(folder.name), _own_digests)
    return folder


@cache
def _own_digests() -> set[str]:
    games = [path.name for path in (_PACKAGE / "games").iterdir() if path.is_dir()]
    return {sources_digest(_PACKAGE, game) for game in ("", *games)}


class _CompilingNotice(event.Listener):
    """Explains the pause, once, when a function of ours is not in the cache."""

    said = False

    def on_start(self, started: event.Event) -> None:
        if not self.said and started.data["dispatcher"].py_func.__module__.startswith("wizardkit."):
            self.said = True
            again = "It is kept for next time." if _cache() else f"{cache_folder()} is read-only, so every run must."
            logging.getLogger("wizardkit").warning(
                "Compiling part of the game engine, which takes under a minute. %s", again
            )

    def on_end(self, ended: event.Event) -> None:
        pass


event.register("numba:compile", _CompilingNotice())  # type: ignore[no-untyped-call]
