"""What the games' networks have in common."""

from collections.abc import Collection
from typing import NamedTuple

from torch import Tensor, nn


class Reading(NamedTuple):
    """What a network makes of a batch of observations."""

    logits: Tensor
    values: Tensor | None = None
    """Two columns: the logit of the chance of winning, and the lead that is expected at the end."""
    guess: Tensor | None = None
    """About the game's hidden fact, in the form that the network's `guess_loss` takes."""


class Trunk(nn.Module):
    """Its input is in two parts, so that no time goes on gradients for the part that is plain observation."""

    def __init__(self, observed: int, learned: int, width: int, depth: int) -> None:
        super().__init__()
        self.first = nn.Linear(observed + learned, width)
        self.later = nn.ModuleList(nn.Linear(width, width) for _ in range(depth - 1))

    def forward(self, observed: Tensor, learned: Tensor | None = None, extra: Tensor | None = None) -> Tensor:
        """`extra` is added to the first layer's sums."""
        bias = self.first.bias if extra is None else self.first.bias + extra
        if learned is None:
            hidden = bias.addmm(observed, self.first.weight.T).relu_()
        else:
            for_observed, for_learned = self.first.weight.T.tensor_split([observed.shape[1]])
            hidden = bias.addmm(observed, for_observed).addmm_(learned, for_learned).relu_()
        for layer in self.later:
            hidden = layer(hidden).relu_()
        return hidden


def initialise(network: nn.Module, quiet: Collection[nn.Module]) -> None:
    """The `quiet` layers start near zero, so that the first policy is nearly even."""
    for layer in network.modules():
        if isinstance(layer, nn.Linear):
            nn.init.orthogonal_(layer.weight, 0.05 if layer in quiet else 1.0)
            if layer.bias is not None:
                nn.init.zeros_(layer.bias)
