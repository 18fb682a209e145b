"""AI seats for Wizard Community College."""

from .improviser import Improviser

__all__ = ["Improviser"]
