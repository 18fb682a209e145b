"""The face that a competitive game shows to environments, bots and arenas: many games at once, as arrays."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import copy, deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..core.errors import WizardkitError
from .compiling import Record, Records
from .interface import Decision, Game, Move, Setup, ViewT
from .loops import Integers as Integers
from .loops import Loops
from .loops import Masks as Masks
from .loops import Observations as Observations
from .loops import Seeds as Seeds

_FLOAT_BYTES = 4


@dataclass(frozen=True)
class Encoding:
    """What the numbers in a game's observations and actions mean."""

    version: int
    layout: np.dtype[Any]
    """A structured type of floats: `observation.view(layout)` names every number."""
    limit: float
    actions: Mapping[str, slice]

    @cached_property
    def observation_size(self) -> int:
        return self.layout.itemsize // _FLOAT_BYTES

    @cached_property
    def action_count(self) -> int:
        return max(int(part.stop) for part in self.actions.values())

    @cached_property
    def slices(self) -> dict[str, slice]:
        return {name: self.locate(name) for name in self.layout.names or ()}

    def blank(self, count: int) -> tuple[Observations, Masks]:
        """Room for `count` observations and masks."""
        return np.empty((count, self.observation_size), np.float32), np.empty((count, self.action_count), np.bool_)

    def locate(self, *path: str) -> slice:
        """Where a named part lies: `locate("me", "lore")`. Inside a repeated part, it is the first one's."""
        part, start = self.layout, 0
        for name in path:
            part, offset = (part.base.fields or {})[name][:2]  # type: ignore[index]
            start += offset
        return slice(start // _FLOAT_BYTES, (start + part.itemsize) // _FLOAT_BYTES)


class Standings(NamedTuple):
    """One row for each game."""

    over: Masks
    capped: Masks
    winners: Masks
    """One column for each seat."""
    progress: NDArray[np.float32]
    """One column for each seat: its share of what it takes to win."""

    @property
    def outright(self) -> Masks:
        """The winners who share with nobody."""
        alone: Masks = self.winners & (self.winners.sum(axis=1, keepdims=True) == 1)
        return alone

    @property
    def leads(self) -> NDArray[np.float32]:
        """Each seat's progress, less that of its nearest rival."""
        second, first = np.sort(self.progress, axis=1)[:, -2:, None].swapaxes(0, 1)
        leads: NDArray[np.float32] = self.progress - np.where(self.progress == first, second, first)
        return leads


class EncodedView(Protocol):
    """A view that a policy can answer, one action at a time."""

    seat: int
    rulebook: Any

    @property
    def table(self) -> Record: ...

    @property
    def secrets(self) -> Record: ...

    def decision(self) -> Decision | None: ...

    def encode(self) -> tuple[Observations, Masks]:
        """A batch of one."""

    def choose(self, action: int) -> Move | None:
        """The move that `action` completes, or None if the move needs more actions."""

    def actions_for(self, move: Move) -> list[int]:
        """An illegal move raises `IllegalMoveError`."""


class RecordView:
    """A copy of the public table and of one seat's secrets. A seat that is no player's has none."""

    state_type: ClassVar[np.dtype[Any]]

    def __init__(self, game: Record, seat: int) -> None:
        self.seat, secrets = seat, game["secrets"]
        mine = secrets[seat].tobytes() if seat < len(secrets) else bytes(secrets.itemsize)
        self._table = np.frombuffer(bytearray(game["table"].tobytes()), self.state_type["table"])
        self._secrets = np.frombuffer(bytearray(mine), self.state_type["secrets"].base)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and bool(self._table == other._table and self._secrets == other._secrets)

    @property
    def table(self) -> Record:
        table: Record = self._table[0]
        return table

    @property
    def secrets(self) -> Record:
        secrets: Record = self._secrets[0]
        return secrets


class RecordGame(Game[ViewT]):
    """A game whose state is one of its engine's records."""

    rulebook: Any
    _states: Records

    @property
    def state(self) -> Record:
        """The whole record, with every secret. Seats are given `view` instead."""
        state: Record = self._states[0]
        return state

    def record(self, rulebook: Any) -> Records:
        """A copy, in an array of one, for an engine with this rulebook."""
        return copied(self._states)

    @classmethod
    def worlds(cls, engine: "Engine", view: Any, count: int, rng: np.random.Generator) -> Records:
        """As `imagined`, but many, and as the engine's records. A move that the seat has half made is kept."""
        if view.secrets["question"]:
            return engine.imagine(view, rng.integers(2**64, size=count, dtype=np.uint64))
        rows = [as_bytes(engine.adopt(cls.imagined(view, rng))) for _ in range(count)]
        return as_records(np.concatenate(rows), engine.state_type)[:, 0]

    def clone(self) -> Self:
        twin = self._shallow_copy()
        twin._states = copied(self._states)
        return twin


AnyView = TypeVar("AnyView", bound=EncodedView)


class Engine(ABC):
    """The rules of one game, with its options and cards, applied to the `rows` of an array of states."""

    name: ClassVar[str]
    encoding: ClassVar[Encoding]
    state_type: ClassVar[np.dtype[Any]]
    """A record with `dice`, a public `table` that has a `turn` and a `starter`, and each seat's `secrets`."""
    loops: ClassVar[Loops]
    draw_reward: float = 0.0
    needs_python: bool = False
    """Whether `hear_cases` has work to do. It looks at every game, so then threads cannot share out a batch."""
    table_sizes: ClassVar[range]
    players: int
    rulebook: Any

    @abstractmethod
    def __init__(self, players: int = 2, options: Mapping[str, Any] | None = None, cards: Any = None) -> None: ...

    @classmethod
    @abstractmethod
    def for_view(cls, view: Any) -> Self:
        """An engine with the rules and cards of the game that `view` is from, which never waits for a judge."""

    @abstractmethod
    def view(self, states: Records, row: int, seat: int) -> Any:
        """An `EncodedView`."""

    @abstractmethod
    def play(self, states: Records, row: int, seat: int, move: Move) -> None:
        """Play a whole move and run on to the next question. An illegal one raises `IllegalMoveError`."""

    @staticmethod
    @abstractmethod
    def describe(view: Any) -> str:
        """The view as text."""

    @property
    def setup(self) -> Setup:
        """Of a `Game` with these rules and cards. A rulebook that takes no cards need not give one."""
        return getattr(self.rulebook, "setup", None) or Setup(self.players, 0, self.rulebook.options.model_dump())

    def blank_states(self, count: int) -> Records:
        return np.zeros(count, self.state_type)

    def deal(self, states: Records, rows: Integers, seeds: Seeds) -> None:
        """Start new games and run each to its first question."""
        as_bytes(states)[rows] = 0
        self.loops.deal(states, self.rulebook.packed, rows, seeds)

    def adopt(self, game: Game[Any]) -> Records:
        """The game's position as an array of one, run on to its next question. It must have these rules and cards."""
        if not isinstance(game, RecordGame):
            raise WizardkitError(f"The engine of {self.name} cannot take over a game in progress.")
        states = game.record(self.rulebook)
        self.loops.steps.settle(states[0], self.rulebook.rules)
        self.hear_cases(states)
        return states

    def imagine(self, view: EncodedView, seeds: Seeds) -> Records:
        """One game for each seed that looks just like `view` from its seat, with all that is hidden made up."""
        seen = blank_record(self.state_type, table=view.table)
        seen["secrets"][0, view.seat] = view.secrets
        states = copy_rows(seen, np.zeros(len(seeds), np.int64))
        self.loops.imagine(states, self.rulebook.packed, view.seat, seeds)
        return states

    def observe(
        self, states: Records, rows: Integers, seats: Integers, out: tuple[Observations, Masks] | None = None
    ) -> tuple[Observations, Masks]:
        """What each seat sees and may do. A seat with no question may only pass, which is action 0."""
        observations, masks = out or self.encoding.blank(len(rows))
        named = as_records(observations, self.encoding.layout)
        self.loops.observe(states, self.rulebook.packed, rows, seats, observations, named, masks)
        return observations, masks

    def act(self, states: Records, rows: Integers, seats: Integers, actions: Integers) -> Masks:
        """Play each legal action and run on to the next question. Returns which were legal; the rest change nothing."""
        legal = np.empty(len(rows), np.bool_)
        self.loops.act(states, self.rulebook.packed, rows, seats, actions, legal)
        self.hear_cases(states)
        return legal

    def hear_cases(self, states: Records) -> bool:
        """Settle whatever compiled code cannot, such as a model's rulings. Returns whether there was any."""
        return False

    def standings(self, states: Records, rows: Integers | None = None) -> Standings:
        """Of every game, by default."""
        rows = np.arange(len(states)) if rows is None else rows
        count, seats = len(rows), (len(rows), self.players)
        standings = Standings(
            np.empty(count, np.bool_), np.zeros(count, np.bool_), np.empty(seats, np.bool_), np.empty(seats, np.float32)
        )
        self.loops.rank(states, self.rulebook.packed, rows, *standings)
        return standings

    def rewards(self, winners: Masks) -> NDArray[np.float32]:
        """For each game and seat: 1 for an outright win, `draw_reward` for a shared one, -1 for a loss."""
        shared = winners.sum(axis=1, keepdims=True) > 1
        return np.where(winners, np.where(shared, self.draw_reward, 1), -1).astype(np.float32)

    def asked(self, states: Records) -> Masks:
        """For each game and seat, whether it has a question."""
        return np.array(states["secrets"]["question"][:, : self.players] != 0)


def scratch_copy(view: AnyView) -> AnyView:
    """A copy to draft a move on, since `choose` changes a view."""
    if not isinstance(view, RecordView):
        return deepcopy(view, {id(view.rulebook): view.rulebook})
    draft = copy(view)
    draft._table, draft._secrets = copied(view._table), copied(view._secrets)
    return draft


def copied(states: Records) -> Records:
    return np.frombuffer(as_bytes(states).copy(), states.dtype)


def blank_record(kind: np.dtype[Any], **parts: Record) -> Records:
    """An array of one, with zeros for all but these parts. Going by bytes is many times quicker than by fields."""
    raw = bytearray(kind.itemsize)
    for name, part in parts.items():
        start = (kind.fields or {})[name][1]  # type: ignore[index]
        raw[start : start + part.nbytes] = part.tobytes()
    return np.frombuffer(raw, kind)


def as_bytes(states: Records) -> NDArray[np.uint8]:
    return states.view(np.uint8).reshape(len(states), states.itemsize)


def as_records(rows: NDArray[Any], kind: np.dtype[Any]) -> Records:
    """A column of records. It is `rows.view(kind)`, without NumPy's slow look at every field."""
    return np.ndarray((len(rows), 1), kind, rows)


def copy_rows(states: Records, rows: Integers) -> Records:
    """NumPy copies records field by field, which is many times slower."""
    return as_records(as_bytes(states)[rows], states.dtype)[:, 0]
