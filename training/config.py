"""Everything that decides a training run."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from ..agents.competitions import competition
from ..agents.names import anchored, for_rules

SELF, PAST, EXPLOITER = "self", "past", "exploiter"
LEAGUE_ROLES = (SELF, PAST, EXPLOITER)
_LONGEST_ROLLOUT = 4_000_000  # about 15 GB


class TrainingConfig(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    game: str
    players: tuple[int, ...] = Field((2,), min_length=1)
    opponents: tuple[str, ...] = Field((SELF, SELF, *["heuristic"] * 3, PAST, EXPLOITER), min_length=1)
    """The games are shared equally between every pairing of a table size and an opponent, so a repeat counts twice."""
    seed: int = Field(0, ge=0, lt=2**31)
    rules: dict[str, Any] = {}
    cards: str | None = None
    start_from: str | None = None
    """A bot that `train` made, whose size and weights take the place of random ones and of imitation."""

    imitation: float = Field(0.15, ge=0, le=1)
    """The share of the run, at its start, in which the bot also learns from the heuristic's moves."""
    imitation_limit: int = Field(2_000_000, ge=0)
    """However long the run, imitation ends after this many steps."""

    steps_between_past_selves: int = Field(2_000_000, ge=1)
    pool_size: int = Field(12, ge=1)
    """When the pool of past selves and retired exploiters is full, the least troublesome one leaves."""
    exploiter_share: float = Field(0.1, gt=0)
    """The exploiter trains for this many steps for each one of the main bot's."""
    exploiter_life: int = Field(2_000_000, ge=1)
    """After this many steps of its own, an exploiter retires to the pool and a copy of the main bot takes over."""

    games_at_once: int = Field(1024, ge=1)
    rollout_steps: int = Field(24, ge=2)
    minibatch: int = Field(2048, ge=2)
    epochs: int = Field(1, ge=1)
    learning_rate: float = Field(1e-3, gt=0)
    entropy_bonus: float = Field(0.01, ge=0)
    """This and the learning rate fall in a straight line, to a twentieth by the end."""
    entropy_floor: float = Field(0.0, ge=0)
    """The bonus falls no lower than this. A bidder that stops varying its bids stops learning."""
    gae_lambda: float = Field(0.85, ge=0, le=1)
    shaping: float = Field(1.0, ge=0)
    """The weight of the reward for the final lead. Without it, a bot that always loses learns nothing."""
    draw_reward: float | None = Field(None, ge=-1, le=1)
    """In place of the game's own."""
    guessing: float = Field(0.1, ge=0)
    """The weight of the loss for guessing the game's hidden fact, if it has one."""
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
        return list(dict.fromkeys([name for name in self.opponents if name not in LEAGUE_ROLES] or self.opponents))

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
        return [name if name in LEAGUE_ROLES else anchored(name) for name in names]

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
