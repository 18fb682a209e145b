"""Everything that decides a training run."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, field_validator

from ..agents.names import anchored

SELF = "self"


class TrainingConfig(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    game: str
    players: tuple[int, ...] = Field((2,), min_length=1)
    opponents: tuple[str, ...] = Field(("heuristic",), min_length=1)
    """The games are shared equally between every pairing of a table size and an opponent. "self" is the learner."""
    seed: int = Field(0, ge=0, lt=2**31)
    rules: dict[str, Any] = {}
    cards: str | None = None

    imitation: float = Field(0.15, ge=0, le=1)
    """The share of the run, at its start, in which the bot also learns from the heuristic's moves."""

    games_at_once: int = Field(512, ge=1)
    rollout_steps: int = Field(32, ge=2)
    minibatch: int = Field(2048, ge=2)
    epochs: int = Field(1, ge=1)
    learning_rate: float = Field(1e-3, gt=0)
    entropy_bonus: float = Field(0.01, ge=0)
    """This and the learning rate fall in a straight line, to a twentieth by the end."""
    discount: float = Field(1.0, gt=0, le=1)
    gae_lambda: float = Field(0.85, ge=0, le=1)
    shaping: float = Field(1.0, ge=0)
    """The weight of the reward for changes in the lead. Without it, a bot that always loses learns nothing."""
    temperature: float = Field(0.4, gt=0)
    """The saved bot samples at this temperature. Below 1 it explores less than it did in training."""
    width: int = Field(128, ge=1)

    @field_validator("opponents", mode="before")
    @classmethod
    def _anchor_bots(cls, bots: Any) -> Any:
        return [
            bot if bot == SELF else anchored(str(bot)) for bot in (bots if isinstance(bots, list | tuple) else [bots])
        ]

    @field_validator("cards", mode="before")
    @classmethod
    def _anchor_cards(cls, cards: Any) -> Any:
        return cards and str(Path(cards).resolve())

    @field_validator("players", mode="before")
    @classmethod
    def _one_or_several(cls, players: Any) -> Any:
        return [players] if isinstance(players, int) else players
