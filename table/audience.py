"""Whose secrets a command may show. A save holds everyone's, and the seed from which they all follow."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from ..games.interface import Event, is_visible
from .host import PERSON, people_in
from .saves import Header, Save

Audience = Collection[int] | None
"""The seats whose secrets may be shown. None is all of them, since there is nobody to keep a secret from."""


def at_the_table(header: Header, events: Sequence[Event], seats: Sequence[str]) -> Audience:
    """The people who are playing. Whoever has handed their seat to the AI may take it back, so learns no more."""
    if people := people_in(seats):
        return people
    ever = set().union(*_seatings(header, events))
    return None if not ever else ever if len(ever) == 1 else ()


def looking_on(save: Save) -> Audience:
    """Whoever reads a save. Until a game between people is over, that could be any one of them."""
    has_company = any(len(people) > 1 for people in _seatings(save.header, save.events))
    if (has_company or len(people_in(save.seats)) > 1) and not is_over(save.events):
        return ()
    return at_the_table(save.header, save.events, save.seats)


def seen_by(audience: Audience, events: Sequence[Event]) -> list[Event]:
    return [event for event in events if audience is None or is_visible(event, audience)]


def shown_header(header: Header, events: Sequence[Event], audience: Audience) -> dict[str, Any]:
    """The seed gives every hand, draw and AI move."""
    return header.model_dump(exclude=None if audience is None or is_over(events) else {"seed"})


def is_over(events: Sequence[Event]) -> bool:
    return bool(events) and events[-1]["type"] == "end"


def _seatings(header: Header, events: Sequence[Event]) -> Iterator[set[int]]:
    """The people's seats at the start, and after each change."""
    yield (people := set(people_in(header.seats)))
    for event in events:
        if event["type"] == "reseated" and isinstance(seat := event.get("seat"), int):
            yield (people := people | {seat} if event.get("player") == PERSON else people - {seat})
