"""A training run on disk: the bot, a checkpoint to resume from, the learning curve and TensorBoard's logs."""

import io
from pathlib import Path
from typing import NamedTuple

import torch
from filelock import FileLock, Timeout
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter
from pydantic import BaseModel, ValidationError

from ..agents.bot_file import read_tensors, write_bot, write_tensors
from ..agents.competitions import competition
from ..agents.names import BOT_FILE_NAME
from ..core.errors import WizardkitError, first_problem
from ..core.files import explain_os_errors, write_atomically
from .config import TrainingConfig
from .policy import NetworkActorCritic

FORMAT_VERSION = 1
CHECKPOINT_NAME = "checkpoint.safetensors"
CURVE_NAME = "curve.png"


class CurvePoint(NamedTuple):
    steps: int
    seconds: float
    win_rate: float


class Run(BaseModel):
    """A run's settings and how far it has come. It ends at `goal_steps` or `goal_seconds`, whichever is set."""

    format_version: int = FORMAT_VERSION
    config: TrainingConfig
    goal_steps: int | None = None
    goal_seconds: float | None = None
    steps: int = 0
    seconds: float = 0.0
    curve: list[CurvePoint] = []

    @property
    def fading(self) -> float:
        return 1 - 0.95 * self.share_done

    @property
    def share_done(self) -> float:
        return min(1.0, self.steps / self.goal_steps if self.goal_steps else self.seconds / (self.goal_seconds or 1))


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.checkpoint = path / CHECKPOINT_NAME

    def lock(self) -> FileLock:
        """Held while training, so that two runs cannot write over each other."""
        lock = FileLock(self.path / ".lock")
        with explain_os_errors("write to", self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                raise WizardkitError(f"Another run is training in {self.path}. Choose another folder.") from None
        return lock

    def read_run(self) -> Run:
        if not self.checkpoint.exists():
            raise WizardkitError(f"There is no run to resume in {self.path}. Leave out --resume to start one.")
        metadata = read_tensors(self.checkpoint, "checkpoint")[1]
        try:
            run = Run.model_validate_json(metadata.get("run", ""))
        except ValidationError as error:
            raise WizardkitError(f"{self.checkpoint} is damaged or too new ({first_problem(error)}).") from error
        if run.format_version != FORMAT_VERSION:
            raise WizardkitError(f"{self.checkpoint} is from a newer wizardkit. Upgrade to resume it.")
        return run

    def restore(self, policy: NetworkActorCritic) -> None:
        tensors = read_tensors(self.checkpoint, "checkpoint")[0]
        optimizer = policy.optimizer.state_dict()
        for key in [key for key in tensors if key.startswith("optimizer.")]:
            _, parameter, name = key.split(".")
            optimizer["state"].setdefault(int(parameter), {})[name] = tensors.pop(key)
        try:
            policy.network.load_state_dict(tensors)
        except RuntimeError as error:
            raise WizardkitError(f"{self.checkpoint} is damaged: its weights do not fit its network.") from error
        policy.optimizer.load_state_dict(optimizer)

    def save(self, run: Run, policy: NetworkActorCritic) -> None:
        """The checkpoint is one file, replaced in one step, so a kill at any moment leaves a whole one."""
        tensors: dict[str, torch.Tensor] = policy.network.state_dict()
        for parameter, state in policy.optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer.{parameter}.{name}": tensor for name, tensor in state.items()}
        write_tensors(self.checkpoint, tensors, {"run": run.model_dump_json()})
        made_by = run.model_dump_json(include={"config", "steps"})
        engine = competition(run.config.game).engine
        path = self.path / BOT_FILE_NAME
        write_bot(path, policy.network, policy.architecture, engine, made_by, run.config.temperature)

    def draw_curve(self, run: Run) -> None:
        figure = Figure(figsize=(7, 4), layout="constrained")
        axes = figure.subplots()
        axes.plot([point.steps for point in run.curve], [point.win_rate for point in run.curve], color="rebeccapurple")
        even = sum(1 / players for players in run.config.players) / len(run.config.players)
        axes.axhline(even, color="grey", linestyle="--", linewidth=1, label="an even share")
        against = " and ".join(Path(opponent).name for opponent in run.config.opponents)
        axes.set_title(f"{run.config.game}: {run.seconds / 60:.1f} minutes against {against}", parse_math=False)
        axes.set(xlabel="Steps", ylabel="Training games won", ylim=(0, 1), xlim=(0, None))
        axes.xaxis.set_major_formatter(EngFormatter())
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right")
        image = io.BytesIO()
        figure.savefig(image, format="png", dpi=120)
        write_atomically(self.path / CURVE_NAME, image.getvalue())
