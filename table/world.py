"""A table's own world: lore and language. A save keeps them as an event, so a later sitting can change them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ..core.errors import WizardkitError, explain_invalid
from ..core.text import one_line
from ..games.interface import Event


class World(BaseModel, frozen=True):
    lore: list[str] = []
    language: str = ""

    @classmethod
    def in_save(cls, events: Sequence[Event], path: Path) -> "World":
        latest = next((each for each in reversed(events) if each["type"] == "world"), {})
        with explain_invalid(lambda cause: WizardkitError(f"{path} has a damaged world line ({cause}). Delete it.")):
            return cls.model_validate(latest)

    @property
    def keywords(self) -> dict[str, Any]:
        """For a `Narrator`."""
        return self.model_dump(exclude_defaults=True)

    def events_after(self, earlier: "World") -> list[Event]:
        return [] if self == earlier else [{"type": "world", **self.model_dump()}]


def describe_world(event: Event) -> str:
    count = len(event["lore"])
    lore = f"The storyteller has {count:,} note{'s' * (count > 1)} about this world." if count else ""
    return one_line(lore + f" The table's language is {event['language']}." * bool(event["language"]))
