"""The architectures that a bot file can name, and the policy that plays with one."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ..games.engine import Integers, Masks, Observations
from .bidding.network import CardNetwork
from .duel.network import WordNetwork

ACTIVATIONS = {each.__name__: each for each in (nn.Tanh, nn.ReLU, nn.LeakyReLU, nn.ELU, nn.GELU, nn.SiLU, nn.Sigmoid)}


class Perceptron(nn.Module):
    """The acting half of stable-baselines3's `MlpPolicy`."""

    def __init__(self, sizes: Sequence[int], activation: str) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(inputs, outputs) for inputs, outputs in pairwise(sizes))
        self.activation = ACTIVATIONS[activation]()

    def forward(self, observations: Tensor) -> tuple[Tensor, None]:
        *hidden_layers, last = self.layers
        for layer in hidden_layers:
            observations = self.activation(layer(observations))
        return last(observations), None


# Each maps observations to logits and, if it has one, a value.
_ARCHITECTURES: dict[str, Callable[..., nn.Module]] = {
    "mlp": Perceptron,
    "bidding-cards": CardNetwork,
    "duel-words": WordNetwork,
}


def build_network(architecture: Mapping[str, Any]) -> nn.Module:
    """`architecture` holds a "name" and that network's arguments."""
    arguments = dict(architecture)
    return _ARCHITECTURES[arguments.pop("name")](**arguments)


class NetworkPolicy:
    """Samples its actions: a bidder that always takes its likeliest one is beaten by a single Lore."""

    def __init__(self, network: nn.Module, temperature: float) -> None:
        self.network, self.temperature = network, temperature
        self._rng = np.random.default_rng()

    def seed(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)

    def __call__(self, observations: Observations, masks: Masks) -> Integers:
        device = next(self.network.parameters()).device
        with torch.inference_mode():
            logits = self.network(torch.from_numpy(observations).to(device))[0].cpu().numpy()
        logits = np.where(masks, logits / self.temperature, -np.inf)
        cumulative = np.exp(logits - logits.max(axis=1, keepdims=True)).cumsum(axis=1, dtype=np.float64)
        drawn = self._rng.random((len(masks), 1)) * cumulative[:, -1:]
        actions: Integers = (cumulative > drawn).argmax(axis=1)
        return actions
