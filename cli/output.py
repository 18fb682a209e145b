"""Results go to standard output; progress and warnings go to standard error. Neither reads markup."""

import codecs
import io
import json
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

from rich.console import Console

from ..core.text import printable

results = Console(markup=False, emoji=False, highlight=False)
notices = Console(markup=False, emoji=False, highlight=False, stderr=True)

_LOOKALIKES = dict(zip("‘’“”–—×•●○─│✓✗▁▂▃▄▅▆▇█", "''\"\"--x**o-|+x__--==##", strict=True)) | {"…": "...", "±": "+/-"}


def allow_stand_ins() -> None:
    """A terminal that lacks a character should show a stand-in, not end the game."""
    codecs.register_error("wizardkit", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="wizardkit")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(_LOOKALIKES.get(each, "?") for each in error.object[error.start : error.end]), error.end


def print_json(record: object) -> None:
    print(json.dumps(record), flush=True)


def command_line(*arguments: object) -> str:
    """A command to suggest, in a form that works whether or not wizardkit's environment is activated."""
    program = Path(sys.argv[0])
    if program.stem != "wizardkit" or shutil.which("wizardkit"):
        program = Path("wizardkit")
    elif program.is_relative_to(Path.cwd()):
        program = program.relative_to(Path.cwd())
    words = [printable(str(word)) for word in (program, *arguments)]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def notify(message: str) -> None:
    """Not through a Console, which would write straight across a spinner or a half-typed line."""
    text = printable(message)
    if sys.stderr.isatty():
        text = textwrap.fill(text, notices.width, break_long_words=False, break_on_hyphens=False)
    print(text, file=sys.stderr, flush=True)
