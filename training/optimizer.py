"""Adam, with Muon's update for the hidden layers, which learn faster with it.

torch's own Muon works in bfloat16, which is ten times slower than float32 on many CPUs.
"""

from functools import partial
from operator import call
from typing import Any

import torch
from torch import Tensor, nn

from .workers import Workers

_MOMENTUM = 0.95
_RATE_BOOST = 3.0
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


class MuonAdam(torch.optim.Adam):
    def __init__(self, network: nn.Module, decay: float) -> None:
        layers = getattr(network, "hidden_layers", ("trunk.",))
        hidden = [each for name, each in network.named_parameters() if name.startswith(layers) and each.ndim == 2]
        others = [each for each in network.parameters() if not any(each is layer for layer in hidden)]
        groups: list[dict[str, Any]] = [{"params": hidden, "decay": decay}, {"params": others}]
        super().__init__(groups, eps=1e-5, fused=True)

    def set_rate(self, rate: float) -> None:
        for group in self.param_groups:
            group["lr"] = rate

    def step(self, closure: Any = None, workers: Workers = lambda tasks: map(call, tasks)) -> Any:
        hidden = [each for each in self.param_groups[0]["params"] if each.grad is not None]
        for weights in hidden:
            if not self.state[weights]:
                self.state[weights].update(step=torch.zeros(()), momentum=torch.zeros_like(weights))
        list(workers([partial(self._update, weights) for weights in hidden]))
        return super().step(closure)

    @torch.no_grad()
    def _update(self, weights: Tensor) -> None:
        # Adam skips a parameter that has no gradient.
        gradient, weights.grad, state = weights.grad, None, self.state[weights]
        assert gradient is not None
        state["step"].add_(1)
        update = _orthogonalised(gradient.lerp(state["momentum"].lerp_(gradient, 1 - _MOMENTUM), _MOMENTUM))
        group = self.param_groups[0]
        weights.sub_(update.add_(weights, alpha=group["decay"]), alpha=_RATE_BOOST * group["lr"])


def _orthogonalised(matrix: Tensor) -> Tensor:
    """The same directions, with every singular value near 1."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    first, second, third = _NEWTON_SCHULZ
    matrix = matrix / (torch.linalg.norm(matrix) + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=second, alpha=third), matrix, beta=first)
    return matrix
