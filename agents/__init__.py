"""Whatever can fill a seat: random play, the heuristic, trained policies and the narrator."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .bots import load_agent, load_bot
    from .interface import Agent, Policy
    from .lookahead import playouts

__all__ = ["Agent", "Policy", "load_agent", "load_bot", "playouts"]
_HOMES = {"load_agent": ".bots", "load_bot": ".bots", "playouts": ".lookahead"}


def __getattr__(name: str) -> Any:
    """Imported on first use, so that a game with no compiled rules never waits for Numba."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES.get(name, ".interface"), __name__), name)
