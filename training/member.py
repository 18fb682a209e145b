"""One learner in a league. A round of its training is a task that any worker can run, or run again."""

import time
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from ..agents.bots import load_bot
from ..agents.interface import Policy, seed_bot
from ..agents.networks import NetworkPolicy, build_network
from ..narrator.backends.hardware import cuda_gpu
from . import ppo
from .config import LEAGUE_ROLES, TrainingConfig
from .optimizer import MuonAdam
from .rollouts import Rollouts, Tally

Weights = dict[str, Tensor]
_OPTIMIZER = "optimizer."


class Member:
    def __init__(self, config: TrainingConfig, rng: np.random.Generator) -> None:
        self.config, self._rng = config, rng
        with torch.random.fork_rng([]):
            torch.manual_seed(int(rng.integers(2**63)))
            self.network = build_network(config.architecture, config.game)
        self.optimizer = MuonAdam(self.network)
        self._rollouts = Rollouts(config, rng)
        named = {name: load_bot(config.game, config.bot(name)) for name in config.opponents if name not in LEAGUE_ROLES}
        self._named_policies = {name: bot for name, bot in named.items() if callable(bot)}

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

    def train(self, rivals: Mapping[str, Weights], steps: int, lesson: ppo.Lesson) -> "tuple[Member, Tally]":
        """For whole rollouts, until `steps` are done. It returns itself, since a worker elsewhere trains a copy."""
        began, tally = time.perf_counter(), Tally()
        device = "cuda" if cuda_gpu() else "cpu"
        policies: dict[str, Policy] = {name: self._frozen(weights, device) for name, weights in rivals.items()}
        policies |= self._named_policies
        for policy in policies.values():
            seed_bot(policy, int(self._rng.integers(2**31)))
        self._move_to(device)
        while tally.steps < steps:
            choose = partial(ppo.choose, self.network, self._rng)
            decisions = self._rollouts.collect(choose, policies, lesson.imitating, tally)
            ppo.learn(self.network, self.optimizer, decisions, self.config, lesson, self._rng)
        self._move_to("cpu")
        tally.seconds = time.perf_counter() - began
        return self, tally

    def _frozen(self, weights: Weights, device: str) -> NetworkPolicy:
        with torch.device("meta"):
            network = build_network(self.config.architecture, self.config.game)
        network.load_state_dict(weights, assign=True)
        return NetworkPolicy(network.to(device), self.config.temperature)

    def _move_to(self, device: str) -> None:
        if next(self.network.parameters()).device.type != device:
            self.network.to(device)
            self.optimizer.load_state_dict(self.optimizer.state_dict())  # which moves its state to match
