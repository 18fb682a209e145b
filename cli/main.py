"""The `wizardkit` command: gathers the subcommands and turns a user's mistake into one line and exit code 2."""

import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import Annotated, Any

import typer

from ..core.errors import WizardkitError
from ..core.files import DISK_FULL
from ..core.text import one_line
from . import demo, measuring, narrate, play, training
from .cards import cards
from .doctor import doctor
from .evaluate import evaluate
from .help import lay_out
from .output import allow_stand_ins
from .prompts import prompts
from .review import review
from .serve import serve
from .setup import setup

COMMANDS: dict[str, dict[str, Any]] = {
    "Start here": {"serve": serve, "demo": demo.demo, "doctor": doctor},
    "Play": {"play": play.play, "resume": play.resume, "replay": play.replay, "review": review},
    "Bots": {
        "train": training.train,
        "arena": measuring.arena,
        "exploit": training.exploit,
        "benchmark": measuring.benchmark,
        "balance": measuring.balance,
        "cluster": training.cluster,
    },
    "Narrator": {
        "resolve": narrate.resolve,
        "judge": narrate.judge,
        "insult": narrate.insult,
        "vote": narrate.vote,
        "screen": narrate.screen,
        "setup": setup,
        "prompts": prompts,
        "eval": evaluate,
    },
}

app = typer.Typer(
    help="AI opponents and a storyteller for wizard tabletop games. With no command, it opens them in your browser.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for panel, commands in COMMANDS.items():
    for name, command in commands.items():
        app.command(name, rich_help_panel=panel)(command)
app.add_typer(cards, name="cards", rich_help_panel="Play")
lay_out(app, cards)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"wizardkit {version('wizardkit')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit code."""
    if arguments is None and sys.getfilesystemencoding() == "ascii":
        _restart_with_utf8_names()
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    allow_stand_ins()
    try:
        code = app(arguments or ["serve", "--open"], prog_name="wizardkit", standalone_mode=False)
        sys.stdout.flush()
    except WizardkitError as error:
        return _refuse(str(error))
    except typer.Abort:
        return 130
    except typer.TyperException as error:
        return _refuse(f"{error.format_message()} Add --help to see how the command is used.")
    except OSError as error:
        if not isinstance(error, BrokenPipeError) and error.errno not in DISK_FULL:
            raise
        # Without this, Python tries the output again as it exits, and complains.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 1  # The reader has gone, as with `| head`.
        return _refuse(f"Cannot write {error.filename or 'the output'}: {error.strerror}. Make room, then try again.")
    return code if isinstance(code, int) else 0


def _restart_with_utf8_names() -> None:
    """In the C locale, Python garbles an accent in an argument or a path, and TensorBoard and tokenizers then crash."""
    os.environ.setdefault("PYTHONIOENCODING", "ascii:replace")  # The terminal is no more able than it was.
    os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _refuse(message: str) -> int:
    print(f"wizardkit: {one_line(message)}", file=sys.stderr)
    return 2
