"""Making and measuring bots and the narrator."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .balancing import balance
    from .benchmarking import benchmark
    from .config import TrainingConfig
    from .exploiting import exploit
    from .export import save_bot
    from .tournament import arena
    from .trainer import train

__all__ = ["TrainingConfig", "arena", "balance", "benchmark", "exploit", "save_bot", "train"]

_HOMES = {
    "TrainingConfig": "config",
    "arena": "tournament",
    "balance": "balancing",
    "benchmark": "benchmarking",
    "exploit": "exploiting",
    "save_bot": "export",
    "train": "trainer",
}


def __getattr__(name: str) -> Any:
    """Each name is imported on first use, because training needs torch and the arena often does not."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
