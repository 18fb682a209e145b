"""AI seats for Wizard Slap Fight."""

from .heckler import Heckler

__all__ = ["Heckler"]
