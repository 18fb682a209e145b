"""Lets MaskablePPO train one of our networks."""

from collections.abc import Mapping
from typing import Any

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.distributions import MaskableDistribution
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor

from ..agents.networks import build_network
from .optimizer import MuonAdam

_FORBIDDEN = -1e8


class NetworkActorCritic(MaskableActorCriticPolicy):
    """The network gives logits and a value itself. Masking them here skips building two distributions a step."""

    def __init__(
        self,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        architecture: Mapping[str, Any],
    ) -> None:
        self.architecture = dict(architecture)
        super().__init__(observation_space, action_space, lr_schedule)

    def _build(self, lr_schedule: Schedule) -> None:
        self.network = build_network(self.architecture)
        hidden = [
            each for name, each in self.network.named_parameters() if name.startswith("trunk.") and each.ndim == 2
        ]
        self.optimizer = MuonAdam(self.parameters(), hidden, lr_schedule(1))

    def forward(
        self, obs: Tensor, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_chances, values = self._log_chances(obs, action_masks)
        # The largest of chance / exponential noise is a fair sample.
        noise = 1 if deterministic else torch.rand_like(log_chances).clamp_(1e-20, 1 - 1e-7).log_().neg_()
        actions = (log_chances.exp() / noise).argmax(1)
        return actions, values, log_chances.gather(1, actions[:, None]).squeeze(1)

    def evaluate_actions(self, obs: Any, actions: Tensor, action_masks: Any = None) -> tuple[Tensor, Tensor, Tensor]:
        log_chances, values = self._log_chances(obs, action_masks)
        entropy = -(log_chances.softmax(1) * log_chances).sum(1)
        return values, log_chances.gather(1, actions[:, None]).squeeze(1), entropy

    def predict_values(self, obs: Any) -> Tensor:
        values: Tensor = self.network(obs)[1]
        return values

    def get_distribution(self, obs: Any, action_masks: Any = None) -> MaskableDistribution:
        return self.action_dist.proba_distribution(self._log_chances(obs, action_masks)[0])

    def _log_chances(self, observations: Tensor, masks: Any) -> tuple[Tensor, Tensor]:
        logits, values = self.network(observations)
        if masks is not None:
            logits = logits + (1 - torch.as_tensor(masks, dtype=logits.dtype, device=logits.device)) * _FORBIDDEN
        return logits.log_softmax(1), values
