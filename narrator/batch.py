"""Reading a file of JSON Lines, and running one of the narrator's five jobs on each line's arguments."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..core import WizardkitError
from ..core.files import read_text
from . import inputs
from .insult import insult_job
from .job import Line
from .narrator import Narrator
from .resolve import resolve_job
from .writing import Show

Row = dict[str, Any]
_NEEDED = {
    "resolve": ("spell", "disc"),
    "insult": ("cards",),
    "judge": ("spell",),
    "vote": ("a", "b"),
    "screen": ("text",),
}


def read_rows(path: Path, check: Callable[[Row], Row]) -> list[Row]:
    """Every line is checked before any is used, so that a slip on the last line does not waste a long run."""
    rows = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                rows.append(check(_parse(line)))
        except WizardkitError as error:
            raise WizardkitError(f"{path}, line {number}: {error}") from error
    if not rows:
        raise WizardkitError(f"{path} is empty. Give it one JSON object a line.")
    return rows


def check_row(job: str, row: Row, defaults: Mapping[str, Any] | None = None) -> Row:
    """`row` with `defaults` for what it lacks, or an error if `job` could not use it."""
    row = {name: value for name, value in [*(defaults or {}).items(), *row.items()] if value is not None}
    for name in _NEEDED[job]:
        if name not in row:
            raise WizardkitError(f'"{name}" is missing. Give each line {" and ".join(_NEEDED[job])}.')
    if job == "resolve":
        resolve_job(row["spell"], row["disc"], row.get("scene"), row.get("caster"))
    elif job == "insult":
        insult_job(row["cards"], row.get("target"))
    else:
        for name in _NEEDED[job]:
            inputs.required({"a": "first insult", "b": "second insult"}.get(name, name), row[name])
    if job == "judge":
        row["against"] = inputs.optional("attack to counter", row.get("against")) or None
        if not isinstance(row.get("strict", False), bool):
            raise WizardkitError('"strict" must be true or false, without quotes.')
    return row


def run_row(narrator: Narrator, job: str, row: Row, show: Show | None = None) -> Row:
    """The result as the commands print it. `by` says who wrote or decided it."""
    if job == "resolve":
        return _record(narrator.resolve(row["spell"], row["disc"], row.get("scene"), row.get("caster"), show=show))
    if job == "insult":
        return _record(narrator.insult(row["cards"], row.get("target"), show=show))
    if job == "judge":
        ruling = narrator.judge(row["spell"], row.get("against"), row.get("strict", False))
        return asdict(ruling) | {"by": narrator.judged_by}
    if job == "vote":
        return {"better": narrator.vote(row["a"], row["b"]), "by": narrator.judged_by}
    return {"allowed": narrator.screen(row["text"]), "by": narrator.screened_by}


def _record(line: Line) -> Row:
    drafts = {"rejected_drafts": len(line.rejected), "model_share": round(line.model_share, 2)}
    return {"text": line.text, "by": line.author, **drafts}


def _parse(line: str) -> Row:
    try:
        row = json.loads(line.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise WizardkitError('This is not a JSON object. Write one a line, such as {"spell": "ice wall"}.')
    return {name.strip().lower(): value for name, value in row.items()}
