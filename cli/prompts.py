"""`prompts`."""

from pathlib import Path
from typing import Annotated

import typer

from ..core.errors import unknown_name
from ..core.outputs import Output
from ..games.catalog import game_specs
from .output import results

_USES = {
    "counter": "A server's ruling on a Counter",
    "counter_winner": "A server's check that a Counter is the right way round",
    "insult": "The insult command, and some of the insults at a table",
    "judge": "A server's rulings, and the scripted judge's word lists",
    "language": "Asking a large model for the table's language",
    "picture": "Joining an insult's cards into one picture, for a small model",
    "spell_worked": "Asking a small model whether its own resolution obeys the disc",
    "topical": "Closing jokes, by topic",
    "player": "The llm seat",
    "resolve": "The resolve command, and spells in a person's own words",
    "screen": "The screen for lines that are not in English",
    "transcript": "How the game so far, and the lore, are set out for a model",
    "vote": "A server's vote between two insults",
}
_ROLES = {
    "jinja": "what a model is told",
    "capable.jinja": "the same, for one of 6 billion parameters or more",
    "toml": "the phrases that code writes",
}


def prompts(
    jobs: Annotated[list[str] | None, typer.Argument(metavar="[JOB]...", help="By default, list them.")] = None,
    out: Annotated[Path, typer.Option("--out", "-o", help="The folder to copy into.")] = Path("my-prompts"),
) -> None:
    """Copy the narrator's prompts for some jobs into a folder, to edit."""
    from ..prompts.library import shipped_files

    files = shipped_files()
    uses = _USES | {job: use for spec in game_specs() for job, use in spec.prompts.items()}
    if not jobs:
        for job in files:
            results.print(f"{job:16}{uses[job]}")
        return
    for job in jobs:
        if job not in files:
            raise unknown_name("job", job, files)
    cure = "Delete it, or choose another --out."
    copies = [(Output(out / path.name, cure=cure), path) for job in dict.fromkeys(jobs) for path in files[job]]
    for copy, _ in copies:
        copy.check()
    for copy, path in copies:
        copy.write(path.read_bytes())
        role = _ROLES.get(path.name.partition(".")[2], "")
        results.print(f"Wrote {copy.path}: {role}", soft_wrap=True)
    for job in jobs:
        results.print(f"{job} is for: {uses[job]}")
    results.print(f"Edit them, then add --prompts {out} to a command. Delete any that you leave as they are.")
