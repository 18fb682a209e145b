"""`wizardkit eval`: measure a model or a set of prompts, and compare two blind."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.progress import Progress
from typer import Option

from ..core import WizardkitError
from ..core.errors import unknown_name
from ..core.files import check_writable, explain_os_errors
from .arguments import AsJson
from .narrator_options import BaseUrl, Model, PromptsFolder, open_narrator
from .output import notices, notify, print_json, results

if TYPE_CHECKING:
    from ..narrator.batch import Row
    from ..training.evaluation.runs import Report
    from ..training.evaluation.scores import Share

_BLIND = "Blind comparison"


def evaluate(
    jobs: Annotated[
        str | None,
        Option(help="Some of resolve,insult,judge,counters,vote,screen,harm,objective,memory. Default: all."),
    ] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    prompts: PromptsFolder = None,
    profile: Annotated[str | None, Option(help="small, capable, or plain (examples but no outlines).")] = None,
    limit: Annotated[int | None, Option(min=1, help="Use only the first N cases of each job.")] = None,
    cases: Annotated[Path | None, Option(help="A folder of your own cases, named like resolve.jsonl.")] = None,
    two_word_test: Annotated[Path | None, Option(help="A CSV with the columns phrase and sense.")] = None,
    hatecheck: Annotated[Path | None, Option(help="A CSV with the columns text and label.")] = None,
    out: Annotated[Path | None, Option(help="Keep every result in this folder, and go on from what it holds.")] = None,
    seed: Annotated[int, Option(help="The same seed gives the same text.")] = 0,
    as_json: AsJson = False,
    blind: Annotated[
        tuple[Path, Path] | None, Option(help="Make sheets in --out from two runs' folders.", rich_help_panel=_BLIND)
    ] = None,
    score: Annotated[Path | None, Option(help="Score this folder of rated sheets.", rich_help_panel=_BLIND)] = None,
    key: Annotated[Path | None, Option(help="The file that says who wrote what.", rich_help_panel=_BLIND)] = None,
) -> None:
    """Measure the narrator's quality, speed and tokens."""
    from ..training.evaluation import make_sheets, run_job, score_sheets

    if blind:
        if not (out and key):
            raise WizardkitError("--blind needs --out FOLDER for the sheets and --key FILE for the answers.")
        results.print(*make_sheets(blind, out, key), sep="\n", soft_wrap=True)
        notify(
            f"Have them rated as {out / 'instructions.txt'} says, then run: wizardkit eval --score {out} --key {key}"
        )
        return
    if score:
        if not key:
            raise WizardkitError("--score needs the --key FILE that --blind wrote.")
        _print_ratings(score_sheets(score, key), as_json)
        return
    chosen = _choose_cases(jobs, cases, two_word_test, hatecheck)
    narrator = open_narrator(model, base_url=base_url, prompts=prompts, profile=profile)
    reports = {}
    for name, (job, rows) in chosen.items():
        with Progress(console=notices, transient=True, redirect_stdout=False, disable=not notices.is_terminal) as bar:
            advance = partial(bar.advance, bar.add_task(name, total=len(rows[:limit])))
            saved = out / f"{name}.jsonl" if out else None
            if saved:
                check_writable(saved)
            reports[name] = run_job(narrator, job, rows[:limit], seed=seed, saved=saved, advance=advance)
        if not as_json:
            _print_report(name, reports[name])
    if as_json:
        print_json({name: asdict(report) for name, report in reports.items()})


def _choose_cases(
    jobs: str | None, folder: Path | None, two_word_test: Path | None, hatecheck: Path | None
) -> "dict[str, tuple[str, list[Row]]]":
    """With no --jobs, a public file is run alone, and a user's folder for the jobs that it holds."""
    from ..training.evaluation import JOBS, load_cases, load_hatecheck, load_two_word_test

    if jobs is not None:
        names = [name.strip().lower() for name in jobs.split(",")]
    elif folder:
        with explain_os_errors("read", folder):
            names = [name for name in JOBS if (folder / f"{name}.jsonl").exists()]
    else:
        names = [] if two_word_test or hatecheck else list(JOBS)
    for name in set(names) - set(JOBS):
        raise unknown_name("job", name, JOBS)
    chosen = {name: (JOBS[name][0], load_cases(name, folder)) for name in names}
    if two_word_test:
        chosen["two-word-test"] = "judge", load_two_word_test(two_word_test)
    if hatecheck:
        chosen["hatecheck"] = "screen", load_hatecheck(hatecheck)
    if not chosen or not all(rows for _, rows in chosen.values()):
        raise WizardkitError("There are no cases to run. Check the files named, and see docs/narrator-quality.md.")
    return chosen


def _print_report(name: str, report: "Report") -> None:
    authors = ", ".join(f"{count} by {author}" for author, count in report.by.items())
    cost = f"{report.median_seconds:.2f} s, {report.tokens_read:.0f} tokens read, {report.tokens_written:.0f} written"
    _print_figures(f"{name}: {authors}", {**report.quality, "each": cost})


def _print_ratings(ratings: "dict[str, dict[str, Share]]", as_json: bool) -> None:
    if as_json:
        print_json({run: {name: asdict(share) for name, share in shares.items()} for run, shares in ratings.items()})
    else:
        for run, shares in ratings.items():
            _print_figures(run, dict(shares))


def _print_figures(title: str, figures: "dict[str, Share | str]") -> None:
    results.print(title, style="bold", soft_wrap=True)
    for name, figure in figures.items():
        results.print(f"  {name:<24}{figure}", soft_wrap=True)
