"""Everything that decides a training run."""

from collections.abc import Mapping
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from ..agents.bots import load_bot
from ..agents.competitions import competition
from ..agents.names import anchored, for_rules
from ..agents.networks import NetworkPolicy, build_network
from ..core.errors import WizardkitError, explain_invalid
from ..games.catalog import game_spec

SELF = "self"
_LONGEST_ROLLOUT = 4_000_000  # about 15 GB


class TrainingConfig(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    game: str
    players: tuple[int, ...] = Field((2,), min_length=1)
    opponents: tuple[str, ...] = Field((SELF, SELF, "heuristic"), min_length=1)
    """The games are shared equally between every pairing of a table size and an opponent, so a repeat counts twice."""
    seed: int = Field(0, ge=0, lt=2**31)
    rules: dict[str, Any] = {}
    cards: str | None = None
    start_from: str | None = None
    """A bot that `train` made, whose shape and weights take the place of random ones and of imitation."""

    imitation: float = Field(0.15, ge=0, le=1)
    """The share of the run, at its start, in which the bot also learns from the heuristic's moves."""
    imitation_limit: int = Field(2_000_000, ge=0)
    """However long the run, imitation ends after this many steps."""

    games_at_once: int = Field(1024, ge=1)
    rollout_steps: int = Field(24, ge=2)
    minibatch: int = Field(2048, ge=2)
    epochs: int = Field(1, ge=1)
    learning_rate: float = Field(1e-3, gt=0)
    weight_decay: float = Field(0.0, ge=0)
    """Of the hidden layers, which otherwise grow all through a long run."""
    entropy_bonus: float = Field(0.01, ge=0)
    """The regulariser. This and the learning rate fall in a straight line, to a twentieth by the end."""
    entropy_floor: float = Field(0.0, ge=0)
    """The bonus falls no lower than this. A bidder that stops varying its bids stops learning."""
    gae_lambda: float = Field(0.85, ge=0, le=1)
    shaping: float = Field(1.0, ge=0)
    """The weight of the reward for the final lead. Without it, a bot that always loses learns nothing.

    For a network with a critic, it falls as the learning rate does.
    """
    draw_reward: float | None = Field(None, ge=-1, le=1)
    """In place of the game's own."""
    guessing: float = Field(0.1, ge=0)
    """The weight of the loss for guessing what is hidden, such as the bid to beat."""
    temperature: float = Field(0.4, ge=1e-3)
    """The saved bot samples at this temperature. Below 1 it explores less than it did in training."""
    shared_weights: bool = True
    """Whether one small network reads every card or word. Without it, the observation is read as plain numbers."""
    network: str | None = None
    """That network's architecture, in place of the game's own."""
    width: int = Field(128, ge=1, le=4096)
    depth: int = Field(2, ge=1, le=16)

    @property
    def yardsticks(self) -> list[str]:
        """The opponents that the learning curve is measured against: those that do not learn, if there are any."""
        return list(dict.fromkeys([name for name in self.opponents if name != SELF] or self.opponents))

    @property
    def architecture(self) -> dict[str, Any]:
        contest, size = competition(self.game), {"width": self.width, "depth": self.depth}
        if self.shared_weights:
            return {"name": self.network or contest.network, **size}
        encoding = contest.engine.encoding
        return {"name": "flat", "observations": encoding.observation_size, "actions": encoding.action_count, **size}

    def bot(self, name: str) -> str:
        """What a bot's name means under this run's rules."""
        return for_rules(self.game, name, self.rules)

    @field_validator("opponents", mode="before")
    @classmethod
    def _anchor_bots(cls, bots: Any) -> Any:
        names = map(str, bots if isinstance(bots, list | tuple) else [bots])
        return [name if name == SELF else anchored(name) for name in names]

    @field_validator("start_from", mode="before")
    @classmethod
    def _anchor_start(cls, bot: Any) -> Any:
        return bot and anchored(str(bot))

    @field_validator("cards", mode="before")
    @classmethod
    def _anchor_cards(cls, cards: Any) -> Any:
        return cards and str(Path(cards).resolve())

    @field_validator("players", mode="before")
    @classmethod
    def _one_or_several(cls, players: Any) -> Any:
        return players.split(",") if isinstance(players, str) else [players] if isinstance(players, int) else players

    @model_validator(mode="after")
    def _has_its_network(self) -> Self:
        if self.network and self.network not in (known := resolve_name(competition(self.game).architectures)):
            raise ValueError(f"the network is {' or '.join(known)}")
        return self

    @model_validator(mode="after")
    def _fits_in_memory(self) -> Self:
        if self.games_at_once * self.rollout_steps > _LONGEST_ROLLOUT:
            raise ValueError(f"games_at_once times rollout_steps can be at most {_LONGEST_ROLLOUT:,}")
        return self


def planned_config(settings: Mapping[str, Any]) -> TrainingConfig:
    """For a new run: `settings`, then the shape of the bot that it starts from, then the game's own defaults."""
    config = checked_config(settings)
    if config.start_from:
        if (shape := trained_shape(config.game, config.start_from)) is None:
            raise WizardkitError(
                f"A run can start only from a bot that `train` made, and {config.start_from:.200} is not one."
            )
        config = checked_config(settings := {**shape, **settings})
    network, spec = config.architecture["name"], game_spec(config.game)
    options = spec.checked_options(config.players[0], config.rules)
    # The network is written in, so that the run still resumes when the game has a newer one.
    named = {"network": network} if config.shared_weights else {}
    return checked_config({**competition(config.game).training(network, options), **settings, **named})


def checked_config(settings: Mapping[str, Any]) -> TrainingConfig:
    with explain_invalid(lambda problem: WizardkitError(f"Bad training setting: {problem}.")):
        return TrainingConfig.model_validate(settings)


def trained_shape(game: str, bot: str) -> dict[str, Any] | None:
    """The settings that give a network which can take this bot's weights. None unless `train` made it."""
    policy = load_bot(game, bot)
    if not (isinstance(policy, NetworkPolicy) and "width" in policy.architecture):
        return None
    name, shape = policy.architecture["name"], {key: policy.architecture[key] for key in ("width", "depth")}
    if name == "flat":
        return shape | {"shared_weights": False}
    # A newer form of the same network only has more inputs, so it is the one to carry on with.
    usual = build_network({"name": competition(game).network, "width": 1, "depth": 1}, game)
    return shape if type(usual) is type(policy.network) else shape | {"network": name}
