"""Converting a model for onnxruntime once, so that an interruption or a second process does no harm."""

import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from ...core import WizardkitError
from ...core.files import explain_os_errors, write_atomically
from ...core.paths import cache_folder
from ...core.text import describe_size, one_line
from ..background import is_background, run_module
from ..downloads import INSTALLER, fetch_model, own_folder
from ..locks import waiting_for
from .architectures import Architecture
from .profile import ROOMY_CONTEXT
from .writers import default_writer_called

MANIFEST_FILE = "wizardkit.json"
CONTEXT = 2048  # Tokens. Each that is used takes 0.15 MB of memory in the 3B model, and 0.4 MB in the 1.7B.
_MEMORY_FOR_A_LONGER_CONTEXT = 1.2e9


class Manifest(BaseModel, frozen=True):
    """Written last, so a folder with a manifest that matches its files is whole."""

    version: Literal[1] = 1
    source: str
    layers: int
    heads: int
    head_size: int
    context: int
    file_sizes: dict[str, int]
    parameters: int | None = None
    end_tokens: list[int] = []
    stamp: str | None = None
    """Of the user's own folder, whose model may be replaced."""


def converted_folder(name: str) -> Path:
    source = str(own.resolve()) if (own := own_folder(name)) else name
    return cache_folder() / "models" / f"{Path(source).name[:100]}-{hashlib.sha256(source.encode()).hexdigest()[:8]}"


def read_manifest(folder: Path) -> Manifest | None:
    """None if the conversion is missing, damaged or of another version."""
    try:
        manifest = Manifest.model_validate_json((folder / MANIFEST_FILE).read_bytes())
        whole = all((folder / name).stat().st_size == size for name, size in manifest.file_sizes.items())
    except (OSError, ValidationError):
        return None
    return manifest if whole else None


def converted(name: str) -> Manifest | None:
    manifest = read_manifest(converted_folder(name))
    return manifest if manifest and manifest.stamp in (None, _stamp(name)) else None


def convert_once(name: str, notify: Callable[[str], None]) -> tuple[Path, Manifest]:
    """The converted model's folder. It holds the tokenizer too, so the download can be deleted afterwards."""
    folder = converted_folder(name)
    if is_background() and not converted(name):
        run_module(INSTALLER, [name, "onnx"], notify)
    if manifest := converted(name):
        return folder, manifest
    source = fetch_model(name, notify)
    with explain_os_errors("write", folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with waiting_for(FileLock(f"{folder}.lock"), f"Another process is converting {name}. Waiting for it.", notify):
            if manifest := converted(name):
                return folder, manifest
            try:
                return folder, _convert(name, source, folder, notify)
            except BaseException:
                shutil.rmtree(folder, ignore_errors=True)  # Half a model is no use, and may be what filled the disk.
                raise


def _convert(name: str, source: Path, folder: Path, notify: Callable[[str], None]) -> Manifest:
    from safetensors import SafetensorError
    from transformers import AutoTokenizer

    from .onnx_graph import write_graph

    try:
        model, stamp = Architecture(source), _stamp(name)
        tokenizer = None if (obstacle := model.obstacle()) else AutoTokenizer.from_pretrained(source)
    except (OSError, ValueError) as error:
        raise _unreadable(source, error) from error
    if tokenizer is None:
        raise WizardkitError(f'{name} cannot be converted for onnxruntime: {obstacle}. Set runtime = "auto".')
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
    del tokenizer
    context = _context(name, model)
    try:
        parameters = write_graph(source, model, folder, context, progress)
    except (KeyError, SafetensorError) as error:
        raise _unreadable(source, error) from error
    for path in folder.iterdir():  # Or after a power cut, the manifest could vouch for data that was never stored.
        with path.open("r+b") as file:
            os.fsync(file.fileno())
    manifest = Manifest(
        source=name,
        layers=model.config.num_hidden_layers,
        heads=model.config.num_key_value_heads,
        head_size=model.head_size,
        context=context,
        file_sizes={path.name: path.stat().st_size for path in sorted(folder.iterdir())},
        parameters=parameters,
        end_tokens=model.end_tokens(),
        stamp=stamp,
    )
    write_atomically(folder / MANIFEST_FILE, manifest.model_dump_json(indent=2))
    return manifest


def _context(name: str, model: Architecture) -> int:
    """A model that the user names may be given the whole transcript."""
    bytes_for_a_token = 8 * model.config.num_hidden_layers * model.config.num_key_value_heads * model.head_size
    longer = min(int(_MEMORY_FOR_A_LONGER_CONTEXT / bytes_for_a_token), ROOMY_CONTEXT)
    return min(CONTEXT if default_writer_called(name) else max(CONTEXT, longer), model.longest_context)


def _stamp(name: str) -> str | None:
    if not (folder := own_folder(name)):
        return None
    files = sorted(path for kind in ("safetensors", "json", "jinja") for path in folder.glob(f"*.{kind}"))
    marks = [(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files if path.exists()]
    return hashlib.sha256(ascii(marks).encode()).hexdigest()[:16]


def _unreadable(source: Path, error: Exception) -> WizardkitError:
    return WizardkitError(
        f"The model in {source} is damaged or unusual ({one_line(str(error)):.120}). "
        'Download it again, or set runtime = "transformers".'
    )
