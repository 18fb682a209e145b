"""`review`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.padding import Padding
from rich.text import Text

from ..core.errors import WizardkitError
from ..core.text import counted, one_line
from .arguments import AsJson
from .output import notices, print_json, results
from .play import SaveFile, latest_save
from .progress import progress_bar

if TYPE_CHECKING:
    from ..table.review import Review

_RESULTS = {"won": "won", "lost": "lost", "drew": "drew", "unfinished": "are still playing"}


def review(
    file: SaveFile = None,
    seat: Annotated[
        int | None, typer.Option(min=1, help="Whose game to review. By default, the first person's.")
    ] = None,
    chart: Annotated[Path | None, typer.Option(help="Where to put the picture. By default, beside the save.")] = None,
    as_json: AsJson = False,
) -> None:
    """Chart your chances through a game that has a coach, and find the three decisions that cost most."""
    from ..core.charts import ChartFile
    from ..table import review as reviewing
    from ..table.review_charts import as_figure

    path = file or latest_save()
    if chart:
        ChartFile(chart, "review", [path])  # A bad place is refused before the work.
    with progress_bar("Reviewing") as update:
        found = reviewing.review(path, seat and seat - 1, lambda share: update(share, ""))
    if as_json:
        print_json(asdict(found))
    else:
        _print(found)
    picture = chart or path.with_name(f"{path.stem}-review.png")
    try:
        ChartFile(picture, "review", [path]).save(as_figure(found))
    except WizardkitError as error:
        if chart:
            raise
        notices.print(f"{error} --chart names another place for the picture.", soft_wrap=True)
    else:
        (notices if as_json else results).print(f"\nThe chart is also in {picture}", soft_wrap=True)


def _print(found: "Review") -> None:
    from ..table.review_charts import in_text

    results.print(
        f"You, as {found.wizard}, {_RESULTS[found.result]}. Your chance of winning, as the champion saw it:",
        style="bold",
    )
    results.print(in_text(found, results.width), no_wrap=True, crop=True)
    verdict = "No clearly better move was found." + " Well played!" * (not (found.unjudged or found.delegated))
    results.print(
        "", "The decisions that cost most, marked above" if found.mistakes else verdict, sep="\n", style="bold"
    )
    for rank, each in enumerate(found.mistakes, 1):
        cost = f"cost {100 * each.cost:.1f} ± {100 * each.margin:.1f} points of winning chance"
        results.print(
            Text.assemble((f"\n{rank}. Turn {each.turn}", "bold yellow"), f", {one_line(each.situation)}: {cost}")
        )
        for label, words in (("Played: ", f"{each.played}."), ("Better: ", f"{each.better}."), ("Why: ", each.why)):
            results.print(Padding(Text.assemble((label, "bold"), one_line(words)), (0, 3), expand=False))
    if found.delegated:
        results.print(f"\nNot judged, since the AI played for you: {counted(found.delegated, 'move')}.", style="dim")
    if found.unjudged:
        results.print(
            f"\nNot judged, being a resignation or a spell outside the grammar: {found.unjudged}.", style="dim"
        )
