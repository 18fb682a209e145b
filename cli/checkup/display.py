"""The report, for a person."""

from collections.abc import Iterator

from rich.filesize import decimal
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from ...core.text import one_line
from ...narrator import SCRIPTED
from ...narrator.backends.selection import LOCAL
from ..output import results
from .report import LocalModel, Report

Rows = Iterator[tuple[str, ...]]
"""A label, its value, and then any details, each on a line of its own."""

_LABEL_WIDTH = 12
_WHO = {LOCAL: "the local judges", SCRIPTED: "scripted, with no model"}


def show(report: Report) -> None:
    sections = {"Computer": _computer, "Settings": _settings, "Narrator": _narrator, "Storage": _storage}
    for title, rows in sections.items():
        table = Table.grid(Column(min_width=_LABEL_WIDTH, style="cyan"), Column(overflow="fold"), padding=(0, 1))
        for label, value, *details in rows(report):
            table.add_row(label, Text("\n").join([Text(one_line(value)), *(Text(each, "dim") for each in details)]))
        results.print(title, style="bold")
        results.print(Padding(table, (0, 0, 0, 2), expand=False))
        results.print()
    for note in report.notes:
        _remark(Text("Note:", "yellow"), note)
    if report.setup_command:
        _remark(Text("Note:", "yellow"), "Models are fetched when first needed. To do it now and save this choice:")
        results.print(f"  {report.setup_command}", soft_wrap=True)
    for problem in report.problems:
        _remark(Text("Problem:", "bold red"), problem)
    if not report.problems:
        results.print("No problems found.", style="green")


def _remark(label: Text, text: str) -> None:
    results.print(label, one_line(text), soft_wrap=not results.is_terminal)


def _computer(report: Report) -> Rows:
    yield "wizardkit", f"{report.version}, in {report.installed_in}"
    yield "Python", f"{report.python} on {report.platform}"
    cores = f"{report.cores} core{'s' * (report.cores > 1)}"
    yield "Hardware", f"{cores}, {decimal(report.memory)} of memory, {report.gpu or 'no GPU that torch can use'}"
    yield "Libraries", ", ".join(f"{name} {version or 'missing'}" for name, version in report.libraries.items())


def _settings(report: Report) -> Rows:
    yield "File", report.config_file + ("" if report.config_file_exists else " (none yet)")
    defaults = [name for name, setting in report.settings.items() if setting.source == "default"]
    for name, setting in report.settings.items():
        if name not in defaults:
            yield name, f"{setting.value} (from {setting.source})"
    if defaults:
        yield "Defaults for", ", ".join(defaults)


def _narrator(report: Report) -> Rows:
    for label, name in (("Writer", report.writer), ("Judges", report.judges), ("Screen", report.screen)):
        yield label, _WHO.get(name, name) if name else "unknown: see the problems below"
    for number, model in enumerate(report.models):
        yield "" if number else "Models", model.name, f"{_progress(model)}; {model.runtime} on {model.device}"
    if server := report.server:
        answer = "gave no list of models" if server.models is None else f"answers with {len(server.models)} listed"
        wanted = [f"{'has' if found else 'lacks'} {one_line(name)}" for name, found in server.listed.items()]
        key = f"{server.key_variable} is {'set' if server.key_is_set else 'not set'}"
        yield "Server", server.address, "; ".join([answer, *wanted, key])
    else:
        yield "Server", "none contacted"
    if report.works_offline is not None:
        unready = any(not (model.downloaded or model.ready) for model in report.models)
        needs = "its models must be downloaded first" if unready else "its server is on another computer"
        yield "Offline", "yes" if report.works_offline else f"no: {needs}"


def _progress(model: LocalModel) -> str:
    if model.ready:
        return "converted" if model.runtime == "onnxruntime" else "downloaded"
    return "downloaded, not converted" if model.downloaded else "not downloaded"


def _storage(report: Report) -> Rows:
    for name, folder in report.folders.items():
        free = [] if folder.free is None else [f"{decimal(folder.free)} free"]
        facts = [f"{decimal(folder.size)} used", *free, "writable" if folder.writable else "not writable"]
        yield name.capitalize(), folder.path, ", ".join(facts)
    states = [
        f"{game} {'is compiled' if done else 'compiles on first use'}" for game, done in report.engines_compiled.items()
    ]
    yield "Engines", ", ".join(states) or "unknown: see the problems below"
