"""Show or edit a file that is encoded so that a child browsing the folder cannot read it."""

from pathlib import Path
from typing import Annotated

import typer

from ...core import WizardkitError
from ...core.files import read_own_text, write_atomically
from ...narrator.judges.word_lists import decode_entries, encode_entries
from .command import run_command

SUFFIX = ".b64"


def read_encoded(path: Path) -> list[str]:
    content = read_own_text(path)
    try:
        return decode_entries(content)
    except ValueError as error:
        raise WizardkitError(f"{path} is not an encoded file: every line must be base64.") from error


def edit(
    file: Path,
    add: Annotated[list[str] | None, typer.Option(help="A line to add. Can be repeated.")] = None,
    remove: Annotated[list[str] | None, typer.Option(help="A line to remove. Can be repeated.")] = None,
) -> None:
    """Print the lines of an encoded FILE, or change them."""
    lines = read_encoded(file)
    if not add and not remove:
        print("\n".join(lines))
        return
    for line in remove or []:
        if line not in lines:
            raise WizardkitError(f"{file} has no line {line!r}. Run this without options to see its lines.")
        lines.remove(line)
    if not all(line.strip() for line in add or []):
        raise WizardkitError("A line to add is empty.")
    write_atomically(file, encode_entries(dict.fromkeys([*lines, *(add or [])])))


if __name__ == "__main__":
    run_command(edit)
