"""The College behind the common `Game` interface. Play is an agenda, worked through until a step needs an answer."""

import json
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING, Self

from pydantic import TypeAdapter

from ...core.errors import IllegalMoveError, explain_invalid
from ..card_format import as_json
from ..interface import Decision, Event, Game, Move, Setup, Snapshot
from ..knowledge import key_of
from . import awards, companion, students, term_notes, terms, turns
from .chronicle import Chronicle
from .context import CollegeContext, Question, Work
from .options import checked_options
from .overrules import overrule
from .sheet import FORMAT
from .snapshot import checked_state, try_playing_on
from .state import State, Step, Wizard
from .view import View
from .worlds import as_seen, fill_in

if TYPE_CHECKING:
    from numpy.random import Generator

_WORK = terms.WORK | students.WORK | turns.WORK | awards.WORK
_QUESTIONS = terms.QUESTIONS | students.QUESTIONS | turns.QUESTIONS | awards.QUESTIONS | term_notes.QUESTIONS
_BESIDE_THE_BOX = _WORK | companion.WORK, _QUESTIONS | companion.QUESTIONS
_CHRONICLE = TypeAdapter(Chronicle)


class CollegeGame(Game[View]):
    name = "college"
    rules_version = 1

    def __init__(self, setup: Setup) -> None:
        options = checked_options(setup.options, setup.players)
        is_companion = options.mode == "companion"
        cards = () if is_companion else FORMAT.from_json(setup.cards)
        wizards = [Wizard() for _ in range(len(options.roster) if is_companion else setup.players)]
        self.context = CollegeContext(setup.seed, options, cards, State(wizards=wizards, agenda=[Step("game")]))
        self.setup = Setup(setup.players, setup.seed, options.model_dump(mode="json"), as_json(cards))
        self.opening = self._run_on()

    def pending(self) -> list[Decision]:
        agenda = self.context.state.agenda
        if not agenda:
            return []
        kind = agenda[0].kind
        question = self._questions[kind]
        asked = takewhile(lambda step: step.kind == kind, agenda) if question.sealed else agenda[:1]
        return [
            Decision(
                seat,
                kind,
                tuple(question.options(self.context, seat)),
                free_form=question.prose or question.free_form,
                prose=question.prose,
                shared=question.shared,
            )
            for _, seat in asked
        ]

    def view(self, seat: int) -> View:
        sealed = [kind for kind, question in self._questions.items() if question.sealed]
        return View(self.context, seat, as_seen(self.context.state, seat, sealed), replace(self.setup, seed=0))

    def clone(self) -> Self:
        twin, old = self._shallow_copy(), self.context
        state = State.model_validate(old.state.model_dump())
        twin.context = CollegeContext(old.seed, old.options, old.cards, state, copy(old.chronicle))
        return twin

    @classmethod
    def imagined(cls, view: View, rng: "Generator") -> Self:
        game, seed = cls.__new__(cls), int(rng.integers(2**53))
        game.setup, game.opening = replace(view._setup, seed=seed), []
        state = State.model_validate(view._seen)
        game.context = CollegeContext(seed, view.options, view.cards, state, copy(view.chronicle))
        fill_in(game.context)
        return game

    def information_state(self, seat: int) -> str:
        view = self.view(seat)
        return key_of(seat, json.dumps(view._seen).encode(), view.chronicle)

    @property
    def _work(self) -> dict[str, Work]:
        return _BESIDE_THE_BOX[0] if self.context.options.mode == "companion" else _WORK

    @property
    def _questions(self) -> dict[str, Question]:
        return _BESIDE_THE_BOX[1] if self.context.options.mode == "companion" else _QUESTIONS

    def play(self, seat: int, move: Move) -> list[Event]:
        """As in any game, except that any seat may also make a move with an "overrule", at any time."""
        if not (isinstance(move, dict) and "overrule" in move and self.pending()):
            return super().play(seat, move)
        if seat not in range(self.setup.players):
            raise IllegalMoveError(f"There is no seat {seat}.")
        overrule(self.context, seat, move)
        return [{"type": "move", "seat": seat, "kind": "overrule", "move": move, "seen_by": [seat]}, *self._run_on()]

    def snapshot(self) -> Snapshot:
        state = self.context.state.model_dump(mode="json", exclude_defaults=True)
        return state | {"chronicle": _CHRONICLE.dump_python(self.context.chronicle, mode="json")}

    def restore(self, snapshot: Snapshot) -> None:
        with explain_invalid(ValueError):
            chronicle = _CHRONICLE.validate_python(snapshot.get("chronicle"))
        self._load({key: value for key, value in snapshot.items() if key != "chronicle"}, chronicle)

    def checkpoint(self) -> Snapshot:
        return self.context.state.model_dump(mode="json", exclude_defaults=True, exclude={"played"})

    def resume(self, checkpoint: Snapshot, events: Sequence[Event]) -> None:
        try:
            chronicle = _CHRONICLE.validate_python(vars(Chronicle.of(events)))
        except (LookupError, TypeError, ValueError) as error:
            raise ValueError("an entry in its chronicle cannot be read") from error
        spare = copy(self)
        spare.context = replace(self.context, events=[])
        spare._load(checkpoint, copy(chronicle))
        try_playing_on(spare)
        self._load(checkpoint, chronicle)
        numbers = {(card.kind, card.name): number for number, card in enumerate(self.context.cards)}
        read_out = ((event["type"], str(event.get("title"))) for event in events if event["type"] in ("major", "minor"))
        self.context.state.played = [numbers[each] for each in read_out if each in numbers]

    def _load(self, checkpoint: Snapshot, chronicle: Chronicle) -> None:
        state = checked_state(checkpoint, self.context, self._work.keys(), self._questions.keys())
        self.context.state, self.context.chronicle = state, chronicle

    def _apply(self, decision: Decision, move: Move) -> list[Event]:
        state = self.context.state
        agenda = list(state.agenda)
        state.agenda.remove(Step(decision.kind, decision.seat))
        try:
            self._questions[decision.kind].answer(self.context, decision.seat, move)
        except IllegalMoveError:
            state.agenda = agenda
            raise
        return self._run_on()

    def _run_on(self) -> list[Event]:
        context = self.context
        agenda = context.state.agenda
        while agenda and agenda[0].kind in self._work:
            kind, seat = agenda.pop(0)
            self._work[kind](context, seat)
        if not agenda:
            context.announce("end", years=context.state.year, terms=context.state.term)
        return context.take_events()
