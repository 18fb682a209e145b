"""Masked PPO, regularised towards even chances.

In self-play, this is close to magnetic mirror descent with an even magnet (arXiv 2206.05825).
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ..agents.experience import LAST, OPEN, Decisions, Floats, Review, Reviewer, expected_rewards
from ..agents.networks import draw_actions, masked
from ..games.compiling import compiled
from ..games.engine import Engine, Integers, Masks, Observations
from .config import TrainingConfig
from .optimizer import MuonAdam
from .workers import Workers

_CLIP = 0.2
_WEIGHT_OF_ADVICE = 2.0
_CERTAIN = 0.97
_SHARE_OF_CERTAIN_KEPT = 0.2
_IMITATION_HASTE = 4  # advice is far less noisy than rewards, so it takes more and smaller steps
_LONGEST_GRADIENT = 0.5
_CRITICS_PACE = 0.5  # it has fewer rows to learn from, so it takes smaller steps on fewer at a time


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
    actions = draw_actions(chances, rng.random(len(masks)))
    return actions, np.log(chances[np.arange(len(masks)), actions]), expected_rewards(values.cpu().numpy())


def review(network: nn.Module, decisions: Decisions, engine: Engine, config: TrainingConfig, lesson: Lesson) -> Review:
    """A network with a critic has its own way to judge its decisions. Any other goes by its values."""
    if isinstance(network, Reviewer):
        return network.review(decisions, engine, config.shaping * lesson.fading, config.gae_lambda)
    surprises, settled = np.zeros_like(decisions.values), decisions.next_rows != OPEN
    _estimate_advantages(decisions.values, decisions.next_rows, decisions.outcomes, config.gae_lambda, surprises)
    advantages = surprises[:, 0] + np.float32(config.shaping) * surprises[:, 1]
    if settled.any():
        advantages = (advantages - advantages[settled].mean()) / (advantages[settled].std() + 1e-8)
    return Review(settled, advantages, decisions.values + surprises, decisions.hidden_facts)


def learn(
    network: Any,
    optimizer: MuonAdam,
    reviewed: Sequence[tuple[Decisions, Review]],
    config: TrainingConfig,
    lesson: Lesson,
    rng: np.random.Generator,
    workers: Workers,
) -> None:
    """Each step takes a part of every rollout in `reviewed`, and their gradients are worked out side by side."""
    parameters = list(network.parameters())
    size = config.minibatch // _IMITATION_HASTE if lesson.imitating else config.minibatch

    def take(column: NDArray[Any] | None, part: Integers) -> Any:
        return None if column is None else torch.from_numpy(column.take(part, axis=0)).to(parameters[0].device)

    def policy_loss(decisions: Decisions, review: Review, part: Integers) -> Tensor:
        columns = (*decisions[:4], review.advantages, review.returns, decisions.advice, review.truths, review.worths)
        return _loss(network, _Batch(*(take(column, part) for column in columns)), config, lesson)

    def critic_loss(_: Decisions, review: Review, part: Integers) -> Tensor:
        return _value_errors(network.critic(take(review.positions, part)), take(review.position_returns, part)).mean()

    def descend(loss: Callable[[Decisions, Review, Integers], Tensor], rows: list[Integers], size: int) -> None:
        def gradients(rollout: tuple[Decisions, Review], part: Integers) -> Sequence[Tensor | None]:
            return torch.autograd.grad(loss(*rollout, np.sort(part)) / len(rows), parameters, allow_unused=True)

        count = max(1, round(sum(map(len, rows)) / max(2, size)))
        for parts in zip(*(np.array_split(rng.permutation(each), count) for each in rows), strict=True):
            tasks = [partial(gradients, *pair) for pair in zip(reviewed, parts, strict=True) if len(pair[1])]
            for parameter, *found in zip(parameters, *workers(tasks), strict=True):
                shares = [each for each in found if each is not None]
                parameter.grad = reduce(torch.add, shares).contiguous() if shares else None
            if tasks:
                nn.utils.clip_grad_norm_(parameters, _LONGEST_GRADIENT, foreach=True)
                optimizer.step(workers=workers)

    optimizer.set_rate(config.learning_rate * lesson.fading)
    telling = [_telling_rows(*each, lesson, rng) for each in reviewed]
    for _ in range(config.epochs):
        descend(policy_loss, telling, size)
    if positions := [np.arange(len(review.positions)) for _, review in reviewed if review.positions is not None]:
        optimizer.set_rate(config.learning_rate * lesson.fading * _CRITICS_PACE)
        descend(critic_loss, positions, int(size * _CRITICS_PACE))


def _telling_rows(decisions: Decisions, review: Review, lesson: Lesson, rng: np.random.Generator) -> Integers:
    """A choice that was all but certain has next to no gradient, so most of those are skipped."""
    telling = (decisions.log_chances < np.log(_CERTAIN)) | (rng.random(len(review.settled)) < _SHARE_OF_CERTAIN_KEPT)
    if review.worths is not None:
        telling |= review.worths.any(axis=1)
    return np.flatnonzero((telling | lesson.imitating) & review.settled)


class _Batch(NamedTuple):
    observations: Tensor
    masks: Tensor
    actions: Tensor
    log_chances: Tensor
    advantages: Tensor
    returns: Tensor
    advice: Tensor
    truths: Tensor
    worths: Tensor | None


def _loss(network: Any, batch: _Batch, config: TrainingConfig, lesson: Lesson) -> Tensor:
    logits, values, guess = network(batch.observations)
    logits = masked(logits, batch.masks)
    chances, log_chances = logits.softmax(1), logits.log_softmax(1)
    ratios = (log_chances.gather(1, batch.actions[:, None])[:, 0] - batch.log_chances).exp()
    gains = torch.min(ratios * batch.advantages, ratios.clamp(1 - _CLIP, 1 + _CLIP) * batch.advantages)
    regulariser = max(config.entropy_bonus * lesson.fading, config.entropy_floor) * log_chances
    # Where every action's worth is known, the whole distribution is judged, and not only the action that was drawn.
    costs = regulariser if batch.worths is None else regulariser - batch.worths
    losses = _value_errors(values, batch.returns) - gains + (chances * costs).sum(1)
    if lesson.imitating:
        losses = losses - _WEIGHT_OF_ADVICE * log_chances.gather(1, batch.advice.clamp(min=0)[:, None])[:, 0] * (
            batch.advice >= 0
        )
    loss: Tensor = losses.mean()
    if guess is not None:
        loss = loss + config.guessing * network.guess_loss(guess, batch.truths, batch.masks)
    return loss


def _value_errors(values: Tensor, returns: Tensor) -> Tensor:
    errors = nn.functional.binary_cross_entropy_with_logits(values[:, 0], (returns[:, 0] + 1) / 2, reduction="none")
    return 2 * errors + (values[:, 1] - returns[:, 1]).square() / 2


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
