"""Reading the two moves that a seat composes: an insult and a ballot. Nothing here changes the game."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StrictInt, ValidationError

from ...core.errors import IllegalMoveError, first_problem
from ...core.text import one_line
from ..interface import Move
from .matching import prompts_in
from .state import Ballot

PERSON = "person"
LONGEST_INSULT = 1000
Label = Annotated[str, Field(max_length=400), AfterValidator(one_line)]


class Insult(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: Annotated[str, AfterValidator(one_line)]
    cards: Annotated[list[Label], Field(max_length=64)] = []
    """Left out, they are found in the text."""
    by: Label = PERSON
    """"person", "scripted" or a model's name."""
    late: bool = False
    """The timer ran out, so whatever prompts are missing are picked at random."""


class _Ballot(BaseModel):
    model_config = ConfigDict(extra="forbid")

    slap: StrictInt
    reaction: Label = ""
    by: Label = PERSON


def read_insult(move: Move, hand: Sequence[str], needs: int, earlier: str = "") -> Insult:
    """The insult with its cards in the order spoken. `earlier` is what a tie-breaker adds to, and need not be said."""
    try:
        insult = Insult.model_validate({"text": move} if isinstance(move, str) else move)
    except ValidationError as error:
        raise IllegalMoveError(f"That move should be a line of text ({first_problem(error)}).") from error
    text = insult.text.removeprefix(earlier).strip()
    if insult.late:
        text = text[:LONGEST_INSULT]
        return Insult(text=text, cards=prompts_in(text, hand)[:needs], by=insult.by, late=True)
    if len(text) > LONGEST_INSULT:
        raise IllegalMoveError(f"That is {len(text):,} characters. The Council stops listening at {LONGEST_INSULT:,}.")
    for name in insult.cards:
        if name not in hand:
            raise IllegalMoveError(f'You do not hold "{name}".')
    found = prompts_in(text, [name for name in hand if name in insult.cards or not insult.cards])
    if len(found) != needs:
        wanted = "one prompt" if needs == 1 else f"{needs} prompts"
        has = ", ".join(f'"{name}"' for name in found) or "none"
        only = "only " * (0 < len(found) < needs)
        raise IllegalMoveError(f"Use exactly {wanted} from your hand. That has {only}{has}.")
    return Insult(text=text, cards=found, by=insult.by)


def read_ballot(move: Move, duellists: Sequence[int]) -> Ballot:
    try:
        ballot = _Ballot.model_validate(move if isinstance(move, dict) else {"slap": move})
    except ValidationError as error:
        raise IllegalMoveError(f"A vote names the seat to slap ({first_problem(error)}).") from error
    if ballot.slap not in duellists:
        raise IllegalMoveError(f"The slap goes to one of the duellists, in seats {duellists[0]} and {duellists[1]}.")
    return Ballot(ballot.slap, ballot.reaction, ballot.by)
