"""Describing Word Duel: each exchange, and the loser's fate."""

from .exchanges import exchange_job, sample_job

__all__ = ["exchange_job", "sample_job"]
