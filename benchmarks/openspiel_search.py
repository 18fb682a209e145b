"""OpenSpiel's IS-MCTS as an outside opponent. Needs `pip install '.[openspiel]'`."""

import argparse
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot

from wizardkit.envs import openspiel_game
from wizardkit.games import Decision
from wizardkit.training import arena


class OpenSpielSeat:
    """Its bots choose one action at a time, and a move may take several."""

    def __init__(self, name: str, simulations: int, playout_bot: str) -> None:
        self.game, self.simulations, self.playout_bot = openspiel_game(name), simulations, playout_bot

    def move(self, view: Any, decision: Decision, rng: np.random.Generator) -> Any:
        seed = int(rng.integers(2**31))
        evaluator = self.game.evaluator(bot=self.playout_bot, seed=seed)
        bot = ISMCTSBot(self.game, evaluator, 2.0, self.simulations, random_state=np.random.RandomState(seed))
        sampler = pyspiel.UniformProbabilitySampler(seed, 0.0, 1.0)
        bot.set_resampler(lambda state, player: state.resample_from_infostate(player, sampler))
        while (move := view.choose(int(bot.step(self.game.state_from(view, rng))))) is None:
            pass
        return move


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("opponents", nargs="+")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--simulations", type=int, default=100, help="for each action")
    parser.add_argument("--playouts", default="random", help="the bot that plays them")
    given = parser.parse_args()
    for opponent in given.opponents:
        searcher = OpenSpielSeat(given.game, given.simulations, given.playouts)
        ours = arena(given.game, [opponent, searcher], games=given.games).results[0]
        print(f"{opponent} wins {ours.win_rate:.1%} ({ours.low:.1%} to {ours.high:.1%}) of {given.games}", flush=True)


if __name__ == "__main__":
    main()
