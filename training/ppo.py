"""Masked PPO on one rollout."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from ..agents.networks import draw_actions, masked
from ..games.compiling import compiled
from ..games.engine import Integers, Masks, Observations
from .config import TrainingConfig
from .optimizer import MuonAdam
from .rollouts import LAST, OPEN, Decisions, Floats

_CLIP = 0.2
_WEIGHT_OF_ADVICE = 2.0
_CERTAIN = 0.97
_SHARE_OF_CERTAIN_KEPT = 0.2
_IMITATION_HASTE = 4  # advice is far less noisy than rewards, so it takes more and smaller steps
_LONGEST_GRADIENT = 0.5


class Lesson(NamedTuple):
    """Where the run's schedules stand."""

    fading: float
    imitating: bool


def choose(
    network: nn.Module, rng: np.random.Generator, observations: Observations, masks: Masks
) -> tuple[Integers, Floats, Floats]:
    device = next(network.parameters()).device
    with torch.inference_mode():
        logits, values, _ = network(torch.from_numpy(observations).to(device))
        chances = masked(logits, torch.from_numpy(masks).to(device)).softmax(1).cpu().numpy()
        values[:, 0] = (values[:, 0] / 2).tanh()  # from the logit of the chance of winning to the reward expected
    actions = draw_actions(chances, rng.random(len(masks)))
    return actions, np.log(chances[np.arange(len(masks)), actions]), values.cpu().numpy()


def learn(
    network: nn.Module,
    optimizer: MuonAdam,
    decisions: Decisions,
    config: TrainingConfig,
    lesson: Lesson,
    rng: np.random.Generator,
) -> None:
    surprises = np.zeros_like(decisions.values)
    _estimate_advantages(decisions.values, decisions.next_rows, decisions.outcomes, config.gae_lambda, surprises)
    # A choice that was all but certain has next to no gradient, so most of those are skipped.
    telling = (decisions.log_chances < np.log(_CERTAIN)) | (rng.random(len(surprises)) < _SHARE_OF_CERTAIN_KEPT)
    rows = np.flatnonzero((telling | lesson.imitating) & (decisions.next_rows != OPEN))
    if len(rows) < 2:
        return
    advantages = surprises[:, 0] + np.float32(config.shaping) * surprises[:, 1]
    advantages = (advantages - advantages[rows].mean()) / (advantages[rows].std() + 1e-8)
    columns = (*decisions[:4], advantages, decisions.values + surprises, decisions.advice, decisions.hidden_facts)
    device = next(network.parameters()).device
    optimizer.set_rate(config.learning_rate * lesson.fading)
    for _ in range(config.epochs):
        size = config.minibatch // _IMITATION_HASTE if lesson.imitating else config.minibatch
        for part in np.array_split(rng.permutation(rows), max(1, round(len(rows) / max(2, size)))):
            batch = _Batch(*(torch.from_numpy(column.take(np.sort(part), axis=0)).to(device) for column in columns))
            optimizer.zero_grad()
            torch.autograd.backward(_loss(network, batch, config, lesson))
            nn.utils.clip_grad_norm_(network.parameters(), _LONGEST_GRADIENT, foreach=True)
            optimizer.step()


class _Batch(NamedTuple):
    observations: Tensor
    masks: Tensor
    actions: Tensor
    log_chances: Tensor
    advantages: Tensor
    returns: Tensor
    advice: Tensor
    hidden_facts: Tensor


def _loss(network: nn.Module, batch: _Batch, config: TrainingConfig, lesson: Lesson) -> Tensor:
    logits, values, guess = network(batch.observations)
    logits = masked(logits, batch.masks)
    log_chances = logits.log_softmax(1)
    ratios = (log_chances.gather(1, batch.actions[:, None])[:, 0] - batch.log_chances).exp()
    gains = torch.min(ratios * batch.advantages, ratios.clamp(1 - _CLIP, 1 + _CLIP) * batch.advantages)
    entropies = -(logits.softmax(1) * log_chances).sum(1)
    chances_of_winning = (batch.returns[:, 0] + 1) / 2
    errors = nn.functional.binary_cross_entropy_with_logits(values[:, 0], chances_of_winning, reduction="none")
    errors = 2 * errors + (values[:, 1] - batch.returns[:, 1]).square() / 2
    losses = errors - gains - max(config.entropy_bonus * lesson.fading, config.entropy_floor) * entropies
    if lesson.imitating:
        losses = losses - _WEIGHT_OF_ADVICE * log_chances.gather(1, batch.advice.clamp(min=0)[:, None])[:, 0] * (
            batch.advice >= 0
        )
    loss: Tensor = losses.mean()
    if guess is not None and (known := batch.hidden_facts >= 0).any():
        loss = loss + config.guessing * network.guess_loss(guess[known], batch.hidden_facts[known])  # type: ignore[operator]
    return loss


@compiled
def _estimate_advantages(values: Floats, next_rows: Integers, outcomes: Floats, decay: float, out: Floats) -> None:
    """Generalised advantage estimation along each seat's own chain of decisions, for each of the two values."""
    for row in range(len(next_rows) - 1, -1, -1):
        following = next_rows[row]
        for column in range(2):
            if following == LAST:
                out[row, column] = outcomes[row, column] - values[row, column]
            elif following != OPEN:
                out[row, column] = values[following, column] - values[row, column] + decay * out[following, column]
