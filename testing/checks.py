"""`check_game`: plays a game at random, then plays it again in the ways that saves, undo and replays do."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import partial
from importlib.resources import files
from itertools import count, cycle
from typing import Any, NamedTuple

import numpy as np

from ..agents.bots import BotAgent
from ..agents.interface import ask
from ..agents.plain import RandomAgent
from ..core.errors import WizardkitError
from ..games.catalog import game_spec, new_game
from ..games.interface import LONGEST_GAME, Decision, Event, Game, Move, Setup, standing
from ..games.spec import ANY_SEATS, GameSpec
from .comparing import difference

_BYTES_RESTORED = 2_000_000
"""Roughly, in a whole check. A small game is restored at every move, and one with many cards only now and then."""
_OPTIONS_TRIED = 50
_SECOND_LOOKS = 20
_MOVES_TRIED = 2
_RESERVED = ("move", "retracted", "reseated", "snapshot", "world")

_SEED = "A seed does not repeat"
_SNAPSHOT = "A snapshot loses something"
_UNDO = f"{_SNAPSHOT}, when it is restored over later play"
_CLONE = "A clone is not an independent copy"
_IMAGINED = "An imagined game is unsound"
_KEY = "An information state is unsound"
_OPTION = "A listed option is refused"
_END = "The game does not end"
_EVENT = "An event is malformed"

_Swap = Callable[[Game[Any], list[Event]], Game[Any]]


class GameCheckError(WizardkitError, AssertionError):
    """A game breaks the interface."""


class _Step(NamedTuple):
    seat: int
    move: Move
    events: list[Event]


def check_game(name: str, *, moves: int = 1000, seed: int = 0, rules: Mapping[str, Any] | None = None) -> None:
    """Raise `GameCheckError`, with the cause, if the game breaks the interface.

    It plays whole games at the usual, smallest and largest tables, and goes on until it has made `moves` moves.
    """
    spec = game_spec(name)
    _check_files(spec)
    ends = () if spec.seats is ANY_SEATS else (spec.seats[0], spec.seats[-1])
    tables, made = list(dict.fromkeys([spec.usual_seats, *ends])), 0
    for number, players in zip(count(), cycle(tables)):
        if made >= moves and number >= len(tables):
            return
        made += max(1, _Trial(name, players, seed + number, rules).run(moves))


def _check_files(spec: GameSpec) -> None:
    for given in filter(None, [spec.rules, spec.page and f"{spec.page}/screen.js"]):
        package, _, name = given.partition(":")
        with suppress(ImportError, TypeError, ValueError):
            if files(package).joinpath(name).is_file():
                continue
        raise GameCheckError(f"A file is not installed: {given}. List it under package-data in pyproject.toml.")


class _Trial:
    """One seeded game."""

    def __init__(self, name: str, players: int, seed: int, rules: Mapping[str, Any] | None) -> None:
        self._name, self._players, self._seed, self._rules = name, players, seed, rules
        self._rng, self._steps, self._made = np.random.default_rng(seed), list[_Step](), 0
        self._player, self._judge = BotAgent(name, "random"), RandomAgent(name)

    def run(self, moves_in_all: int) -> int:
        """Returns the number of moves."""
        game = self._deal()
        with self._blaming("__init__ must set `setup`, and `opening` as plain JSON"):
            self._setup, self._opening = _stored(asdict(game.setup)), _stored(game.opening)
        self._check_events(self._opening)
        self._play_at_random(game)
        with self._blaming(_SNAPSHOT, "storing it as JSON"):
            size = len(json.dumps([self._setup, game.snapshot()]))
        self._share = min(1, _BYTES_RESTORED / size / max(moves_in_all, len(self._steps)))
        swaps: dict[str, _Swap] = {_SEED: lambda twin, _: twin, _SNAPSHOT: self._restored}
        if (type(game).checkpoint, type(game).resume) != (Game.checkpoint, Game.resume):
            swaps[f"{_SNAPSHOT}, as a checkpoint"] = self._resumed
        swaps[_CLONE] = self._cloned
        swaps[_UNDO] = partial(self._tried_and_undone, game)
        try:
            self._replay(swaps)
        except GameCheckError:
            # Unseeded chance can come out the same by luck, and then shows first in a copy that is not to blame.
            for _ in range(_SECOND_LOOKS):
                self._replay({_SEED: swaps[_SEED]})
            raise
        return len(self._steps)

    def _play_at_random(self, game: Game[Any]) -> None:
        events = game.opening
        while pending := game.pending():
            if self._made >= LONGEST_GAME:
                raise self._error(_END, "random play is still going")
            if len({decision.seat for decision in pending}) < len(pending):
                raise self._error(_OPTION, "a seat has two decisions at once, and only its first can be answered")
            decision = pending[self._rng.integers(len(pending))]
            if not (decision.options or decision.free_form):
                raise self._error(_END, f"seat {decision.seat} must decide {decision.kind!r}, but has no options")
            agent = self._player if decision.seat < self._players else self._judge
            move = ask(agent, game.view(decision.seat), decision, self._rng)
            events = self._play(game, decision, move)
            with self._blaming("A move or its events are not plain JSON"):
                self._steps.append(_Step(decision.seat, _stored(move), _stored(events)))
            self._check_events(self._steps[-1].events[1:])  # The first is the move itself.
            self._made += 1
        if not events or events[-1]["type"] != "end":
            raise self._error(_END, 'nothing is pending, but the last event\'s type is not "end"')

    def _check_events(self, events: list[Event]) -> None:
        for event in events:
            if not (isinstance(event, dict) and isinstance(event.get("type"), str)):
                raise self._error(_EVENT, f'{event!r:.80} is not a dict with a "type"')
            if event["type"] in _RESERVED:
                raise self._error(_EVENT, f"the type {event['type']!r} is wizardkit's own")
            for key in ("seen_by", "winners") if event["type"] == "end" else ("seen_by",):
                seats = event.get(key, [])
                if not (isinstance(seats, list) and all(type(seat) is int for seat in seats)):
                    raise self._error(_EVENT, f"its {key} is {seats!r:.80}, and must be a list of seats")

    def _replay(self, swaps: Mapping[str, _Swap]) -> None:
        """Play the same moves in a new game and its twins. Each twin is swapped, again and again, for a copy."""
        game, twins, events = self._deal(), {cause: self._deal() for cause in swaps}, list(self._opening)
        self._made = 0
        self._expect(_SEED, self._opening, _stored(game.opening), "the opening")
        for made, step in enumerate([*self._steps, None]):
            self._made = made
            if not made or step is None or self._rng.random() < self._share:
                for cause, swap in swaps.items():
                    with self._blaming(cause):
                        twins[cause] = swap(twins[cause], events)
                        self._compare(cause, game, twins[cause])
                with self._blaming(_IMAGINED):
                    self._check_imagined(game)
            if step is None:
                return
            for cause, each in [(_SEED, game), *twins.items()]:
                with self._blaming(cause, "playing the same move again"):
                    self._expect(cause, step.events, _stored(each.play(step.seat, _stored(step.move))), "events")
            events += step.events

    def _compare(self, cause: str, game: Game[Any], twin: Game[Any]) -> None:
        self._expect(cause, pending := game.pending(), twin.pending(), "pending()")
        for seat in sorted({*range(self._players), *(decision.seat for decision in pending)}):
            self._expect(cause, game.view(seat), twin.view(seat), f"view({seat})")
        seat = self._made % self._players
        with self._blaming(_KEY):
            if game.information_state(seat) != twin.information_state(seat):
                raise self._error(_KEY, f"seat {seat} has two keys for the same view")

    def _cloned(self, game: Game[Any], _: list[Event]) -> Game[Any]:
        """The original plays on in some other way, which must not reach its clone."""
        clone = game.clone()
        self._play_a_little(game)
        return clone

    def _check_imagined(self, game: Game[Any]) -> None:
        """An imagined game has other secrets and the same view, so imagining again must give the same from both."""
        kind, pending = type(game), game.pending()
        if kind.imagined.__func__ is Game.imagined.__func__:  # type: ignore[attr-defined]
            return
        seats = [*range(self._players), *(decision.seat for decision in pending)]
        seat, first, second = seats[self._rng.integers(len(seats))], *self._rng.integers(2**32, size=2)
        world = kind.imagined(view := game.view(seat), np.random.default_rng(first))
        self._expect(_IMAGINED, view, world.view(seat), f"view({seat})")
        asked = [[decision for decision in each.pending() if decision.seat == seat] for each in (game, world)]
        self._expect(_IMAGINED, asked[0], asked[1], f"the decision of seat {seat}")
        self._expect(_IMAGINED, bool(pending), bool(world.pending()), "whether play goes on")
        self._expect(_IMAGINED, game.information_state(seat), world.information_state(seat), "information_state")
        again = [kind.imagined(each.view(seat), np.random.default_rng(second)) for each in (game, world)]
        leak = "An imagined game depends on something hidden"
        self._expect(leak, again[0].setup.seed, again[1].setup.seed, "its seed")
        self._expect(leak, again[0].snapshot(), again[1].snapshot(), "its snapshot")
        world.clone().restore(_stored(world.snapshot()))
        self._play_a_little(world)

    def _play_a_little(self, game: Game[Any]) -> None:
        for _ in range(_MOVES_TRIED):
            for decision in game.pending()[:1]:
                agent = self._player if decision.seat < self._players else self._judge
                self._play(game, decision, ask(agent, game.view(decision.seat), decision, self._rng))

    def _play(self, game: Game[Any], decision: Decision, move: Move) -> list[Event]:
        with self._blaming(_OPTION if decision.options else "A composed move is refused", f"playing {move!r:.80}"):
            return game.play(decision.seat, move)

    def _restored(self, game: Game[Any], _: list[Event]) -> Game[Any]:
        fresh = type(game)(Setup(**self._setup))
        fresh.restore(_stored(game.snapshot()))
        return fresh

    def _resumed(self, game: Game[Any], events: list[Event]) -> Game[Any]:
        fresh = type(game)(Setup(**self._setup))
        fresh.resume(_stored(game.checkpoint()), standing(events))
        return fresh

    def _tried_and_undone(self, spare: Game[Any], game: Game[Any], _: list[Event]) -> Game[Any]:
        """An undo goes back in a game that has moved on, where whatever `restore` leaves alone is still lying about."""
        snapshot, pending = json.dumps(game.snapshot()), game.pending()
        listed = [(decision.seat, move) for decision in pending for move in decision.options]
        for place in self._rng.permutation(len(listed))[: max(3, int(_OPTIONS_TRIED * self._share))]:
            seat, move = listed[place]
            spare.restore(json.loads(snapshot))
            self._expect(_UNDO, pending, spare.pending(), "pending()")
            with self._blaming(_OPTION, f"playing {move!r:.80}"):
                spare.play(seat, _stored(move))
        spare.restore(json.loads(snapshot))
        return spare

    def _deal(self) -> Game[Any]:
        return new_game(self._name, self._players, seed=self._seed, rules=self._rules)

    def _expect(self, cause: str, expected: object, found: object, what: str) -> None:
        if detail := difference(expected, found, what):
            raise self._error(cause, detail)

    @contextmanager
    def _blaming(self, cause: str, doing: str = "it") -> Iterator[None]:
        try:
            yield
        except GameCheckError:
            raise
        except Exception as error:
            raise self._error(cause, f"{doing} raised {type(error).__name__}: {str(error).rstrip('.')}") from error

    def _error(self, cause: str, detail: str) -> GameCheckError:
        where = f"{self._name} for {self._players}, dealt from {self._seed}, at move {self._made + 1:,}"
        return GameCheckError(f"{cause}: {detail}. This was in {where}.")


def _stored(value: Any) -> Any:
    return json.loads(json.dumps(value))
