"""Choosing and loading the model and runtime that suit the settings and this computer."""

from collections.abc import Callable
from pathlib import Path

from ...core.settings import Settings
from ...core.text import one_line
from ..downloads import cached_model, fetch_model, switch_off_telemetry
from .architectures import can_convert
from .base import Model, ModelError
from .conversion import convert_once, converted, converted_folder
from .hardware import best_device
from .writers import WRITERS, Writer, default_writer_called, has_onnx

LOCAL = "local"
SERVER_PREFIX = "openai:"
DEFAULT_MODEL = WRITERS[0].name


def open_writer(settings: Settings, notify: Callable[[str], None]) -> Model:
    if settings.model and settings.model.startswith(SERVER_PREFIX):
        from .server import Server

        return Server(settings.model.removeprefix(SERVER_PREFIX), settings, notify)
    name = local_name(settings, notify)
    runtime = make_ready(name, settings.runtime, notify)
    return (_open_onnx if runtime == "onnx" else _open_transformers)(name, settings, notify)


def make_ready(name: str, setting: str, notify: Callable[[str], None]) -> str:
    """Download a writer and convert it, as far as it needs either. Returns its runtime."""
    switch_off_telemetry()
    if not ready_folder(name, runtime := runtime_for(name, setting)):
        fetch_model(name, notify)
        if (runtime := runtime_for(name, setting)) == "onnx":
            convert_once(name, notify)
    return runtime


def local_name(settings: Settings, notify: Callable[[str], None] = lambda _: None) -> str:
    """The named model, or else the best that fits. One that is here already comes before a download."""
    if settings.model and settings.model != LOCAL:
        return settings.model
    here = (writer for writer in WRITERS if _is_kept(writer) and writer.fits(settings.runtime))
    chosen = (kept := next(here, None)) or best_writer(settings.runtime)
    if chosen != WRITERS[0] and (not kept or chosen == WRITERS[-1]):
        better = WRITERS[WRITERS.index(chosen) - 1]
        if lack := better.lack(settings.runtime):
            notify(
                f"This computer has {lack}, so the narrator uses the smaller {chosen.name}, "
                f"which writes less well. To insist, use --model {better.name}."
            )
    return chosen.name


def best_writer(setting: str) -> Writer:
    return next(writer for writer in WRITERS if writer.fits(setting))


def better_writer(settings: Settings) -> Writer | None:
    """One that this computer could run in place of the default that it has. It spares the time to look for a GPU."""
    if settings.model not in (None, LOCAL):
        return None
    better = WRITERS[: [writer.name for writer in WRITERS].index(local_name(settings))]
    return next((writer for writer in better if not writer.lack(settings.runtime)), None)


def is_here(name: str) -> bool:
    return bool(converted(name) or cached_model(name))


def _is_kept(writer: Writer) -> bool:
    """The smallest is so poor that a copy which another program has fetched does not count."""
    return bool(converted(writer.name)) if writer == WRITERS[-1] else is_here(writer.name)


def runtime_for(name: str, setting: str) -> str:
    """Until a model has been downloaded, it is taken for one that can be converted."""
    if setting == "onnx" and not has_onnx():
        raise ModelError('onnxruntime is not installed. Install it, or set runtime = "transformers".', lasting=True)
    if setting != "auto" or not has_onnx():
        return "onnx" if setting == "onnx" else "transformers"
    source = cached_model(name)
    if converted(name) and not source:
        return "onnx"
    if writer := default_writer_called(name):
        return "transformers" if writer.fits_the_gpu() else "onnx"
    suits = best_device() == "cpu" and (not source or converted(name) or can_convert(source))
    return "onnx" if suits else "transformers"


def ready_folder(name: str, runtime: str) -> Path | None:
    """Where the model would be loaded from, if it needs neither a download nor a conversion."""
    if runtime != "onnx":
        return cached_model(name)
    return converted_folder(name) if converted(name) else None


def _open_onnx(name: str, settings: Settings, notify: Callable[[str], None]) -> Model:
    from .local import LocalWriter
    from .onnx_runtime import OnnxRuntime

    folder, manifest = convert_once(name, notify)
    try:
        runtime = OnnxRuntime(folder, manifest)
    except Exception as error:  # onnxruntime's errors have no common base.
        raise ModelError(f"Cannot load {folder}. Delete that folder to convert {name} again.", lasting=True) from error
    runtime.end_tokens.update(manifest.end_tokens)
    parameters = manifest.parameters or 1.3 * sum(manifest.file_sizes.values())  # As it works out for SmolLM2.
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
