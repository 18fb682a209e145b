"""The bidding game as an `Engine`."""

from collections.abc import Mapping
from typing import Any, Self

from ..compiling import Record, Records, compiled
from ..engine import Encoding, Engine, Integers, Loops, Masks, Observations, Seeds
from ..interface import Move
from .actions import ACTION_COUNT, ACTION_SLICES, PASS, is_legal
from .imagining import imagine
from .observation import ENCODING_VERSION, LIMIT, OBSERVATION, observe
from .rulebook import Rulebook
from .seats import score
from .state import GAME, MAX_PLAYERS, MIN_PLAYERS, OVER
from .turn import answer, deal, settle
from .view import View
from .words import describe_view


@compiled
def _deal_all(states: Records, packed: Records, rows: Integers, seeds: Seeds) -> None:
    for index, row in enumerate(rows):
        states[row].dice.state = seeds[index]
        deal(states[row], packed[0])
        settle(states[row], packed[0])


@compiled
def _observe_all(
    states: Records, packed: Records, rows: Integers, seats: Integers, flat: Observations, named: Records, masks: Masks
) -> None:
    for index, row in enumerate(rows):
        # Clearing one row just before filling it keeps it in the processor's cache.
        for column in range(flat.shape[1]):
            flat[index, column] = 0
        secrets: Record = states[row].secrets[seats[index]]
        observe(states[row].table, secrets, packed[0], named[index, 0])
        legal = secrets.legal if secrets.legal else 1 << PASS
        for action in range(ACTION_COUNT):
            masks[index, action] = legal >> action & 1


@compiled
def _act_all(
    states: Records, packed: Records, rows: Integers, seats: Integers, actions: Integers, legal: Masks
) -> None:
    for index, row in enumerate(rows):
        legal[index] = is_legal(states[row].secrets[seats[index]], actions[index])
        if legal[index]:
            answer(states[row], packed[0], seats[index], actions[index])
            settle(states[row], packed[0])


@compiled
def _rank_all(
    states: Records, packed: Records, rows: Integers, over: Masks, capped: Masks, winners: Masks, progress: Observations
) -> None:
    for index, row in enumerate(rows):
        table = states[row].table
        over[index], capped[index] = table.phase == OVER, table.capped
        for seat in range(packed[0].players):
            winners[index, seat] = table.seats[seat].won
            progress[index, seat] = score(table.seats[seat]) / packed[0].fate_to_win


@compiled
def _imagine_all(states: Records, packed: Records, seat: int, seeds: Seeds) -> None:
    for row in range(len(states)):
        states[row].dice.state = seeds[row]
        imagine(states[row], packed[0], seat)


class BiddingEngine(Engine):
    name = "bidding"
    encoding = Encoding(ENCODING_VERSION, OBSERVATION, LIMIT, ACTION_SLICES)
    state_type = GAME
    loops = Loops(_deal_all, _observe_all, _act_all, _rank_all, _imagine_all)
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
