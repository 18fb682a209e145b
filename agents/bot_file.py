"""Bot files: safetensors whose metadata names the game, the encoding and the architecture. Never a pickle."""

import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
import torch
from torch import Tensor

from ..core.errors import WizardkitError
from ..core.files import MEGABYTE, check_ordinary, explain_os_errors, write_atomically
from ..games.engine import Engine
from .networks import NetworkPolicy, build_network

FORMAT = "wizardkit-bot"
FORMAT_VERSION = 1
_LARGEST_BOT = 2048 * MEGABYTE  # The widest and deepest that `train` makes is about half of this.


def write_bot(
    path: Path,
    weights: Mapping[str, Tensor],
    architecture: Mapping[str, Any],
    engine: type[Engine],
    made_by: str,
    temperature: float = 1.0,
) -> None:
    metadata = {
        "format": FORMAT,
        "format_version": str(FORMAT_VERSION),
        "game": engine.name,
        "encoding_version": str(engine.encoding.version),
        "architecture": json.dumps(architecture),
        "temperature": str(temperature),
        "made_by": made_by,
    }
    write_tensors(path, weights, metadata)


def read_bot(path: Path, engine: type[Engine]) -> NetworkPolicy:
    with explain_os_errors("read", path):
        check_ordinary(path)
        if path.stat().st_size > _LARGEST_BOT:
            raise WizardkitError(f"{path} is larger than the limit of 2 GB for a bot file. Check its name.")
    if zipfile.is_zipfile(path):
        raise WizardkitError(
            f"{path} is a zip, not a bot file. For a stable-baselines3 model, first call "
            f'wizardkit.training.save_bot(model, "bot.safetensors", game="{engine.name}").'
        )
    # The weights are read last, so that a language model named by mistake, or a damaged file, takes no memory.
    with _opened(path, "bot file", "numpy") as file:
        _check_metadata(path, metadata := file.metadata() or {}, engine)
        shapes = {name: tuple(file.get_slice(name).get_shape()) for name in file.keys()}  # noqa: SIM118
    try:
        architecture = dict(json.loads(metadata["architecture"]))
        if max(architecture.get("depth", 0), len(architecture.get("sizes", ())) - 1) > len(shapes):
            raise ValueError("more layers than weights, which could take for ever to build")
        # On the meta device the architecture takes no memory, however large a damaged file says it is.
        with torch.device("meta"):
            network = build_network(architecture, engine.name)
        if shapes != {name: tensor.shape for name, tensor in network.state_dict().items()}:
            raise ValueError("other weights than the network's")
        tensors, _ = read_tensors(path, "bot file")
        network.load_state_dict(tensors, assign=True)
        temperature = float(metadata["temperature"])
        logits = network(torch.zeros(1, engine.encoding.observation_size))[0]
    except WizardkitError:
        raise
    except (LookupError, TypeError, ValueError, RuntimeError) as error:
        raise WizardkitError(f"{path} is damaged: its weights do not fit its architecture. Save it again.") from error
    if logits.shape[1] != engine.encoding.action_count or not all(each.isfinite().all() for each in tensors.values()):
        raise WizardkitError(f"{path} is damaged: its network does not give a number for each action. Save it again.")
    if not temperature >= 1e-6:
        raise WizardkitError(f"{path} is damaged: its temperature is {temperature}. Save it again.")
    return NetworkPolicy(network.eval(), temperature, architecture)


def write_tensors(path: Path, tensors: Mapping[str, Tensor], metadata: dict[str, str]) -> None:
    plain = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    write_atomically(path, safetensors.torch.save(plain, metadata))


def read_tensors(path: Path, what: str) -> tuple[dict[str, Tensor], dict[str, str]]:
    with _opened(path, what, "pt") as file:
        # Copies, so that the file can be replaced while they are in use.
        return {name: file.get_tensor(name).clone() for name in file.keys()}, file.metadata() or {}  # noqa: SIM118


def read_metadata(path: Path, what: str) -> dict[str, str]:
    with _opened(path, what, "numpy") as file:
        return file.metadata() or {}


@contextmanager
def _opened(path: Path, what: str, framework: str) -> Iterator[Any]:
    """For "pt", torch at once reserves memory for the whole file."""
    try:
        with explain_os_errors("read", path), safetensors.safe_open(path, framework) as file:
            yield file
    except safetensors.SafetensorError as error:
        raise WizardkitError(f"{path} is damaged or is not a {what} ({error}). Use another copy.") from error


def _check_metadata(path: Path, metadata: Mapping[str, str], engine: type[Engine]) -> None:
    if metadata.get("format") != FORMAT:
        raise WizardkitError(f"{path} is not a wizardkit bot. Make one with `wizardkit train` or `save_bot`.")
    if metadata.get("game") != engine.name:
        raise WizardkitError(f"{path} plays {metadata.get('game')!r:.40}, not {engine.name!r}. Choose another bot.")
    for key, ours in (("format_version", FORMAT_VERSION), ("encoding_version", engine.encoding.version)):
        if metadata.get(key) != str(ours):
            raise WizardkitError(
                f"{path} has {key} {metadata.get(key)!r:.20}, and this wizardkit reads {ours}. Upgrade wizardkit."
            )
