"""Between a whole move and the actions that a network would take to make it."""

import numpy as np

from ..games.engine import EncodedView, scratch_copy
from ..games.interface import Move

Plan = tuple[int, ...]
"""The actions of one move, less any that are forced."""


def move_of(view: EncodedView, plan: Plan) -> Move:
    draft, actions = scratch_copy(view), iter(plan)
    while True:
        legal = np.flatnonzero(draft.encode()[1])
        if (move := draft.choose(int(legal[0]) if len(legal) == 1 else next(actions))) is not None:
            return move


def plan_of(view: EncodedView, move: Move) -> Plan | None:
    """None for a move that no bot could make, such as a spell outside the grammar."""
    draft, plan = scratch_copy(view), list[int]()
    for action in view.actions_for(move):
        mask = draft.encode()[1][0]
        if not mask[action]:
            return None
        plan += [action] * bool(mask.sum() > 1)
        if draft.choose(action) is not None:
            break
    return tuple(plan)
