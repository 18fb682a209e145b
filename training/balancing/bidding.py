"""The bidding game's balance: wizards, and what each card fetches at auction."""

from typing import Any, ClassVar

import numpy as np

from ...games.bidding.batch import BiddingEngine
from ...games.bidding.state import SOLD
from ...games.bidding.wizards import WIZARDS
from ...games.bidding.words import card_text
from ...games.compiling import Records
from ...games.engine import Engine, Integers
from .study import Facts, Study


class BiddingStudy(Study):
    piece, cost, length = "card", "Mean price in Lore", "turns"
    variations: ClassVar[list[dict[str, Any]]] = [
        *({name: True} for name in ("misprints_give_heka", "fate_every_turn", "worth_at_end", "instant_win")),
        {"fate_to_win": 15},
        {"fate_to_win": 40},
    ]
    wizards = tuple(wizard.name for wizard in WIZARDS)

    def __init__(self, engine: Engine, states: Records) -> None:
        super().__init__(engine, states)
        self._sales: list[Integers] = [np.zeros((2, 0), np.int64)]

    def watch(self, states: Records) -> None:
        sizes = states["log_size"]
        log = states["log"][:, : sizes.max()]
        rows, places = ((log["kind"] == SOLD) & (np.arange(log.shape[1]) < sizes[:, None])).nonzero()
        buyers, cards, slots = (log[name][rows, places] for name in ("seat", "card", "detail"))
        self._sales.append(np.array([cards, states["table"]["seats"]["last_bids"][rows, buyers, slots]], np.int64))
        sizes[:] = 0

    def facts(self, states: Records) -> Facts:
        cards, prices = np.hstack(self._sales)
        wizards = states["table"]["seats"]["wizard"][:, : self.engine.players].copy()
        return {"lengths": states["table"]["turn"].copy(), "wizards": wizards, "priced": cards, "prices": prices}

    @staticmethod
    def pieces(engine: BiddingEngine) -> list[tuple[str, str]]:
        return [(card.title, card_text(card).removeprefix(f"{card.title}: ")) for card in engine.rulebook.cards]
