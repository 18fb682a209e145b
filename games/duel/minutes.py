"""The part of a duel's state that is text."""

from typing import Self, TypeVar

from pydantic import BaseModel

from ..interface import Event, Move, Snapshot
from .appeals import Decided
from .rulings import Ruling, Sentence

Model = TypeVar("Model", bound=BaseModel)


class Minutes(BaseModel):
    phrases: dict[str, Sentence] = {}
    rulings: dict[str, Ruling] = {}
    """By a spell's words, followed by "/" and the incoming spell's if it answered one."""
    untold: list[Event] = []
    appealed: bool = False
    appellants: list[int] = []
    """Against the ruling that is due."""
    decided: list[Decided] = []
    to_repeat: list[tuple[int, Move]] = []
    """What followed the spell under appeal."""
    before_question: Snapshot | None = None
    """The whole game, from just before people were asked for a ruling."""

    def copied(self) -> Self:
        """Play replaces snapshots, events and moves, and never changes one, so the copy shares them."""
        twin = _with_own_lists(self)
        twin.decided[:] = map(_with_own_lists, twin.decided)
        return twin


def _with_own_lists(model: Model) -> Model:
    twin = model.__copy__()
    vars(twin).update({name: part.copy() for name, part in vars(model).items() if isinstance(part, list | dict)})
    return twin
