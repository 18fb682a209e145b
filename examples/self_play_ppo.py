"""Self-play PPO in one file. One network plays every seat, and learns from them all.

python examples/self_play_ppo.py --game duel --steps 1000000
"""

import argparse

import numpy as np
import torch
from torch import Tensor, nn

from wizardkit.envs import self_play_env
from wizardkit.training import arena

GAMES, ROLLOUT, MINIBATCH, WIDTH = 512, 32, 1024, 128
LEARNING_RATE, GAE_LAMBDA, ENTROPY_BONUS = 2e-3, 0.9, 0.01


class Network(nn.Module):
    def __init__(self, observations: int, actions: int) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.Linear(observations, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU())
        self.actor, self.critic = nn.Linear(WIDTH, actions), nn.Linear(WIDTH, 1)

    def forward(self, observations: Tensor, masks: Tensor) -> tuple[torch.distributions.Categorical, Tensor]:
        hidden = self.body(observations)
        logits = self.actor(hidden).masked_fill(~masks, -1e8)
        return torch.distributions.Categorical(logits=logits, validate_args=False), self.critic(hidden)[:, 0]

    @torch.no_grad()
    def policy(self, observations: np.ndarray, masks: np.ndarray) -> np.ndarray:
        return self(torch.from_numpy(observations), torch.from_numpy(masks))[0].sample().numpy()


def train(game: str, steps: int, players: int = 2, seed: int = 0) -> Network:
    torch.manual_seed(seed)
    env = self_play_env(game, GAMES, players=players)
    network = Network(env.single_observation_space.shape[0], env.single_action_space.n)
    optimizer = torch.optim.Adam(network.parameters(), LEARNING_RATE, eps=1e-5)
    now, rows, rounds = env.reset(seed=seed), torch.arange(GAMES), max(1, steps // (GAMES * ROLLOUT))

    for round_number in range(rounds):
        played = []
        with torch.no_grad():
            for _ in range(ROLLOUT):
                seen, mask, seat = map(torch.from_numpy, (now.observations, now.masks, now.seats))
                choices, value = network(seen, mask)
                action = choices.sample()
                now = env.step(action.numpy())
                outcome = map(torch.from_numpy, (now.rewards, now.done))
                played.append((seen, mask, action, choices.log_prob(action), value, seat, *outcome))
            # state() holds every seat's observation, so it says how each stands where the rollout stops.
            everyone = torch.from_numpy(env.state()).view(GAMES * players, -1)
            next_values = network.critic(network.body(everyone)).view(GAMES, players)
        seen, masks, actions, old_log_chances, values, seats, rewards, done = map(
            torch.stack, zip(*played, strict=True)
        )

        # Generalised advantage estimation. A seat's step is followed by its own next step, or by the end of the game.
        advantages, running = torch.zeros_like(values), torch.zeros(GAMES, players)
        for step in reversed(range(ROLLOUT)):
            next_values[done[step]], running[done[step]] = rewards[step, done[step]], 0
            acting = rows, seats[step]
            advantages[step] = next_values[acting] - values[step] + GAE_LAMBDA * running[acting]
            next_values[acting], running[acting] = values[step], advantages[step]

        optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - round_number / rounds)
        columns = [
            each.flatten(0, 1) for each in (seen, masks, actions, old_log_chances, advantages, advantages + values)
        ]
        for batch in torch.randperm(GAMES * ROLLOUT).split(MINIBATCH):
            observations, mask, action, old_log_chance, advantage, target = (each[batch] for each in columns)
            choices, value = network(observations, mask)
            advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
            ratio = (choices.log_prob(action) - old_log_chance).exp()
            gain = torch.min(ratio * advantage, ratio.clamp(0.8, 1.2) * advantage)
            loss = (0.5 * (value - target) ** 2 - gain - ENTROPY_BONUS * choices.entropy()).mean()
            optimizer.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 0.5)
            optimizer.step()
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="duel")
    parser.add_argument("--steps", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    torch.set_num_threads(1)  # the network is too small to gain from more
    network = train(given.game, given.steps, seed=given.seed)
    for opponent in ("random", "heuristic"):
        ours = arena(given.game, [network.policy, opponent], games=1000).results[0]
        print(f"Against {opponent}: {ours.win_rate:.1%} ({ours.low:.1%} to {ours.high:.1%})")


if __name__ == "__main__":
    main()
