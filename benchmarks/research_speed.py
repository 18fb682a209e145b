"""Self-play, clones, imagined games and playouts, each beside the plain way of doing it, in CPU time."""

import copy
import statistics
import time
from collections.abc import Callable

import gymnasium
import numpy as np

from wizardkit.agents import load_agent, playouts
from wizardkit.envs import aec_env, self_play_env
from wizardkit.games import Game, new_game

NAMES = {"bidding": "wizardkit/Bidding-v0", "duel": "wizardkit/WordDuel-v1"}
GAMES, ROUNDS, SECONDS = 1024, 3, 0.2
RNG = np.random.default_rng(0)
Job = Callable[[], int]
"""It returns how many it has done."""


def rate(job: Job) -> float:
    done, start = 0, time.process_time()
    while time.process_time() - start < SECONDS:
        done += job()
    return done / (time.process_time() - start)


def compare(what: str, ours: Job, others: dict[str, Job]) -> None:
    for job in (ours, *others.values()):
        job()
    rates = np.array([[rate(job) for job in (ours, *others.values())] for _ in range(ROUNDS)])
    ratios = [
        f"{statistics.median(rates[:, 0] / rates[:, place]):,.1f}x {name}" for place, name in enumerate(others, 1)
    ]
    print(f"{what}: {np.median(rates[:, 0]):,.0f} a second, {', '.join(ratios)}")


def last_legal(masks: np.ndarray) -> np.ndarray:
    return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)


def stepping(name: str) -> None:
    ours, turns = self_play_env(name, GAMES, threads=1), aec_env(name)
    vector = gymnasium.make_vec(NAMES[name], GAMES, opponents="random", threads=1)
    masks = [ours.reset(seed=0).masks, vector.reset(seed=0)[1]["action_mask"]]
    turns.reset(seed=0)

    def self_play() -> int:
        masks[0] = ours.step(last_legal(masks[0])).masks
        return GAMES

    def against_random() -> int:
        masks[1] = vector.step(last_legal(masks[1]))[-1]["action_mask"]
        return GAMES

    def in_turns() -> int:
        seen, _, terminated, truncated, _ = turns.last()
        turns.reset() if terminated or truncated else turns.step(int(last_legal(seen["action_mask"][None])[0]))
        return 1

    compare(f"{name} self-play steps", self_play, {"the vector environment": against_random, "PettingZoo": in_turns})


def played_on(game: Game, moves: int) -> Game:
    player = load_agent(game.name, "random")
    for _ in range(moves):
        if not (pending := game.pending()):
            break
        seat, options = pending[0].seat, pending[0].options
        game.play(seat, options[0] if seat >= game.setup.players else player.move(game.view(seat), pending[0], RNG))
    return game


def searching(name: str, players: int) -> None:
    game = played_on(new_game(name, players, seed=1, rules={"judge": "grammar"} if name == "duel" else {}), 4)
    view, deep = game.view(game.pending()[0].seat % players), {"deepcopy": lambda: bool(copy.deepcopy(game))}
    compare(f"{name} clones", lambda: bool(game.clone()), deep)
    compare(f"{name} imagined games", lambda: bool(view.imagine(RNG)), deep)
    if name in NAMES:
        by_hand = {"one move at a time": lambda: bool(played_on(view.imagine(RNG), 10_000))}
        compare(f"{name} random playouts", lambda: len(playouts(view, GAMES, seed=RNG)), by_hand)


if __name__ == "__main__":
    for each in NAMES:
        stepping(each)
    for table in (("bidding", 2), ("duel", 2), ("slap", 4), ("college", 4)):
        searching(*table)
