"""A league: the main bot, an exploiter that trains only against it, and a pool of past selves and old exploiters."""

from functools import partial

import numpy as np
from pydantic import BaseModel

from .config import EXPLOITER, PAST, TrainingConfig
from .member import Member, Weights
from .ppo import Lesson
from .rollouts import Tally
from .workers import Workers

_MAIN = "main"
_GAMES_REMEMBERED = 1000
_TASTE_FOR_TROUBLE = 4


class Veteran(BaseModel):
    """A frozen bot in the pool."""

    name: str
    trouble: float = 0.5
    """Lately, how often it has beaten the main bot. At a bigger table this is scaled, so that 0.5 is still even."""


class Roster(BaseModel):
    pool: list[Veteran] = []
    past_selves: int = 0
    exploiters: int = 0
    exploiter_steps: int = 0
    """The steps that the present exploiter has trained for."""


class League:
    def __init__(self, config: TrainingConfig, roster: Roster, steps_done: int) -> None:
        self.config, self.roster = config, roster
        # A resumed run must not replay the deals that it began with.
        self._rng, *rngs = np.random.default_rng([config.seed, steps_done]).spawn(3)
        self.members = {_MAIN: Member(config, rngs[0])}
        if EXPLOITER in config.opponents:
            changes = {
                "players": (min(config.players),),
                "opponents": (PAST,),
                "rollout_steps": max(2, config.rollout_steps // 2),
            }
            self.members[EXPLOITER] = Member(config.model_copy(update=changes), rngs[1])
        self._pool: dict[str, Weights] = {}

    @property
    def main(self) -> Member:
        return self.members[_MAIN]

    def state(self) -> Weights:
        parts = {name: member.state() for name, member in self.members.items()} | self._pool
        return {f"{part}/{name}": tensor for part, tensors in parts.items() for name, tensor in tensors.items()}

    def restore(self, tensors: Weights) -> None:
        parts: dict[str, Weights] = {}
        for key, tensor in tensors.items():
            part, _, name = key.partition("/")
            parts.setdefault(part, {})[name] = tensor
        self._pool = {veteran.name: parts[veteran.name] for veteran in self.roster.pool}
        for weights in self._pool.values():
            self.main.restore(weights)  # to find any damage now
        for name, member in self.members.items():
            member.restore(parts[name])

    def play_round(self, steps_done: int, steps: int, lesson: Lesson, workers: Workers) -> dict[str, Tally]:
        """Train each member against the others as they stood before the round. Returns their tallies, main first."""
        exploiter, main_weights = self.members.get(EXPLOITER), self.main.weights()
        if exploiter and not self.roster.exploiter_steps:
            exploiter.restore(self.main.state())
        veteran = self._pick_veteran()
        league = {PAST: self._pool[veteran.name] if veteran else main_weights}
        league |= {EXPLOITER: exploiter.weights()} if exploiter else {}
        rivals = {name: weights for name, weights in league.items() if name in self.config.opponents}
        tasks = {_MAIN: partial(self.main.train, rivals, steps, lesson)}
        # There is nothing to exploit in a bot that is still copying the heuristic.
        if exploiter and not lesson.imitating:
            share = max(1, round(steps * self.config.exploiter_share))
            tasks[EXPLOITER] = partial(exploiter.train, {PAST: main_weights}, share, lesson)
        tallies = {}
        for name, (member, tally) in zip(tasks, workers(list(tasks.values())), strict=True):
            self.members[name], tallies[name] = member, tally
        if veteran:
            _note_trouble(veteran, tallies[_MAIN])
        self._renew(steps_done + tallies[_MAIN].steps, tallies[EXPLOITER].steps if EXPLOITER in tallies else 0)
        return tallies

    def _pick_veteran(self) -> Veteran | None:
        if not self.roster.pool:
            return None
        weights = np.array([veteran.trouble + 0.01 for veteran in self.roster.pool]) ** _TASTE_FOR_TROUBLE
        return self.roster.pool[self._rng.choice(len(weights), p=weights / weights.sum())]

    def _renew(self, steps_done: int, exploiter_steps: int) -> None:
        roster, config = self.roster, self.config
        if PAST in config.opponents and steps_done // config.steps_between_past_selves > roster.past_selves:
            roster.past_selves = steps_done // config.steps_between_past_selves
            self._admit(f"self-{roster.past_selves}", self.main)
        roster.exploiter_steps += exploiter_steps
        if roster.exploiter_steps >= config.exploiter_life:
            roster.exploiters, roster.exploiter_steps = roster.exploiters + 1, 0
            self._admit(f"exploiter-{roster.exploiters}", self.members[EXPLOITER])

    def _admit(self, name: str, member: Member) -> None:
        pool = self.roster.pool
        if len(pool) == self.config.pool_size:
            pool.remove(mildest := min(pool, key=lambda veteran: veteran.trouble))
            del self._pool[mildest.name]
        pool.append(Veteran(name=name))
        self._pool[name] = member.weights()


def _note_trouble(veteran: Veteran, tally: Tally) -> None:
    if games := tally.games[PAST]:
        trouble = max(0.0, 1 - tally.wins[PAST] / tally.even_shares[PAST] / 2)
        veteran.trouble += (trouble - veteran.trouble) * min(1.0, games / _GAMES_REMEMBERED)
