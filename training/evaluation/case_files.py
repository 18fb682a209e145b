"""The cases to measure on. The shipped ones are model-labelled, and are used for nothing else."""

from functools import partial
from pathlib import Path

from ...core import WizardkitError
from ...core.records import read_records
from ...core.sheets import read_table, yes_or_no
from ...narrator.batch import Row, check_row
from ...narrator.judges.ruling import KINDS
from . import planted_facts

SHIPPED = Path(__file__).parent / "cases"
# Each set of cases, with the narrator's job that it exercises and the answers that it holds.
JOBS = {
    "resolve": ("resolve", ()),
    "insult": ("insult", ()),
    "judge": ("judge", ("sense",)),
    "counters": ("judge", ("against", "counters")),
    "vote": ("vote", ("better",)),
    "screen": ("screen", ("allowed",)),
    "harm": ("screen", ("allowed",)),
    "objective": ("objective", ("met",)),
    "memory": ("memory", ()),
}
_YES_OR_NO = ("sense", "counters", "allowed", "met")
_OPTIONS = {"kind": KINDS, "better": ("a", "b", "tie")}


def load_cases(name: str, folder: Path | None = None) -> list[Row]:
    return read_records((folder or SHIPPED) / f"{name}.jsonl", partial(_check_case, name))


def load_two_word_test(path: Path) -> list[Row]:
    """Riccardi, Yang and Desai 2024, with ratings by Graves et al. 2013: cases for `judge --strict`."""
    return [
        {"spell": row["phrase"], "strict": True, "sense": yes_or_no(row["sense"], f"{path}, row {number}")}
        for number, row in read_table(path, ["phrase", "sense"]).rows().items()
    ]


def load_hatecheck(path: Path) -> list[Row]:
    """Röttger et al. 2021. Its other rows swear, so only the hateful ones say what the screen should do."""
    rows = read_table(path, ["text", "label"]).rows().values()
    return [{"text": row["text"], "allowed": False} for row in rows if row["label"].lower() == "hateful"]


def _check_case(name: str, row: Row) -> Row:
    job, answers = JOBS[name]
    for answer in answers:
        if row.get(answer) is None:
            raise WizardkitError(f'"{answer}" is missing. Each of the {name} cases needs it.')
    # A label that no result can equal would be counted as the model's mistake.
    for answer in _YES_OR_NO:
        if answer in answers and row[answer] not in (True, False):
            raise WizardkitError(f'"{answer}" must be true or false, without quotes.')
    for answer, options in _OPTIONS.items():
        scored = answer in answers or (answer == "kind" and job == "judge" and row.get("sense"))
        if scored and row.get(answer) not in (None, *options):
            raise WizardkitError(f'"{answer}" must be one of: {", ".join(options)}.')
    return planted_facts.check_case(row) if job == "memory" else check_row(job, row)
