"""What a seat may know. Not another hand, the deck, a sealed insult or anyone's ballot."""

from dataclasses import InitVar, dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from ..interface import Game, Setup, Snapshot
from .cards import CardSet, Item, Prompt, Wizard
from .context import SlapContext
from .snapshot import stored
from .spec import SPEC
from .state import Side
from .worlds import as_seen, hidden_counts

if TYPE_CHECKING:
    from numpy.random import Generator

_LINES_REMEMBERED = 400  # The AI rereads them at every move, so without a limit a long game slows down.


@dataclass(frozen=True)
class Player:
    wizard: Wizard | None
    """None until it has been chosen."""
    slaps: int
    limit: int
    out: bool
    cards: int
    uses_left: tuple[int | None, ...]
    """For each of the wizard's powers. None is without limit."""

    @property
    def used_up(self) -> bool:
        return set(self.uses_left) == {0}


@dataclass(frozen=True)
class Said:
    text: str
    cards: tuple[Prompt, ...]
    by: str


@dataclass(frozen=True)
class Duellist:
    seat: int
    items: tuple[Item, ...]
    needs: int
    """How many prompts its next line must hold."""
    bonus: int
    said: tuple[Said, ...]
    """Its insult once both are revealed, then what each tie-breaker added."""


class Seen(NamedTuple):
    """What a game is imagined from. Nothing in it is hidden from the seat."""

    setup: Setup
    """Without its seed."""
    cards: CardSet
    state: Snapshot
    counts: Snapshot


@dataclass(frozen=True)
class View:
    """`dataclasses.asdict` makes it JSON."""

    seat: int
    players: tuple[Player, ...]
    free_wizards: tuple[Wizard, ...]
    """Those still to be had, while wizards are being chosen."""
    prompts: tuple[Prompt, ...]
    """The seat's own, the one held longest first."""
    items: tuple[Item, ...]
    round: int
    duel: int
    phase: str
    """wizard, items, insult, vote or end."""
    duellists: tuple[Duellist, ...]
    """The two in this duel, the first speaker first."""
    has_answered: bool
    """Whether the seat's insult or ballot is already in."""
    coming: tuple[tuple[int, int], ...]
    """The rest of the round."""
    sits_out: int | None
    timer: int
    heard: tuple[str, ...]
    """Every insult and reaction so far."""
    known: InitVar[Seen | None] = None

    def __post_init__(self, known: Seen | None) -> None:
        self._seen: Seen
        object.__setattr__(self, "_seen", known)  # No field, so it is not in the JSON.

    def imagine(self, rng: "Generator") -> Game[Any]:
        """A whole game that agrees with all that the seat has seen."""
        return SPEC.game_class.imagined(self, rng)

    @property
    def me(self) -> Duellist | None:
        return next((side for side in self.duellists if side.seat == self.seat), None)

    @property
    def jury(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if all(side.seat != seat for side in self.duellists)]

    def wizard(self, seat: int) -> Wizard:
        if (wizard := self.players[seat].wizard) is None:
            raise ValueError("that seat has no wizard yet")
        return wizard


def view_of(context: SlapContext, seat: int, setup: Setup) -> View:
    state, duel = context.state, context.state.duel
    players = tuple(_player(context, number) for number in range(len(state.seats)))
    choosing = any(each.wizard is None for each in state.seats)
    hand = [context.cards.pile[card] for card in state.seats[seat].hand]
    sealed = [*duel.ballots, *(side.seat for side in duel.sides if side.sealed)] if duel else []
    return View(
        seat=seat,
        players=players,
        free_wizards=context.free_wizards if choosing else (),
        prompts=tuple(card for card in hand if isinstance(card, Prompt)),
        items=tuple(card for card in hand if isinstance(card, Item)),
        round=state.round,
        duel=state.duels,
        phase=duel.phase if duel else "wizard" if choosing else "end",
        duellists=tuple(_duellist(context, side) for side in duel.sides) if duel else (),
        has_answered=seat in sealed,
        coming=tuple(state.pairs),
        sits_out=state.sits_out,
        timer=context.timer,
        heard=tuple(context.heard[-_LINES_REMEMBERED:]),
        known=Seen(replace(setup, seed=0), context.cards, stored(as_seen(state, seat)), hidden_counts(state)),
    )


def _player(context: SlapContext, number: int) -> Player:
    seat = context.state.seats[number]
    wizard = None if seat.wizard is None else context.wizard(number)
    powers = zip(wizard.powers if wizard else (), seat.uses, strict=True)
    left = tuple(power.uses - used if power.uses else None for power, used in powers)
    return Player(wizard, seat.slaps, seat.limit, seat.out, len(seat.hand), left)


def _duellist(context: SlapContext, side: Side) -> Duellist:
    said = []
    for remark in side.said:
        cards = (context.cards.pile[number] for number in remark.cards)
        said.append(Said(remark.text, tuple(card for card in cards if isinstance(card, Prompt)), remark.by))
    return Duellist(side.seat, tuple(map(context.item, side.items)), side.needs, side.bonus, tuple(said))
