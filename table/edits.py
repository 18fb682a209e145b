"""An AI's line that people have taken back to write themselves. It is read from events, to outlive a restart."""

from collections.abc import Sequence
from typing import NamedTuple

from ..games.interface import Decision, Event

OVERRULE = "overrule"
"""The kind of a move that answers no question."""


class Edit(NamedTuple):
    decision: Decision
    afresh: bool
    """Whether they start from nothing, rather than from the AI's words."""
    moves: list[Event]
    """The line as it was, and then whatever the AI went on to choose."""


def open_edit(events: Sequence[Event], pending: Sequence[Decision]) -> Edit | None:
    latest = (event for event in reversed(events) if event["type"] == "retracted" or is_answer(event))
    retraction = next(latest, {})
    decision = next((each for each in pending if question_of(retraction) == (each.seat, each.kind)), None)
    if decision is None or retraction.get("rewrite") not in ("edit", "mine"):
        return None
    moves: list[Event] = []
    for event in latest:
        moves.insert(0, event)
        if question_of(event) == question_of(retraction):
            return Edit(decision, retraction["rewrite"] == "mine", moves)
    return None


def is_answer(event: Event) -> bool:
    return bool(event["type"] == "move" and event.get("kind") != OVERRULE)


def question_of(event: Event) -> tuple[object, object]:
    """The seat and the kind, of a move or of a retraction."""
    return event.get("seat"), event.get("kind")
