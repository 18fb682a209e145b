"""Reading the two moves that a seat composes: an insult and a ballot. Nothing here changes the game."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, Field, StrictInt

from ...core.errors import IllegalMoveError
from ...core.text import one_line
from ..interface import Move
from ..moves import Authored, Label, read_line, read_move
from .matching import prompts_in
from .state import Ballot

LONGEST_INSULT = 1000


class Insult(Authored):
    text: Annotated[str, AfterValidator(one_line)]
    cards: list[Label] = Field([], max_length=64)
    """Left out, they are found in the text."""
    late: bool = False
    """The timer ran out, so whatever prompts are missing are picked at random."""


class _Ballot(Authored):
    slap: StrictInt
    reaction: Label = ""


def read_insult(move: Move, hand: Sequence[str], needs: int, earlier: str = "") -> Insult:
    """The insult with its cards in the order spoken. `earlier` is what a tie-breaker adds to, and need not be said."""
    insult = read_line(Insult, move)
    text = insult.text.removeprefix(earlier).strip()
    if insult.late:
        text = text[:LONGEST_INSULT]
        return Insult(text=text, cards=prompts_in(text, hand, needs)[:needs], by=insult.by, late=True)
    if len(text) > LONGEST_INSULT:
        raise IllegalMoveError(f"That is {len(text):,} characters. The Council stops listening at {LONGEST_INSULT:,}.")
    for name in insult.cards:
        if name not in hand:
            raise IllegalMoveError(f'You do not hold "{name}".')
    found = prompts_in(text, [name for name in hand if name in insult.cards or not insult.cards], needs)
    if len(found) != needs:
        wanted = "one prompt" if needs == 1 else f"{needs} prompts"
        has = ", ".join(f'"{name}"' for name in found) or "none"
        only = "only " * (0 < len(found) < needs)
        raise IllegalMoveError(f"Use exactly {wanted} from your hand. That has {only}{has}.")
    return Insult(text=text, cards=found, by=insult.by)


def read_ballot(move: Move, duellists: Sequence[int]) -> Ballot:
    ballot = read_move(_Ballot, move if isinstance(move, dict) else {"slap": move}, "A vote names the seat to slap")
    if ballot.slap not in duellists:
        raise IllegalMoveError(f"The slap goes to one of the duellists, in seats {duellists[0]} and {duellists[1]}.")
    return Ballot(ballot.slap, ballot.reaction, ballot.by)
