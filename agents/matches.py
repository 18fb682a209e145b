"""The loop that plays many games between bots at once, asking each policy for a whole batch of moves."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..core.cores import stop_if_abandoned
from ..core.errors import IllegalMoveError, WizardkitError
from ..games.compiling import Records
from ..games.dice import DICE, random_bit, roll
from ..games.engine import Engine, Integers, Masks, Observations, Seeds
from ..games.interface import Move
from .builtins import HEURISTIC, OUTSIDE, RANDOM, Lineup
from .competitions import competition
from .interface import Bot, Builtin, Policy, ask, call_bot


class Matches:
    """`seating[game, seat]` is a place in `bots`. Where the bot is None, the caller moves."""

    def __init__(
        self, engine: Engine, bots: Sequence[Bot | None], seating: Integers, states: Records | None = None
    ) -> None:
        self.engine, self.bots = engine, list(bots)
        self.states = engine.blank_states(len(seating)) if states is None else states
        self.dice = np.zeros(len(seating), DICE)
        weights = np.zeros((len(bots), len(competition(engine.name).first_guess)))
        kinds = np.full(len(bots), OUTSIDE, np.int64)
        for number, bot in enumerate(bots):
            if isinstance(bot, Builtin):
                kinds[number] = RANDOM if bot.weights is None else HEURISTIC
                weights[number] = 0 if bot.weights is None else bot.weights
        self.lineup = Lineup(np.ascontiguousarray(seating, np.int64), kinds, weights)
        self._outsiders = [number for number, bot in enumerate(bots) if not isinstance(bot, Builtin | None)]
        self.all_compiled = not (self._outsiders or engine.needs_python)
        """If so, threads may advance different rows at the same time."""

    def deal(self, rows: Integers, deal_seeds: Seeds, bot_seeds: Seeds) -> None:
        self.engine.deal(self.states, rows, deal_seeds)
        self.dice["state"][rows] = bot_seeds

    @property
    def seating(self) -> Integers:
        return self.lineup.seating

    def advance(self, rows: Integers | None = None) -> Integers:
        """Let the bots move in `rows`, all by default. Returns the caller's next seat in each, or -1 if none."""
        rows = np.arange(len(self.states)) if rows is None else rows
        waiting = self._play_builtins(rows)
        places = np.arange(len(rows))
        while self._outsiders:
            movers = np.where(waiting[places] >= 0, self.lineup.seating[rows[places], waiting[places]], -1)
            batches = [(number, asked) for number in self._outsiders if len(asked := places[movers == number])]
            if not batches:
                break
            for number, asked in batches:
                self._let_move(self.bots[number], rows[asked], waiting[asked])
            places = np.sort(np.concatenate([asked for _, asked in batches]))
            waiting[places] = self._play_builtins(rows[places])
        return waiting

    def step(self) -> bool:
        """One action in each game, for a caller who wants to see every position. False once they are all over."""
        asked = self.engine.asked(self.states)
        rows = np.flatnonzero(asked.any(axis=1))
        seats = asked[rows].argmax(axis=1)
        for number, bot in enumerate(self.bots):
            if (its_own := self.seating[rows, seats] == number).any():
                self._let_move(bot, rows[its_own], seats[its_own])
        return bool(len(rows))

    def _play_builtins(self, rows: Integers) -> Integers:
        return competition(self.engine.name).builtins.play(self.engine, self.states, rows, self.lineup, self.dice)

    def _act(self, rows: Integers, seats: Integers, actions: Integers) -> None:
        self.engine.act(self.states, rows, seats, actions)

    def _play(self, row: int, seat: int, move: Move) -> None:
        self.engine.play(self.states, row, seat, move)

    def _let_move(self, bot: Any, rows: Integers, seats: Integers) -> None:
        stop_if_abandoned()
        if isinstance(bot, Builtin):
            self._act(rows, seats, self._builtin_actions(bot, rows, seats))
            return
        if callable(bot):
            self._act(rows, seats, consult(bot, *self.engine.observe(self.states, rows, seats)))
            return
        for row, seat in zip(rows.tolist(), seats.tolist(), strict=True):
            view, rng = self.engine.view(self.states, row, seat), np.random.default_rng(int(roll(self.dice[row])))
            move = ask(bot, view, view.decision(), rng)
            try:
                self._play(row, seat, move)
            except IllegalMoveError as error:
                raise IllegalMoveError(
                    f"The bot {type(bot).__name__} made an illegal move, {move!r:.60}. {error}"
                ) from error

    def _builtin_actions(self, bot: Builtin, rows: Integers, seats: Integers) -> Integers:
        if bot.weights is not None:
            advise = competition(self.engine.name).builtins.advice
            return advise(self.engine, self.states, rows, seats, bot.weights, self.dice)
        legal = self.states["secrets"]["legal"][rows, seats].tolist()
        return np.array([random_bit(self.dice[0], bits) for bits in legal], np.int64)


def consult(policy: Policy, observations: Observations, masks: Masks) -> Integers:
    """The policy's actions, checked. An illegal one is an error, because replacing it would hide a bug."""
    name = getattr(policy, "__name__", type(policy).__name__)
    answer = call_bot(policy, name, observations=observations, masks=masks.copy())
    if isinstance(answer, tuple) and not all(np.isscalar(part) for part in answer):
        raise WizardkitError(f"The bot {name} returned a tuple. Return only the actions, as in predict(...)[0].")
    actions = np.asarray(answer)
    if actions.size != len(masks) or actions.dtype.kind not in "iu":
        raise WizardkitError(
            f"The bot {name} must return one whole number for each of its {len(masks)} observations, "
            f"not {actions.dtype} of shape {actions.shape}."
        )
    actions = actions.astype(np.int64).ravel()
    in_range = (actions >= 0) & (actions < masks.shape[1])
    legal = in_range & masks[np.arange(len(masks)), actions * in_range]
    if not legal.all():
        raise IllegalMoveError(f"The bot {name} chose action {actions[~legal][0]}, which its mask forbids.")
    return actions
