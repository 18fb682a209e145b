"""The arena's plot: who beats whom, beside the ratings."""

from pathlib import PurePath

import numpy as np
from matplotlib.figure import Figure

from ..core.charts import INK, new_figure
from ..core.text import one_line
from .tournament import ArenaResult


def draw_cross_table(result: ArenaResult) -> Figure:
    order = sorted(range(len(result.results)), key=lambda place: -result.results[place].rating)
    bots, places = [result.results[place] for place in order], np.arange(len(order))
    names = [one_line(PurePath(bot.bot).name)[-28:] for bot in bots]
    shares = np.array(result.cross_table, np.float64)[np.ix_(order, order)]
    side = 1.8 + 0.55 * len(order)
    figure = new_figure(side + 4.5, side + 0.3)
    grid, scale = figure.subplots(1, 2, sharey=True, width_ratios=(side - 1, 3))
    grid.imshow(shares, cmap="PuOr", vmin=0, vmax=1, aspect="auto")
    for (row, column), share in np.ndenumerate(shares):
        if not np.isnan(share):
            colour = "white" if abs(share - 0.5) > 0.28 else "black"
            grid.text(column, row, f"{share:.0%}", ha="center", va="center", color=colour)
    grid.set_xticks(places, names, rotation=35, ha="right", parse_math=False)
    grid.set_yticks(places, names, parse_math=False)
    grid.set_title("Row's share of the wins")
    errors = [[bot.rating - bot.rating_low for bot in bots], [bot.rating_high - bot.rating for bot in bots]]
    scale.errorbar([bot.rating for bot in bots], places, xerr=errors, fmt="o", color=INK, capsize=3, markersize=4)
    scale.set(title="Rating, with 95% interval", xlabel=f"Elo scale, from {result.games:,} games")
    scale.grid(alpha=0.3)
    return figure
