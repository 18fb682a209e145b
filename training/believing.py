"""Fits the archmage's belief about hidden cards: `python -m wizardkit.training.believing GAME --out FILE`."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
import torch
import typer
from torch import Tensor, nn

from ..agents.bot_file import write_tensors
from ..agents.bots import load_bot
from ..agents.competitions import competition, make_engine
from ..agents.experience import Floats
from ..agents.interface import seed_bot
from ..agents.matches import Matches
from ..core.errors import WizardkitError
from ..core.outputs import Output, bearing
from ..games.engine import as_bytes

_COMMAND = "python -m wizardkit.training.believing"
_LINE_UP = 12  # the real hand, and imagined ones
_RIVALS = ("champion", "champion", "champion-v1", "heuristic")  # so that it does not count on one style
_GAMES_AT_ONCE = 512
_SHARE_OF_DECISIONS = 0.02  # more from one game would teach it that game by heart
_EPOCHS, _MINIBATCH, _RATE = 4, 128, 3e-3


def line_ups(game: str, belief: Any, rng: np.random.Generator) -> Iterator[Floats]:
    """For positions in games of two, the evidence about the rival's real hand, and then about imagined ones."""
    engine, bots = make_engine(game, 2, None, None), [load_bot(game, name) for name in _RIVALS]
    for bot in bots:
        seed_bot(bot, int(rng.integers(2**31)))
    while True:
        matches = Matches(engine, bots, rng.integers(len(bots), size=(_GAMES_AT_ONCE, 2)))
        matches.deal(np.arange(_GAMES_AT_ONCE), *rng.integers(2**64, size=(2, _GAMES_AT_ONCE), dtype=np.uint64))
        while matches.step():
            asked = engine.asked(matches.states) & (rng.random((_GAMES_AT_ONCE, 2)) < _SHARE_OF_DECISIONS)
            for row, seat in np.argwhere(asked).tolist():
                view = engine.view(matches.states, row, seat)
                worlds = engine.imagine(view, rng.integers(2**64, size=_LINE_UP, dtype=np.uint64))
                as_bytes(worlds)[0] = as_bytes(matches.states)[row]
                yield belief.evidence(engine, view, worlds, 1 - seat)


def surprise(belief: nn.Module, evidence: Tensor) -> Tensor:
    """At finding which hand of each line-up is real. With no belief it is the logarithm of their number."""
    scores: Tensor = belief(evidence.flatten(0, 1)).view(len(evidence), -1)
    return -scores.log_softmax(1)[:, 0].mean()


def fit(game: str, positions: int, seed: int) -> tuple[nn.Module, float]:
    """Also gives the real hand's weight in other games, as a multiple of an even share: a geometric mean."""
    if (kind := competition(game).belief) is None:
        raise WizardkitError(f"The archmage has no belief at {game}.")
    torch.manual_seed(seed)
    belief, rngs = resolve_name(kind)(), np.random.default_rng(seed).spawn(2)
    fitted, tested = (
        torch.from_numpy(np.stack(list(islice(line_ups(game, belief, rng), count))))
        for count, rng in zip((positions, -(-positions // 8)), rngs, strict=True)
    )
    optimizer = torch.optim.AdamW(belief.parameters(), _RATE, weight_decay=0.1)
    parts = [part for _ in range(_EPOCHS) for part in torch.split(torch.randperm(positions), _MINIBATCH)]
    for done, part in enumerate(parts):
        optimizer.param_groups[0]["lr"] = _RATE * (1 - done / len(parts))
        optimizer.zero_grad()
        torch.autograd.backward(surprise(belief, fitted[part]))
        optimizer.step()
    with torch.inference_mode():
        return belief, _LINE_UP * float((-surprise(belief, tested)).exp())


def main(game: str, out: Path = typer.Option(...), positions: int = 60_000, seed: int = 0) -> None:  # noqa: B008
    Output(out, is_own=bearing(_COMMAND)).check()
    belief, gain = fit(game, positions, seed)
    write_tensors(out, belief.state_dict(), {"made_by": f"{_COMMAND} {game} --positions {positions} --seed {seed}"})
    typer.echo(f"Among {_LINE_UP} hands, the real one gets {gain:.2f} times an even share of the weight.")


if __name__ == "__main__":
    typer.run(main)
