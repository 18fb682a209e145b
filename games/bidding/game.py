"""The bidding game behind the common `Game` interface."""

from types import MappingProxyType

import numpy as np

from ..card_format import as_json
from ..compiling import Record, Records
from ..dice import spread_seed
from ..interface import Decision, Event, Game, Move, Setup, Snapshot
from .batch import make_move
from .events import drain_log, end_event, opening_events
from .formalities import ask_next_rival
from .rulebook import Rulebook
from .snapshot import load_snapshot, take_snapshot
from .state import GAME, OVER
from .turn import deal, proceed
from .view import View


class BiddingGame(Game[View]):
    name = "bidding"
    rules_version = 1
    telling_questions = MappingProxyType({"interrupt": "pass"})

    def __init__(self, setup: Setup) -> None:
        self.rulebook = Rulebook(setup.players, setup.options, setup.cards)
        self.setup = Setup(setup.players, setup.seed, self.rulebook.options.model_dump(), as_json(self.rulebook.deck))
        self._states: Records = np.zeros(1, GAME)
        self.state.dice.state = spread_seed(setup.seed)
        deal(self.state, self.rulebook.rules)
        self.opening = opening_events(self.state, self.rulebook) + self._run_on()

    @property
    def state(self) -> Record:
        """The whole record, with every secret. Seats are given `view` instead."""
        state: Record = self._states[0]
        return state

    def pending(self) -> list[Decision]:
        asked = np.flatnonzero(self._states["secrets"]["question"]).tolist()
        return [decision for seat in asked if (decision := self.view(seat).decision())]

    def view(self, seat: int) -> View:
        return View(self.rulebook, self.state, seat)

    def snapshot(self) -> Snapshot:
        return take_snapshot(self.state)

    def restore(self, snapshot: Snapshot) -> None:
        self._states = load_snapshot(snapshot, self.rulebook)
        self._run_on()

    def _apply(self, decision: Decision, move: Move) -> list[Event]:
        make_move(self.state, self.view(decision.seat), move)
        return self._run_on()

    def _step(self) -> bool:
        if self.guarded:
            ask_next_rival(self.state, self.rulebook, self.guarded)
        return proceed(self.state, self.rulebook.rules)

    def _run_on(self) -> list[Event]:
        events = drain_log(self.state, self.rulebook)
        while self._step():
            events += drain_log(self.state, self.rulebook)
        if self.state.table.phase == OVER:
            events.append(end_event(self.state, self.rulebook))
        return events
