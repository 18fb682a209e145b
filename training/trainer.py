"""`train`: rounds of regularised self-play, with checkpoints."""

import os
import re
import time
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from ..agents.bots import load_bot
from ..agents.names import CLASS_PATH
from ..core.errors import WizardkitError
from ..games.catalog import game_spec
from .config import checked_config, planned_config
from .learner import Learner
from .ppo import Lesson
from .rollouts import Tally
from .run_folder import Checkpoint, CurvePoint, Run, RunFolder
from .workers import Workers, open_workers

DEFAULT_MINUTES = 10.0
_TOO_SLOW = re.compile(r"(archmage(-v[0-9]+)?|llm)(@.*)?")
_SECONDS_BETWEEN_SAVES = 5.0
_ROLLOUTS_IN_ROUND = 4
_FEWEST_ROUNDS = 30
_GAMES_IN_WIN_RATE = 2000
_POINTS_IN_CURVE = 2000


def train(
    game: str,
    out: str | os.PathLike[str],
    *,
    minutes: float | None = None,
    steps: int | None = None,
    resume: bool = False,
    ray: str | None = None,
    progress: Callable[[Run], None] | None = None,
    **settings: Any,
) -> Run:
    """Train a bot into the folder `out`. `settings` are fields of `TrainingConfig`.

    With `resume`, the run keeps its settings and finishes its budget, or trains `minutes` or `steps` more. With `ray`,
    it trains on the cluster at that address.
    """
    folder = RunFolder(Path(out))
    found = _plan(folder, {"game": game, **settings}, resume)
    run = found.model_copy(deep=True)
    _set_goal(run, minutes, steps)
    if slow := [name for name in run.config.opponents if _TOO_SLOW.fullmatch(name)]:
        raise WizardkitError(f"{slow[0]:.60} thinks too long to train against. Use champion, or a bot file.")
    learner = Learner(folder.with_kept_cards(run.config) if resume else run.config, run.steps)
    if run.config.start_from and not resume:
        _take_weights(learner, run.config.start_from)
    users_bots = [load_bot(game, name) for name in run.config.opponents if CLASS_PATH.fullmatch(name)]
    with open_workers(ray, users_code=users_bots, gpu=True) as workers, folder.in_use():
        if _plan(folder, {"game": game, **settings}, resume) != found:
            raise WizardkitError(f"Another run has just trained in {folder.path}. Try again.")
        if resume:
            folder.restore(learner)
        else:
            folder.keep_cards(run.config)
        # Even a finished run is saved again, since a kill may have come between its checkpoint and its bot.
        _Rounds(run, learner, folder, workers).play(progress or (lambda _: None))
    return run


def _plan(folder: RunFolder, settings: dict[str, Any], resume: bool) -> Run:
    if not resume:
        config = planned_config(settings)
        folder.check_free()
        return Run(config=config, rules_version=game_spec(config.game).game_class.rules_version)
    config, run = checked_config(settings), folder.read_run()
    config = run.as_begun(config)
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


def _take_weights(learner: Learner, name: str) -> None:
    bot: Any = load_bot(learner.config.game, name)
    try:
        learner.restore(learner.weights() | bot.network.state_dict())  # An older network may lack some inputs.
    except RuntimeError:
        raise WizardkitError(
            f"To start from {name:.200}, leave out width, depth and network: it has its own."
        ) from None


def _unless_diverged(checkpoint: Checkpoint) -> Checkpoint:
    if not all(tensor.isfinite().all() for tensor in checkpoint.tensors.values()):
        raise WizardkitError("Training diverged, so the run stops at its last good round. Try a lower learning_rate.")
    return checkpoint


class _Rounds:
    """Plays rounds until the budget is spent, keeps the run's record, and saves it every few seconds."""

    def __init__(self, run: Run, learner: Learner, folder: RunFolder, workers: Workers) -> None:
        self._run, self._learner, self._folder, self._workers = run, learner, folder, workers
        self._recent: deque[tuple[int, int]] = deque()

    def play(self, progress: Callable[[Run], None]) -> None:
        run, folder = self._run, self._folder
        whole = folder.checkpoint_of(run, self._learner)
        folder.save(whole)
        folder.start_log(run.steps)
        saved_at = time.monotonic()
        try:
            while run.share_done < 1:
                self._play_round()
                whole = _unless_diverged(folder.checkpoint_of(run, self._learner))
                if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    folder.save(whole)
                    saved_at = time.monotonic()
                progress(run)
        finally:
            # Ctrl-C lands here too, and keeps the last whole round.
            folder.save(whole)
            folder.draw_curve(whole.run)

    def _play_round(self) -> None:
        run, config, began = self._run, self._run.config, time.monotonic()
        imitating = run.share_done < config.imitation and run.steps < config.imitation_limit and not config.start_from
        task = partial(self._learner.train, self._round_size(), Lesson(run.fading, imitating))
        ((self._learner, tally),) = self._workers([task])
        # The first round is a single rollout, whose time may be the engine's compilation.
        run.seconds += time.monotonic() - began if run.steps else 0
        run.steps += tally.steps
        self._folder.log(run.steps, tally)
        self._extend_curve(tally)

    def _round_size(self) -> int:
        run = self._run
        if not run.steps:
            return 1
        speed = run.steps / run.seconds if run.seconds else 0
        goal = run.goal_steps or speed * (run.goal_seconds or 0)
        usual = _ROLLOUTS_IN_ROUND * run.config.games_at_once * run.config.rollout_steps
        return max(1, int(min(usual, goal / _FEWEST_ROUNDS, goal - run.steps)))

    def _extend_curve(self, tally: Tally) -> None:
        run, names = self._run, self._run.config.yardsticks
        self._recent.append((sum(tally.games[name] for name in names), sum(tally.wins[name] for name in names)))
        while sum(games for games, _ in self._recent) - self._recent[0][0] >= _GAMES_IN_WIN_RATE:
            self._recent.popleft()
        games, wins = map(sum, zip(*self._recent, strict=True))
        if games:
            run.curve.append(CurvePoint(run.steps, round(run.seconds, 1), round(wins / games, 4)))
        if len(run.curve) > _POINTS_IN_CURVE:
            del run.curve[1:-1:2]
