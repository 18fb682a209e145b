"""A head: a small fitted function from a model's internals to scores, and the file that holds it."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from ...core import WizardkitError
from ...core.files import write_atomically
from .features import Features
from .readers import ENCODER, LANGUAGE_MODEL, Floats

# Raise this whenever the file's layout, the features or the readers change.
FORMAT_VERSION = "1"
# Anchors are unit vectors, stored as whole numbers of this many steps.
ANCHOR_STEPS = 127


@dataclass(frozen=True)
class Head:
    """Ridge regression: a linear term, plus a weighted likeness to each anchor. A linear head has no anchors."""

    weights: Floats  # (parts * width + cues, outputs)
    bias: Floats  # (outputs,)
    centre: Floats  # (width,)
    projection: Floats  # (width, directions)
    anchors: Floats  # (anchors, parts, directions)
    anchor_weights: Floats  # (anchors, outputs)

    def __call__(self, features: Features) -> Floats:
        """Scores, as (rows, outputs)."""
        scores: Floats = flatten(features) @ self.weights + self.bias
        if len(self.anchors):
            directions = project(features.states, self.centre, self.projection)
            scores += likeness(directions, self.anchors) @ self.anchor_weights
        return scores


def flatten(features: Features) -> Floats:
    return np.hstack([features.states.reshape(len(features.states), -1), features.cues])


def project(states: Floats, centre: Floats, projection: Floats) -> Floats:
    directions = np.tensordot(states - centre, projection, axes=1)
    unit: Floats = directions / np.linalg.norm(directions, axis=2, keepdims=True)
    return unit


def likeness(these: Floats, those: Floats) -> Floats:
    """A kernel that is 1 for the same row and near 0 for an unrelated one. Every part must be alike."""
    product = np.ones((len(these), len(those)), np.float32)
    for part in range(these.shape[1]):
        product *= (np.exp(these[:, part] @ those[:, part].T) - 0.9) / (np.e - 0.9)
    return product


def save_head(head: Head, path: Path, command: str) -> None:
    tensors = {field.name: np.ascontiguousarray(getattr(head, field.name), np.float32) for field in fields(head)}
    packed: dict[str, NDArray[Any]] = {
        "anchors": np.round(tensors["anchors"] * ANCHOR_STEPS).astype(np.int8),
        "projection": tensors["projection"].astype(np.float16),
    }
    metadata = {"format_version": FORMAT_VERSION, "models": f"{ENCODER} {LANGUAGE_MODEL}", "command": command}
    write_atomically(path, save({**tensors, **packed}, metadata))


def load_head(path: Path) -> Head:
    cure = "Reinstall wizardkit, or fit the heads again with: python -m wizardkit.training.heads"
    try:
        with safe_open(path, "numpy") as file:
            version = (file.metadata() or {}).get("format_version")
            if version != FORMAT_VERSION:
                raise WizardkitError(f"{path} has format version {version}, not {FORMAT_VERSION}. {cure}")
            tensors = {field.name: file.get_tensor(field.name).astype(np.float32) for field in fields(Head)}
    except (OSError, SafetensorError) as error:
        raise WizardkitError(f"{path} is missing or damaged. {cure}") from error
    tensors["anchors"] /= ANCHOR_STEPS
    return Head(**tensors)
