"""`prompts`."""

from pathlib import Path
from typing import Annotated

import typer

from ..core.errors import WizardkitError, unknown_name
from ..core.files import write_atomically
from .output import results


def prompts(
    jobs: Annotated[list[str] | None, typer.Argument(metavar="[JOB]...", help="By default, list them.")] = None,
    out: Annotated[Path, typer.Option("--out", "-o", help="The folder to copy into.")] = Path("my-prompts"),
) -> None:
    """Copy the narrator's prompts for some jobs into a folder, to edit."""
    from ..prompts.library import shipped_files

    files = shipped_files()
    if not jobs:
        for job, paths in files.items():
            results.print(f"{job:16}{', '.join(path.name for path in paths)}")
        return
    for job in jobs:
        if job not in files:
            raise unknown_name("job", job, files)
    copies = {out / path.name: path for job in jobs for path in files[job]}
    if kept := [copy for copy in copies if copy.exists()]:
        raise WizardkitError(f"{kept[0]} already exists. Delete it, or choose another --out.")
    for copy, path in copies.items():
        write_atomically(copy, path.read_bytes())
        results.print(f"Wrote {copy}", soft_wrap=True)
    results.print(f"Edit them, then add --prompts {out} to a command. Delete any that you leave as they are.")
