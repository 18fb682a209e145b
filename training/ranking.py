"""`python -m wizardkit.training.ranking`: fit the weights that rank a small model's candidates, and print them."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np

from ..narrator.ranking import score

RATINGS = Path(__file__).with_name("rated_turns.jsonl")
_PENALTY = 20

Row = dict[str, Any]


def fit(rows: Sequence[Row]) -> dict[str, dict[str, float]]:
    """Ridge regression on the share of raters who called a candidate good. Only candidates for one disc compete."""
    names, discs = list(rows[0]["features"]), np.array([row["disc"] for row in rows])
    table = np.array([[*(row["features"][name] for name in names), _good(row)] for row in rows])
    centre = table[:, :-1].mean(0)
    for disc in set(discs):
        table[discs == disc] -= table[discs == disc].mean(0)
    spread = table[:, :-1].std(0)
    scaled = table[:, :-1] / spread
    weights = np.linalg.solve(scaled.T @ scaled + _PENALTY * np.eye(len(names)), scaled.T @ table[:, -1]) / spread
    return {
        name: {"weight": round(float(weight), 4), "mean": round(float(middle), 4)}
        for name, weight, middle in zip(names, weights, centre, strict=True)
    }


def cross_validated(rows: Sequence[Row]) -> dict[str, float]:
    """Over the cases that have several candidates, each ranked by weights fitted to the other spells."""
    cases = defaultdict(list)
    for row in rows:
        cases[row["spell"], row["disc"]].append(row)
    picked, dealt = [], []
    for (spell, _), candidates in cases.items():
        if len(candidates) > 1:
            weights = fit([row for row in rows if row["spell"] != spell])
            scores = [score(row["features"], weights) for row in candidates]
            picked.append(_good(candidates[scores.index(max(scores))]))
            dealt.append(mean(map(_good, candidates)))
    return {"cases": len(picked), "good_if_ranked": round(mean(picked), 3), "good_at_random": round(mean(dealt), 3)}


def report() -> dict[str, Any]:
    """As narrator/ranking.json holds it."""
    rows = [json.loads(line) for line in RATINGS.read_text(encoding="utf-8").splitlines()]
    return {"command": "python -m wizardkit.training.ranking", **cross_validated(rows), "features": fit(rows)}


def _good(row: Row) -> float:
    return float(mean(mark > 0 for mark in row["marks"]))


if __name__ == "__main__":
    print(json.dumps(report(), indent=2))
