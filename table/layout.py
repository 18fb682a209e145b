"""Pieces of a terminal's screen that any game may use. Players' and cards' words stay plain text."""

from collections.abc import Iterable

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ..core.text import printable
from .credit import credit


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def indented(part: RenderableType, by: int = 2) -> Padding:
    return Padding(part, (0, 0, 0, by), expand=False)


def numbered(rows: Iterable[Text]) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(justify="right", no_wrap=True, min_width=4)
    grid.add_column(overflow="fold")
    for number, row in enumerate(rows, 1):
        grid.add_row(f"{number}.", row)
    return grid


def credited(*parts: str | Text | tuple[str, str], by: str) -> Text:
    """A line, followed by the mark of who wrote it."""
    return Text.assemble(*parts, " ", (credit(by), "dim"))
