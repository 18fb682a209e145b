"""What a table tells its people, as plain data. The terminal and the browser each draw it their own way."""

from collections.abc import Mapping
from typing import Any

from ..core.text import printable
from ..games.moves import BY_PERSON

Span = tuple[str, str]
"""Some words, and their roles with spaces between."""

HEADINGS = ("part", "chapter", "title")
"""The roles that make a whole line a heading, largest first."""


class Line:
    def __init__(
        self,
        *parts: str | Span,
        role: str = "",
        gap: bool = False,
        indent: int = 0,
        by: str | None = None,
        marks: Mapping[str, str] | None = None,
        **facts: Any,
    ) -> None:
        """A role is one of `HEADINGS`, or strong, quiet, quote, underlined or a colour.

        `gap` sets the line apart from the one before. `by` names its author. `marks` gives roles to whatever matches
        its patterns. `facts` are for a page that draws more than words: its `kind`, or a `text` to show instead.
        """
        if by is not None:
            parts, facts = (*parts, " ", (credit(by), "quiet")), facts | {"by": credit(by)}
        spans = ((part, "") if isinstance(part, str) else part for part in parts)
        self.spans = [(printable(words), roles) for words, roles in spans]
        self.role, self.gap, self.indent, self.marks, self.facts = role, gap, indent, marks or {}, facts

    @property
    def text(self) -> str:
        return "".join(words for words, _ in self.spans).strip()


Told = str | Line | list[Line] | None


def as_lines(told: Told) -> list[Line]:
    return told if isinstance(told, list) else [Line(told) if isinstance(told, str) else told] if told else []


def credit(author: str) -> str:
    """The mark that follows a line that no person wrote. A model's name is in the save and the keepsake."""
    return "(scripted)" if author == "scripted" else "" if author == BY_PERSON else "(AI)"
