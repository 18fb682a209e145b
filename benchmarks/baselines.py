"""Learning curves against heuristic-v1, over three seeds: `train`, `train` with a flat network, and the PPO example.

A curve is the share of recent training games won, and its end is tested on the protocol's deals. Finished runs are
kept in the JSON file, so the script can be stopped and started again.
"""

import argparse
import json
import runpy
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import torch
from matplotlib.ticker import EngFormatter, PercentFormatter

from wizardkit.core.charts import as_image, new_figure
from wizardkit.games.catalog import game_spec
from wizardkit.training import arena, train
from wizardkit.training.benchmarking import GAMES, SEED

EXAMPLE = Path(__file__).parent.parent / "examples" / "masked_ppo.py"
RIVAL, SEEDS = "heuristic-v1", (0, 1, 2)


def first_rules(game: str) -> dict:
    """Those of the v0 environments."""
    return game_spec(game).options_from(1, {})


def tested(game: str, bot: object) -> float:
    return arena(game, [bot, RIVAL], games=GAMES, seed=SEED, rules=first_rules(game)).results[0].win_rate


def with_train(game: str, steps: int, seed: int, **settings: object) -> dict:
    with tempfile.TemporaryDirectory() as folder:
        run = train(game, folder, steps=steps, seed=seed, rules=first_rules(game), **settings)
        return {"curve": [(point.steps, point.win_rate) for point in run.curve], "tested": tested(game, folder)}


def with_example(game: str, steps: int, seed: int) -> dict:
    example, curve = runpy.run_path(str(EXAMPLE)), []
    config = example["Config"](game=game, steps=steps, seed=seed, opponents=RIVAL)
    network = example["train"](config, lambda done, win_rate: curve.append((done, round(win_rate, 4))))
    return {"curve": curve[::4], "tested": tested(game, network.policy)}


LEARNERS = {
    "train": with_train,
    "train, flat network": partial(with_train, shared_weights=False),
    "masked_ppo.py": with_example,
}


def draw(results: dict, steps: int, path: Path) -> None:
    figure, grid = new_figure(9, 3.6), np.linspace(steps / 15, steps, 40)
    for axes, (game, learners) in zip(figure.subplots(1, 2, sharey=True), results.items(), strict=True):
        for name, runs in learners.items():
            curves = np.array([np.interp(grid, *zip(*run["curve"], strict=True)) for run in runs])
            axes.plot(grid, curves.mean(axis=0), label=name)
            axes.fill_between(grid, curves.min(axis=0), curves.max(axis=0), alpha=0.25)
        axes.set(title=f"{game}: games won against {RIVAL}", xlabel="Steps", xlim=(0, steps), ylim=(0, 0.7))
        axes.xaxis.set_major_formatter(EngFormatter())
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=len(LEARNERS), frameon=False)
    path.write_bytes(as_image(figure))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--out", type=Path, default=Path("baselines.json"), help="The plot goes beside it.")
    given = parser.parse_args()
    torch.set_num_threads(1)
    results = json.loads(given.out.read_text()) if given.out.exists() else {}
    for game in ("bidding", "duel"):
        for name, learn in LEARNERS.items():
            runs = results.setdefault(game, {}).setdefault(name, [])
            for seed in SEEDS[len(runs) :]:
                runs.append(learn(game, given.steps, seed))
                given.out.write_text(json.dumps(results) + "\n")
            print(f"{game:8} {name:20}", *(f"{run['tested']:6.1%}" for run in runs), flush=True)
    draw(results, given.steps, given.out.with_suffix(".png"))


if __name__ == "__main__":
    main()
