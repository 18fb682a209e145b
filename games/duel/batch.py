"""Word Duel as an `Engine`."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from ...core.errors import WizardkitError
from ..compiling import Record, Records, compiled
from ..engine import Encoding, Engine
from ..interface import Move
from ..loops import Loops, Steps
from .actions import ACTION_SLICES, is_legal
from .imagining import imagine
from .observation import ENCODING_VERSION, LIMIT, OBSERVATION, observe
from .rulebook import Rulebook
from .rulings import GrammarJudge, Judge, hand_down, open_case
from .state import GAME, JUDGE, NOBODY, OPENING_HAND, PLAYERS
from .threats import standing_words
from .turn import answer, deal, resign, settle, waiting_seat
from .view import RESIGN, View
from .wording import describe_view


@compiled
def _waiting_player(game: Record, rules: Record) -> int:
    seat = waiting_seat(game.table)
    return NOBODY if seat == JUDGE else seat


@compiled
def _ending(table: Record) -> tuple[bool, bool]:
    return table.over, False


@compiled
def _standing(table: Record, rules: Record, seat: int) -> tuple[bool, float]:
    wizard, has_won = table.wizards[seat], table.over and table.winner != 1 - seat
    if rules.bolder_wins:  # Progress is landing the blow, which a wizard who is ahead might otherwise not bother with.
        return has_won, 1.0 if table.winner == seat and table.passes < PLAYERS else 0.0
    return has_won, (wizard.hand_size + standing_words(wizard)) / OPENING_HAND


class DuelEngine(Engine):
    name = "duel"
    encoding = Encoding(ENCODING_VERSION, OBSERVATION, LIMIT, ACTION_SLICES)
    state_type = GAME
    loops = Loops(Steps(deal, settle, _waiting_player, is_legal, answer, observe, imagine, _ending, _standing))
    table_sizes = range(PLAYERS, PLAYERS + 1)
    players = PLAYERS
    rulebook: Rulebook

    def __init__(self, players: int = 2, options: Mapping[str, Any] | None = None, cards: Any = None) -> None:
        self.rulebook = Rulebook(players, options, cards)
        if self.rulebook.options.judge == "people":
            raise WizardkitError("People judge only at a table. Here the judge is grammar or narrator.")
        if self.rulebook.options.stalemate == "draw":
            self.draw_reward = -0.7  # At -0.2, two strong bots wait each other out in a quarter of such duels.
        self.needs_python = self.rulebook.options.judge != "grammar"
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

    def hear_cases(self, states: Records) -> bool:
        """Have the judge rule on every spell that waits for it. Returns whether there were any."""
        if not self.needs_python:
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
