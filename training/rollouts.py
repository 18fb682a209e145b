"""Playing many games at once, and keeping every decision that the learner makes in any seat."""

import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..agents.bots import load_bot
from ..agents.competitions import competition, make_engine
from ..agents.interface import UNKNOWN, Policy
from ..agents.matches import Matches, consult
from ..games.dice import DICE, spread_seed
from ..games.engine import Integers, Masks, Observations
from .config import EXPLOITER, LEAGUE_ROLES, PAST, SELF, TrainingConfig

Floats = NDArray[np.float32]
Chooser = Callable[[Observations, Masks], tuple[Integers, Floats, Floats]]
"""Gives actions, the logarithms of their chances, and the positions' values."""

LEARNER = 0
OPEN, LAST = -1, -2


class Decisions(NamedTuple):
    """One row for each of the learner's decisions, in the order they were made."""

    observations: Observations
    masks: Masks
    actions: Integers
    log_chances: Floats
    values: Floats
    advice: Integers
    hidden_facts: Integers
    next_rows: Integers
    """The same seat's next decision. It is LAST if the game ended first, and OPEN until one or the other happens."""
    outcomes: Floats
    """For a LAST decision, the seat's reward and its final lead."""


@dataclass
class Tally:
    """By opponent: the games that ended, the learner's wins, and the wins that an even share would give it."""

    games: Counter[str] = field(default_factory=Counter)
    wins: Counter[str] = field(default_factory=Counter)
    even_shares: dict[str, float] = field(default_factory=dict)
    steps: int = 0
    seconds: float = 0.0
    seconds_playing: float = 0.0
    """The part that went on the engine and the opponents."""


class _Table:
    """The games of one size. The learner always has the last seat, where it can be told what its rivals have bid."""

    def __init__(self, config: TrainingConfig, players: int, count: int, names: list[str]) -> None:
        engine = make_engine(config.game, players, config.rules, config.cards)
        engine.draw_reward = engine.draw_reward if config.draw_reward is None else config.draw_reward
        self.opponents = np.resize([names.index(name) for name in config.opponents], count)
        seating = np.tile(self.opponents[:, None], players)
        # A league member takes one seat and leaves the rest to the learner, which then learns from them all.
        seating[np.isin(self.opponents, [names.index(name) for name in (PAST, EXPLOITER) if name in names]), 1:] = (
            LEARNER
        )
        seating[:, -1] = LEARNER
        bots = [None if name in LEAGUE_ROLES else load_bot(config.game, config.bot(name)) for name in names]
        self.matches = Matches(engine, [None if callable(bot) else bot for bot in bots], seating)
        self.latest = np.full((count, players), OPEN)
        """The row of each seat's latest decision."""


class Rollouts:
    def __init__(self, config: TrainingConfig, rng: np.random.Generator) -> None:
        self._game, self._rng, self._ticks = config.game, rng, config.rollout_steps
        self._names = list(dict.fromkeys([SELF, *config.opponents]))
        share = max(len(config.opponents), config.games_at_once // len(config.players))
        sizes = Counter(config.players)
        self._tables = [_Table(config, size, share * repeats, self._names) for size, repeats in sizes.items()]
        self._dice = np.array([(spread_seed(int(rng.integers(2**63))),)], DICE)
        self._heuristic = competition(config.game).heuristic_weights(config.bot("heuristic"))
        self._carried = self._room(0)
        self._store: Decisions | None = None
        for table in self._tables:
            self._deal(table, np.arange(len(table.latest)))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_store": None}

    def collect(self, choose: Chooser, rivals: Mapping[str, Policy], advised: bool, tally: Tally) -> Decisions:
        """The rows that are still OPEN come again at the start of the next rollout."""
        seats, games = (sum(size(table.latest) for table in self._tables) for size in (np.size, len))
        store = self._store = self._store or self._room(seats + games * self._ticks)
        used = len(self._carried.actions)
        for column, carried in zip(store, self._carried, strict=True):
            cast(NDArray[Any], column)[:used] = carried
        began = time.perf_counter()
        for tick in range(self._ticks):
            waiting = [self._advance(table, store, tally) for table in self._tables]
            asked = self._waiting_on(LEARNER, waiting)
            fresh = slice(used, self._observe(asked, store, used, advised))
            tally.seconds_playing += time.perf_counter() - began
            if fresh.stop > used:
                chosen = choose(store.observations[fresh], store.masks[fresh])
                store.actions[fresh], store.log_chances[fresh], store.values[fresh] = chosen
            began = time.perf_counter()
            self._act(asked, store.actions[fresh])
            for name, policy in rivals.items():
                # A league member has few games, and a small batch costs nearly as much as one twice its size.
                if name not in LEAGUE_ROLES or tick % 2:
                    self._let_move(policy, self._waiting_on(self._names.index(name), waiting))
            tally.steps, used = tally.steps + fresh.stop - used, fresh.stop
        self._carry_over(store, used)
        tally.seconds_playing += time.perf_counter() - began
        return Decisions._make(column[:used] for column in store)

    def _room(self, count: int) -> Decisions:
        actions, advice, facts, next_rows = np.zeros((4, count), np.int64)
        values, outcomes = np.zeros((2, count, 2), np.float32)
        seen = competition(self._game).engine.encoding.blank(count)
        return Decisions(*seen, actions, np.zeros(count, np.float32), values, advice, facts, next_rows, outcomes)

    def _deal(self, table: _Table, rows: Integers) -> None:
        table.matches.deal(rows, *self._rng.integers(2**64, size=(2, len(rows)), dtype=np.uint64))
        table.latest[rows] = OPEN

    def _advance(self, table: _Table, store: Decisions, tally: Tally) -> Integers:
        """A game that has ended is scored and dealt again, and sits this tick out."""
        waiting, engine = table.matches.advance(), table.matches.engine
        if len(ended := np.flatnonzero(waiting < 0)):
            standings = engine.standings(table.matches.states, ended)
            latest = table.latest[ended]
            outcomes = np.stack((engine.rewards(standings.winners), standings.leads), 2)
            store.next_rows[latest[latest >= 0]], store.outcomes[latest[latest >= 0]] = LAST, outcomes[latest >= 0]
            for number, won in zip(table.opponents[ended].tolist(), standings.outright[:, -1].tolist(), strict=True):
                name = self._names[number]
                tally.games[name] += 1
                tally.wins[name] += won
                tally.even_shares[name] = tally.even_shares.get(name, 0) + 1 / engine.players
            self._deal(table, ended)
        return waiting

    def _waiting_on(self, bot: int, waiting: list[Integers]) -> list[tuple[_Table, Integers, Integers]]:
        found = []
        for table, seats in zip(self._tables, waiting, strict=True):
            rows = np.flatnonzero((table.matches.seating[np.arange(len(seats)), seats] == bot) & (seats >= 0))
            found += [(table, rows, seats[rows])] if len(rows) else []
        return found

    def _observe(
        self, asked: list[tuple[_Table, Integers, Integers]], store: Decisions, used: int, advised: bool
    ) -> int:
        contest = competition(self._game)
        for table, rows, seats in asked:
            where, part = (table.matches.engine, table.matches.states, rows, seats), slice(used, used + len(rows))
            where[0].observe(*where[1:], out=(store.observations[part], store.masks[part]))
            store.advice[part] = contest.builtins.advice(*where, self._heuristic, self._dice) if advised else UNKNOWN
            store.hidden_facts[part] = contest.hidden_fact(*where) if contest.hidden_fact else UNKNOWN
            numbers, before = np.arange(part.start, part.stop), table.latest[rows, seats]
            store.next_rows[before[before >= 0]], store.next_rows[part] = numbers[before >= 0], OPEN
            table.latest[rows, seats], used = numbers, part.stop
        return used

    def _let_move(self, policy: Policy, asked: list[tuple[_Table, Integers, Integers]]) -> None:
        if asked:
            seen = [table.matches.engine.observe(table.matches.states, rows, seats) for table, rows, seats in asked]
            observations, masks = seen[0] if len(seen) == 1 else map(np.concatenate, zip(*seen, strict=True))
            self._act(asked, consult(policy, observations, masks))

    def _act(self, asked: list[tuple[_Table, Integers, Integers]], actions: Integers) -> None:
        for table, rows, seats in asked:
            table.matches.engine.act(table.matches.states, rows, seats, actions[: len(rows)])
            actions = actions[len(rows) :]

    def _carry_over(self, store: Decisions, used: int) -> None:
        still_open = np.flatnonzero(store.next_rows[:used] == OPEN)
        self._carried = Decisions._make(column[still_open] for column in store)
        for table in self._tables:
            table.latest[table.latest >= 0] = np.searchsorted(still_open, table.latest[table.latest >= 0])
