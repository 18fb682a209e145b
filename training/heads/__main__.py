"""`python -m wizardkit.training.heads`: fit the judges' heads and report how well they do."""

from pathlib import Path
from typing import Annotated

from typer import Option

from ...core.errors import unknown_name
from ...core.files import explain_os_errors, read_bytes
from ...core.outputs import Output, bearing
from ...core.paths import cache_folder
from ...narrator.judges.heads import save_head
from ...narrator.judges.local import HEAD_NAMES
from ...narrator.judges.readers import ModelReaders
from ...narrator.judges.word_lists import DATA as SHIPPED_HEADS
from .cache import CachedReaders
from .command import run_command, tell
from .fitting import fit_heads
from .tables import CASES, DATA
from .word_piles import answering_words, piles_of_words

_COMMAND = "python -m wizardkit.training.heads"


def fit(
    out: Annotated[Path, Option(help="The folder for the heads. The shipped ones are in narrator/judges/data.")],
    two_word_test: Annotated[Path | None, Option(help="A CSV of phrase, human_rating and sense.")] = None,
    hatecheck: Annotated[Path | None, Option(help="A CSV of text and label, to measure the screen.")] = None,
    data: Annotated[Path, Option(help="The folder of labelled tables.", show_default=False)] = DATA,
    cache: Annotated[Path | None, Option(help="The file that remembers the models' readings.")] = None,
    only: Annotated[str | None, Option(metavar="HEAD", help="Fit this head alone.")] = None,
) -> None:
    """Fit the local judges' heads. Every figure is from rows that the head was not fitted to."""
    if only not in (None, *HEAD_NAMES):
        raise unknown_name("head", str(only), HEAD_NAMES)
    with explain_os_errors("create", out):
        out.mkdir(parents=True, exist_ok=True)
    readers = CachedReaders(ModelReaders(tell), cache or cache_folder() / "head-features.sqlite", tell)
    # The command is stored in the heads, which are shared, so it holds no absolute path.
    options = {"--out": out, "--two-word-test": two_word_test, "--hatecheck": hatecheck}
    if data != DATA:
        options["--data"] = data
    given = " ".join(
        f"{option} {path.name if path.is_absolute() else path}" for option, path in options.items() if path
    )
    given += f" --only {only}" * bool(only)
    names = [only] if only else HEAD_NAMES
    heads = fit_heads(readers, data, CASES, two_word_test, hatecheck, piles_of_words(), names, answering_words())
    for name, fitted in heads:
        (output := Output(out / f"{name}.safetensors", is_own=bearing(_COMMAND))).check()
        save_head(fitted.head, output.path, f"{_COMMAND} {given}")
        for figure in fitted.figures:
            print(f"{figure.share:6.1%} of {figure.count:<7} {figure.what}", flush=True)
    if not two_word_test and "everyday" in names:
        tell("Without --two-word-test, the head for everyday sense is a copy of the shipped one.")
        name = "everyday.safetensors"
        Output(out / name, is_own=bearing(_COMMAND)).write(read_bytes(SHIPPED_HEADS / name))


if __name__ == "__main__":
    run_command(fit)
