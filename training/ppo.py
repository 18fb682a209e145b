"""`train`: MaskablePPO against other bots or itself, with checkpoints."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import torch
from pydantic import ValidationError
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import configure
from stable_baselines3.common.vec_env import VecEnv

from ..agents.competitions import competition
from ..agents.names import BOT_FILE_NAME
from ..agents.networks import NetworkPolicy, build_network
from ..core.errors import WizardkitError, first_problem
from ..envs.sb3 import WizardVecEnv
from .buffer import SlicedRolloutBuffer
from .config import SELF, TrainingConfig
from .imitation import Imitation
from .joined_env import JoinedVecEnv
from .policy import NetworkActorCritic
from .run_folder import CurvePoint, Run, RunFolder

DEFAULT_MINUTES = 10.0
_SECONDS_BETWEEN_SAVES = 5.0
_GAMES_IN_WIN_RATE = 2000
_POINTS_IN_CURVE = 2000


def train(
    game: str,
    out: str | os.PathLike[str],
    *,
    minutes: float | None = None,
    steps: int | None = None,
    resume: bool = False,
    progress: Callable[[Run], None] | None = None,
    **settings: Any,
) -> Run:
    """Train a bot into the folder `out`. `settings` are fields of `TrainingConfig`.

    With `resume`, the run keeps its settings and finishes its budget, or trains `minutes` or `steps` more.
    """
    folder = RunFolder(Path(out))
    run = _plan(folder, {"game": game, **settings}, resume)
    _set_goal(run, minutes, steps)
    if run.share_done == 1:
        return run
    mirror = NetworkPolicy(build_network(_architecture(run.config)), temperature=1.0)
    parts = _build_envs(run.config, mirror)
    model = _build_model(run, parts[0] if len(parts) == 1 else JoinedVecEnv(parts))
    policy = model.policy
    assert isinstance(policy, NetworkActorCritic)
    mirror.network = policy.network
    lock = folder.lock()
    logger = configure(str(folder.path / "tensorboard"), ["tensorboard"])
    try:
        if resume:
            folder.restore(policy)
        folder.save(run, policy)
        model.set_logger(logger)
        imitation = Imitation(parts, policy, run.config.seed, lambda: run.share_done < run.config.imitation)
        with _spare_a_core():
            model.learn(2**62, [imitation, _Overseer(run, folder, policy, progress)], reset_num_timesteps=False)
    finally:
        # Ctrl-C lands here too.
        if run.steps:
            folder.save(run, policy)
            folder.draw_curve(run)
        logger.close()
        lock.release()
    return run


def _plan(folder: RunFolder, settings: dict[str, Any], resume: bool) -> Run:
    try:
        config = TrainingConfig.model_validate({**competition(settings["game"]).training, **settings})
    except ValidationError as error:
        raise WizardkitError(f"Bad training setting: {first_problem(error)}.") from error
    if not resume:
        if folder.checkpoint.exists() or (folder.path / BOT_FILE_NAME).exists():
            raise WizardkitError(f"{folder.path} already holds a run. Add --resume, or choose another folder.")
        return Run(config=config)
    run = folder.read_run()
    for name in settings:
        if getattr(config, name) != (was := getattr(run.config, name)):
            raise WizardkitError(f"The run in {folder.path} has {name} = {was}. Leave it out, or start a new run.")
    return run


def _set_goal(run: Run, minutes: float | None, steps: int | None) -> None:
    if minutes is not None and steps is not None:
        raise WizardkitError("Give --minutes or --steps, not both.")
    if not 0 < next(budget for budget in (minutes, steps, 1) if budget is not None) < 2**62:
        raise WizardkitError("The minutes or steps to train must be more than 0.")
    if steps is not None:
        run.goal_steps, run.goal_seconds = run.steps + steps, None
    elif minutes is not None or not (run.goal_steps or run.goal_seconds):
        run.goal_steps, run.goal_seconds = None, run.seconds + 60 * (minutes or DEFAULT_MINUTES)


def _build_model(run: Run, env: VecEnv) -> MaskablePPO:
    config = run.config
    model = MaskablePPO(
        NetworkActorCritic,
        env,
        rollout_buffer_class=SlicedRolloutBuffer,
        policy_kwargs={"architecture": _architecture(config)},
        learning_rate=lambda _: config.learning_rate * run.fading,
        n_steps=config.rollout_steps,
        batch_size=min(config.minibatch, env.num_envs * config.rollout_steps),
        n_epochs=config.epochs,
        gamma=config.discount,
        gae_lambda=config.gae_lambda,
        ent_coef=config.entropy_bonus,
        # A resumed run must not replay the deals that it began with.
        seed=(config.seed * 1_000_003 + run.steps) % 2**31,
    )
    model.num_timesteps = run.steps
    # One step now, so that the engine's first compilation is not charged to the run's minutes.
    env.reset()
    env.step(np.zeros(env.num_envs, np.int64))
    return model


def _architecture(config: TrainingConfig) -> dict[str, Any]:
    return {"name": competition(config.game).network, "width": config.width}


def _build_envs(config: TrainingConfig, mirror: NetworkPolicy) -> list[WizardVecEnv]:
    tables = list(product(config.players, [mirror if bot == SELF else bot for bot in config.opponents]))
    shared: dict[str, Any] = {"shaping": config.shaping, "rules": config.rules, "cards": config.cards}
    count = max(1, config.games_at_once // len(tables))
    return [WizardVecEnv(config.game, count, players=size, opponents=bot, **shared) for size, bot in tables]


@contextmanager
def _spare_a_core() -> Iterator[None]:
    """These networks are small, and torch's threads stall each other badly when every core is busy."""
    before = torch.get_num_threads()
    torch.set_num_threads(max(1, min(4, before - 1)))
    try:
        yield
    finally:
        torch.set_num_threads(before)


class _Overseer(BaseCallback):
    """Keeps the run's record, saves it every few seconds, and stops when the budget is spent."""

    def __init__(
        self, run: Run, folder: RunFolder, policy: NetworkActorCritic, progress: Callable[[Run], None] | None
    ) -> None:
        super().__init__()
        self._run, self._folder, self._policy, self._progress = run, folder, policy, progress
        self._wins: deque[bool] = deque(maxlen=_GAMES_IN_WIN_RATE)
        self._clock = self._saved_at = time.monotonic()
        self._spent = False

    def _on_step(self) -> bool:
        infos = self.locals["infos"]
        self._wins.extend(infos[row]["is_success"] for row in self.locals["dones"].nonzero()[0])
        return not self._spent

    def _on_rollout_start(self) -> None:
        """The last rollout has now been learned from."""
        run, now = self._run, time.monotonic()
        if self.model.num_timesteps == run.steps:
            self._clock = now
            return
        run.steps, run.seconds, self._clock = self.model.num_timesteps, run.seconds + now - self._clock, now
        if self._wins:
            win_rate = sum(self._wins) / len(self._wins)
            self.logger.record("rollout/win_rate", win_rate)
            run.curve.append(CurvePoint(run.steps, round(run.seconds, 1), round(win_rate, 4)))
            if len(run.curve) > _POINTS_IN_CURVE:
                del run.curve[1:-1:2]
        if now - self._saved_at > _SECONDS_BETWEEN_SAVES:
            self._folder.save(run, self._policy)
            self._saved_at = now
        if self._progress:
            self._progress(run)
        self.model.ent_coef = run.config.entropy_bonus * run.fading  # type: ignore[attr-defined]
        self._spent = run.share_done == 1
