"""Information-set Monte Carlo tree search in one file. It sees only its seat's view.

python examples/is_mcts.py --game duel --games 100

The tree holds the seat's own decisions, and rivals are taken to play as the heuristic does. There are too many spells
and bids to list, so a node's moves are the ones that a few quick bots suggest.
"""

import argparse
import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from wizardkit.agents import load_agent, playouts
from wizardkit.games import Decision, Game
from wizardkit.training import arena

EXPLORATION, PLAYOUTS, VISITS_BEFORE_GROWING = 0.3, 32, 6
ADVISERS = ("heuristic", "heuristic", "beginner", "beginner", "random", "random", "random")


@dataclass
class Branch:
    move: Any
    visits: int = 0
    total: float = 0.0


def most_promising(branches: list[Branch]) -> Branch:
    doubt = EXPLORATION * math.sqrt(math.log(1 + sum(branch.visits for branch in branches)))
    return max(branches, key=lambda b: b.total / b.visits + doubt / math.sqrt(b.visits) if b.visits else math.inf)


class InformationSetSearch:
    def __init__(self, game: str, iterations: int = 12) -> None:
        self.iterations, self.advisers = iterations, [load_agent(game, name) for name in ADVISERS]

    def move(self, view: Any, decision: Decision, rng: np.random.Generator) -> Any:
        """This makes it an agent, which `arena` and `play` take as it is."""
        root = self.branches(view, decision, rng)
        tree = {view.imagine(rng).information_state(view.seat): root}
        for _ in range(self.iterations if len(root) > 1 else 0):
            self.explore(view.imagine(rng), view.seat, tree, rng)
        return max(root, key=lambda branch: (branch.visits, branch.total)).move

    def explore(self, world: Game, seat: int, tree: dict[str, list[Branch]], rng: np.random.Generator) -> float:
        """Go down the tree in one imagined game, and return what that is worth to the seat."""
        if (key := world.information_state(seat)) not in tree:
            tree[key] = self.branches(view := world.view(seat), view.decision(), rng)
        best = most_promising(tree[key])
        events = world.play(seat, best.move)
        goes_deeper = best.visits >= VISITS_BEFORE_GROWING
        while goes_deeper and (pending := world.pending()) and all(decision.seat != seat for decision in pending):
            other = pending[0]
            is_judge = other.seat >= world.setup.players
            reply = other.options[0] if is_judge else self.advisers[0].move(world.view(other.seat), other, rng)
            events = world.play(other.seat, reply)
        if events[-1]["type"] == "end":
            winners = events[-1]["winners"]
            value = 1.0 if winners == [seat] else 0.0 if seat in winners or not winners else -1.0
        elif goes_deeper:
            value = self.explore(world, seat, tree, rng)
        else:
            value = float(playouts(world.view(seat), PLAYOUTS, "heuristic", seed=rng)[:, seat].mean())
        best.visits, best.total = best.visits + 1, best.total + value
        return value

    def branches(self, view: Any, decision: Decision, rng: np.random.Generator) -> list[Branch]:
        moves = [adviser.move(view, decision, rng) for adviser in self.advisers]
        return [Branch(move) for move in {repr(move): move for move in moves}.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="duel")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--iterations", type=int, default=12)
    given = parser.parse_args()
    searcher = InformationSetSearch(given.game, given.iterations)
    ours = arena(given.game, [searcher, "heuristic"], games=given.games).results[0]
    print(f"Against the heuristic: {ours.win_rate:.1%} ({ours.low:.1%} to {ours.high:.1%})")


if __name__ == "__main__":
    main()
