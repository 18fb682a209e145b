"""The state, the cards and the few actions that every rule is written with."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from ..interface import Event
from ..padding import own_first
from ..rules_context import RulesContext
from .cards import CardSet, Item, Prompt, Wizard
from .state import Duel, State


@dataclass
class SlapContext(RulesContext[State]):
    seed: int
    timer: int
    cards: CardSet
    state: State
    heard: list[str] = field(default_factory=list)
    """Every insult and reaction so far."""
    events: list[Event] = field(default_factory=list)
    guarded: Collection[int] = ()
    """As the game's."""

    @property
    def duel(self) -> Duel:
        if self.state.duel is None:
            raise ValueError("no duel is being fought")
        return self.state.duel

    @property
    def standing(self) -> list[int]:
        return [number for number, seat in enumerate(self.state.seats) if not seat.out]

    @property
    def jury(self) -> list[int]:
        duellists = self.duel.seats
        return [seat for seat in range(len(self.state.seats)) if seat not in duellists]

    @property
    def free_wizards(self) -> tuple[Wizard, ...]:
        taken = {seat.wizard for seat in self.state.seats}
        return tuple(wizard for number, wizard in enumerate(self.cards.wizards) if number not in taken)

    def wizard(self, seat: int) -> Wizard:
        if (number := self.state.seats[seat].wizard) is None:
            raise ValueError("a seat has no wizard")
        return self.cards.wizards[number]

    def item(self, number: int) -> Item:
        if not isinstance(card := self.cards.pile[number], Item):
            raise ValueError("a prompt is being used as an item")
        return card

    def prompts(self, seat: int) -> list[int]:
        return [card for card in self.state.seats[seat].hand if isinstance(self.cards.pile[card], Prompt)]

    def items(self, seat: int, *, optional: bool) -> list[int]:
        held = ((number, self.cards.pile[number]) for number in self.state.seats[seat].hand)
        return [number for number, card in held if isinstance(card, Item) and card.optional == optional]

    def names(self, cards: Iterable[int]) -> list[str]:
        return [self.cards.pile[number].name for number in cards]

    def remember(self, event: Event) -> None:
        self.heard += spoken_in(event)

    def deck_of(self, numbers: Iterable[int], hands: Sequence[int] = ()) -> list[int]:
        prompts = {number: card for number, card in enumerate(self.cards.pile) if isinstance(card, Prompt)}
        padding = {number for number, card in prompts.items() if card.padding}
        return own_first(self.shuffled(numbers), prompts, padding, hands)

    def draw(self, seat: int, count: int, kind: type[Prompt | Item] | None = None) -> int:
        """Deal up to `count` cards, and say how many. With a `kind`, others that turn up on the way are discarded."""
        state, drawn = self.state, list[int]()
        while len(drawn) < count and self._any_left(kind):
            if not state.deck:
                self.forget(state.discards)
                state.deck, state.discards, state.face_down = self.deck_of(state.discards), [], []
                self.announce("reshuffle")
            card = state.deck.pop()
            if kind is None or isinstance(self.cards.pile[card], kind):
                drawn.append(card)
            else:
                self.discard_unseen([card])
        self.give(seat, drawn)
        return len(drawn)

    def give(self, seat: int, cards: list[int]) -> None:
        if cards:
            self.state.seats[seat].hand += cards
            self.announce("deal", seat=seat, cards=self.names(cards), seen_by=[seat])

    def take(self, seat: int, cards: list[int]) -> list[int]:
        holder = self.state.seats[seat]
        holder.hand = [card for card in holder.hand if card not in cards]
        return cards

    def lose(self, seat: int, cards: list[int]) -> list[int]:
        """As `take`, for cards that only their holder sees go."""
        holder = self.state.seats[seat]
        holder.knows = sorted({*holder.knows, *cards})
        return self.take(seat, cards)

    def discard_unseen(self, cards: list[int]) -> None:
        self.state.discards += cards
        self.state.face_down += cards

    def forget(self, cards: list[int]) -> None:
        """They are being mixed up, so nobody can follow them."""
        for seat in self.state.seats:
            seat.knows = [card for card in seat.knows if card not in cards]

    def _any_left(self, kind: type[Prompt | Item] | None) -> bool:
        piles = (self.state.deck, self.state.discards)
        return any(kind is None or isinstance(self.cards.pile[card], kind) for pile in piles for card in pile)


def spoken_in(event: Event) -> list[str]:
    if event["type"] == "votes":
        return [str(reaction["text"]) for reaction in event["reactions"]]
    return [str(event["text"])] if event["type"] == "insult" else []
