"""Scoring a small model's candidates for what a spell does, with weights fitted to blind ratings."""

import json
from collections.abc import Mapping
from functools import cache
from math import inf
from pathlib import Path
from statistics import mean

from .job import Candidate, Critic, Job

WEIGHTS_FILE = Path(__file__).with_name("ranking.json")
# What the model should say when asked whether the spell worked. Code's own words settle the other two discs.
_SHOULD_WORK = {"cast": "Yes", "miscast": "No"}
# How much better than the average candidate is good enough to stop at.
_GOOD_ENOUGH = 0.03
_STALE_COST = 0.5


def rank_turn(disc: str, scene: str, candidate: Candidate, critic: Critic) -> float:
    found = features(disc, scene, candidate, critic)
    if disc == "cast" and found["disobeys"]:
        return -inf  # The spare outline just says that it worked, which beats showing that it did not.
    return score(found, _weights()) - _GOOD_ENOUGH - _STALE_COST * candidate.heard_before


def features(disc: str, scene: str, candidate: Candidate, critic: Critic) -> dict[str, float]:
    """Any that cannot be had are left out."""
    aim, said = candidate.earlier_blanks.get("aim", ""), list(candidate.blanks.values())
    found = {"uses_its_verb": float("verb" in candidate.blanks), "disobeys": 0.0}
    if candidate.likelihoods:
        found["likelihood"] = mean(candidate.likelihoods)
    if aim and scene and said:
        # A small model that has lost the spell falls back on retelling the scene.
        found |= zip(("like_the_spell", "like_the_scene"), critic.likeness(" ".join(said), [aim, scene]), strict=False)
    if aim and said and disc in _SHOULD_WORK:
        worked = critic.choose(worked_job(aim, said[-1]), ("Yes", "No"))
        found["disobeys"] = float(worked not in (None, _SHOULD_WORK[disc]))
    return found


def score(found: Mapping[str, float], weights: Mapping[str, Mapping[str, float]]) -> float:
    """The chance of being rated good, less that of the average candidate."""
    return sum(weights[name]["weight"] * (value - weights[name]["mean"]) for name, value in found.items())


def worked_job(aim: str, result: str) -> Job:
    return Job("spell_worked", {"aim": aim, "result": result}, seed=0)


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))["features"]
    return weights
