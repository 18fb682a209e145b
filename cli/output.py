"""Results go to standard output; progress and warnings go to standard error. Neither reads markup."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from rich.console import Console

from ..core.text import printable

results = Console(markup=False, emoji=False, highlight=False)
notices = Console(markup=False, emoji=False, highlight=False, stderr=True)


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
