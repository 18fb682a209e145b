"""The narrator's five jobs as commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from rich.live import Live
from rich.text import Text
from typer import Argument, Option

from ..core import WizardkitError
from .arguments import AsJson
from .narrator_options import BaseUrl, Model, PromptsFolder, Seed, Style, open_narrator
from .output import print_json, results

if TYPE_CHECKING:
    from ..narrator import Narrator

Batch = Annotated[Path | None, Option(help="JSON Lines or a spreadsheet of arguments, by name. Prints JSON for each.")]


def resolve(
    spell: Annotated[str | None, Argument(help="What the caster hopes to do.")] = None,
    disc: Annotated[str | None, Option(help="miscast, wrong-target, cast or overcast.")] = None,
    scene: Annotated[str | None, Option(help="What is going on.")] = None,
    caster: Annotated[str | None, Option(help="Who casts the spell.")] = None,
    style: Style = None,
    model: Model = None,
    base_url: BaseUrl = None,
    prompts: PromptsFolder = None,
    seed: Seed = None,
    as_json: AsJson = False,
    batch: Batch = None,
) -> None:
    """Narrate what happens when a spell is cast."""
    _one_source("a SPELL", spell, batch)
    if disc is None and batch is None:
        raise WizardkitError("Say which disc was drawn: --disc miscast, wrong-target, cast or overcast.")
    narrator = open_narrator(model, seed=seed, base_url=base_url, prompts=prompts, style=style)
    _run(narrator, "resolve", {"spell": spell, "disc": disc, "scene": scene, "caster": caster}, batch, as_json)


def insult(
    cards: Annotated[list[str] | None, Argument(help="Three cards, each in quotes.")] = None,
    target: Annotated[str | None, Option(help="The rival's name.")] = None,
    style: Style = None,
    model: Model = None,
    base_url: BaseUrl = None,
    prompts: PromptsFolder = None,
    seed: Seed = None,
    as_json: AsJson = False,
    batch: Batch = None,
) -> None:
    """Write an insult that holds three cards."""
    _one_source("three cards", cards or None, batch)
    if cards and len(cards) != 3:
        raise WizardkitError(f'An insult takes three cards, not {len(cards)}. Put each in quotes, as in "a damp sock".')
    narrator = open_narrator(model, seed=seed, base_url=base_url, prompts=prompts, style=style)
    _run(narrator, "insult", {"cards": cards or None, "target": target}, batch, as_json)


def judge(
    spell: Annotated[str | None, Argument(help="The spell's words.")] = None,
    against: Annotated[str | None, Option(help="An incoming attack that the spell is meant to counter.")] = None,
    strict: Annotated[bool, Option("--strict", help="Ask for everyday sense, not a wizard's.")] = False,
    model: Model = None,
    base_url: BaseUrl = None,
    prompts: PromptsFolder = None,
    seed: Seed = None,
    as_json: AsJson = False,
    batch: Batch = None,
) -> None:
    """Rule on whether a spell makes sense, and what kind it is."""
    _one_source("a SPELL", spell, batch)
    if against is not None and not against.strip():
        raise WizardkitError("--against is empty. Name the attack, or leave the option out.")
    narrator = open_narrator(model, "rulings", seed=seed, base_url=base_url, prompts=prompts)
    _run(narrator, "judge", {"spell": spell, "against": against, "strict": strict}, batch, as_json)


def vote(
    a: Annotated[str | None, Argument(help="One insult.")] = None,
    b: Annotated[str | None, Argument(help="The other.")] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    prompts: PromptsFolder = None,
    seed: Seed = None,
    as_json: AsJson = False,
    batch: Batch = None,
) -> None:
    """Say which of two insults is better."""
    _one_source("two insults", a if batch else b, batch)
    narrator = open_narrator(model, "rulings", seed=seed, base_url=base_url, prompts=prompts)
    _run(narrator, "vote", {"a": a, "b": b}, batch, as_json)


def screen(
    text: Annotated[str | None, Argument(help="The text to check.")] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    seed: Seed = None,
    as_json: AsJson = False,
    batch: Batch = None,
) -> None:
    """Check that a text is fit for a table of twelve-year-olds."""
    _one_source("a TEXT", text, batch)
    _run(open_narrator(model, "screen", seed=seed, base_url=base_url), "screen", {"text": text}, batch, as_json)


def _one_source(what: str, argument: object, batch: Path | None) -> None:
    if (argument is None) == (batch is None):
        raise WizardkitError(f"Give {what} or --batch FILE{', not both' if batch else ''}.")


def _run(narrator: "Narrator", job: str, arguments: dict[str, Any], batch: Path | None, as_json: bool) -> None:
    from ..narrator.batch import check_row, read_batch, run_row

    rows = read_batch(job, batch, arguments) if batch else [check_row(job, arguments)]
    for row in rows:
        if batch or as_json:
            print_json(run_row(narrator, job, row))
        elif results.is_terminal:
            with Live(Text(""), console=results, transient=True, redirect_stderr=False) as live:
                result = run_row(narrator, job, row, lambda text: live.update(Text(text)))
            _print_plainly(result)
        else:
            _print_plainly(run_row(narrator, job, row))


def _print_plainly(result: dict[str, Any]) -> None:
    if "allowed" in result:
        text = "allowed" if result["allowed"] else "stopped"
    else:
        text = result.get("text") or result.get("reason") or result["better"]
    results.print(f"{text} (scripted)" if result["by"] == "scripted" else text, soft_wrap=not results.is_terminal)
