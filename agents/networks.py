"""The architectures that a bot file can name, and the policy that plays with one."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from pkgutil import resolve_name
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ..games.catalog import game_spec
from ..games.engine import Integers, Masks, Observations
from .layers import Reading, Trunk, initialise

ACTIVATIONS = {each.__name__: each for each in (nn.Tanh, nn.ReLU, nn.LeakyReLU, nn.ELU, nn.GELU, nn.SiLU, nn.Sigmoid)}
Chances = NDArray[np.float32]
_FORBIDDEN = -1e30
_JUST_UNDER_ONE = 1 - 1e-6


class Perceptron(nn.Module):
    """The acting half of stable-baselines3's `MlpPolicy`."""

    def __init__(self, sizes: Sequence[int], activation: str) -> None:
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(inputs, outputs) for inputs, outputs in pairwise(sizes))
        self.activation = ACTIVATIONS[activation]()

    def forward(self, observations: Tensor) -> Reading:
        *hidden_layers, last = self.layers
        for layer in hidden_layers:
            observations = self.activation(layer(observations))
        return Reading(last(observations))


class FlatNetwork(nn.Module):
    """Reads the observation as plain numbers, sharing nothing between cards. It is there to be compared with."""

    def __init__(self, observations: int, actions: int, width: int, depth: int) -> None:
        super().__init__()
        self.trunk, self.outputs = Trunk(observations, 0, width, depth), nn.Linear(width, actions + 2)
        initialise(self, quiet=[self.outputs])

    def forward(self, observations: Tensor) -> Reading:
        outputs = self.outputs(self.trunk(observations))
        return Reading(outputs[:, :-2], outputs[:, -2:])


def build_network(architecture: Mapping[str, Any], game: str) -> nn.Module:
    """`architecture` holds a "name" and that network's arguments. Each network maps observations to a `Reading`."""
    own = resolve_name(game_spec(game).load("ai").architectures)
    known: dict[str, Callable[..., nn.Module]] = {"mlp": Perceptron, "flat": FlatNetwork, **own}
    arguments = dict(architecture)
    return known[arguments.pop("name")](**arguments)


class NetworkPolicy:
    """Samples its actions: a bidder that always takes its likeliest one is beaten by a single Lore."""

    def __init__(self, network: nn.Module, temperature: float, architecture: Mapping[str, Any]) -> None:
        self.network, self.temperature, self.architecture = network, temperature, architecture
        self._rng = np.random.default_rng()

    def at_temperature(self, temperature: float) -> "NetworkPolicy":
        return NetworkPolicy(self.network, temperature, self.architecture)

    def seed(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)

    def __call__(self, observations: Observations, masks: Masks) -> Integers:
        return draw_actions(self.weigh(observations, masks)[0], self._rng.random(len(masks)))

    def weigh(self, observations: Observations, masks: Masks) -> tuple[Chances, Chances | None]:
        """The chance of each action and, if the network has a value, the seat's chance of winning."""
        device = next(self.network.parameters()).device
        with torch.inference_mode():
            logits, values, _ = self.network(torch.from_numpy(observations).to(device))
            chances = masked(logits / self.temperature, torch.from_numpy(masks).to(device)).softmax(1)
        return chances.cpu().numpy(), None if values is None else values[:, 0].sigmoid().cpu().numpy()


def masked(logits: Tensor, masks: Tensor) -> Tensor:
    return torch.where(masks, logits, _FORBIDDEN)


def draw_actions(chances: Chances, luck: NDArray[np.float64]) -> Integers:
    """One action for each row. `luck` is uniform on [0, 1), and the same luck tends to draw the same action."""
    cumulative = chances.cumsum(axis=1)
    drawn = (luck * _JUST_UNDER_ONE).astype(np.float32)[:, None] * cumulative[:, -1:]
    actions: Integers = (cumulative > drawn).argmax(axis=1)
    return actions
