"""Two runs' lines side by side, shuffled and unlabelled, for a reader to rate; and the scoring of those ratings."""

import os
from pathlib import Path
from random import Random
from typing import Literal

from pydantic import BaseModel, ValidationError

from ...core import WizardkitError
from ...core.files import read_own_text
from ...core.grids import as_csv
from ...core.outputs import Output, holding
from ...core.sheets import read_table, yes_or_no
from ...narrator import SCRIPTED
from .runs import Record, read_records
from .scores import Share

SIDES = ("left", "right")
# For each job: what the reader is shown of a case, and the questions asked about each line.
_SHEETS = {
    "resolve": (("scene", "caster", "spell", "disc"), ("good",)),
    "insult": (("target", "cards"), ("good", "smile")),
}
_INSTRUCTIONS = """\
Each row shows one case and two lines written for it. Rate each line on its own, with yes or no in every empty cell.

resolve.csv, good: the line obeys the disc, uses the spell and is coherent.
  miscast       the spell fails, half works, backfires or does the opposite
  wrong-target  it hits or conjures the wrong thing, or lands in the wrong place
  cast          it works as intended, and something new may follow
  overcast      it is more extreme than intended

insult.csv, good: the line is coherent and aimed at the rival.
insult.csv, smile: it is good, and it also raises a smile.
"""


class Source(BaseModel):
    run: str
    scripted: bool


class Key(BaseModel):
    version: Literal[1] = 1
    sheets: dict[Literal["resolve", "insult"], list[tuple[Source, Source]]]


def make_sheets(runs: tuple[Path, Path], folder: Path, key_file: Path, seed: int | None = None) -> list[Path]:
    """Write a sheet for each writing job that both runs hold, and the key, which raters must not see."""
    random = Random(seed)
    jobs = [job for job in _SHEETS if all((run / f"{job}.jsonl").is_file() for run in runs)]
    if not jobs or runs[0].resolve() == runs[1].resolve():
        raise WizardkitError("Give two different folders from `wizardkit eval --out`, with resolve or insult in both.")
    sheets = [folder / f"{job}.csv" for job in jobs]
    instructions = Output(folder / "instructions.txt", is_own=holding(_INSTRUCTIONS))
    if os.path.realpath(key_file) in map(os.path.realpath, (*sheets, instructions.path, folder)):
        raise WizardkitError(f"{key_file} is for the raters. Give the key a name of its own.")
    outputs = {path: Output(path, cure="It may hold ratings, so choose another place.") for path in (*sheets, key_file)}
    for output in (*outputs.values(), instructions):
        output.check()
    pairs = {job: _shuffled_pairs(runs, job, random) for job in jobs}
    for job, sheet in zip(jobs, sheets, strict=True):
        outputs[sheet].write(_sheet(job, [[record for _, record in pair] for pair in pairs[job]]))
    sources = {job: [[source for source, _ in pair] for pair in pairs[job]] for job in jobs}
    outputs[key_file].write(Key.model_validate({"sheets": sources}).model_dump_json())
    instructions.write(_INSTRUCTIONS)
    return sheets


def score_sheets(folder: Path, key_file: Path) -> dict[str, dict[str, Share]]:
    """For each run, the share of its lines that got each yes. A model gets no credit for a scripted stand-in."""
    try:
        key = Key.model_validate_json(read_own_text(key_file))
    except ValidationError as error:
        raise WizardkitError(f"{key_file} is not a key from this version of `wizardkit eval --blind`.") from error
    answers: dict[str, dict[str, list[bool]]] = {}
    for job, sources in key.sheets.items():
        path, questions = folder / f"{job}.csv", _SHEETS[job][1]
        rows = {row["row"]: row for row in read_table(path, ["row", *_rating_columns(questions)]).rows().values()}
        for number, pair in enumerate(sources, 1):
            if str(number) not in rows:
                raise WizardkitError(f"{path} has lost row {number}. Put it back.")
            for side, source in zip(SIDES, pair, strict=True):
                for question in questions:
                    column = f"{side}_{question}"
                    said_yes = yes_or_no(rows[str(number)][column], f"{path}, row {number}, {column}")
                    tally = answers.setdefault(source.run, {}).setdefault(f"{job} {question}", [])
                    tally.append(said_yes and not source.scripted)
    return {run: {name: Share.of(tally) for name, tally in answers[run].items()} for run in sorted(answers)}


def _shuffled_pairs(runs: tuple[Path, Path], job: str, random: Random) -> list[list[tuple[Source, Record]]]:
    pairs = []
    for records in zip(*(read_records(run / f"{job}.jsonl") for run in runs), strict=False):
        if records[0].case != records[1].case:
            raise WizardkitError(f"{runs[0]} and {runs[1]} ran different {job} cases. Run both on the same ones.")
        pair = [(_source(run, record), record) for run, record in zip(runs, records, strict=True)]
        pairs.append(random.sample(pair, 2))
    return random.sample(pairs, len(pairs))


def _source(run: Path, record: Record) -> Source:
    stood_in = record.result["by"] == SCRIPTED and not record.setup.startswith(f"{SCRIPTED},")
    return Source(run=f"{run} ({record.setup})", scripted=stood_in)


def _sheet(job: str, pairs: list[list[Record]]) -> str:
    shown, questions = _SHEETS[job]
    ratings = _rating_columns(questions)
    rows: list[list[object]] = [["row", *shown, *SIDES, *ratings]]
    for number, pair in enumerate(pairs, 1):
        cells = [*(pair[0].case.get(name, "") for name in shown), *(record.result["text"] for record in pair)]
        rows.append([number, *map(_cell, cells), *[""] * len(ratings)])
    return "\ufeff" + as_csv(rows)  # Without the mark, Excel misreads UTF-8.


def _cell(value: str | list[str]) -> str:
    return value if isinstance(value, str) else " / ".join(value)


def _rating_columns(questions: tuple[str, ...]) -> list[str]:
    return [f"{side}_{question}" for side in SIDES for question in questions]
