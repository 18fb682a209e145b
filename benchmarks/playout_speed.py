"""Random bidding games inside the engine, beside OpenSpiel's goofspiel inside C++, in decisions per CPU second.

Needs `pip install '.[benchmarks]'`.
"""

import statistics
import time

import numpy as np
import pyspiel

from wizardkit.agents import load_bot
from wizardkit.agents.competitions import make_engine
from wizardkit.agents.matches import Matches

GAMES, ROUNDS, SECONDS = 256, 7, 1.0


def goofspiel_rate() -> float:
    """Every game has the same number of decisions: the last round plays itself."""
    game = pyspiel.load_game("goofspiel")
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(2)]
    state = game.new_initial_state()
    pyspiel.evaluate_bots(state, bots, 0)
    decisions = sum(step.player >= 0 for step in state.full_history())
    games, start = 0, time.process_time()
    while time.process_time() - start < SECONDS:
        for seed in range(200):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
        games += 200
    return games * decisions / (time.process_time() - start)


def our_rate(matches: Matches, rng: np.random.Generator) -> float:
    """Dealing is timed too."""
    decisions, start = 0, time.process_time()
    while time.process_time() - start < SECONDS:
        deals, dice = rng.integers(2**64, size=(2, GAMES), dtype=np.uint64)
        matches.deal(np.arange(GAMES), deals, dice)
        matches.advance()
        # The random bot rolls once for each decision, and each roll adds one odd number to its dice.
        decisions += int(((matches.dice["state"] - dice) * np.uint64(pow(0x9E3779B97F4A7C15, -1, 2**64))).sum())
    return decisions / (time.process_time() - start)


def main() -> None:
    matches = Matches(make_engine("bidding", 2, None, None), [load_bot("bidding", "random")], np.zeros((GAMES, 2), int))
    rng, ratios = np.random.default_rng(0), []
    our_rate(matches, rng)
    for _ in range(ROUNDS):
        theirs, ours = goofspiel_rate(), our_rate(matches, rng)
        ratios.append(ours / theirs)
        print(f"wizardkit {ours:10,.0f}/s   goofspiel {theirs:10,.0f}/s   {ours / theirs:4.1f}x")
    print(f"median {statistics.median(ratios):.1f}x")


if __name__ == "__main__":
    main()
