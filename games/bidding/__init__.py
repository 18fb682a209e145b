"""Wizards Game: sealed bids for 256 cards, first to 25 Fate."""
