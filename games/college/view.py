"""What a seat may know: everything face up. Not the decks, the bag, the events to come or a sealed vote."""

from copy import copy
from typing import TYPE_CHECKING, Any

from ..interface import Game, Setup
from .cards import Card
from .context import CollegeContext
from .spec import SPEC
from .state import Scene, State, Turn, Wizard

if TYPE_CHECKING:
    from numpy.random import Generator

NARRATOR = "The companion"


class View:
    def __init__(self, context: CollegeContext, seat: int, seen: State, setup: Setup) -> None:
        """`seen` is the state without its secrets, and `setup` has no seed. A game is imagined from them."""
        self._seen, self._setup = seen.model_dump(), setup
        state = context.state
        self.seat = seat
        self.options = context.options
        self.year, self.term, self.reader = state.year, state.term, state.reader
        self.wizards = [Wizard.model_validate(wizard.model_dump()) for wizard in state.wizards]
        self.offer = [context.cards[number] for number in state.offer]
        self.lines = dict(state.lines)
        self.discs_in_bag = len(state.bag)
        self.chronicle = copy(context.chronicle)
        self.cards = context.cards
        """The whole set, in the order printed."""
        self.in_event, self.in_turn = state.scene is not None, state.turn is not None
        # Between events and between turns these are blank, which spares every reader a check for None.
        self.scene = Scene.model_validate(state.scene.model_dump()) if state.scene else Scene(title="", text="")
        self.turn = Turn.model_validate(state.turn.model_dump()) if state.turn else Turn(caster=seat)

    def imagine(self, rng: "Generator") -> Game[Any]:
        """A whole game that agrees with all that the seat has seen."""
        return SPEC.game_class.imagined(self, rng)

    @property
    def event(self) -> Card | None:
        """None between events, and for one from the boxed game."""
        return None if self.scene.card is None else self.cards[self.scene.card]

    def wizard(self, seat: int) -> Wizard:
        return self.wizards[seat] if seat < len(self.wizards) else Wizard(name=NARRATOR)

    def face(self, seat: int) -> Card | None:
        face = self.wizard(seat).face
        return None if face is None else self.cards[face]

    def hand(self, seat: int) -> list[Card]:
        """The Spells and Items that `seat` can use now. One from a random incantation comes first."""
        wizard = self.wizard(seat)
        wild = [self.turn.wild] if self.turn.wild is not None and self.turn.caster == seat else []
        typed = [Card(kind="spell", name=name) for name in wizard.typed_spells]
        return [*(self.cards[number] for number in [*wild, *wizard.spells, *wizard.items]), *typed]

    def short_name(self, seat: int) -> str:
        return short_name([wizard.name for wizard in self.wizards], seat)


def short_name(names: list[str], seat: int) -> str:
    """A first name, unless two wizards share it or it is only a title."""
    if seat >= len(names):
        return NARRATOR
    firsts = [name.partition(" ")[0] for name in names]
    is_title = firsts[seat].lower().rstrip(".") in ("the", "sir", "lady", "lord", "dr", "mr", "mrs", "ms", "professor")
    return (names[seat] if is_title or firsts.count(firsts[seat]) > 1 else firsts[seat]) or f"Seat {seat + 1}"
