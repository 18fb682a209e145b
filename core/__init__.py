"""Settings, the errors that users see, and reading and safely writing users' files."""

from .errors import IllegalMoveError, WizardkitError

__all__ = ["IllegalMoveError", "WizardkitError"]
