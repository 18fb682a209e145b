"""Trying a stored state out. Its agenda is a small program, whose faults show only when it is run."""

from typing import Any

from ...core.errors import IllegalMoveError
from ..interface import Game

_MOVES = 120
"""Enough to see out the event in play at the largest table."""


def rehearse(spare: Game[Any]) -> None:
    """Play on with plain moves, in a copy that is then thrown away. Raises `ValueError` if the rules break down."""
    try:
        for _ in range(_MOVES):
            if not (pending := spare.pending()):
                return
            decision = pending[0]
            spare.play(decision.seat, "Abracadabra" if decision.prose or not decision.options else decision.options[-1])
    except IllegalMoveError:
        return  # The companion can be waiting for something that only the boxed game can say.
    except (LookupError, TypeError, ValueError, StopIteration) as error:
        raise ValueError("the rules cannot play on from its state") from error
