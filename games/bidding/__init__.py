"""Wizards Game: sealed bids for 256 cards, first to 25 Fate."""

from .batch import BiddingEngine
from .game import BiddingGame

__all__ = ["BiddingEngine", "BiddingGame"]
