"""Describing Word Duel: each exchange, and the loser's fate."""

from .exchanges import exchange_job, sample_job
from .transcript import transcript

__all__ = ["exchange_job", "sample_job", "transcript"]
