"""The players, options and cards of one game, checked and packed for the compiled rules."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ...core.errors import WizardkitError
from ..card_format import as_json
from ..compiling import Record, Records
from ..interface import Setup
from . import miniature
from .cards import FORMAT, Card, card_ids
from .options import Options
from .seats import apply_powers
from .spec import SPEC
from .state import BASE_INCOME, MARK, MARKET_SIZE, OPENING_HAND, POWERS, ROLES, RULES, SLOTS
from .wizards import WIZARDS

_DEMAND_SCALE = 10  # a tenth of the deck counts as 1


class Rulebook:
    def __init__(self, players: int, options: Mapping[str, Any] | None = None, cards: Any = None) -> None:
        self.options: Options = SPEC.checked_options(players, options)
        self.players: int = int(players)
        self.deck: tuple[Card, ...] = FORMAT.from_json(cards)
        self.cards: tuple[Card, ...] = tuple(_as_played(card, self.options) for card in self.deck)
        if self.options.miniature:
            if (players, self.deck, self.options) != (
                miniature.PLAYERS,
                FORMAT.from_json(None),
                Options(miniature=True),
            ):
                raise WizardkitError("The miniature is for two players, with its own cards and no other rules option.")
            self.cards = miniature.CARDS
        self.ids: list[str] = card_ids(self.cards)
        self.numbers: dict[str, int] = {card_id: number for number, card_id in enumerate(self.ids)}
        # Only the array is stored: a stored element would come loose from it when copied or pickled.
        self.packed: Records = _pack(self.players, self.options, self.cards)

    @cached_property
    def setup(self) -> Setup:
        """With a seed of 0."""
        return Setup(self.players, 0, self.options.model_dump(), as_json(self.deck))

    @property
    def rules(self) -> Record:
        rules: Record = self.packed[0]
        return rules

    def card(self, card_id: str) -> Card:
        return self.cards[self.numbers[card_id]]


def marks_of(names: Iterable[str]) -> int:
    return sum(MARK[name] for name in set(names) if name)


def _as_played(card: Card, options: Options) -> Card:
    if card.misprint == "cost-as-heka" and options.misprints_give_heka:
        return card.model_copy(update={"heka": card.cost, "cost": 0})
    if card.misprint == "worth-as-fate" and options.fate_every_turn:
        return card.model_copy(update={"fate": card.worth, "worth": 0})
    return card


def _role(card: Card) -> str:
    return "fate" if card.fate or card.worth else "heka" if card.heka else "lore" if card.lore else "other"


def _hand_order(card: Card) -> tuple[int, int, int]:
    """Free permanents, then Heka, then the cards that spend it, then Interrupts: roughly the order of play."""
    group = 3 if "interrupt" in card.effects else 2 if card.cost or card.fate else 0 if card.permanent else 1
    return group, -(card.fate + card.worth), -card.heka


def _pack(players: int, options: Options, cards: Sequence[Card]) -> Records:
    packed = np.zeros(1, RULES)
    rules = packed[0]
    rules.players, rules.card_count = players, len(cards)
    for name, value in options:
        if name in (RULES.names or ()):
            rules[name] = value
    for number, wizard in enumerate(WIZARDS):
        powers = {"number": number, **vars(wizard)}
        for name in POWERS.names or ():
            rules.wizards[number][name] = marks_of(powers[name]) if isinstance(powers[name], tuple) else powers[name]
    rules.opening_hand, rules.offers = OPENING_HAND, MARKET_SIZE
    if options.miniature:
        rules.opening_hand, rules.offers, rules.turn_limit = miniature.OPENING_HAND, miniature.OFFERS, miniature.TURNS
        rules.wizards = np.zeros(1, POWERS)
        rules.wizards["extra_lore"] = miniature.INCOME - BASE_INCOME
    columns = rules.cards[: len(cards)]
    for name in ("cost", "heka", "fate", "worth", "lore", "uses"):
        columns[name] = [getattr(card, name) for card in cards]
    columns["marks"] = [marks_of((*card.traits, *card.effects, card.alignment)) for card in cards]
    columns["requires"] = [marks_of(card.requires) for card in cards]
    columns["slot"] = [("", *SLOTS).index(card.slot) for card in cards]
    columns["role"] = [ROLES.index(_role(card)) for card in cards]
    columns["rank"][sorted(range(len(cards)), key=lambda number: _hand_order(cards[number]))] = range(len(cards))
    required, counts = np.unique(columns["requires"], return_counts=True)
    rules.demand[:] = (np.arange(len(rules.demand))[:, None] & required != 0) @ counts * (_DEMAND_SCALE / len(cards))
    apply_powers(rules)
    return packed
