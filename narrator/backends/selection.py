"""Choosing and loading the model and runtime that suit the settings and this computer."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from ...core.settings import Settings
from ...core.text import one_line
from ..background import is_background, run_module
from ..downloads import cached_model, fetch_model, switch_off_telemetry
from .base import Model, ModelError
from .conversion import convert_once, converted_folder, read_manifest
from .hardware import cuda_gpu, usable_memory

LOCAL = "local"
SERVER_PREFIX = "openai:"
DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
SMALLER_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct"
# What the default model and the judges need, with room for everything else on the computer.
_MEMORY_NEEDED = {"onnx": 7e9, "transformers": 14e9}


def open_writer(settings: Settings, notify: Callable[[str], None]) -> Model:
    if settings.model and settings.model.startswith(SERVER_PREFIX):
        from .server import Server

        return Server(settings.model.removeprefix(SERVER_PREFIX), settings, notify)
    switch_off_telemetry()
    name, runtime = choose_local(settings, notify)
    if is_background() and not ready_folder(name, runtime):
        run_module(f"{__package__}.install", [name, runtime], notify)
    return (_open_onnx if runtime == "onnx" else _open_transformers)(name, settings, notify)


def choose_local(settings: Settings, notify: Callable[[str], None]) -> tuple[str, str]:
    """The model's name and its runtime."""
    has_onnx = bool(find_spec("onnxruntime") and find_spec("onnx"))
    named = None if settings.model == LOCAL else settings.model
    name, runtime = named or DEFAULT_MODEL, settings.runtime
    if runtime == "onnx" and not has_onnx:
        raise ModelError('onnxruntime is not installed. Install it, or set runtime = "transformers".', lasting=True)
    if runtime == "auto":
        runtime = "onnx" if name == DEFAULT_MODEL and has_onnx and not _has_roomy_gpu() else "transformers"
    memory = usable_memory()
    if named is None and memory < _MEMORY_NEEDED[runtime] and not _has_roomy_gpu():
        notify(
            f"There is only {memory / 1e9:.0f} GB of memory, so the narrator uses the smaller {SMALLER_MODEL}, "
            f"which writes less well. To insist, use --model {DEFAULT_MODEL}."
        )
        name = SMALLER_MODEL
    return name, runtime


def _has_roomy_gpu() -> bool:
    gpu = cuda_gpu()
    return gpu is not None and gpu.memory > 6e9


def ready_folder(name: str, runtime: str) -> Path | None:
    """Where the model would be loaded from, if it needs neither a download nor a conversion."""
    if runtime != "onnx":
        return cached_model(name)
    folder = converted_folder(name)
    return folder if read_manifest(folder) else None


def _open_onnx(name: str, settings: Settings, notify: Callable[[str], None]) -> Model:
    from .local import LocalWriter
    from .onnx_runtime import OnnxRuntime

    folder, manifest = convert_once(name, notify)
    try:
        runtime = OnnxRuntime(folder, manifest)
    except Exception as error:  # onnxruntime's errors have no common base.
        raise ModelError(f"Cannot load {folder}. Delete that folder to convert {name} again.", lasting=True) from error
    parameters = 1.3 * sum(manifest.file_sizes.values())  # As it works out for the default model.
    return LocalWriter(name, folder, runtime, settings.profile, parameters)


def _open_transformers(name: str, settings: Settings, notify: Callable[[str], None]) -> Model:
    folder = fetch_model(name, notify)
    from safetensors import SafetensorError
    from transformers.utils import logging

    from .local import LocalWriter
    from .torch_runtime import TorchRuntime

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    try:
        runtime = TorchRuntime(folder)
        return LocalWriter(name, folder, runtime, settings.profile, runtime.parameters)
    except (OSError, ValueError, RuntimeError, SafetensorError) as error:
        cause = one_line(str(error)).split(". ")[0][:200]
        raise ModelError(f"Cannot load {name} as a language model: {cause}. Choose another.", lasting=True) from error
