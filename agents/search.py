"""Looking ahead from one seat's view: try each likely move in many imagined games, played on by a network."""

import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..core.cores import one_torch_thread, stop_if_abandoned, usable_cores
from ..games.compiling import Records
from ..games.engine import EncodedView, Engine, Integers, as_bytes, copy_rows
from .beliefs import Belief, likelihoods
from .competitions import Searching, competition
from .experience import Critic
from .networks import NetworkPolicy, draw_actions
from .plans import Plan

Chances = NDArray[np.float64]

_DRAFTS_FOR_A_CANDIDATE = 12
_WORLDS_WEIGHED = 768
# Fixed, so that the result does not depend on the number of cores.
_PLAYOUTS_IN_SHARD = 384
_LUCK_KEPT = 64


@dataclass(frozen=True)
class Budget:
    """For a move with a full field of candidates. One with fewer takes its share. `seconds` overrides `playouts`."""

    playouts: int = 0
    seconds: float | None = None


class Candidate(NamedTuple):
    plan: Plan
    share: float
    """Of the network's drafts."""


def searching(game: str, policy: NetworkPolicy) -> Searching:
    return getattr(policy.network, "searching", competition(game).search)


class Search:
    """It is given only the view, so nothing hidden can sway it."""

    def __init__(
        self,
        game: str,
        policy: NetworkPolicy,
        view: EncodedView,
        rng: np.random.Generator,
        belief: Belief | None = None,
    ) -> None:
        self._searching, self._policy, self._view, self._rng = searching(game, policy), policy, view, rng
        self._engine: Engine = competition(game).engine.for_view(view)
        self._belief = belief

    def best_plan(self, budget: Budget) -> Plan:
        """Sequential halving: each round plays the candidates on the same games, and drops the worse half."""
        alive = self.candidates()
        rounds, scale = int(np.ceil(np.log2(len(alive)))), len(alive) / self._searching.candidates
        totals, worlds = np.zeros(len(alive)), 0
        for _ in range(rounds):
            plans = [each.plan for each in alive]
            if budget.seconds is None:
                batches = [self.chances(plans, max(1, round(budget.playouts * scale / rounds / len(alive))))]
            else:
                batches = self._chances_for(plans, budget.seconds * scale / rounds)
            totals, worlds = totals + np.concatenate(batches).sum(axis=0), worlds + sum(map(len, batches))
            # The network's own liking breaks near ties, which are mostly noise.
            scores = totals / worlds + self._searching.caution * np.log([each.share for each in alive])
            kept = np.argsort(-scores, kind="stable")[: (len(alive) + 1) // 2]
            alive, totals = [alive[place] for place in kept], totals[kept]
        return alive[0].plan

    def candidates(self) -> list[Candidate]:
        """The moves that the network drafts most often. Two that leave the seat with the same view count as one."""
        engine, seat = self._engine, self._view.seat
        if self._view.encode()[1].sum() == 1:
            return [Candidate((), 1.0)]
        drafts = _DRAFTS_FOR_A_CANDIDATE * self._searching.candidates
        states = copy_rows(engine.imagine(self._view, self._seeds(1)), np.zeros(drafts, np.int64))
        everyone, seats = np.arange(drafts), np.full(drafts, seat)
        plans: list[Plan] = [()] * drafts
        before, rows = _public(states, everyone[:1], seat), everyone
        loose = self._policy.at_temperature(self._searching.drafting_temperature)
        while len(rows):
            with one_torch_thread():
                chances = loose.weigh(*engine.observe(states, rows, seats[rows]))[0]
            actions = draw_actions(chances, self._rng.random(len(rows)))
            engine.act(states, rows, seats[rows], actions)
            for row, action in zip(rows.tolist(), actions.tolist(), strict=True):
                plans[row] += (action,)
            rows = rows[(_public(states, rows, seat) == before).all(axis=1)]
        outcomes = [each.tobytes() for each in engine.observe(states, everyone, seats)[0]]
        example = dict(zip(outcomes, plans, strict=True))
        commonest = Counter(outcomes).most_common(self._searching.candidates)
        return [Candidate(example[outcome], count / drafts) for outcome, count in commonest]

    def chances(self, plans: Sequence[Plan], worlds: int) -> Chances:
        """The seat's chance of winning, in a row for each imagined game and a column for each plan."""
        shards = np.array_split(self._likely_seeds(worlds), min(worlds, -(-worlds * len(plans) // _PLAYOUTS_IN_SHARD)))
        with one_torch_thread():
            found = []
            for shard in _threads().map(lambda seeds: self._play_out(plans, seeds), shards):
                stop_if_abandoned()
                found.append(shard)
        return np.concatenate(found)

    def _chances_for(self, plans: Sequence[Plan], seconds: float) -> list[Chances]:
        """Each batch is sized by the speed so far, to take half of the time that is left."""
        began = time.monotonic()
        batches = [self.chances(plans, 1)]
        while (spent := time.monotonic() - began) < seconds:
            batches.append(
                self.chances(plans, 1 + int(sum(map(len, batches)) * (seconds - spent) / (spent + 1e-3) / 2))
            )
        return batches

    def _seeds(self, count: int) -> NDArray[np.uint64]:
        return self._rng.integers(2**64, size=count, dtype=np.uint64)

    def _likely_seeds(self, count: int) -> NDArray[np.uint64]:
        if self._belief is None:
            return self._seeds(count)
        seeds, chances = self._weighed_worlds
        return self._rng.choice(seeds, count, p=chances)

    @cached_property
    def _weighed_worlds(self) -> tuple[NDArray[np.uint64], Chances]:
        assert self._belief
        worlds = self._engine.imagine(self._view, seeds := self._seeds(_WORLDS_WEIGHED))
        with one_torch_thread():
            return seeds, likelihoods(self._belief, self._engine, self._view, worlds)

    def _play_out(self, plans: Sequence[Plan], seeds: NDArray[np.uint64]) -> Chances:
        """Within a world every plan meets the same cards, sealed bids and luck, so they differ only by merit."""
        engine, seat, rng = (
            self._engine,
            self._view.seat,
            np.random.default_rng(seeds if self._belief else seeds[0] + np.uint64(1)),
        )
        worlds = engine.imagine(self._view, seeds)
        self._let_rivals_commit(worlds, rng)
        world_of = np.repeat(np.arange(len(seeds)), len(plans))
        states = copy_rows(worlds, world_of)
        for step in range(max(map(len, plans))):
            actions = np.tile([plan[step] if step < len(plan) else -1 for plan in plans], len(seeds))
            rows = np.flatnonzero(actions >= 0)
            engine.act(states, rows, np.full(len(rows), seat), actions[rows])

        luck = rng.random((len(seeds), engine.players, _LUCK_KEPT))
        drawn, results = np.zeros((len(states), engine.players), np.int64), np.zeros(len(states))
        horizon, rows = int(self._view.table.turn) + self._searching.turns, np.arange(len(states))
        critic: Critic | None = getattr(self._policy.network, "critic", None)
        while len(rows):
            asked = engine.asked(states)[rows]
            if len(ended := rows[~asked.any(axis=1)]):
                results[ended] = (engine.rewards(engine.standings(states, ended).winners)[:, seat] + 1) / 2
            rows, asked = rows[asked.any(axis=1)], asked[asked.any(axis=1)]
            seats = np.where(asked[:, seat], seat, asked.argmax(axis=1))
            if critic and (far_enough := states["table"]["turn"][rows] >= horizon).any():
                judged, rows, seats = rows[far_enough], rows[~far_enough], seats[~far_enough]
                results[judged] = critic.chances(engine, states, judged, np.full(len(judged), seat))
            chances, values = self._policy.weigh(*engine.observe(states, rows, seats))
            assert values is not None
            far_enough = (seats == seat) & (states["table"]["turn"][rows] >= horizon)
            results[rows[far_enough]] = values[far_enough]
            rows, seats, chances = rows[~far_enough], seats[~far_enough], chances[~far_enough]
            actions = draw_actions(chances, luck[world_of[rows], seats, drawn[rows, seats] % _LUCK_KEPT])
            drawn[rows, seats] += 1
            engine.act(states, rows, seats, actions)
        return results.reshape(len(seeds), len(plans))

    def _let_rivals_commit(self, worlds: Records, rng: np.random.Generator) -> None:
        """Rivals who decide at the same time as the seat do so once for each world."""
        rivals = self._policy.at_temperature(self._searching.rivals_temperature or self._policy.temperature)
        while (asked := self._engine.asked(worlds) & (np.arange(self._engine.players) != self._view.seat)).any():
            rows, seats = asked.nonzero()
            chances = rivals.weigh(*self._engine.observe(worlds, rows, seats))[0]
            self._engine.act(worlds, rows, seats, draw_actions(chances, rng.random(len(rows))))


def _public(states: Records, rows: Integers, seat: int) -> NDArray[np.uint8]:
    """The table and the seat's question. A move is whole once either has changed."""
    kind, start = (states.dtype.fields or {})["table"][:2]  # type: ignore[index]
    questions = states["secrets"]["question"][rows, seat, None].astype(np.uint8)
    return np.hstack((as_bytes(states)[rows, start : start + kind.itemsize], questions))


@cache
def _threads() -> ThreadPoolExecutor:
    """One pool for every search in the process, so that games played side by side do not crowd the cores."""
    return ThreadPoolExecutor(usable_cores(), "search")
