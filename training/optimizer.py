"""Adam, with Muon's update for the hidden layers, which learn faster with it.

torch's own Muon works in bfloat16, which is ten times slower than float32 on many CPUs.
"""

from typing import Any

import torch
from torch import Tensor, nn

_MOMENTUM = 0.95
_RATE_BOOST = 3.0
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


class MuonAdam(torch.optim.Adam):
    def __init__(self, network: nn.Module) -> None:
        hidden = [each for name, each in network.named_parameters() if name.startswith("trunk.") and each.ndim == 2]
        others = [each for each in network.parameters() if not any(each is layer for layer in hidden)]
        super().__init__([{"params": hidden}, {"params": others}], eps=1e-5, fused=True)

    def set_rate(self, rate: float) -> None:
        for group in self.param_groups:
            group["lr"] = rate

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for weights in self.param_groups[0]["params"]:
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
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    first, second, third = _NEWTON_SCHULZ
    matrix = matrix / (torch.linalg.norm(matrix) + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=second, alpha=third), matrix, beta=first)
    return matrix
