"""Weighing imagined games by how likely they make what a seat has seen."""

from typing import Any, Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ..games.compiling import Records
from ..games.engine import EncodedView, Engine
from .experience import Floats


class Belief(Protocol):
    """A network that scores one rival's hidden cards."""

    def evidence(self, engine: Engine, view: Any, worlds: Records, rival: int) -> Floats: ...

    def __call__(self, evidence: Tensor) -> Tensor: ...


def likelihoods(belief: Belief, engine: Engine, view: EncodedView, worlds: Records) -> NDArray[np.float64]:
    """They add up to 1."""
    rivals = [seat for seat in range(engine.players) if seat != view.seat]
    with torch.inference_mode():
        scores = [belief(torch.from_numpy(belief.evidence(engine, view, worlds, rival))) for rival in rivals]
    # At a big table no world fits everyone, and the plain sum would put all the weight on one.
    chances: NDArray[np.float64] = (torch.stack(scores).sum(0).double() / len(rivals) ** 0.5).softmax(0).numpy()
    return chances
