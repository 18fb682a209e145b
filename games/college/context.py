"""The state, the cards and the few actions that every rule is written with."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..interface import Event, Move
from ..padding import own_first
from ..rules_context import RulesContext
from .cards import COLOURS, SYMBOLS, Card
from .chronicle import Chronicle
from .options import Options
from .speech import Speech
from .state import Disc, Pile, Scene, State, Step, Turn


@dataclass
class CollegeContext(RulesContext[State]):
    seed: int
    options: Options
    cards: Sequence[Card]
    state: State
    chronicle: Chronicle = field(default_factory=Chronicle)
    events: list[Event] = field(default_factory=list)

    @property
    def players(self) -> int:
        return len(self.state.wizards)

    @property
    def scene(self) -> Scene:
        if self.state.scene is None:
            raise ValueError("no event is in play")
        return self.state.scene

    @property
    def turn(self) -> Turn:
        if self.state.turn is None:
            raise ValueError("nobody is casting")
        return self.state.turn

    def left_of(self, seat: int) -> int:
        return (seat + 1) % self.players

    def clockwise(self, first: int) -> list[int]:
        return [(first + place) % self.players for place in range(self.players)]

    def names(self, cards: Iterable[int]) -> list[str]:
        return [self.cards[number].name for number in cards]

    def number_of(self, name: str) -> int:
        return next(number for number, card in enumerate(self.cards) if card.name == name)

    def numbers(self, kind: str) -> list[int]:
        return [number for number, card in enumerate(self.cards) if card.kind == kind]

    def then(self, *steps: Step) -> None:
        """Do these next, ahead of whatever was waiting."""
        self.state.agenda[:0] = steps

    def remember(self, event: Event) -> None:
        self.chronicle.record(event)

    def say(self, type: str, seat: int, speech: Speech, *, counted_as: str = "", **facts: Any) -> None:
        """Announce a line of the story. An empty one is a pass."""
        kind = counted_as or type
        self.state.lines[kind] = self.state.lines.get(kind, 0) + 1
        scene = self.state.scene
        if scene and scene.card is not None:
            told = (number for number, twist in enumerate(self.cards[scene.card].twists) if twist in speech.text)
            scene.twists_used = sorted({*scene.twists_used, *told})
        self.announce(type, seat=seat, **facts, text=speech.text, by=speech.by)

    def deck_of(self, numbers: Iterable[int], hands: Sequence[int] = ()) -> list[int]:
        deck = self.shuffled(numbers)
        return own_first(deck, set(deck), {number for number in deck if self.cards[number].padding}, hands)

    def draw(self, pile: Pile, count: int) -> list[int]:
        """Up to `count` cards. A deck that runs out is rebuilt from its discards."""
        drawn: list[int] = []
        while len(drawn) < count and (pile.deck or pile.discards):
            if not pile.deck:
                pile.deck, pile.discards = self.deck_of(pile.discards), []
            drawn.append(pile.deck.pop())
        return drawn

    def refill_bag(self) -> None:
        owned = [colour for wizard in self.state.wizards for colour in wizard.colours]
        # A boxed game's colours may not be ours.
        colours = list(dict.fromkeys([*owned, *COLOURS]))[: max(len(COLOURS), len(owned))]
        self.state.bag = self.shuffled(Disc(colour, symbol) for colour in colours for symbol in SYMBOLS)
        for wizard in self.state.wizards:
            wizard.discs = []


Work = Callable[[CollegeContext, int], None]
"""A step that needs no answer. It is given the step's seat."""


@dataclass(frozen=True)
class Question:
    """A step that waits for a seat. `answer` checks the move before it changes anything."""

    answer: Callable[[CollegeContext, int, Move], None]
    options: Callable[[CollegeContext, int], Iterable[Move]] = lambda context, seat: ()
    free_form: bool = False
    prose: bool = False
    shared: bool = False
    sealed: bool = False
    """Asked of several seats at once."""
