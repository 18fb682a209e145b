"""The checks behind `wizardkit doctor`. None downloads or loads a model."""

from .computer import check_computer
from .display import show
from .models import check_models
from .report import Report
from .settings import check_settings
from .storage import check_engines, check_folders

__all__ = ["examine", "show"]


def examine(model: str | None, base_url: str | None) -> Report:
    report = Report()
    settings = check_settings(report, model=model, base_url=base_url)
    check_computer(report)
    with report.noting_failure():
        check_models(report, settings)
    check_folders(report)
    with report.noting_failure():
        check_engines(report)
    return report
