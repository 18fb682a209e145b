"""Behaviour cloning in one file: a network learns to copy the bots in a recording.

wizardkit arena duel heuristic heuristic --games 4000 --record games.parquet
python examples/behaviour_cloning.py games.parquet
"""

import argparse
import json

import numpy as np
import torch
from pyarrow import parquet
from torch import Tensor, nn

from wizardkit.training import arena

WIDTH, MINIBATCH, LEARNING_RATE = 128, 256, 2e-3


class Copycat(nn.Module):
    def __init__(self, observations: int, actions: int) -> None:
        super().__init__()
        hidden = (nn.Linear(observations, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU())
        self.layers = nn.Sequential(*hidden, nn.Linear(WIDTH, actions))

    def forward(self, observations: Tensor, masks: Tensor) -> Tensor:
        return self.layers(observations).masked_fill(~masks, -1e8)

    @torch.no_grad()
    def policy(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        return self(torch.from_numpy(observations), torch.from_numpy(masks)).argmax(dim=1).numpy()


def clone(path: str, epochs: int = 5, seed: int = 0) -> tuple[Copycat, float]:
    """Returns the network, and how often it agrees with the games that it was not trained on."""
    torch.manual_seed(seed)
    table = parquet.read_table(path)
    games, actions = (torch.tensor(table[name].to_numpy()) for name in ("game", "action"))
    observations, masks = (torch.from_numpy(np.stack(table[name].to_numpy())) for name in ("observation", "mask"))
    held_out = games >= 0.9 * games.max()  # Neighbouring games share a deal, so they stay on the same side.
    taught = (~held_out).nonzero()[:, 0]
    network = Copycat(observations.shape[1], masks.shape[1])
    optimizer = torch.optim.Adam(network.parameters(), LEARNING_RATE)
    for epoch in range(epochs):
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - epoch / epochs)
        for rows in taught[torch.randperm(len(taught))].split(MINIBATCH):
            optimizer.zero_grad()
            nn.functional.cross_entropy(network(observations[rows], masks[rows]), actions[rows]).backward()
            optimizer.step()
    guesses = network.policy(observations[held_out].numpy(), masks[held_out].numpy())
    return network, float(np.mean(guesses == actions[held_out].numpy()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("recording")
    parser.add_argument("--epochs", type=int, default=5)
    given = parser.parse_args()
    torch.set_num_threads(1)  # the network is too small to gain from more
    facts = json.loads(parquet.read_schema(given.recording).metadata[b"wizardkit"])
    network, agreement = clone(given.recording, given.epochs)
    print(f"It agrees with {agreement:.1%} of the held-out actions.")
    for opponent in ("random", "heuristic"):
        ours = arena(facts["game"], [network.policy, opponent], games=1000, seed=1, rules=facts["rules"]).results[0]
        print(f"Against {opponent}: {ours.win_rate:.1%} ({ours.low:.1%} to {ours.high:.1%})")


if __name__ == "__main__":
    main()
