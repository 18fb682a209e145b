"""The computer, and what is installed on it."""

import platform
from importlib.metadata import distributions, version
from pathlib import Path

from ...core.cores import usable_cores
from ...core.text import describe_size
from ...narrator.backends.hardware import best_device, cuda_gpu, usable_memory
from .report import Report

_LIBRARIES = ("torch", "transformers", "onnxruntime", "numba")


def check_computer(report: Report) -> None:
    report.version, report.installed_in = version("wizardkit"), str(Path(__file__).parents[2])
    report.python, report.platform = platform.python_version(), platform.platform()
    report.cores, report.memory = usable_cores(), usable_memory()
    report.libraries = {name: next((each.version for each in distributions(name=name)), None) for name in _LIBRARIES}
    with report.noting_failure():
        if gpu := cuda_gpu():
            report.gpu = f"{gpu.name} ({describe_size(gpu.memory)})"
        elif best_device() == "mps":
            report.gpu = "Apple GPU"
