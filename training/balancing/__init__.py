"""`balance`: what strong self-play says about a game's wizards, cards and options."""

from .report import BalanceReport, balance

__all__ = ["BalanceReport", "balance"]
