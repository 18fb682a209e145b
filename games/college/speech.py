"""A move that is a line of the story: plain text, or a record with the text and its author."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from ...core.errors import IllegalMoveError
from ...core.text import one_line
from ..interface import Move
from ..moves import Authored, Label, read_line

LONGEST_LINE = 4000


class Speech(Authored):
    text: Annotated[str, Field(max_length=LONGEST_LINE), AfterValidator(one_line)]

    # What a Caster may add. Whatever is left out is read from the text.
    cards: list[Label] = Field([], max_length=64)
    target: Label = ""
    objective: int | None = None
    plain: bool = False
    groundwork: bool = False

    # What a Resolver may add: the objective that the line says is met.
    verdict: int | Literal["none"] | None = None

    # Who an AI's line hit or brought in. In a person's line, they are read from the text.
    arrivals: list[Label] = Field([], max_length=4)


def read_speech(move: Move, *, needed: str = "") -> Speech:
    """`needed` is the message for an empty line, where a player cannot pass."""
    speech = read_line(Speech, move)
    if needed and not speech.text:
        raise IllegalMoveError(needed)
    return speech
