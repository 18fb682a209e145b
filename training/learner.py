"""The bot in training. A round of its training is a task that any worker can run, or run again."""

import time
from copy import copy
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..agents.bots import load_bot
from ..agents.experience import Decisions, Review
from ..agents.interface import Policy, seed_bot
from ..agents.networks import build_network
from ..narrator.backends.hardware import cuda_gpu
from . import ppo
from .config import SELF, TrainingConfig
from .optimizer import MuonAdam
from .playing import can_share, is_ours
from .rollouts import Rollouts, Tally
from .workers import open_workers

Weights = dict[str, Tensor]
_OPTIMIZER = "optimizer."
_SHARES = 2  # of the games, each for a core. It is fixed, so that the result is the same on any number of cores.


class Learner:
    def __init__(self, config: TrainingConfig, steps_done: int = 0) -> None:
        # A resumed run must not replay the deals that it began with.
        self.config, self._rng = config, np.random.default_rng([config.seed, steps_done])
        with torch.random.fork_rng([]):
            torch.manual_seed(int(self._rng.integers(2**63)))
            self.network = build_network(config.architecture, config.game)
        self.optimizer = MuonAdam(self.network, config.weight_decay)
        games, critic = -(-config.games_at_once // _SHARES), getattr(self.network, "critic", None)
        self._shares = [Rollouts(config, games, rng, critic) for rng in self._rng.spawn(_SHARES)]
        self._rivals = {name: load_bot(config.game, config.bot(name)) for name in config.opponents if name != SELF}

    def weights(self) -> Weights:
        return {name: tensor.clone() for name, tensor in self.network.state_dict().items()}

    def state(self) -> Weights:
        """The weights and the optimizer's state."""
        tensors = self.weights()
        for parameter, state in self.optimizer.state_dict()["state"].items():
            tensors |= {f"{_OPTIMIZER}{parameter}.{name}": tensor.clone() for name, tensor in state.items()}
        return tensors

    def restore(self, tensors: Weights) -> None:
        optimizer: dict[str, Any] = self.optimizer.state_dict() | {"state": {}}
        for key in [key for key in tensors if key.startswith(_OPTIMIZER)]:
            _, parameter, name = key.split(".")
            optimizer["state"].setdefault(int(parameter), {})[name] = tensors[key].clone()
        self.network.load_state_dict({key: each for key, each in tensors.items() if not key.startswith(_OPTIMIZER)})
        self.optimizer.load_state_dict(optimizer)

    def train(self, steps: int, lesson: ppo.Lesson) -> "tuple[Learner, Tally]":
        """For whole rollouts, until `steps` are done. It returns itself, since a worker elsewhere trains a copy."""
        began, tally = time.perf_counter(), Tally()
        tasks = [partial(self._play, share, self._seeded_policies(), lesson) for share in self._shares]
        self._move_to("cuda" if cuda_gpu() else "cpu")
        with open_workers(one_at_a_time=not can_share(self._shares[0].engine, list(self._rivals.values()))) as workers:
            while tally.steps < steps:
                played = list(workers(tasks))
                for *_, own in played:
                    tally.add(own)
                reviewed = [(decisions, review) for decisions, review, _ in played]
                ppo.learn(self.network, self.optimizer, reviewed, self.config, lesson, self._rng, workers)
        self._move_to("cpu")
        tally.seconds = time.perf_counter() - began
        return self, tally

    def _play(
        self, share: Rollouts, policies: dict[str, Policy], lesson: ppo.Lesson
    ) -> tuple[Decisions, Review, Tally]:
        decisions, tally = share.collect(partial(ppo.choose, self.network), policies, lesson.imitating)
        review = ppo.review(self.network, decisions, share.engine, self.config, lesson)
        share.carry_over(decisions, review.settled)
        return decisions, review, tally

    def _seeded_policies(self) -> dict[str, Policy]:
        """A copy of one of ours shares its network but not its random generator."""
        policies = {name: copy(bot) if is_ours(bot) else bot for name, bot in self._rivals.items() if callable(bot)}
        for policy in policies.values():
            seed_bot(policy, int(self._rng.integers(2**31)))
        return policies

    def _move_to(self, device: str) -> None:
        if next(self.network.parameters()).device.type != device:
            self.network.to(device)
            self.optimizer.load_state_dict(self.optimizer.state_dict())  # which moves its state to match
