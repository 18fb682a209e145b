"""Slap Fight behind the common `Game` interface."""

import json
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from types import MappingProxyType
from typing import TYPE_CHECKING, Self

from ..card_format import as_json
from ..interface import Decision, Event, Game, Move, Setup, Snapshot
from ..knowledge import key_of
from . import duels, rounds
from .context import SlapContext, spoken_in
from .sheet import FORMAT, card_set
from .snapshot import checked_state, copied, loaded, stored
from .spec import SPEC
from .state import Seat, State
from .view import View, view_of
from .worlds import fill_in

if TYPE_CHECKING:
    from numpy.random import Generator

_ANSWERS: dict[str, Callable[[SlapContext, int, Move], None]] = {
    "wizard": rounds.choose_wizard,
    "items": duels.offer_items,
    "insult": duels.seal_insult,
    "vote": duels.seal_ballot,
}


class SlapGame(Game[View]):
    """The decisions, by kind:

    - `wizard`: a name from the options.
    - `items`: a list from the options, of the optional items to play.
    - `insult`: the text, or a `moves.Insult` as a dict. In a tie-breaker it is what the insult gains.
    - `vote`: the seat to slap, or a dict with that as `slap`, and a `reaction`.
    """

    name = "slap"
    rules_version = 1
    telling_questions = MappingProxyType({"items": []})

    def __init__(self, setup: Setup) -> None:
        timer = SPEC.checked_options(setup.players, setup.options).timer
        rows = FORMAT.from_json(setup.cards)
        self.context = SlapContext(setup.seed, timer, card_set(rows), State([Seat() for _ in range(setup.players)]))
        self.setup = Setup(setup.players, setup.seed, {"timer": timer}, as_json(rows))
        self.opening = [{"type": "start", "players": setup.players, "timer": timer}]

    def pending(self) -> list[Decision]:
        context, duel = self.context, self.context.state.duel
        if duel is None:
            choosers = [number for number, seat in enumerate(context.state.seats) if seat.wizard is None]
            return [
                Decision(seat, "wizard", tuple(each.name for each in context.free_wizards)) for seat in choosers[:1]
            ]
        seats = duels.waiting_for(context)
        if duel.phase == "items":
            return [Decision(seat, "items", self._item_choices(seat)) for seat in seats]
        if duel.phase == "insult":
            return [Decision(seat, "insult", free_form=True, prose=True) for seat in seats]
        options = tuple(duel.seats)
        return [Decision(seat, "vote", options, free_form=True) for seat in seats]

    def view(self, seat: int) -> View:
        return view_of(self.context, seat, self.setup)

    def clone(self) -> Self:
        twin, old = self._shallow_copy(), self.context
        twin.context = SlapContext(old.seed, old.timer, old.cards, copied(old.state), list(old.heard))
        return twin

    @classmethod
    def imagined(cls, view: View, rng: "Generator") -> Self:
        game, seen, seed = cls.__new__(cls), view._seen, int(rng.integers(2**53))
        game.setup, game.opening = replace(seen.setup, seed=seed), []
        game.context = SlapContext(seed, view.timer, seen.cards, loaded(seen.state), list(view.heard))
        fill_in(game.context, view.seat, seen.counts)
        return game

    def information_state(self, seat: int) -> str:
        view = self.view(seat)
        return key_of(seat, json.dumps([view._seen.state, view._seen.counts, view.heard]).encode())

    @classmethod
    def compose(cls, view: View, decision: Decision, rng: "Generator") -> Move:
        needs = view.me.needs if view.me else 0
        prompts = (view.prompts[place].name for place in rng.permutation(len(view.prompts))[:needs])
        return f"You are {'; '.join(prompts)}."

    def snapshot(self) -> Snapshot:
        return self.checkpoint() | {"heard": list(self.context.heard)}

    def restore(self, snapshot: Snapshot) -> None:
        heard = snapshot.get("heard")
        if not (isinstance(heard, list) and all(isinstance(line, str) for line in heard)):
            raise ValueError("heard: what has been said is not a list of lines")
        self.context.state, self.context.heard = checked_state(snapshot, self.context), list(heard)

    def checkpoint(self) -> Snapshot:
        return stored(self.context.state)

    def resume(self, checkpoint: Snapshot, events: Sequence[Event]) -> None:
        try:
            heard = [line for event in events for line in spoken_in(event)]
        except (LookupError, TypeError) as error:
            raise ValueError("an insult or a vote in it cannot be read") from error
        self.restore(checkpoint | {"heard": heard})

    def _apply(self, decision: Decision, move: Move) -> list[Event]:
        self.context.guarded = self.guarded
        _ANSWERS[decision.kind](self.context, decision.seat, move)
        duels.run_on(self.context)
        return self.context.take_events()

    def _item_choices(self, seat: int) -> tuple[list[str], ...]:
        names = self.context.names(self.context.items(seat, optional=True))
        return tuple(list(chosen) for count in range(len(names) + 1) for chosen in combinations(names, count))
