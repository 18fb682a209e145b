"""The vector environment beside OpenSpiel's goofspiel, per CPU second, and its memory over ten million steps.

Needs `pip install '.[benchmarks]'`.
"""

import argparse
import random
import statistics
import time

import gymnasium
import numba
import numpy as np
import psutil
import pyspiel

import wizardkit.envs  # noqa: F401

NAMES = {"bidding": "wizardkit/Bidding-v0", "duel": "wizardkit/WordDuel-v1"}
GAMES = 1024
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


def env_rate(env: gymnasium.vector.VectorEnv, steps: int) -> float:
    """Random legal play. Choosing the actions is timed too, and a step that only restarts a game is not counted."""
    rng, taken, start = np.random.default_rng(0), 0, time.process_time()
    masks = env.unwrapped.action_masks()
    while taken < steps:
        *_, info = env.step(random_legal(masks, rng.random(GAMES)))
        masks = info["action_mask"]
        assert not info["illegal_action"].any()
        taken += int(info["_illegal_action"].sum())
    return taken / (time.process_time() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=10_000_000)
    parser.add_argument("--game", choices=NAMES, default="bidding")
    given = parser.parse_args()
    steps = given.steps
    env = gymnasium.make_vec(NAMES[given.game], GAMES, opponents="random")
    env.reset(seed=0)
    env_rate(env, 200 * GAMES)
    ratios = []
    for _ in range(ROUNDS):
        theirs, ours = goofspiel_rate(1.0), env_rate(env, steps // ROUNDS)
        ratios.append(ours / theirs)
        memory = psutil.Process().memory_info().rss / 2**20
        print(f"wizardkit {ours:9,.0f}/s   goofspiel {theirs:8,.0f}/s   {ours / theirs:4.1f}x   memory {memory:.1f} MB")
    print(f"median {statistics.median(ratios):.1f}x")


if __name__ == "__main__":
    main()
