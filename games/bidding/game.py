"""The bidding game behind the common `Game` interface."""

from dataclasses import replace
from types import MappingProxyType
from typing import Any, Self

import numpy as np

from ..dice import spread_seed
from ..engine import RecordGame
from ..interface import Decision, Event, Move, Setup, Snapshot
from ..knowledge import key_of
from .arranging import arranged
from .batch import make_move
from .events import drain_log, end_event, opening_events
from .formalities import ask_next_rival
from .rulebook import Rulebook
from .snapshot import load_snapshot, take_snapshot
from .state import GAME, OVER
from .turn import deal, proceed
from .view import View
from .worlds import world_for


class BiddingGame(RecordGame[View]):
    name = "bidding"
    rules_version = 1
    telling_questions = MappingProxyType({"interrupt": "pass"})
    arrangeable = ("wizards", "hands")
    rulebook: Rulebook

    def __init__(self, setup: Setup) -> None:
        self.rulebook = Rulebook(setup.players, setup.options, setup.cards)
        self.setup = replace(self.rulebook.setup, seed=setup.seed)
        self._states = np.zeros(1, GAME)
        self.state.dice.state = spread_seed(setup.seed)
        deal(self.state, self.rulebook.rules)
        self.opening = opening_events(self.state, self.rulebook) + self._run_on()

    @classmethod
    def imagined(cls, view: View, rng: np.random.Generator) -> Self:
        game = cls.__new__(cls)
        game.rulebook, game.setup, game.opening = view.rulebook, view.rulebook.setup, []
        game._states = world_for(view, rng)
        game._run_on()
        return game

    def arrange(self, rng: np.random.Generator, **choices: Any) -> None:
        self._states = arranged(self.rulebook, rng, **choices)
        self.opening = opening_events(self.state, self.rulebook) + self._run_on()

    def information_state(self, seat: int) -> str:
        view = self.view(seat)
        return key_of(view.table.tobytes(), view.secrets.tobytes(), view.effect_due, view.has_passed)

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
