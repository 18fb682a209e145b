"""The balance report's plots."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ...core.charts import ACCENT, INK, new_figure
from .findings import Piece, Rate

_WIDTH = 7.5
_LABELLED = 12


def rates(found: Sequence[Rate], label: str, even: float | None) -> Figure:
    figure = new_figure(_WIDTH, 0.9 + 0.28 * len(found))
    axes, places = figure.subplots(), -np.arange(len(found))
    errors = [[each.rate - each.low for each in found], [each.high - each.rate for each in found]]
    axes.errorbar([each.rate for each in found], places, xerr=errors, fmt="o", color=INK, capsize=3)
    axes.set_yticks(places, [f"{each.name}  {each.rate:.1%}" for each in found], parse_math=False)
    axes.set(xlabel=label, ylim=(0.4 - len(found), 0.6))
    if even is not None:
        axes.axvline(even, color="grey", linestyle="--", linewidth=1)
        axes.set_xlim(min(even - 0.05, axes.get_xlim()[0]), max(even + 0.05, axes.get_xlim()[1]))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.3)
    return figure


def lengths(values: np.ndarray, unit: str) -> Figure:
    figure = new_figure(_WIDTH, 2.8)
    axes = figure.subplots()
    shares = np.bincount(values) / len(values)
    axes.bar(np.arange(len(shares)), shares, color=INK)
    axes.set(xlabel=unit.capitalize(), ylabel="Games", xlim=(values.min() - 1, np.percentile(values, 99.9) + 1))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1, 0))
    return figure


def price_and_worth(pieces: Sequence[Piece], cost: str) -> Figure:
    """The best few and the worst are numbered as in the table."""
    figure = new_figure(_WIDTH, 5)
    axes = figure.subplots()
    priced = [(rank, piece.price, piece) for rank, piece in enumerate(pieces, 1) if piece.price is not None]
    prices, worths = [price for _, price, _ in priced], [100 * piece.worth for *_, piece in priced]
    margins = [100 * piece.margin for *_, piece in priced]
    axes.errorbar(prices, worths, yerr=margins, fmt="o", color=INK, ecolor="thistle", markersize=4)
    for rank, price, piece in [*priced[:_LABELLED], *priced[_LABELLED:][-1:]]:
        axes.annotate(
            str(rank), (price, 100 * piece.worth), (4, 2), textcoords="offset points", color=ACCENT, weight="bold"
        )
    axes.axhline(0, color="grey", linestyle="--", linewidth=1)
    axes.set(xlabel=cost, ylabel="Worth, in points of winning chance")
    axes.grid(alpha=0.3)
    return figure
