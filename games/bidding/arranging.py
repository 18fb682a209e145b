"""A deal with some of its wizards and cards chosen."""

from typing import Any

import numpy as np

from ...core.errors import WizardkitError
from ..arranging import chosen_hands, for_each_seat, pick
from ..compiling import Records
from ..engine import blank_record
from .movement import add_to_hand, draw
from .rulebook import Rulebook
from .state import GAME, MARKET_SIZE, NO_CARD, NOBODY, OPENING_HAND
from .turn import _take_seat
from .wizards import WIZARDS


def arranged(rulebook: Rulebook, rng: np.random.Generator, wizards: Any = None, hands: Any = None) -> Records:
    """As `deal` leaves a game. Whatever is not chosen is dealt at random."""
    if rulebook.options.miniature:
        raise WizardkitError("The miniature's wizards and hands cannot be chosen. Start from a game or a snapshot.")
    states, rules, players = blank_record(GAME), rulebook.rules, rulebook.players
    names = [(card_id, card.name, card.title) for card_id, card in zip(rulebook.ids, rulebook.cards, strict=True)]
    held = chosen_hands(hands, players, OPENING_HAND, names, "card")
    deck = rng.permutation(np.setdiff1d(np.arange(len(names)), [card for hand in held for card in hand]))
    game, table = states[0], states[0]["table"]
    game["dice"]["state"] = rng.integers(2**64, dtype=np.uint64)
    table["spell"], table["exposed_card"], table["exposed_seat"] = NO_CARD, NO_CARD, NOBODY
    table["starter"] = table["first_caster"] = table["caster"] = rng.integers(players)
    game["deck"]["cards"][: len(deck)], game["deck"]["count"] = deck, len(deck)
    for seat, wizard in enumerate(_wizards(rulebook, rng, wizards, deck)):
        _take_seat(game, rules, seat, wizard)
    for seat, hand in enumerate(held):
        for card in hand + [draw(game, rules) for _ in range(OPENING_HAND - len(hand))]:
            add_to_hand(game, rules, seat, card)
    table["market"] = [draw(game, rules) for _ in range(MARKET_SIZE)]
    return states


def _wizards(rulebook: Rulebook, rng: np.random.Generator, given: Any, deck: Records) -> list[int]:
    marks, needs = rulebook.rules["cards"]["marks"], rulebook.rules["wizards"]["starts_with"].tolist()
    robbed = {number for number, need in enumerate(needs) if (marks & need).any() and not (marks[deck] & need).any()}
    names, taken = [(wizard.name,) for wizard in WIZARDS], set[int]()
    wanted = for_each_seat(given, rulebook.players, "wizards")
    chosen = [None if name is None else pick(name, names, taken, "wizard") for name in wanted]
    for number in taken & robbed:
        raise WizardkitError(f"{WIZARDS[number].name} starts with a card in play, so no hand can hold that card.")
    free = [number for number in rng.permutation(len(WIZARDS)).tolist() if number not in taken | robbed]
    return [free.pop() if number is None else number for number in chosen]
