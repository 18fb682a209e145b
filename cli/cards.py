"""`cards export` and `cards check`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from ..core.errors import WizardkitError
from ..core.outputs import FORCE, Output
from ..core.text import printable
from .arguments import Force, GameName
from .narrator_options import BaseUrl, Model, open_narrator
from .output import command_line, notices, results

cards = typer.Typer(help="Export a game's cards, or check your own.")


@cards.command()
def export(
    game: GameName,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="A .csv or .xlsx file. By default, print.")] = None,
    own: Annotated[
        Path | None, typer.Option("--cards", help="Export this file's cards, with all that was inferred or added.")
    ] = None,
    force: Force = False,
) -> None:
    """Write out the game's cards, to edit in a spreadsheet."""
    from ..core.grids import as_csv
    from ..core.workbooks import as_workbook
    from ..games.catalog import game_spec, load_cards

    form = game_spec(game).card_format
    if out and out.suffix.lower() not in (".csv", ".xlsx"):
        raise WizardkitError(f"Cannot tell what {out} should be. End its name with .csv or .xlsx.")
    rows = form.as_rows(form.from_json(load_cards(game, own)))
    if out is None:
        sys.stdout.buffer.write(as_csv(rows).encode())
        return
    # Without a byte-order mark, Excel misreads accents.
    content = as_workbook(rows) if out.suffix.lower() == ".xlsx" else as_csv(rows).encode("utf-8-sig")
    Output(out, inputs=[own], force=force, cure=FORCE).write(content)
    advice = command_line("play", game, "--cards", out)
    notices.print(f"Wrote {len(rows) - 1:,} cards. Edit them, then: {advice}", soft_wrap=True)


@cards.command()
def check(
    game: GameName,
    file: Annotated[Path, typer.Argument(help="A card file, or a plain list.")],
    model: Model = None,
    base_url: BaseUrl = None,
) -> None:
    """Report every problem in a card file, by row and column, and say what is inferred.

    For Word Duel words of your own, the narrator's judge finds what each answers. That is kept in a file beside yours.
    """
    from ..core.sheets import SheetError
    from ..games.catalog import game_spec
    from ..table.card_report import report_on

    form = game_spec(game).card_format
    try:
        report = report_on(form, file, lambda: open_narrator(model, "rulings", base_url=base_url, keep_going=True))
    except SheetError as error:
        if len(error.problems) == 1:
            raise
        results.print(*(printable(str(problem)) for problem in error.problems), sep="\n", soft_wrap=True)
        count = f"{len(error.problems):,} problems"
        raise WizardkitError(f"{file} has {count}, listed above. The first is {error.problems[0]}.") from error
    for line in report.skipped:
        results.print(line, soft_wrap=True)
    for note in report.notes:
        results.print(note, soft_wrap=not results.is_terminal)
    results.print(report.verdict, soft_wrap=True)
    if report.found.notes:
        advice = command_line("cards", "export", game, "--cards", file, "--out", "cards.xlsx")
        notices.print(f"To see and change every detail: {advice}", soft_wrap=True)
