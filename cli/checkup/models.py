"""Who would write, judge and screen, and whether they are on this computer yet."""

from ...core import WizardkitError
from ...core.settings import Settings
from ...core.text import describe_size
from ...narrator import SCRIPTED
from ...narrator.backends.addresses import OPENAI, is_on_this_computer
from ...narrator.backends.hardware import best_device
from ...narrator.backends.selection import LOCAL, SERVER_PREFIX, better_writer, local_name, ready_folder, runtime_for
from ...narrator.downloads import cached_model, download_size, switch_off_telemetry
from ...narrator.judges.readers import JUDGES_MODELS
from ...narrator.models import Models, screen_name
from ...prompts import Prompts
from ..output import command_line
from .report import LocalModel, Report
from .server import check_server


def check_models(report: Report, settings: Settings) -> None:
    switch_off_telemetry()
    with report.noting_failure():
        Prompts(settings.prompts)
    report.judges, report.screen = Models(settings, report.notes.append).judge_name, screen_name(settings)
    with report.noting_failure():
        report.writer = _check_writer(report, settings)
    if report.screen == LOCAL:
        report.models += [_local_model(name, "transformers", "cpu") for name in JUDGES_MODELS]

    names = dict.fromkeys((report.writer or "", report.judges))
    served = [name.removeprefix(SERVER_PREFIX) for name in names if name.startswith(SERVER_PREFIX)]
    if served or report.settings["base_url"].source == "--base-url":
        with report.noting_failure():
            check_server(report, settings, served)

    if report.writer:
        on_disk = all(model.downloaded or model.ready for model in report.models)
        report.works_offline = on_disk and (not served or is_on_this_computer(settings.base_url or OPENAI))
        if not all(model.ready for model in report.models):
            address = ("--base-url", report.server.address) if served and settings.base_url and report.server else ()
            report.setup_command = command_line("setup", "--model", settings.model or LOCAL, *address)


def _check_writer(report: Report, settings: Settings) -> str:
    if settings.model and (settings.model == SCRIPTED or settings.model.startswith(SERVER_PREFIX)):
        return settings.model
    name = local_name(settings, report.notes.append)
    runtime = runtime_for(name, settings.runtime)
    if better := better_writer(settings):
        report.notes.append(
            f"This computer can run a better writer, for a download of {describe_size(download_size(better.name))}: "
            + command_line("setup", "--model", better.name)
        )
    if not ready_folder(name, runtime) or runtime != "onnx":
        _check_name(name)
    report.models.append(_local_model(name, runtime, "cpu" if runtime == "onnx" else best_device()))
    return name


def _local_model(name: str, runtime: str, device: str) -> LocalModel:
    downloaded, ready = cached_model(name) is not None, ready_folder(name, runtime) is not None
    return LocalModel(name, "onnxruntime" if runtime == "onnx" else runtime, device, downloaded, ready)


def _check_name(name: str) -> None:
    from huggingface_hub.errors import HFValidationError
    from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

    if folder := cached_model(name):
        if not (folder / "config.json").is_file():
            raise WizardkitError(f"{folder} holds no model. Give the folder that has the model's config.json.")
        return
    try:
        validate_repo_id(name)
    except HFValidationError:
        raise WizardkitError(
            f"{name[:200]} is neither a folder nor a Hugging Face name. Check it, or for a server use openai:NAME."
        ) from None
