"""AI seats for Wizard Community College."""

from .player import CollegePlayer

__all__ = ["CollegePlayer"]
