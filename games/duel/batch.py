"""Word Duel as an `Engine`."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...core.errors import WizardkitError
from ..compiling import Record, Records, compiled
from ..engine import Encoding, Engine, Integers, Masks, Observations, Seeds, Standings
from .actions import ACTION_COUNT, ACTION_SLICES, PASS, is_legal
from .observation import ENCODING_VERSION, LIMIT, OBSERVATION, observe
from .rulebook import Rulebook
from .rulings import GrammarJudge, Judge, hand_down, open_case
from .state import GAME, OPENING_HAND, PLAYERS
from .threats import standing_words
from .turn import answer, deal, settle
from .view import View
from .wording import describe_view


class DuelEngine(Engine):
    name = "duel"
    encoding = Encoding(ENCODING_VERSION, OBSERVATION, LIMIT, ACTION_SLICES)
    # A little worse than an even gamble, so that two stuck wizards agree to a Breather.
    draw_reward = -0.2

    def __init__(self, players: int = 2, options: Mapping[str, Any] | None = None, cards: Any = None) -> None:
        self.rulebook = Rulebook(players, options, cards)
        if self.rulebook.options.judge == "people":
            raise WizardkitError("People judge only at a table. Here the judge is grammar or narrator.")
        self.players = PLAYERS
        self.judge: Judge = GrammarJudge()
        """Asked about every spell, unless the rules' judge is the grammar, which runs in compiled code."""

    def blank_states(self, count: int) -> Records:
        return np.zeros(count, GAME)

    def deal(self, states: Records, rows: Integers, seeds: Seeds) -> None:
        states.view(np.uint8).reshape(len(states), -1)[rows] = 0
        _deal_all(states, self.rulebook.packed, rows, seeds)

    def observe(self, states: Records, rows: Integers, seats: Integers) -> tuple[Observations, Masks]:
        observations = np.empty((len(rows), self.encoding.observation_size), np.float32)
        masks = np.empty((len(rows), ACTION_COUNT), np.bool_)
        _observe_all(states, self.rulebook.packed, rows, seats, observations, observations.view(OBSERVATION), masks)
        return observations, masks

    def act(self, states: Records, rows: Integers, seats: Integers, actions: Integers) -> Masks:
        legal = np.empty(len(rows), np.bool_)
        _act_all(states, self.rulebook.packed, rows, seats, actions, legal)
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

    def standings(self, states: Records, rows: Integers | None = None) -> Standings:
        rows = np.arange(len(states)) if rows is None else rows
        count, seats = len(rows), (len(rows), PLAYERS)
        standings = Standings(
            np.empty(count, np.bool_), np.zeros(count, np.bool_), np.empty(seats, np.bool_), np.empty(seats, np.float32)
        )
        _rank_all(states, rows, standings.over, standings.winners, standings.progress)
        return standings

    def starters(self, states: Records) -> Integers:
        return np.array(states["table"]["starter"], np.int64)

    def describe(self, states: Records, row: int, seat: int) -> str:
        return describe_view(View(self.rulebook, states[row], seat))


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
def _rank_all(states: Records, rows: Integers, over: Masks, winners: Masks, progress: Observations) -> None:
    for index, row in enumerate(rows):
        table = states[row].table
        over[index] = table.over
        for seat in range(PLAYERS):
            wizard = table.wizards[seat]
            winners[index, seat] = table.over and table.winner != 1 - seat
            progress[index, seat] = (wizard.hand_size + standing_words(wizard)) / OPENING_HAND
