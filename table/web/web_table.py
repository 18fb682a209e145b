"""What the web needs of a `Table` besides: an AI that thinks while play goes on, and undo."""

from collections import deque
from collections.abc import Callable
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple, cast

from ...core.errors import IllegalMoveError
from ...games.interface import Decision, Event, Game, Move, Snapshot, standing
from ..host import Show
from ..table import Table

UNDO_DEPTH = 50

Thought = Callable[[Show], Move]
"""Works out a move, on any thread."""


class _Moment(NamedTuple):
    decision: Decision
    snapshot: Snapshot
    standing: int


class _OneView:
    """Stands in for the game while an AI thinks, so that the real one can move on."""

    def __init__(self, view: Any) -> None:
        self._view = view

    def view(self, seat: int) -> Any:
        return self._view


class WebTable(Table):
    _ready: tuple[Move, ...] = ()

    @cached_property
    def _moments(self) -> deque[_Moment]:
        return deque(maxlen=UNDO_DEPTH)

    def thought(self, decision: Decision, *, idea: bool, wish: Any = None) -> Thought:
        """The work of `ai_move` or of `idea`, cut loose from the table."""
        detached = copy(self)
        detached.game = cast("Game[Any]", _OneView(self.game.view(decision.seat)))
        self._takes += idea
        return lambda show: detached.idea(decision, show, wish) if idea else detached.ai_move(decision, show)

    def ai_move(self, decision: Decision, show: Show | None = None) -> Move:
        return self._ready[0] if self._ready else super().ai_move(decision, show)

    def play_thought(self, decision: Decision, move: Move) -> list[Event]:
        """`play_ai`, with the move already worked out."""
        self._ready = (move,)
        try:
            return self.play_ai(decision)
        finally:
            self._ready = ()

    @property
    def can_undo(self) -> bool:
        """Only alone: with company, going back would use what the others have since shown."""
        return len(self.people) == 1 and bool(self._moments) and bool(self.game.pending())

    def play_undoably(self, decision: Decision, move: Move) -> list[Event]:
        if len(self.people) != 1:
            self._moments.clear()
            return self.play(decision.seat, move)
        moment = _Moment(decision, self.game.snapshot(), len(standing(self.events)))
        events = self.play(decision.seat, move)
        self._moments.append(moment)
        return events

    def undo(self) -> list[Event]:
        """Go back to just before the person's last move. Chance is part of the state, so no draw changes."""
        if not self.can_undo:
            raise IllegalMoveError("There is nothing to undo.")
        decision, snapshot, before = self._moments.pop()
        self.game.restore(snapshot)
        self.last_line = None
        count = len(standing(self.events)) - before
        events = [{"type": "retracted", "seat": decision.seat, "kind": decision.kind, "count": count, "undo": True}]
        self._record(events)
        return events

    def reseat(self, seat: int, player: str) -> list[Event]:
        events = super().reseat(seat, player)
        self._moments.clear()
        return events

    def close(self) -> None:
        self.__exit__(None, None, None)
