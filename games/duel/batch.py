"""Word Duel as an `Engine`."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from ...core.errors import WizardkitError
from ..compiling import Record, Records, compiled
from ..engine import Encoding, Engine, Integers, Loops, Masks, Observations, Seeds
from ..interface import Move
from .actions import ACTION_COUNT, ACTION_SLICES, PASS, is_legal
from .imagining import imagine
from .observation import ENCODING_VERSION, LIMIT, OBSERVATION, observe
from .rulebook import Rulebook
from .rulings import GrammarJudge, Judge, hand_down, open_case
from .state import GAME, OPENING_HAND, PLAYERS
from .threats import standing_words
from .turn import answer, deal, resign, settle
from .view import RESIGN, View
from .wording import describe_view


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
        over[index] = table.over
        for seat in range(PLAYERS):
            wizard = table.wizards[seat]
            winners[index, seat] = table.over and table.winner != 1 - seat
            progress[index, seat] = (wizard.hand_size + standing_words(wizard)) / OPENING_HAND


@compiled
def _imagine_all(states: Records, packed: Records, seat: int, seeds: Seeds) -> None:
    for row in range(len(states)):
        states[row].dice.state = seeds[row]
        imagine(states[row], packed[0], seat)


class DuelEngine(Engine):
    name = "duel"
    encoding = Encoding(ENCODING_VERSION, OBSERVATION, LIMIT, ACTION_SLICES)
    state_type = GAME
    loops = Loops(_deal_all, _observe_all, _act_all, _rank_all, _imagine_all)
    # Nearly a loss. At -0.2, two strong bots wait each other out in a quarter of their duels.
    draw_reward = -0.7
    table_sizes = range(PLAYERS, PLAYERS + 1)
    players = PLAYERS
    rulebook: Rulebook

    def __init__(self, players: int = 2, options: Mapping[str, Any] | None = None, cards: Any = None) -> None:
        self.rulebook = Rulebook(players, options, cards)
        if self.rulebook.options.judge == "people":
            raise WizardkitError("People judge only at a table. Here the judge is grammar or narrator.")
        self.judge: Judge = GrammarJudge()
        """Asked about every spell, unless the rules' judge is the grammar, which runs in compiled code."""

    @classmethod
    def for_view(cls, view: View) -> Self:
        return cls(PLAYERS, view.rulebook.options.model_dump() | {"judge": "grammar"}, view.rulebook.words)

    def view(self, states: Records, row: int, seat: int) -> View:
        return View(self.rulebook, states[row], seat)

    def play(self, states: Records, row: int, seat: int, move: Move) -> None:
        make_move(states[row], self.view(states, row, seat), move)
        settle(states[row], self.rulebook.rules)
        self.hear_cases(states)

    @staticmethod
    def describe(view: View) -> str:
        return describe_view(view)

    def act(self, states: Records, rows: Integers, seats: Integers, actions: Integers) -> Masks:
        legal = super().act(states, rows, seats, actions)
        self.hear_cases(states)
        return legal

    def hear_cases(self, states: Records) -> bool:
        """Have the judge rule on every spell that waits for it. Returns whether there were any."""
        if self.rulebook.options.judge == "grammar":
            return False
        rows = np.flatnonzero(states["table"]["proposal"]["words"]["count"])
        for row in rows:
            game = states[row]
            while game.table.proposal.words.count:
                hand_down(game, self.rulebook, self.judge.rule(open_case(self.rulebook, game.table)))
                settle(game, self.rulebook.rules)
        return bool(len(rows))


def make_move(game: Record, view: View, move: Move) -> None:
    if move == RESIGN:
        resign(game, view.rulebook.rules, view.seat)
        return
    for action in view.actions_for(move):
        answer(game, view.rulebook.rules, view.seat, action)
