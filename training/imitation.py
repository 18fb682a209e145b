"""A head start: early in a run, the bot also learns what the heuristic would have done in its place."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from sb3_contrib.common.maskable.buffers import MaskableRolloutBuffer
from stable_baselines3.common.callbacks import BaseCallback

from ..agents.competitions import competition
from ..envs.sb3 import WizardVecEnv
from ..games.dice import DICE, spread_seed
from .policy import NetworkActorCritic

_MINIBATCH = 512


class Imitation(BaseCallback):
    """The heuristic advises from the learner's own view, in the positions that the learner gets itself into."""

    def __init__(
        self, parts: Sequence[WizardVecEnv], policy: NetworkActorCritic, seed: int, wanted: Callable[[], bool]
    ) -> None:
        super().__init__()
        self._tables, self._policy, self._wanted = [part.learners for part in parts], policy, wanted
        self._contest = competition(self._tables[0].engine.name)
        self._weights = self._contest.heuristic_weights()
        self._dice = np.array([(spread_seed(seed),)], DICE)
        self._advice: list[torch.Tensor] = []

    def _on_rollout_start(self) -> None:
        if self._advice:
            self._study(self.locals["rollout_buffer"])
        self._advice = [self._advise()] if self._wanted() else []

    def _on_step(self) -> bool:
        if self._advice:
            self._advice.append(self._advise())
        return True

    def _advise(self) -> torch.Tensor:
        advise = self._contest.heuristic_advice
        parts = [advise(table.engine, table.matches.states, self._weights, self._dice) for table in self._tables]
        return torch.from_numpy(np.concatenate(parts))

    def _study(self, last_rollout: MaskableRolloutBuffer) -> None:
        # The last advice is for the position after the rollout's end.
        advice, policy = torch.cat(self._advice[:-1]), self._policy
        seen = (last_rollout.observations, last_rollout.action_masks)
        columns = [*(torch.from_numpy(each).flatten(0, 1) for each in seen), advice]
        batches = (torch.split(each.to(policy.device), _MINIBATCH) for each in columns)
        for observations, masks, actions in zip(*batches, strict=True):
            policy.optimizer.zero_grad()
            log_chances = policy.evaluate_actions(observations, actions, masks)[1]
            torch.autograd.backward(-log_chances.mean())
            torch.nn.utils.clip_grad_norm_(policy.parameters(), 1.0)
            policy.optimizer.step()
