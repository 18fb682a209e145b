"""A move that is a line of the story: plain text, or a record with the text and its author."""

from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from ...core.errors import IllegalMoveError, first_problem
from ...core.text import one_line
from ..interface import Move

PERSON = "person"
LONGEST_LINE = 4000
Label = Annotated[str, Field(max_length=400), AfterValidator(one_line)]


class Speech(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Annotated[str, Field(max_length=LONGEST_LINE), AfterValidator(one_line)]
    by: Label = PERSON
    """"person", "scripted" or a model's name."""

    # What a Caster may add. Whatever is left out is read from the text.
    cards: Annotated[list[Label], Field(max_length=64)] = []
    target: Label = ""
    objective: int | None = None
    plain: bool = False

    # Who an AI's line hit or brought in. In a person's line, they are read from the text.
    arrivals: Annotated[list[Label], Field(max_length=4)] = []


def read_speech(move: Move, *, needed: str = "") -> Speech:
    """`needed` is the message for an empty line, where a player cannot pass."""
    try:
        speech = Speech.model_validate({"text": move} if isinstance(move, str) else move)
    except ValidationError as error:
        raise IllegalMoveError(f"That move should be a line of text ({first_problem(error)}).") from error
    if needed and not speech.text:
        raise IllegalMoveError(needed)
    return speech
