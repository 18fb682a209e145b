"""Everything that decides a training run."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field


class TrainingConfig(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    game: str
    players: tuple[int, ...] = Field((2,), min_length=1)
    opponents: tuple[str, ...] = Field(("heuristic",), min_length=1)
    """The games are shared equally between every pairing of a table size and an opponent."""
    seed: int = Field(0, ge=0, lt=2**31)
    rules: dict[str, Any] = {}
    cards: str | None = None

    games_at_once: int = Field(512, ge=1)
    rollout_steps: int = Field(32, ge=2)
    minibatch: int = Field(1024, ge=2)
    epochs: int = Field(2, ge=1)
    learning_rate: float = Field(2e-3, gt=0)
    """At the start. It falls in a straight line to a twentieth of this."""
    entropy_bonus: float = Field(0.01, ge=0)
    discount: float = Field(1.0, gt=0, le=1)
    gae_lambda: float = Field(0.9, ge=0, le=1)
    shaping: float = Field(1.0, ge=0)
    """The weight of the reward for changes in the lead. Without it, a bot that always loses learns nothing."""
    width: int = Field(128, ge=1)
