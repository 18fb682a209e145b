"""One line to be said, in both of its forms."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..job import Job


@dataclass(frozen=True)
class Piece:
    job: Job | None
    """None for a line that only the script writes."""
    scripted: str
    facts: Mapping[str, Any] = field(default_factory=dict)
    """What the game should know about the line, whoever writes it."""
    scripted_facts: Mapping[str, Any] = field(default_factory=dict)
    """What the script's words say. It holds for an outline too, but not for a line that is all a model's."""
    framed: Callable[[str], str] = str
    """Puts a model's words in the form that the rules read."""
