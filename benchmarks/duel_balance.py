"""How good a game Word Duel is between two bots: who starts well, how long it lasts, and what gets used.

Usage: python benchmarks/duel_balance.py [BOT BOT] [--games N] [--seed N] [--rule NAME=VALUE]
"""

import argparse

import numpy as np

from wizardkit.agents import load_bot
from wizardkit.agents.competitions import make_engine
from wizardkit.agents.interface import seed_bot
from wizardkit.agents.matches import Matches
from wizardkit.games.duel.state import HAPPENINGS, NOBODY

# A Hindrance or Trick counts only when it is cast as one, not when a Deflect makes one.
MECHANICS = ("deflect", "block", "counter", "dodge", "hindrance", "trick", "offer", "breather")


def report(bots: list, games: int, seed: int, rules: dict) -> str:
    for number, bot in enumerate(bots):
        seed_bot(bot, seed, number)
    matches = Matches(make_engine("duel", 2, rules, None), bots, np.tile([0, 1], (games, 1)))
    matches.deal(np.arange(games), *np.random.default_rng(seed).integers(2**64, size=(2, games), dtype=np.uint64))
    matches.advance()
    tables = matches.states["table"]
    counts = dict(zip(HAPPENINGS, tables["counts"].T, strict=True))
    decided = tables[tables["winner"] != NOBODY]
    used = ", ".join(f"{name} {np.mean(counts[name] > 0):.1%}" for name in MECHANICS)
    return (
        f"The starter won {np.mean(decided['winner'] == decided['starter']):.1%} of decided duels, "
        f"and {1 - len(decided) / games:.1%} were drawn.\n"
        f"Exchanges: median {np.median(counts['exchange']):.0f}, mean {counts['exchange'].mean():.1f}.\n"
        f"Duels with each: {used}.\n"
        f"{counts['breather'].sum() / max(1, counts['offer'].sum()):.1%} of Breather offers were accepted."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["champion", "champion"])
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rule", action="append", default=[])
    given = parser.parse_args()
    rules = dict(rule.split("=") for rule in given.rule)
    print(report([load_bot("duel", bot) for bot in given.bots], given.games, given.seed, rules))


if __name__ == "__main__":
    main()
