"""How often each Slap Fight wizard wins when every vote is a coin toss, as a multiple of its fair share.

python benchmarks/slap_balance.py [--games N] [--players 4,6,10] [--cards FILE]
"""

import argparse
from collections import Counter
from math import sqrt
from random import Random

from wizardkit.agents.slap.choices import items_to_play
from wizardkit.core.statistics import Z_95
from wizardkit.games import new_game


def play(players: int, seed: int, cards: str | None) -> tuple[list[str], str, int]:
    """The wizards, the winner and the number of duels. Items are played as the AI plays them."""
    game, random, wizards = new_game("slap", players, seed=seed, cards=cards), Random(seed), []
    context = game.context
    while pending := game.pending():
        for decision in pending:
            if decision.kind == "insult":
                prompts = context.names(context.prompts(decision.seat))[: context.duel.side(decision.seat).needs]
                move = {"text": ", ".join(prompts), "cards": prompts}
            elif decision.kind == "items":
                move = items_to_play(game.view(decision.seat))
            else:
                move = random.choice(decision.options)
                wizards += [move] * (decision.kind == "wizard")
            end = game.play(decision.seat, move)[-1]
    return wizards, wizards[end["winners"][0]], end["duels"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000, help="for each size of table")
    parser.add_argument("--players", default="4,5,6,7,8,9,10")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cards")
    options = parser.parse_args()
    columns = {}
    for players in map(int, options.players.split(",")):
        played, won, duels = Counter(), Counter(), 0
        for seed in range(options.seed, options.seed + options.games):
            wizards, winner, length = play(players, seed, options.cards)
            played.update(wizards)
            won[winner] += 1
            duels += length
        shares = columns[players] = {name: won[name] / count * players for name, count in played.items()}
        error = Z_95 * sqrt((players - 1) / min(played.values()))
        spread = f"{min(shares.values()):.2f} to {max(shares.values()):.2f}, each ±{error:.2f}"
        print(f"{players} players: {spread}; {duels / options.games:.1f} duels a game", flush=True)
    print(f"{'':28}", *(f"{players:5}" for players in columns))
    for name in sorted({name for shares in columns.values() for name in shares}):
        print(f"{name:28}", *(f"{shares.get(name, 0):5.2f}" for shares in columns.values()))


if __name__ == "__main__":
    main()
