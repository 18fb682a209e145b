"""`prompts`."""

from pathlib import Path
from typing import Annotated

import typer

from ..core.errors import unknown_name
from ..core.outputs import Output
from .output import results

_USES = {
    "answers": "A server's particular answers for your own Word Duel words",
    "college_choice": "A College seat's choices, when a model makes them",
    "college_life": "College introductions and epilogues",
    "college_scene": "College details, spells cast from cards, aftermaths and notes",
    "college_script": "The College's scripted lines",
    "college_table": "How every College prompt for a large model starts",
    "counter": "A server's ruling on a Counter",
    "counter_winner": "A server's check that a Counter is the right way round",
    "duel": "Word Duel's narration",
    "insult": "The insult command, and some of Slap Fight's set-ups",
    "judge": "A server's rulings, and the scripted judge's word lists",
    "language": "Asking a large model for the table's language",
    "noun_phrase": "Fitting an odd card into an insult",
    "objective": "A large model's ruling on a College objective",
    "player": "The llm seat",
    "resolve": "The resolve command, and College spells in a person's own words",
    "screen": "The screen for lines that are not in English",
    "slap_choice": "A Slap Fight seat's cards and votes, when a model chooses them",
    "slap_insult": "Slap Fight's insults, by a large model",
    "slap_joke": "Slap Fight's punchlines, by a small model",
    "slap_reaction": "A Slap Fight juror's remark, by a large model",
    "slap_script": "Slap Fight's shared set-ups and reactions",
    "slap_table": "How every Slap Fight prompt for a large model starts",
    "slap_voices": "Each Slap Fight wizard's own lines",
    "talk_bidding": "Table talk in the bidding game",
    "talk_duel": "Table talk in Word Duel",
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
    if not jobs:
        for job in files:
            results.print(f"{job:16}{_USES[job]}")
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
        results.print(f"{job} is for: {_USES[job]}")
    results.print(f"Edit them, then add --prompts {out} to a command. Delete any that you leave as they are.")
