"""Tunes a game's heuristic by evolution: `python -m wizardkit.training.tuning GAME --out FILE`."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import count, islice
from pathlib import Path

import numpy as np
import typer
from numpy.typing import NDArray

from ..agents.competitions import competition, make_engine
from ..agents.interface import Builtin
from ..core.cores import usable_cores
from ..core.outputs import Output, bearing
from .playing import Batch

Weights = NDArray[np.float64]


@dataclass(frozen=True)
class Tuning:
    """Each round climbs against the best so far and its forerunners, then must beat the last two to take over."""

    candidates: int = 48
    games_per_candidate: int = 240
    generations_per_round: int = 10
    trial_games: int = 10_000
    margin: float = 0.02
    """The lead in win rate over the best so far that counts as better: two standard errors of a trial."""
    patience: int = 3
    """It stops after this many rounds in a row bring nothing better."""
    rounds: int | None = None
    """Or after this many in all."""
    seed: int = 0


def tune(game: str, tuning: Tuning, report: Callable[[Weights, str], None]) -> Weights:
    """The best weights found. `report` is given the best so far, and a line of news, after each round."""
    rng = np.random.default_rng(tuning.seed)
    mean, steps = np.array(list(competition(game).first_guess.values())).T
    champions, stale = [mean], 0
    rate = 0.8
    for _ in islice(count(), tuning.rounds):
        path = []
        for _ in range(tuning.generations_per_round):
            # Half the games are against the best so far, and half against an earlier best.
            rivals = (champions[-1], champions[int(rng.integers(len(champions) // 2, len(champions)))])
            mean = mean + rate * _uphill(game, mean, steps, rivals, tuning, rng)
            path.append(mean)
        # Luck makes the path wander, so it slows down and its average goes on trial.
        rate *= 0.85
        challenger = np.mean(path, axis=0)
        leads = [
            _lead(game, challenger, rival, tuning.trial_games, int(rng.integers(2**31))) for rival in champions[-2:]
        ]
        if leads[-1] > tuning.margin and min(leads) > 0:
            champions.append(challenger)
            stale = 0
        else:
            stale += 1
        report(champions[-1], f"lead over the best so far {leads[-1]:+.1%}; {stale} rounds without a better one")
        if stale == tuning.patience:
            break
    return np.array(champions[-1])


def _uphill(
    game: str, mean: Weights, steps: Weights, rivals: tuple[Weights, ...], tuning: Tuning, rng: np.random.Generator
) -> Weights:
    """One generation: mirrored candidates play the same deals, and the step leans towards the better of each pair."""
    noise = rng.standard_normal((tuning.candidates // 2, len(mean)))
    seeds = rng.integers(2**31, size=len(noise)).tolist()

    def slope(direction: Weights, seed: int) -> float:
        lead = partial(_lead, game, games=tuning.games_per_candidate // len(rivals))
        return sum(
            lead(mean + direction, rival, seed=seed + number) - lead(mean - direction, rival, seed=seed + number)
            for number, rival in enumerate(rivals)
        )

    with ThreadPoolExecutor(usable_cores()) as pool:
        slopes = np.array(list(pool.map(slope, noise * steps, seeds)))
    step: Weights = steps * (slopes / (slopes.std() + 1e-9) @ noise) / len(noise)
    return step


def _lead(game: str, weights: Weights, rival: Weights, games: int, seed: int) -> float:
    """The mean of 1 for a win, -1 for a loss and 0 for a draw."""
    batch = Batch(make_engine(game, 2, None, None), [Builtin(weights), Builtin(rival)], range(games), seed, repeats=2)
    ours, theirs = batch.play().wins.tolist()
    return float(ours - theirs) / games


def main(game: str, out: Path = typer.Option(...), seed: int = 0, rounds: int | None = None) -> None:  # noqa: B008
    command = f"python -m wizardkit.training.tuning {game}"
    (output := Output(out, is_own=bearing(f'"made_by": "{command}'))).check()

    def save(weights: Weights, news: str) -> None:
        named = dict(zip(competition(game).first_guess, weights.round(4).tolist(), strict=True))
        made_by = f"{command} --out {out.name} --seed {seed}" + f" --rounds {rounds}" * (rounds is not None)
        output.write(json.dumps({"made_by": made_by, "weights": named}, indent=2) + "\n")
        typer.echo(news, err=True)

    tune(game, Tuning(seed=seed, rounds=rounds), save)


if __name__ == "__main__":
    typer.run(main)
