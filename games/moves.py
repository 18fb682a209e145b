"""Reading a move that a seat has composed, such as a line of text with its author."""

from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from ..core.errors import IllegalMoveError, explain_invalid
from ..core.text import one_line
from .interface import Move

BY_PERSON = "person"
Label = Annotated[str, Field(max_length=400), AfterValidator(one_line)]
Form = TypeVar("Form", bound=BaseModel)


class Authored(BaseModel):
    model_config = ConfigDict(extra="forbid")

    by: Label = BY_PERSON
    """"person", "scripted" or a model's name."""


def read_move(form: type[Form], move: Move, complaint: str) -> Form:
    with explain_invalid(lambda problem: IllegalMoveError(f"{complaint} ({problem}).")):
        return form.model_validate(move)


def read_line(form: type[Form], move: Move) -> Form:
    """Plain text stands for a record with only that as its `text`."""
    return read_move(form, {"text": move} if isinstance(move, str) else move, "That move should be a line of text")
