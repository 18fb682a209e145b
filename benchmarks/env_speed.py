"""The vector environment beside OpenSpiel's goofspiel, per CPU second, and its memory over ten million steps.

With --threads, it also times that many threads beside one by the clock, which needs an idle machine.
Needs `pip install '.[benchmarks]'`.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable

import gymnasium
import numba
import numpy as np
import psutil
import pyspiel

import wizardkit.envs  # noqa: F401

NAMES = {"bidding": "wizardkit/Bidding-v0", "duel": "wizardkit/WordDuel-v1"}
ROUNDS = 5


def goofspiel_rate(seconds: float) -> float:
    """Random play from Python, reading each player's observation and legal actions for every decision."""
    game, decisions, start = pyspiel.load_game("goofspiel"), 0, time.process_time()
    while time.process_time() - start < seconds:
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(random.choice(state.legal_actions()))
                continue
            actions = []
            for player in range(game.num_players()):
                state.observation_tensor(player)
                actions.append(random.choice(state.legal_actions(player)))
            state.apply_actions(actions)
            decisions += len(actions)
    return decisions / (time.process_time() - start)


@numba.njit
def random_legal(masks: np.ndarray, draws: np.ndarray) -> np.ndarray:
    """One legal action for each row, all equally likely."""
    actions = np.zeros(len(masks), np.int64)
    for row in range(len(masks)):
        legal = 0
        for action in range(masks.shape[1]):
            legal += masks[row, action]
        skip = int(draws[row] * legal)
        for action in range(masks.shape[1]):
            skip -= masks[row, action]
            if skip < 0:
                actions[row] = action
                break
    return actions


def env_rate(env: gymnasium.vector.VectorEnv, steps: int, clock: Callable[[], float] = time.process_time) -> float:
    """Random legal play. Choosing the actions is timed too, and a step that only restarts a game is not counted."""
    rng, taken, start = np.random.default_rng(0), 0, clock()
    masks = env.unwrapped.action_masks()
    while taken < steps:
        *_, info = env.step(random_legal(masks, rng.random(len(masks))))
        masks = info["action_mask"]
        assert not info["illegal_action"].any()
        taken += int(info["_illegal_action"].sum())
    return taken / (clock() - start)


def warm_env(game: str, games: int, threads: int) -> gymnasium.vector.VectorEnv:
    env = gymnasium.make_vec(NAMES[game], games, opponents="random", threads=threads)
    env.reset(seed=0)
    env_rate(env, 200 * games)
    return env


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=10_000_000)
    parser.add_argument("--game", choices=NAMES, default="bidding")
    parser.add_argument("--games", type=int, default=1024, help="in the batch")
    parser.add_argument("--threads", type=int, default=1)
    given = parser.parse_args()
    steps, env, ratios = given.steps // ROUNDS, warm_env(given.game, given.games, 1), []
    for _ in range(ROUNDS):
        theirs, ours = goofspiel_rate(1.0), env_rate(env, steps)
        ratios.append(ours / theirs)
        memory = psutil.Process().memory_info().rss / 2**20
        print(f"wizardkit {ours:9,.0f}/s   goofspiel {theirs:8,.0f}/s   {ours / theirs:4.1f}x   memory {memory:.1f} MB")
    print(f"median {statistics.median(ratios):.1f}x")
    if given.threads > 1:
        shared = warm_env(given.game, given.games, given.threads)
        gains = [env_rate(shared, steps, time.monotonic) / env_rate(env, steps, time.monotonic) for _ in range(ROUNDS)]
        print(f"{given.threads} threads make {statistics.median(gains):.2f} times the steps of one")


if __name__ == "__main__":
    main()
