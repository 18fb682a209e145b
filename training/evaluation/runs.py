"""Running one job over its cases, with a record of each that lets an interrupted run go on."""

import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from ...core import WizardkitError
from ...core import records as record_files
from ...core.files import write_atomically
from ...narrator import Narrator
from ...narrator.backends.selection import local_name
from ...narrator.batch import Row, run_row
from .planted_facts import play_game
from .scores import Share, quality


class Record(BaseModel):
    """One line of a run's file."""

    version: Literal[1] = 1
    setup: str
    case: dict[str, Any]
    result: dict[str, Any]
    seconds: float
    tokens_read: int
    tokens_written: int


@dataclass(frozen=True)
class Report:
    cases: int
    by: dict[str, int]
    quality: dict[str, Share]
    median_seconds: float
    """The median leaves out the loading that the first cases wait for."""
    tokens_read: float
    tokens_written: float


def run_job(
    narrator: Narrator,
    job: str,
    cases: Sequence[Row],
    *,
    seed: int = 0,
    saved: Path | None = None,
    advance: Callable[[], None] = lambda: None,
) -> Report:
    """Results are kept in the file `saved`, and cases that it already holds are not run again."""
    setup = _describe(narrator, seed)
    records = read_records(saved) if saved and saved.exists() else []
    if any(record.setup != setup or record.case != case for record, case in zip(records, cases, strict=False)):
        raise WizardkitError(f"{saved} holds a run with other settings or cases. Choose another --out folder.")
    narrator = narrator.for_table(seed=seed + len(records))
    for place, case in enumerate(cases):
        if place == len(records):
            records.append(_run_case(narrator, job, case, setup, seed + place))
            if saved:
                write_atomically(saved, "".join(f"{json.dumps(record.model_dump())}\n" for record in records))
        advance()
    records = records[: len(cases)]
    return Report(
        cases=len(records),
        by=dict(Counter(record.result["by"] for record in records)),
        quality=quality(job, [record.model_dump() for record in records]),
        median_seconds=median(record.seconds for record in records),
        tokens_read=mean(record.tokens_read for record in records),
        tokens_written=mean(record.tokens_written for record in records),
    )


def read_records(path: Path) -> list[Record]:
    try:
        return [Record.model_validate(row) for row in record_files.read_records(path, dict)]
    except ValidationError as error:
        raise WizardkitError(f"{path} was not saved by this version of `wizardkit eval`. Run it again.") from error


def _run_case(narrator: Narrator, job: str, case: Row, setup: str, seed: int) -> Record:
    narrator = narrator.for_table(seed=seed) if job == "memory" else narrator
    usage = narrator.usage
    start, read, written = time.perf_counter(), usage.read, usage.written
    result = play_game(narrator, case, seed) if job == "memory" else run_row(narrator, job, case)
    seconds, read, written = time.perf_counter() - start, usage.read - read, usage.written - written
    if job == "vote":
        mirrored = {"a": "b", "b": "a", "tie": "tie"}[narrator.vote(case["b"], case["a"])]
        result["same_when_swapped"] = mirrored == result["better"]
    return Record(setup=setup, case=case, result=result, seconds=seconds, tokens_read=read, tokens_written=written)


def _describe(narrator: Narrator, seed: int) -> str:
    others = narrator.settings.model_dump(mode="json", exclude_defaults=True, exclude={"model", "timeout", "base_url"})
    details = (f"{name} {value}" for name, value in (others | {"seed": seed}).items())
    return ", ".join([local_name(narrator.settings), *details])
