"""Checking a stored state, which may have been damaged or edited, before play goes on from it."""

from collections.abc import Collection, Iterator

from pydantic import ValidationError

from ...core.errors import first_problem
from ..interface import Snapshot
from .referee import Referee
from .state import NOBODY, State

_NEED_A_TURN = ("cast", "give", "disc", "resolve", "objective", "earned")
_NEED_A_DISC = ("give", "resolve", "objective", "earned")
_NEED_A_SCENE = (*_NEED_A_TURN, "detail", "goals", "agree", "vote", "aftermath", "note")


def checked_state(stored: Snapshot, referee: Referee, work: Collection[str], questions: Collection[str]) -> State:
    try:
        state = State.model_validate(stored)
    except ValidationError as error:
        raise ValueError(first_problem(error)) from error
    seats = range(NOBODY, referee.players + (referee.options.mode == "companion"))
    if len(state.wizards) != referee.players or state.reader not in range(referee.players):
        raise ValueError("its seats are not this game's")
    if any(number not in range(len(referee.cards)) for number in _card_numbers(state)):
        raise ValueError("it holds a card that is not in the set")
    if any((kind not in work and kind not in questions) or seat not in seats for kind, seat in state.agenda):
        raise ValueError("it waits for a step that the rules do not have")
    if state.agenda:
        asked = state.agenda[0].kind
        missing = (
            asked not in questions
            or (asked in _NEED_A_SCENE and state.scene is None)
            or (asked in _NEED_A_TURN and (state.turn is None or state.turn.caster not in range(referee.players)))
            or (asked in _NEED_A_DISC and state.turn is not None and state.turn.disc is None)
        )
        if missing:
            raise ValueError("it stops in the middle of a step")
    return state


def _card_numbers(state: State) -> Iterator[int]:
    for pile in (state.spells, state.items):
        yield from pile.deck + pile.discards
    yield from state.majors + state.minors + state.offer
    for wizard in state.wizards:
        yield from wizard.spells + wizard.items
    single = [state.scene and state.scene.card, state.turn and state.turn.wild, *(w.face for w in state.wizards)]
    yield from (number for number in single if isinstance(number, int))
