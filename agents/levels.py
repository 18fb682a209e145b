"""The difficulty levels below `archmage`."""

import json

import numpy as np
from pydantic import BaseModel

from .competitions import Competition
from .interface import Bot, Builtin


class Level(BaseModel):
    """One of the two is set."""

    skill: float | None = None
    """The heuristic, with its weights this share of the way from a novice's to the tuned ones."""
    temperature: float | None = None
    """The champion, choosing this loosely."""

    def bot(self, contest: Competition, version: str = "") -> Bot:
        if self.temperature is not None:
            champion = contest.champion(f"champion{version}")
            champion.temperature = self.temperature
            return champion
        tuned = contest.heuristic_weights(f"heuristic{version}")
        novice = np.array([contest.novice.get(*pair) for pair in zip(contest.first_guess, tuned, strict=True)])
        return Builtin(novice + (self.skill or 0) * (tuned - novice))


def level_bot(contest: Competition, name: str, version: str = "") -> Bot:
    """`version` is a suffix such as "-v1", for the level as it was under an earlier edition of the rules."""
    levels = json.loads(contest.levels_file(version).read_text(encoding="utf-8"))["levels"]
    return Level.model_validate(levels[name]).bot(contest, version)
