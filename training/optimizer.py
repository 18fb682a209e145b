"""Adam, with Muon's update for the hidden layers, which learn faster with it.

torch's own Muon works in bfloat16, which is ten times slower than float32 on many CPUs.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

_MOMENTUM = 0.95
_RATE_BOOST = 3.0
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


class MuonAdam(torch.optim.Adam):
    def __init__(self, parameters: Iterable[Tensor], hidden_layers: Iterable[Tensor], rate: float) -> None:
        super().__init__(parameters, lr=rate, eps=1e-5, fused=True)
        self._hidden_layers = list(hidden_layers)

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for weights in self._hidden_layers:
            # Adam skips a parameter that has no gradient.
            gradient, weights.grad = weights.grad, None
            if gradient is not None:
                state = self.state[weights]
                state.setdefault("step", torch.zeros(())).add_(1)
                momentum = state.setdefault("momentum", torch.zeros_like(weights)).lerp_(gradient, 1 - _MOMENTUM)
                update = _orthogonalised(gradient.lerp(momentum, _MOMENTUM))
                weights.sub_(update, alpha=_RATE_BOOST * self.param_groups[0]["lr"])
        return super().step(closure)


def _orthogonalised(matrix: Tensor) -> Tensor:
    """The same directions, with every singular value near 1."""
    first, second, third = _NEWTON_SCHULZ
    matrix = matrix / (torch.linalg.norm(matrix) + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = first * matrix + (second * gram + third * gram @ gram) @ matrix
    return matrix
