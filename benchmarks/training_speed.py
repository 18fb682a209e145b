"""`train` beside stock MaskablePPO on the single Gymnasium environment, in steps per CPU second."""

import argparse
import statistics
import tempfile
import time

import gymnasium
import torch
from sb3_contrib import MaskablePPO

import wizardkit.envs  # noqa: F401
from wizardkit.training import train

NAMES = {"bidding": "wizardkit/Bidding-v0", "duel": "wizardkit/WordDuel-v1"}
ROUNDS, STOCK_STEPS, OUR_STEPS = 3, 4096, 400_000


def stock_rate(model: MaskablePPO) -> float:
    start = time.process_time()
    model.learn(STOCK_STEPS, reset_num_timesteps=False)
    return STOCK_STEPS / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=NAMES, default="bidding")
    game = parser.parse_args().game
    torch.set_num_threads(1)
    stock, ratios = MaskablePPO("MlpPolicy", gymnasium.make(NAMES[game])), []
    with tempfile.TemporaryDirectory() as folder:
        # The first stretch compiles the engine and imitates the heuristic, and is not timed.
        run = train(game, folder, steps=OUR_STEPS, imitation=1, imitation_limit=OUR_STEPS)
        for _ in range(ROUNDS):
            theirs, before, start = stock_rate(stock), run, time.process_time()
            run = train(game, folder, steps=OUR_STEPS, resume=True)
            ours = (run.steps - before.steps) / (time.process_time() - start)
            ratios.append(ours / theirs)
            print(f"train {ours:7,.0f}/s   stock {theirs:5,.0f}/s   {ours / theirs:3.0f}x")
    print(f"median {statistics.median(ratios):.0f}x")


if __name__ == "__main__":
    main()
