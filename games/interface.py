"""The one interface that every game offers. Saves, replays and the terminal are written against it."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from ..core.errors import IllegalMoveError, WizardkitError
from .knowledge import key_of

if TYPE_CHECKING:
    from numpy.random import Generator

# Moves, events and snapshots are plain JSON values, so they can be saved and sent as they are.
Move = Any
# An event has a "type". One with "seen_by" is secret from the seats not listed. The last one's type is "end".
Event = dict[str, Any]
Snapshot = dict[str, Any]

ViewT = TypeVar("ViewT")

LONGEST_GAME = 20_000
"""In moves. A game between AIs that runs longer is taken to be endless."""


@dataclass(frozen=True)
class Decision:
    """A question that a game is waiting on."""

    seat: int
    kind: str
    options: tuple[Move, ...] = ()
    """The legal moves that can be listed."""
    free_form: bool = False
    """Whether the seat may compose a move of its own, such as five bids or a line of text."""
    prose: bool = False
    """The answer is a line said aloud. An AI's is shown as it is written, and the table may take it back."""
    shared: bool = False
    """The answer is the whole table's, so a person gives it if there is one, whoever has the seat."""


@dataclass(frozen=True)
class Setup:
    """Everything that decides a game apart from its moves."""

    players: int
    seed: int
    options: dict[str, Any] = field(default_factory=dict)
    cards: Any = None
    """The cards as JSON, one object for each. None is the game's own set."""


class Game(ABC, Generic[ViewT]):
    """One game in progress. It is over when no decision is pending."""

    name: ClassVar[str]
    rules_version: ClassVar[int] = 1
    telling_questions: ClassVar[Mapping[str, Move]] = {}
    """The kinds of decision that only the holder of some secret card is asked, each with the move that declines."""
    guarded: Collection[int] = ()
    """The seats that are asked those regardless, so that the asking tells nobody anything. A table sets this."""
    arrangeable: ClassVar[tuple[str, ...]] = ()
    """What `arrange` takes, such as "hands"."""

    setup: Setup
    """With every option and card spelt out, so that a save outlives changes to the defaults."""
    opening: list[Event]
    """What happened before the first decision."""

    @abstractmethod
    def __init__(self, setup: Setup) -> None:
        """Deal a new game. A setup that the rules refuse raises `WizardkitError`."""

    @abstractmethod
    def pending(self) -> list[Decision]:
        """At most one decision a seat. Several at once are secret and can be answered in any order."""

    @abstractmethod
    def view(self, seat: int) -> ViewT:
        """A copy of what `seat` may know, and nothing else."""

    @abstractmethod
    def snapshot(self) -> Snapshot:
        """The whole state, secrets and random generator included."""

    @abstractmethod
    def restore(self, snapshot: Snapshot) -> None:
        """Return to a snapshot of a game with the same setup. A damaged one raises `ValueError`."""

    @abstractmethod
    def _apply(self, decision: Decision, move: Move) -> list[Event]:
        """Carry out a move. A composed move that is illegal raises `IllegalMoveError` and changes nothing."""

    @classmethod
    def compose(cls, view: ViewT, decision: Decision, rng: "Generator") -> Move:
        """Any legal move for a `free_form` decision that lists none. The `random` bot and `check_game` play it."""
        if decision.prose:
            return "Abracadabra!"
        raise WizardkitError(
            f"{cls.name} lists no options for {decision.kind!r}, so `random` cannot move. "
            f"List some, or give {cls.__name__} a method compose(view, decision, rng)."
        )

    def clone(self) -> Self:
        """An independent copy, which the same moves take to the same end. A game may have a quicker way."""
        try:
            return deepcopy(self, {id(self.setup): self.setup})
        except TypeError:  # It holds something that cannot be copied, but every game has a snapshot.
            twin = type(self)(self.setup)
            twin.restore(deepcopy(self.snapshot()))
            return twin

    @classmethod
    def imagined(cls, view: ViewT, rng: "Generator") -> Self:
        """A whole game that gives the seat this same view. All that is hidden, chance included, is made up."""
        raise WizardkitError(
            f"{cls.name} cannot make up a game from a view. Give {cls.__name__} a class method imagined(view, rng)."
        )

    def information_state(self, seat: int) -> str:
        """A key that two positions share just when `seat` has the same view of them."""
        return key_of(seat, self.view(seat), [decision for decision in self.pending() if decision.seat == seat])

    def arrange(self, rng: "Generator", **choices: Any) -> None:
        """Deal afresh, with some of what is `arrangeable` chosen. The seed then no longer gives this game."""
        raise WizardkitError(f"Nothing in the deal of {self.name} can be chosen.")

    def _shallow_copy(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        return twin

    def checkpoint(self) -> Snapshot:
        """What a save stores after each move. A game may leave out whatever `resume` can rebuild from the events."""
        return self.snapshot()

    def resume(self, checkpoint: Snapshot, events: Sequence[Event]) -> None:
        """Return to a checkpoint, given the `standing` events before it. A damaged one raises `ValueError`."""
        self.restore(checkpoint)

    def is_formality(self, decision: Decision) -> bool:
        """Whether a guarded seat can only decline. Its answer is no move of the game's, and leaves no event."""
        return decision.kind in self.telling_questions and decision.options == (self.telling_questions[decision.kind],)

    def play(self, seat: int, move: Move) -> list[Event]:
        """Answer `seat`'s pending decision, and return what happened up to the next one."""
        decision = next((decision for decision in self.pending() if decision.seat == seat), None)
        if decision is None:
            raise IllegalMoveError(f"Seat {seat} has nothing to decide now.")
        listed = decision.options
        if isinstance(move, list | dict) and move not in listed:
            listed = json.loads(json.dumps(listed))  # A listed tuple comes back from a save or a browser as a list.
        if move in listed:
            # The listed form, because True == 1 and 1.0 == 1.
            move = decision.options[listed.index(move)]
        elif not decision.free_form:
            raise IllegalMoveError(f"{move!r:.80} is not a legal {decision.kind} move. Choose from {decision.options}.")
        consequences = self._apply(decision, move)
        if self.is_formality(decision):
            return consequences
        return [{"type": "move", "seat": seat, "kind": decision.kind, "move": move, "seen_by": [seat]}, *consequences]


def is_visible(event: Event, seats: Collection[int]) -> bool:
    """Whether any of `seats` may see `event`."""
    return "seen_by" not in event or any(seat in seats for seat in event["seen_by"])


def still_standing(events: Iterable[Event]) -> list[Event]:
    """The events that still count. One of type "retracted" takes back `count` public events, and the secrets since."""
    kept: list[Event] = []
    for event in events:
        if event["type"] != "retracted":
            kept.append(event)
            continue
        left = event["count"] if isinstance(event.get("count"), int) else 0
        while left > 0 and kept:
            left -= "seen_by" not in kept.pop()
    return kept


def standing(events: Iterable[Event]) -> list[Event]:
    """The public events that still count."""
    return [event for event in still_standing(events) if "seen_by" not in event]
