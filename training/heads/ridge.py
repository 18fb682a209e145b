"""Fitting a head by ridge regression, and scoring rows with heads that never saw them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...narrator.judges.features import Features
from ...narrator.judges.heads import ANCHOR_STEPS, Head, flatten, likeness, project
from ...narrator.judges.readers import Floats


@dataclass(frozen=True)
class Recipe:
    penalty: float
    cue_weight: float  # How much each cue counts, beside all the states together.
    directions: int = 0  # Principal directions kept for the anchors. With none, the head is linear.


@dataclass(frozen=True)
class Examples:
    features: Features
    targets: Floats  # (rows, outputs). A row of NaN is scored but not fitted to.
    folds: NDArray[np.str_]  # Rows with the same name are held out together. Rows named "" never are.


def fit_head(features: Features, targets: Floats, recipe: Recipe) -> Head:
    labelled = ~np.isnan(targets[:, 0])
    features, targets = features.take(labelled), targets[labelled]
    rows, parts, width = features.states.shape
    inputs = flatten(features)
    emphasis = np.full(inputs.shape[1], recipe.cue_weight, np.float32)
    emphasis[: parts * width] = 0 if recipe.directions else (parts * width) ** -0.5
    mean, spread = inputs.mean(0), inputs.std(0)
    scale = np.divide(emphasis, spread, out=np.zeros_like(spread), where=spread > 1e-6)
    used = scale > 0
    scaled = ((inputs - mean) * scale)[:, used]

    centre, projection = _principal_directions(features.states.reshape(-1, width), recipe.directions)
    kernel = scaled @ scaled.T + 1
    anchors: Floats = np.zeros((0, parts, 0), np.float32)
    if recipe.directions:
        # Rounded as the file will round them, so the saved head is the one that was fitted.
        anchors = np.round(project(features.states, centre, projection) * ANCHOR_STEPS)
        anchors /= ANCHOR_STEPS
        kernel += likeness(anchors, anchors)
    kernel[np.diag_indices(rows)] += recipe.penalty
    duals = _solve(kernel, targets)

    weights = np.zeros((len(scale), targets.shape[1]), np.float32)
    weights[used] = scale[used, None] * (scaled.T @ duals)
    return Head(weights, duals.sum(0) - mean @ weights, centre, projection, anchors, duals[: len(anchors)])


def out_of_fold(examples: Examples, recipe: Recipe) -> Floats:
    """Each row's scores from a head fitted to the other folds. NaN where there is no such head."""
    scores = np.full(examples.targets.shape, np.nan, np.float32)
    for fold in sorted(set(examples.folds) - {""}):
        held_out = examples.folds == fold
        if not np.isnan(examples.targets[~held_out]).all():
            head = fit_head(examples.features.take(~held_out), examples.targets[~held_out], recipe)
            scores[held_out] = head(examples.features.take(held_out))
    return scores


def _solve(kernel: Floats, targets: Floats) -> Floats:
    """By Cholesky in float32, which on thousands of rows is several times faster than NumPy's general solver."""
    import torch

    factor = torch.linalg.cholesky(torch.from_numpy(kernel).float())
    return torch.cholesky_solve(torch.from_numpy(targets).float(), factor).numpy()


def _principal_directions(states: Floats, count: int) -> tuple[Floats, Floats]:
    centre, spread = states.mean(0), states.std(0) + 1e-6
    if not count:
        return centre, np.zeros((len(centre), 0), np.float32)
    import torch

    with torch.random.fork_rng():
        torch.manual_seed(0)
        standard = torch.from_numpy((states - centre) / spread)
        axes = torch.svd_lowrank(standard, q=min(count, *states.shape), niter=4)[2].numpy()
    projection = axes / spread[:, None]
    # Only directions matter, so the largest entry can be brought safely within float16.
    return centre, (projection / np.abs(projection).max()).astype(np.float16).astype(np.float32)
