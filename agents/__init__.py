"""Whatever can fill a seat: random play, the heuristic and trained policies."""

from .bots import load_bot
from .interface import Agent, Policy

__all__ = ["Agent", "Policy", "load_bot"]
