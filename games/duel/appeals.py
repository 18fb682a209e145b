"""The rulings that people can still overrule, and what it takes to go back to each."""

from typing import NamedTuple

from pydantic import BaseModel

from ..interface import Move, Snapshot
from .rulings import Ruling, Sentence


class Appealable(NamedTuple):
    """A ruling, as a seat that may overrule it is told of it."""

    caster: int
    phrase: str
    ruling: Ruling


class Decided(BaseModel):
    """A ruling is open for the rest of its turn, and after that until a seat next moves."""

    before: Snapshot
    """The compiled state, with the spell still before the judge."""
    turn: int
    caster: int
    phrase: Sentence
    ruling: Ruling
    open_to: list[int]
    appellants: list[int] = []
    """Each seat may appeal against a spell's ruling once."""
    then: list[tuple[int, Move]] = []
    """Each seat and its move, up to the next ruling."""


def open_to(seat: int, decided: list[Decided]) -> list[int]:
    """Places in `decided`, oldest first."""
    return [place for place, each in enumerate(decided) if seat in each.open_to]


def appealable(seat: int, decided: list[Decided]) -> tuple[Appealable, ...]:
    return tuple(Appealable(each.caster, each.phrase, each.ruling) for each in decided if seat in each.open_to)


def note_move(decided: list[Decided], seat: int, move: Move, turn: int) -> None:
    """Whoever plays on accepts the rulings of earlier turns."""
    for each in decided:
        if each.turn < turn and seat in each.open_to:
            each.open_to.remove(seat)
    while decided and not decided[0].open_to:
        del decided[0]
    if decided:
        decided[-1].then.append((seat, move))
