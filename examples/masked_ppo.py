"""Masked PPO in one file, with only torch, NumPy and Gymnasium. Copy it and change it.

python examples/masked_ppo.py --game bidding --steps 2000000
"""

import argparse
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, fields

import gymnasium
import numpy as np
import torch
from torch import Tensor, nn

import wizardkit.envs  # noqa: F401  (registers the environments)
from wizardkit.training import benchmark

ENVIRONMENTS = {"bidding": "wizardkit/Bidding-v0", "duel": "wizardkit/WordDuel-v0"}


@dataclass(frozen=True)
class Config:
    game: str = "bidding"
    opponents: str = "heuristic-v1"
    steps: int = 2_000_000
    seed: int = 0
    games: int = 512
    rollout: int = 32
    minibatch: int = 1024
    epochs: int = 1
    learning_rate: float = 2e-3
    gae_lambda: float = 0.85
    entropy_bonus: float = 0.01
    shaping: float = 1.0  # a reward for changes in the lead, since a new bidder loses every game
    width: int = 128


class Network(nn.Module):
    def __init__(self, observations: int, actions: int, width: int) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Linear(observations, width), nn.ReLU(), nn.Linear(width, width), nn.ReLU())
        self.actor, self.critic = nn.Linear(width, actions), nn.Linear(width, 1)

    def forward(self, observations: Tensor, masks: Tensor) -> tuple[torch.distributions.Categorical, Tensor]:
        hidden = self.body(observations)
        logits = self.actor(hidden).masked_fill(~masks, -1e8)
        return torch.distributions.Categorical(logits=logits, validate_args=False), self.critic(hidden)[:, 0]

    @torch.no_grad()
    def policy(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        """This is a wizardkit bot: `arena` and `benchmark` take it as it is."""
        return self(torch.from_numpy(observations), torch.from_numpy(masks))[0].sample().numpy()


def train(config: Config, report: Callable[[int, float], None] = lambda steps, win_rate: None) -> Network:
    torch.manual_seed(config.seed)
    shaping = config.shaping if config.game == "bidding" else 0.0
    envs = gymnasium.make_vec(ENVIRONMENTS[config.game], config.games, opponents=config.opponents, shaping=shaping)
    network = Network(envs.single_observation_space.shape[0], envs.single_action_space.n, config.width)
    optimizer = torch.optim.Adam(network.parameters(), config.learning_rate, eps=1e-5)
    observation, info = envs.reset(seed=config.seed)
    ended, rounds = np.zeros(config.games, bool), max(1, config.steps // (config.games * config.rollout))
    wins: deque[bool] = deque(maxlen=2000)

    for round_number in range(rounds):
        # Play. The step after a game ends only restarts it, so that step is marked as not real.
        played = []
        with torch.no_grad():
            for _ in range(config.rollout):
                seen, mask = torch.tensor(observation), torch.tensor(info["action_mask"])
                choices, value = network(seen, mask)
                action, real = choices.sample(), torch.tensor(~ended)
                observation, reward, terminated, truncated, info = envs.step(action.numpy())
                ended = terminated | truncated
                wins.extend(info["is_success"][ended])
                outcome = (torch.tensor(reward, dtype=torch.float32), torch.tensor(terminated), torch.tensor(ended))
                played.append((seen, mask, action, choices.log_prob(action), value, real, *outcome))
            next_value = network(torch.tensor(observation), torch.tensor(info["action_mask"]))[1]
        seen, masks, actions, old_log_chances, values, real, rewards, terminal, last = map(
            torch.stack, zip(*played, strict=True)
        )

        # Generalised advantage estimation, with no discount.
        advantages, running = torch.zeros_like(values), torch.zeros(config.games)
        for step in reversed(range(config.rollout)):
            surprise = rewards[step] + next_value * ~terminal[step] - values[step]
            advantages[step] = running = surprise + config.gae_lambda * ~last[step] * running
            next_value = values[step]

        # Learn.
        optimizer.param_groups[0]["lr"] = config.learning_rate * (1 - round_number / rounds)
        columns = [each[real] for each in (seen, masks, actions, old_log_chances, advantages, advantages + values)]
        count = len(columns[0])
        for _ in range(config.epochs):
            for rows in torch.randperm(count).tensor_split(max(1, count // config.minibatch)):
                observations, mask, action, old_log_chance, advantage, target = (each[rows] for each in columns)
                choices, value = network(observations, mask)
                advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
                ratio = (choices.log_prob(action) - old_log_chance).exp()
                gain = torch.min(ratio * advantage, ratio.clamp(0.8, 1.2) * advantage)
                loss = (0.5 * (value - target) ** 2 - gain - config.entropy_bonus * choices.entropy()).mean()
                optimizer.zero_grad()
                loss.backward()
                nn.utils.clip_grad_norm_(network.parameters(), 0.5)
                optimizer.step()
        report((round_number + 1) * config.games * config.rollout, sum(wins) / max(1, len(wins)))
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for field in fields(Config):
        parser.add_argument(f"--{field.name.replace('_', '-')}", type=field.type, default=field.default)
    config = Config(**vars(parser.parse_args()))
    torch.set_num_threads(1)  # the network is too small to gain from more
    network = train(
        config, lambda steps, win_rate: print(f"{steps:,} steps, winning {win_rate:4.0%}", end="\r", flush=True)
    )
    print()
    for trial in benchmark(config.game, network.policy).trials:
        interval = f"{trial.low:.1%} to {trial.high:.1%}"
        print(f"Against {trial.opponent} at {trial.players} seats: {trial.win_rate:.1%} ({interval})")


if __name__ == "__main__":
    main()
