"""Playing many games at once, and keeping every decision that the learner makes in any seat."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ..agents.bots import load_bot
from ..agents.competitions import competition, make_engine
from ..agents.experience import LAST, OPEN, Critic, Decisions, Floats
from ..agents.interface import UNKNOWN, Builtin, Policy
from ..agents.matches import Matches, consult
from ..games.dice import DICE, spread_seed
from ..games.engine import Integers, Masks, Observations
from .config import SELF, TrainingConfig

Chooser = Callable[[np.random.Generator, Observations, Masks], tuple[Integers, Floats, Floats]]
"""Gives actions, the logarithms of their chances, and the positions' values."""

LEARNER = 0


@dataclass
class Tally:
    """By opponent: the games that ended, and the learner's wins."""

    games: Counter[str] = field(default_factory=Counter)
    wins: Counter[str] = field(default_factory=Counter)
    steps: int = 0
    seconds: float = 0.0

    def add(self, other: "Tally") -> None:
        self.games, self.wins, self.steps = self.games + other.games, self.wins + other.wins, self.steps + other.steps


class _Table:
    """The games of one size. The learner always has the last seat, where it can be told what its rivals have bid."""

    def __init__(self, config: TrainingConfig, players: int, count: int, names: list[str]) -> None:
        engine = make_engine(config.game, players, config.rules, config.cards)
        engine.draw_reward = engine.draw_reward if config.draw_reward is None else config.draw_reward
        self.opponents = np.resize([names.index(name) for name in config.opponents], count)
        seating = np.tile(self.opponents[:, None], players)
        seating[:, -1] = LEARNER
        bots = [None if name == SELF else load_bot(config.game, config.bot(name)) for name in names]
        self.matches = Matches(engine, [None if callable(bot) else bot for bot in bots], seating)
        self.rule_based = np.array([isinstance(bot, Builtin) for bot in bots])[self.opponents]
        self.latest = np.full((count, players), OPEN)
        """The row of each seat's latest decision."""


class Rollouts:
    def __init__(
        self, config: TrainingConfig, games: int, rng: np.random.Generator, critic: Critic | None = None
    ) -> None:
        self._game, self._rng, self._ticks, self._critic = config.game, rng, config.rollout_steps, critic
        self._names = list(dict.fromkeys([SELF, *config.opponents]))
        share = max(len(config.opponents), games // len(config.players))
        sizes = Counter(config.players)
        self._tables = [_Table(config, size, share * repeats, self._names) for size, repeats in sizes.items()]
        self.engine = self._tables[0].matches.engine
        """The others differ only in their number of players."""
        self._dice = np.array([(spread_seed(int(rng.integers(2**63))),)], DICE)
        self._heuristic = competition(config.game).heuristic_weights(config.bot("heuristic"))
        self._carried = self._room(0)
        self._store: Decisions | None = None
        for table in self._tables:
            self._deal(table, np.arange(len(table.latest)))

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_store": None}

    def collect(self, choose: Chooser, rivals: Mapping[str, Policy], advised: bool) -> tuple[Decisions, Tally]:
        """It begins with the rows that were carried over. Call `carry_over` before the next."""
        carried, most = len(self._carried.actions), sum(len(table.latest) for table in self._tables) * self._ticks
        if self._store is None or len(self._store.actions) < carried + most:
            self._store = self._room(2 * carried + most)
        store, tally, used = self._store, Tally(), carried
        for column, kept in zip(store, self._carried, strict=True):
            cast(NDArray[Any], column)[:used] = kept
        for _ in range(self._ticks):
            waiting = [self._advance(table, store, tally) for table in self._tables]
            asked = self._waiting_on(LEARNER, waiting)
            fresh = slice(used, self._observe(asked, store, used, advised))
            if fresh.stop > used:
                chosen = choose(self._rng, store.observations[fresh], store.masks[fresh])
                store.actions[fresh], store.log_chances[fresh], store.values[fresh] = chosen
            self._act(asked, store.actions[fresh])
            for name, policy in rivals.items():
                self._let_move(policy, self._waiting_on(self._names.index(name), waiting))
            used = fresh.stop
        tally.steps = used - carried
        return Decisions._make(column[:used] for column in store), tally

    def carry_over(self, decisions: Decisions, settled: Masks) -> None:
        """The rows that are not settled come again at the start of the next rollout."""
        kept = np.flatnonzero(~settled)
        self._carried = Decisions._make(column[kept] for column in decisions)
        for rows in (self._carried.next_rows, *(table.latest for table in self._tables)):
            rows[rows >= 0] = np.searchsorted(kept, rows[rows >= 0])

    def _room(self, count: int) -> Decisions:
        actions, advice, hidden_facts, next_rows = np.zeros((4, count), np.int64)
        values, outcomes = np.zeros((2, count, 2), np.float32)
        seen, log_chances = self.engine.encoding.blank(count), np.zeros(count, np.float32)
        notes = np.zeros((2, count, self._critic.note_size if self._critic else 0), np.uint8)
        return Decisions(*seen, actions, log_chances, values, advice, hidden_facts, next_rows, outcomes, *notes)

    def _deal(self, table: _Table, rows: Integers) -> None:
        table.matches.deal(rows, *self._rng.integers(2**64, size=(2, len(rows)), dtype=np.uint64))
        table.latest[rows] = OPEN

    def _advance(self, table: _Table, store: Decisions, tally: Tally) -> Integers:
        """A game that has ended is scored and dealt again, and sits this tick out."""
        waiting, engine, states = table.matches.advance(), table.matches.engine, table.matches.states
        if len(ended := np.flatnonzero(waiting < 0)):
            standings = engine.standings(states, ended)
            games, seats = np.nonzero(table.latest[ended] >= 0)
            last = table.latest[ended[games], seats]
            outcomes = np.stack((engine.rewards(standings.winners), standings.leads), 2)
            store.next_rows[last], store.outcomes[last] = LAST, outcomes[games, seats]
            if self._critic:
                store.final_notes[last] = self._critic.note(
                    engine, states, ended[games], seats.copy(), table.rule_based[ended[games]]
                )
            for number, won in zip(table.opponents[ended].tolist(), standings.outright[:, -1].tolist(), strict=True):
                tally.games[self._names[number]] += 1
                tally.wins[self._names[number]] += won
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
            if self._critic:
                store.notes[part] = self._critic.note(*where, table.rule_based[rows])
            elif contest.hidden_fact:
                store.hidden_facts[part] = contest.hidden_fact(*where)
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
