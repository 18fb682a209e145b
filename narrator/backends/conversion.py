"""Converting a model for onnxruntime once, so that an interruption or a second process does no harm."""

import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from ...core import WizardkitError
from ...core.files import explain_os_errors, write_atomically
from ...core.paths import cache_folder
from ...core.text import one_line
from ..downloads import describe_size, fetch_model

MANIFEST_FILE = "wizardkit.json"
CONTEXT = 2048  # Tokens. Each that is used takes 0.15 MB of memory in the 3B model, and 0.4 MB in the 1.7B.


class Manifest(BaseModel, frozen=True):
    """Written last, so a folder with a manifest that matches its files is whole."""

    version: Literal[1] = 1
    source: str
    layers: int
    heads: int
    head_size: int
    context: int
    file_sizes: dict[str, int]


def converted_folder(name: str) -> Path:
    source = str(Path(name).resolve()) if Path(name).is_dir() else name
    return cache_folder() / "models" / f"{Path(source).name}-{hashlib.sha256(source.encode()).hexdigest()[:8]}"


def read_manifest(folder: Path) -> Manifest | None:
    """None if the conversion is missing, damaged or of another version."""
    try:
        manifest = Manifest.model_validate_json((folder / MANIFEST_FILE).read_bytes())
        whole = all((folder / name).stat().st_size == size for name, size in manifest.file_sizes.items())
    except (OSError, ValidationError):
        return None
    return manifest if whole else None


def convert_once(name: str, notify: Callable[[str], None]) -> tuple[Path, Manifest]:
    """The converted model's folder. It holds the tokenizer too, so the download can be deleted afterwards."""
    folder = converted_folder(name)
    if manifest := read_manifest(folder):
        return folder, manifest
    source = fetch_model(name, notify)
    with explain_os_errors("write", folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{folder}.lock")
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            notify(f"Another process is converting {name}. Waiting for it.")
            held = lock.acquire()
        with held:
            if manifest := read_manifest(folder):
                return folder, manifest
            try:
                return folder, _convert(name, source, folder, notify)
            except BaseException:
                shutil.rmtree(folder, ignore_errors=True)  # Half a model is no use, and may be what filled the disk.
                raise


def _convert(name: str, source: Path, folder: Path, notify: Callable[[str], None]) -> Manifest:
    from safetensors import SafetensorError
    from transformers import AutoConfig, AutoTokenizer

    from .onnx_graph import head_size, write_graph

    try:
        config, tokenizer = AutoConfig.from_pretrained(source), AutoTokenizer.from_pretrained(source)
    except (OSError, ValueError) as error:
        raise _unreadable(source, error) from error
    plain_llama = config.model_type in ("llama", "smollm3") and not (config.attention_bias or config.mlp_bias)
    if not plain_llama or config.rope_parameters["rope_type"] != "default":
        raise WizardkitError(f'{name} cannot be converted for onnxruntime. Set runtime = "transformers".')
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    needed = sum(path.stat().st_size for path in source.glob("model*.safetensors")) // 2
    if shutil.disk_usage(folder).free < needed:
        raise WizardkitError(f"Converting {name} needs {describe_size(needed)} free in {folder.parent}. Make room.")
    notify(f"Converting {name} to run faster. This happens once.")
    fifths_done = 0

    def progress(share: float) -> None:
        nonlocal fifths_done
        if int(share * 5) > fifths_done:
            fifths_done = int(share * 5)
            notify(f"Converting: {fifths_done * 20}%")

    # First, while there is sure to be room: the tokenizer does not report a full disk as an OSError.
    tokenizer.save_pretrained(folder)
    try:
        write_graph(source, config, folder, CONTEXT, progress)
    except (KeyError, SafetensorError) as error:
        raise _unreadable(source, error) from error
    for path in folder.iterdir():  # Or after a power cut, the manifest could vouch for data that was never stored.
        with path.open("r+b") as file:
            os.fsync(file.fileno())
    manifest = Manifest(
        source=name,
        layers=config.num_hidden_layers,
        heads=config.num_key_value_heads,
        head_size=head_size(config),
        context=CONTEXT,
        file_sizes={path.name: path.stat().st_size for path in sorted(folder.iterdir())},
    )
    write_atomically(folder / MANIFEST_FILE, manifest.model_dump_json(indent=2))
    return manifest


def _unreadable(source: Path, error: Exception) -> WizardkitError:
    return WizardkitError(f"The model in {source} is damaged ({one_line(str(error)):.120}). Download it again.")
