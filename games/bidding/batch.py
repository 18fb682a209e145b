"""The bidding game as an `Engine`."""

from collections.abc import Mapping
from typing import Any, Self

from ..compiling import Record, Records, compiled
from ..engine import Encoding, Engine
from ..interface import Move
from ..loops import Loops, Steps
from ..processor import prefetch
from .actions import ACTION_SLICES, is_legal
from .imagining import imagine
from .observation import ENCODING_VERSION, LIMIT, OBSERVATION, observe
from .rulebook import Rulebook
from .seats import score
from .state import GAME, MAX_PLAYERS, MIN_PLAYERS, OVER
from .turn import answer, deal, settle, waiting_seat
from .view import View
from .words import describe_view


@compiled
def _ending(table: Record) -> tuple[bool, bool]:
    return table.phase == OVER, table.capped


@compiled
def _standing(table: Record, rules: Record, seat: int) -> tuple[bool, float]:
    return table.seats[seat].won, score(table.seats[seat]) / rules.fate_to_win


@compiled
def _fetch(game: Record, rules: Record) -> None:
    prefetch(game.table, 0, 1)
    for seat in range(rules.players):
        prefetch(game.secrets[seat], 0, 192)
        prefetch(game.table.seats[seat], 0, 128)


class BiddingEngine(Engine):
    name = "bidding"
    encoding = Encoding(ENCODING_VERSION, OBSERVATION, LIMIT, ACTION_SLICES)
    state_type = GAME
    loops = Loops(Steps(deal, settle, waiting_seat, is_legal, answer, observe, imagine, _ending, _standing, _fetch))
    table_sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    rulebook: Rulebook

    def __init__(self, players: int = 2, options: Mapping[str, Any] | None = None, cards: Any = None) -> None:
        self.rulebook = Rulebook(players, options, cards)
        self.players = self.rulebook.players

    @classmethod
    def for_view(cls, view: View) -> Self:
        engine = cls.__new__(cls)
        engine.rulebook, engine.players = view.rulebook, view.rulebook.players
        return engine

    def view(self, states: Records, row: int, seat: int) -> View:
        return View(self.rulebook, states[row], seat)

    def play(self, states: Records, row: int, seat: int, move: Move) -> None:
        make_move(states[row], self.view(states, row, seat), move)
        settle(states[row], self.rulebook.rules)

    @staticmethod
    def describe(view: View) -> str:
        return describe_view(view)


def make_move(game: Record, view: View, move: Move) -> None:
    for action in view.actions_for(move):
        # A seat whose Lore runs out is not asked about the remaining cards.
        if game.secrets[view.seat].question:
            answer(game, view.rulebook.rules, view.seat, action)
