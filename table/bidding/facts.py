"""What the terminal, the coach and the web table all work out from the cards and a view."""

from ...games.bidding.cards import Card
from ...games.bidding.outlook import outlook
from ...games.bidding.rulebook import Rulebook
from ...games.bidding.seats import score
from ...games.bidding.state import MARK, OVER, TRAITS
from ...games.bidding.view import View
from ...games.bidding.wizards import WIZARDS, Wizard
from ...games.piles import cards_in

QUESTIONS = {"scry": "Look at what?", "break": "Destroy which permanent Spell?"}
_WIZARDS = {wizard.name: wizard for wizard in WIZARDS}


def wizard_called(name: str) -> Wizard:
    """A save may name one that the game no longer has."""
    return _WIZARDS.get(name) or Wizard(name, "")


def bids_stronger(wizard: str, card: Card) -> bool:
    return bool({*wizard_called(wizard).stronger_bids_for} & {*card.traits, *card.effects})


def useful_traits(rulebook: Rulebook) -> list[str]:
    """The traits that some card requires. The others would be clutter."""
    required = {trait for card in rulebook.cards for trait in card.requires}
    return [trait for trait in TRAITS if trait in required]


def traits_in_play(view: View, seat: int, traits: list[str]) -> list[str]:
    player = view.table.seats[seat]
    marks = int(player.marks)
    return [trait.title() for trait in traits if marks & MARK[trait]] + ["evil"] * bool(player.used_evil)


def reach_of(view: View) -> int:
    """The marks of the traits that the seat has in play or in its hand."""
    return int(outlook(view.table, view.rulebook.rules, view.seat, view.secrets["hand"]).reach)


def lacking(card: Card, reach: int) -> list[str]:
    return [trait.title() for trait in card.requires if not reach & MARK[trait]]


def owner_of(view: View, card_id: str) -> int:
    """Of a card in play."""
    number = view.rulebook.numbers[card_id]
    return next(seat for seat in range(view.rulebook.players) if number in cards_in(view.table.seats[seat].in_play))


def fate_so_far(view: View, seat: int) -> int:
    """What counts towards the goal. A table may leave cards' worth out until the game is over."""
    player = view.table.seats[seat]
    return int(player.fate if view.rulebook.options.worth_at_end and view.table.phase != OVER else score(player))
