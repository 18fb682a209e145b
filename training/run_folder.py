"""A training run on disk: the bot, a checkpoint to resume from, the learning curve and TensorBoard's logs."""

import io
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NamedTuple

from filelock import FileLock, Timeout
from matplotlib.ticker import EngFormatter, PercentFormatter
from pydantic import BaseModel, NonNegativeFloat, NonNegativeInt, model_validator
from tensorboard.compat.proto.event_pb2 import Event, SessionLog  # type: ignore[import-untyped]
from tensorboard.compat.proto.summary_pb2 import Summary  # type: ignore[import-untyped]
from tensorboard.summary.writer.record_writer import RecordWriter  # type: ignore[import-untyped]

from ..agents.bot_file import read_metadata, read_tensors, write_bot, write_tensors
from ..agents.competitions import competition
from ..agents.names import BOT_FILE_NAME
from ..core.charts import INK, as_image, new_figure
from ..core.errors import WizardkitError, explain_invalid
from ..core.files import explain_os_errors, write_atomically
from ..core.grids import as_csv
from ..core.outputs import Output, holding
from ..games.catalog import game_spec
from .config import SELF, TrainingConfig
from .learner import Learner, Weights
from .rollouts import Tally

FORMAT_VERSION = 2
CHECKPOINT_NAME = "checkpoint.safetensors"
CARDS_NAME = "cards-in-use.csv"
CURVE_NAME = "curve.png"
_LOCK_NAME = ".lock"
_MAIN = "main/"
_LEAGUE_SETTINGS = ("steps_between_past_selves", "pool_size", "exploiter_share", "exploiter_life")
_ANOTHER_FOLDER = "Choose another folder."
_START_AGAIN = "Train in a new folder, with --set start_from=FOLDER to keep what the bot has learnt."


class CurvePoint(NamedTuple):
    steps: int
    seconds: float
    win_rate: float


class Run(BaseModel, allow_inf_nan=False):
    """A run's settings and how far it has come. It ends at `goal_steps` or `goal_seconds`, whichever is set."""

    format_version: int = FORMAT_VERSION
    rules_version: int = 1
    config: TrainingConfig
    goal_steps: NonNegativeInt | None = None
    goal_seconds: NonNegativeFloat | None = None
    steps: NonNegativeInt = 0
    seconds: NonNegativeFloat = 0.0
    curve: list[CurvePoint] = []

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, stored: Any) -> Any:
        """It trained in a league, whose games now go to self-play. Its network went without saying."""
        match stored:
            case {"format_version": 1, "config": {"game": str(game), "opponents": list(opponents)} as config}:
                config = {name: value for name, value in config.items() if name not in _LEAGUE_SETTINGS}
                config["opponents"] = [SELF if name in ("past", "exploiter") else name for name in opponents]
                if stored.get("rules_version", 1) == 1 and not config.get("network"):
                    config["network"] = next(iter(resolve_name(competition(game).architectures)))
                return stored | {"format_version": FORMAT_VERSION, "config": config}
        return stored

    def as_begun(self, config: TrainingConfig) -> TrainingConfig:
        """`config`, with the rules options written in whose defaults have changed since this run began."""
        rules = game_spec(config.game).options_from(self.rules_version, config.rules)
        return config.model_copy(update={"rules": rules})

    @property
    def fading(self) -> float:
        return 1 - 0.95 * self.share_done

    @property
    def share_done(self) -> float:
        return min(1.0, self.steps / self.goal_steps if self.goal_steps else self.seconds / (self.goal_seconds or 1))


class Checkpoint(NamedTuple):
    """A copy of a run between two rounds."""

    run: Run
    tensors: Weights
    bot: Weights


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.checkpoint = path / CHECKPOINT_NAME

    def check_free(self) -> None:
        """For a new run. Once the folder has a checkpoint, the run's file names are its own."""
        if self.checkpoint.exists() or (self.path / BOT_FILE_NAME).exists():
            raise WizardkitError(f"{self.path} already holds a run. Add --resume, or choose another folder.")
        for name in (CURVE_NAME, _LOCK_NAME):
            Output(self.path / name, cure=_ANOTHER_FOLDER).check_loses_nothing()

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Locked, so that two runs cannot write over each other."""
        lock = FileLock(self.path / _LOCK_NAME)
        with explain_os_errors("write to", self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            try:
                lock.acquire(blocking=False)
            except Timeout:
                raise WizardkitError(f"Another run is training in {self.path}. {_ANOTHER_FOLDER}") from None
        try:
            yield
        finally:
            lock.release()

    def keep_cards(self, config: TrainingConfig) -> None:
        """So that the run resumes with the same cards, whatever becomes of the user's file."""
        if config.cards:
            form = game_spec(config.game).card_format
            text = as_csv(form.as_rows(form.read(Path(config.cards)).cards))
            # A run that was killed before its first checkpoint leaves the same copy.
            Output(self.path / CARDS_NAME, is_own=holding(text), inputs=[config.cards], cure=_ANOTHER_FOLDER).write(
                text
            )

    def with_kept_cards(self, config: TrainingConfig) -> TrainingConfig:
        return config.model_copy(update={"cards": str(self.path.resolve() / CARDS_NAME)}) if config.cards else config

    def read_run(self) -> Run:
        if not self.checkpoint.exists():
            raise WizardkitError(f"There is no run to resume in {self.path}. Leave out --resume to start one.")
        metadata = read_metadata(self.checkpoint, "checkpoint")
        with explain_invalid(
            lambda problem: WizardkitError(f"{self.checkpoint} is damaged or too new ({problem}). {_START_AGAIN}")
        ):
            run = Run.model_validate_json(metadata.get("run", ""))
        latest_rules = game_spec(run.config.game).game_class.rules_version
        if run.format_version != FORMAT_VERSION or run.rules_version > latest_rules:
            raise WizardkitError(f"{self.checkpoint} is from a newer wizardkit. Upgrade to resume it.")
        run.config = run.as_begun(run.config)
        return run

    def restore(self, learner: Learner) -> None:
        tensors = read_tensors(self.checkpoint, "checkpoint")[0]
        try:
            learner.restore({key.removeprefix(_MAIN): tensors[key] for key in tensors if key.startswith(_MAIN)})
        except (KeyError, RuntimeError) as error:
            raise WizardkitError(f"{self.checkpoint} is damaged: its weights do not fit. {_START_AGAIN}") from error

    @staticmethod
    def checkpoint_of(run: Run, learner: Learner) -> Checkpoint:
        tensors = {_MAIN + key: tensor for key, tensor in learner.state().items()}
        return Checkpoint(run.model_copy(update={"curve": list(run.curve)}), tensors, learner.weights())

    def save(self, checkpoint: Checkpoint) -> None:
        """The checkpoint is one file, replaced in one step, so a kill at any moment leaves a whole one."""
        run, config = checkpoint.run, checkpoint.run.config
        write_tensors(self.checkpoint, checkpoint.tensors, {"run": run.model_dump_json()})
        made_by, engine = run.model_dump_json(include={"config", "steps"}), competition(config.game).engine
        write_bot(self.path / BOT_FILE_NAME, checkpoint.bot, config.architecture, engine, made_by, config.temperature)

    def start_log(self, steps: int) -> None:
        """TensorBoard then forgets any rounds that a killed run played after its last checkpoint."""
        self._log = self.path / "tensorboard" / f"events.out.tfevents.{time.time():.6f}"
        restart = Event(step=steps + 1, session_log=SessionLog(status=SessionLog.START))
        self._append(Event(file_version="brain.Event:2"), restart)

    def log(self, steps: int, tally: Tally) -> None:
        rates = {f"win_rate/{Path(name).name}": tally.wins[name] / games for name, games in tally.games.items()}
        figures = rates | {"steps_per_second": tally.steps / tally.seconds}
        values = [Summary.Value(tag=_MAIN + name, simple_value=value) for name, value in figures.items()]
        self._append(Event(step=steps, summary=Summary(value=values)))

    def _append(self, *events: Event) -> None:
        """Not with a SummaryWriter, whose thread dies in a traceback when the disk is full."""
        records = io.BytesIO()
        for event in events:
            event.wall_time = time.time()
            RecordWriter(records).write(event.SerializeToString())
        with explain_os_errors("write", self._log):
            self._log.parent.mkdir(exist_ok=True)
            with self._log.open("ab") as file:
                file.write(records.getvalue())

    def draw_curve(self, run: Run) -> None:
        figure = new_figure(7, 4)
        axes = figure.subplots()
        axes.plot([point.steps for point in run.curve], [point.win_rate for point in run.curve], color=INK)
        even = sum(1 / players for players in run.config.players) / len(run.config.players)
        axes.axhline(even, color="grey", linestyle="--", linewidth=1, label="an even share")
        against = " and ".join(Path(opponent).name for opponent in run.config.yardsticks)
        axes.set_title(f"{run.config.game}: {run.seconds / 60:.1f} minutes against {against}", parse_math=False)
        axes.set(xlabel="Steps", ylabel="Training games won", ylim=(0, 1), xlim=(0, None))
        axes.xaxis.set_major_formatter(EngFormatter())
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right")
        write_atomically(self.path / CURVE_NAME, as_image(figure))
