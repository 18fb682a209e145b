"""Storing the state, and checking a stored one, which may have been damaged or edited."""

from dataclasses import replace

from pydantic import TypeAdapter

from ...core.errors import explain_invalid
from ..interface import Snapshot
from .cards import Item
from .context import SlapContext
from .duels import waiting_for
from .options import MOST_IN_HAND
from .state import Duel, State

_STATE = TypeAdapter(State)
_MOST_SLAPS = 1000  # Far more than any card's powers can add up to.


def stored(state: State) -> Snapshot:
    snapshot: Snapshot = _STATE.dump_python(state, mode="json")
    return snapshot


def copied(state: State) -> State:
    return loaded(_STATE.dump_python(state))


def loaded(trusted: Snapshot) -> State:
    return _STATE.validate_python(trusted)


def checked_state(snapshot: Snapshot, context: SlapContext) -> State:
    with explain_invalid(ValueError):
        state = _STATE.validate_python(snapshot)
    context = replace(context, state=state) if len(state.seats) == len(context.state.seats) else context
    wizards = [seat.wizard for seat in state.seats if seat.wizard is not None]
    if context.state is not state or not set(wizards) <= set(range(len(context.cards.wizards))):
        raise ValueError("seats: its seats are not this game's")
    powers = [len(context.cards.wizards[number].powers) for number in wizards]
    if [len(seat.uses) for seat in state.seats] != powers + [0] * (len(state.seats) - len(wizards)):
        raise ValueError("seats: its wizards and their uses are not this set's")
    dealt = len(wizards) == len(state.seats)
    if sorted(state.cards()) != list(range(len(context.cards.pile) if dealt else 0)):
        raise ValueError("deck, discards, spent and hands: it does not hold each card once")
    if any(seat.slaps < 0 or seat.hand_size > MOST_IN_HAND or (seat.out and not dealt) for seat in state.seats):
        raise ValueError("seats: a seat's slaps or hand size is impossible")
    if any(not 0 < seat.limit <= _MOST_SLAPS or seat.slaps > _MOST_SLAPS for seat in state.seats):
        raise ValueError("seats: a seat's slaps or limit is impossible")
    in_round = [seat for pair in state.pairs for seat in pair] + (state.duel.seats if state.duel else [])
    if len(set(in_round)) != len(in_round) or not set(in_round) <= set(context.standing):
        raise ValueError("pairs: its duels are not between wizards who are still in")
    if (state.duel is not None) != (dealt and len(context.standing) != 1) or (
        state.duel and not _can_go_on(context, state.duel)
    ):
        raise ValueError("duel: it stops in the middle of a step")
    return state


def _can_go_on(context: SlapContext, duel: Duel) -> bool:
    for side in duel.sides:
        prompts = context.prompts(side.seat)
        if not all(isinstance(context.cards.pile[card], Item) for card in side.items):
            return False
        if duel.phase == "items" and not set(side.offered or ()) <= set(context.items(side.seat, optional=True)):
            return False
        if side.sealed and not set(side.sealed.cards) <= set(prompts):
            return False
        if side.needs < 1 or (duel.phase == "insult" and side.needs > len(prompts)):
            return False
        if duel.phase == "vote" and not side.said:
            return False
    ballots_count = all(seat in context.jury and each.slap in duel.seats for seat, each in duel.ballots.items())
    return ballots_count and bool(waiting_for(context))
