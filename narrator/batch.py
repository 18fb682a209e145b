"""Checking the arguments of one of the narrator's jobs, and running it."""

from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from ..core import WizardkitError
from ..core.errors import warn_once
from ..core.records import read_records
from ..core.sheets import slip_for, some_of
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
    "objective": ("objective", "spell", "told"),
}
_OPTIONAL = {"resolve": ("scene", "caster"), "insult": ("target",), "judge": ("against", "strict")}
_YES_OR_NO = TypeAdapter(bool)


def read_batch(job: str, path: Path, defaults: Mapping[str, Any]) -> list[Row]:
    rows = read_records(path, lambda row: check_row(job, row, defaults), columns=_keys(job))
    if ignored := dict.fromkeys(f"{name:.40}" for row in rows for name in row if name not in _keys(job)):
        warn_once(f"{path.name}: These keys are ignored: {some_of(list(ignored))}.")
    return rows


def check_row(job: str, row: Row, defaults: Mapping[str, Any] | None = None) -> Row:
    """`row` with `defaults` for what it lacks, or an error if `job` could not use it."""
    absent = [name for name in _keys(job) if name not in row]
    for name in row:
        if name not in _keys(job) and (meant := slip_for(name, absent)):
            raise WizardkitError(f'"{name}" looks like a slip for "{meant}". Rename it.')
    row = {name: value for name, value in [*(defaults or {}).items(), *row.items()] if value is not None}
    for name in _NEEDED[job]:
        if name not in row:
            raise WizardkitError(f'"{name}" is missing. Give each line {" and ".join(_NEEDED[job])}.')
    if job == "resolve":
        resolve_job(row["spell"], row["disc"], row.get("scene"), row.get("caster"))
    elif job == "insult":
        if isinstance(row["cards"], str) and ";" in row["cards"]:
            row["cards"] = row["cards"].split(";")
        insult_job(row["cards"], row.get("target"))
    else:
        for name in _NEEDED[job]:
            inputs.required({"a": "first insult", "b": "second insult"}.get(name, name), row[name])
    if job == "judge":
        row["against"] = inputs.optional("attack to counter", row.get("against")) or None
        try:
            row["strict"] = _YES_OR_NO.validate_python(row.get("strict", False))
        except ValidationError:
            raise WizardkitError('"strict" must be true or false.') from None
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
    if job == "objective":
        return {"met": narrator.meets(row["objective"], row["spell"], row["told"]), "by": narrator.judged_by}
    if job == "vote":
        return {"better": narrator.vote(row["a"], row["b"]), "by": narrator.judged_by}
    return {"allowed": narrator.screen(row["text"]), "by": narrator.screened_by}


def _keys(job: str) -> tuple[str, ...]:
    return _NEEDED[job] + _OPTIONAL.get(job, ())


def _record(line: Line) -> Row:
    drafts = {"rejected_drafts": len(line.rejected), "model_share": round(line.model_share, 2)}
    return {"text": line.text, "by": line.author, **drafts}
