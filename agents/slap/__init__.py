"""AI seats for Wizard Slap Fight."""

from .player import SlapPlayer

__all__ = ["SlapPlayer"]
