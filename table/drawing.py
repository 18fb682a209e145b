"""Pieces of a terminal's screen that any game may use. Players' and cards' words stay plain text."""

from collections.abc import Iterable

from rich.columns import Columns
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.padding import Padding
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from ..core.text import printable
from .lines import Line

_STYLES = {
    **{colour: colour for colour in ("red", "yellow", "green", "cyan", "magenta", "tan")},
    "orange": "dark_orange",
    "teal": "cyan",
    "blue": "bright_blue",
    "purple": "medium_purple1",
    "pink": "hot_pink",
    "mint": "pale_green3",
    "strong": "bold",
    "quiet": "dim",
    "quote": "italic",
    "underlined": "underline",
    "part": "bold",
    "chapter": "bold",
    "title": "bold magenta",
}
ROWS_FOR_A_DRAFT = 8


class Fitted:
    """Of some layouts, from roomy to tight, the first that the terminal has the rows for, or else the shortest."""

    def __init__(self, *layouts: RenderableType, spare: int = 3) -> None:
        """If it can, it leaves `spare` rows, for a refusal and a second try. Otherwise it leaves one to type in."""
        self._layouts, self._spare = layouts, spare

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        heights = []
        for layout in self._layouts:
            heights.append(len(console.render_lines(layout, options.update(height=None), pad=False)))
            if heights[-1] + self._spare <= console.height:
                yield layout
                return
        enough = max(console.height - 1, min(heights))
        yield next(layout for layout, height in zip(self._layouts, heights, strict=True) if height <= enough)


def style_of(roles: str) -> str:
    return " ".join(_STYLES[role] for role in roles.split() if role in _STYLES)


def as_text(line: Line) -> Text:
    text = Text.assemble(*((words, style_of(roles)) for words, roles in line.spans), style=style_of(line.role))
    for pattern, roles in line.marks.items():
        text.highlight_regex(pattern, style_of(roles))
    return text


def drawn(line: Line) -> RenderableType:
    text = as_text(line)
    rules = {"part": Rule(text, characters="="), "chapter": Rule(text, style="magenta")}
    part = rules.get(line.role) or (indented(text, line.indent) if line.indent else text)
    return Group("", part) if line.gap else part


def plain(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def indented(part: RenderableType, by: int = 2) -> Padding:
    return Padding(part, (0, 0, 0, by), expand=False)


def numbered(rows: Iterable[Text], mark: str = "") -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column(justify="right", no_wrap=True, min_width=4)
    grid.add_column(overflow="fold")
    for number, row in enumerate(rows, 1):
        grid.add_row(f"{mark}{number}" if mark else f"{number}.", row)
    return grid


def numbers_before(rows: Iterable[Text], mark: str = "") -> list[Text]:
    return [Text(f"{mark}{number} " if mark else f"{number}. ") + row for number, row in enumerate(rows, 1)]


def a_row_each(rows: Iterable[Text]) -> Table:
    """As `numbered`, with whatever does not fit on a row cut off."""
    return numbered(Text.assemble(row, no_wrap=True, overflow="ellipsis") for row in rows)


def in_columns(rows: Iterable[Text], mark: str = "") -> Columns:
    """As `numbered`, for many short rows."""
    return Columns(numbers_before(rows, mark), padding=(0, 2), column_first=True)


def run_on(parts: Iterable[Text], heading: str = "") -> Text:
    """One paragraph, for parts that cannot each have a row."""
    return Text.assemble((f"{heading}: " * bool(heading), "bold underline"), Text.assemble((" │ ", "dim")).join(parts))


def clipped(text: Text, width: int | None) -> Text:
    text = text.copy()
    text.truncate(width or text.cell_len, overflow="ellipsis")
    return text
