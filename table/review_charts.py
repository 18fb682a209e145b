"""A review's winning chances, drawn in text and as a picture."""

import math
from typing import TYPE_CHECKING

import numpy as np
from rich.text import Text

from .review import Review

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_ROWS = 8
_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MARGIN = 6


def in_text(review: Review, width: int) -> Text:
    """The costly decisions are numbered above it."""
    turns, chances = [point.turn for point in review.chances], [point.chance for point in review.chances]
    columns, first, last = max(10, min(width, 80) - _MARGIN - 1), turns[0], max(turns[-1], turns[0] + 1)
    heights = np.interp(np.linspace(first, last, columns), turns, chances) * _ROWS * 8

    def ruler(marks: list[tuple[float, str]]) -> str:
        line = ""
        for turn, label in sorted(marks):
            line = (line + " " * bool(line)).ljust(round((turn - first) / (last - first) * (columns - 1))) + label
        return " " * _MARGIN + line

    numbered = [(turns[mistake.point], str(rank)) for rank, mistake in enumerate(review.mistakes, 1)]
    chart = Text.assemble((ruler(numbered), "bold yellow"), "\n")
    for row in reversed(range(_ROWS)):
        label = {_ROWS - 1: "100%", _ROWS // 2 - 1: "50%", 0: "0%"}.get(row, "")
        bars = "".join(_EIGHTHS[int(np.clip(round(height - 8 * row), 0, 8))] for height in heights)
        chart.append(f"{label:>4} │", "dim").append(bars, "magenta").append("\n")
    step = -(-int(last - first + 1) * 5 // columns)
    ticks = ruler([(turn, str(turn)) for turn in range(int(first), math.ceil(last), step)])
    return chart.append("Turn" + ticks[4:], "dim")


def as_figure(review: Review) -> "Figure":
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    from ..core.charts import ACCENT, INK, new_figure

    figure = new_figure(7.5, 3.8)
    axes = figure.subplots()
    turns, chances = [point.turn for point in review.chances], [point.chance for point in review.chances]
    axes.plot(turns, chances, color=INK)
    axes.fill_between(turns, chances, color=INK, alpha=0.15)
    for rank, mistake in enumerate(review.mistakes, 1):
        disc = {"boxstyle": "circle,pad=0.25", "facecolor": ACCENT, "edgecolor": "white"}
        axes.text(turns[mistake.point], chances[mistake.point], str(rank), ha="center", va="center", bbox=disc)
    axes.set_title(f"{review.wizard}: chance of winning, with the costliest decisions numbered", parse_math=False)
    axes.set(xlabel="Turn", ylim=(0, 1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    return figure
