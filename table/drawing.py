"""Pieces of a terminal's screen that any game may use. Players' and cards' words stay plain text."""

from collections.abc import Iterable

from rich.console import Group, RenderableType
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
