"""Spaces a game's levels evenly by rating: `python -m wizardkit.training.levelling GAME --archmage-lead ELO`."""

import json
from pathlib import Path

import numpy as np
import typer

from ..agents.competitions import competition
from ..agents.levels import Level
from ..agents.names import LEVELS
from ..core.files import write_atomically
from .tournament import arena

_SKILLS = (0.0, 0.15, 0.3, 0.5, 0.75, 1.0)
_LOOSENINGS = (10.0, 5.0, 2.5, 1.0)


def space_levels(game: str, archmage_lead: float, games: int, seed: int = 0) -> dict[str, Level]:
    """Rate a ladder from the novice to the champion, then read off the settings for evenly spaced ratings.

    `archmage_lead` is its rating less the champion's, which is too slow to measure here. `games` is for each pair.
    """
    contest = competition(game)
    temperatures = contest.champion().temperature * np.array(_LOOSENINGS)
    ladder = [*(Level(skill=each) for each in _SKILLS), *(Level(temperature=each) for each in temperatures)]
    total = games * len(ladder) * (len(ladder) - 1) // 2
    result = arena(game, [level.bot(contest) for level in ladder], games=total, seed=seed, pairs=True)
    by_skill, by_temperature = np.split([each.rating for each in result.results], [len(_SKILLS)])
    by_skill, by_temperature = np.maximum.accumulate(by_skill), np.maximum.accumulate(by_temperature)
    wanted = np.linspace(by_skill[0], by_temperature[-1] + archmage_lead, len(LEVELS))[:-1]
    return {
        name: Level(skill=round(float(np.interp(rating, by_skill, _SKILLS)), 3))
        if rating <= by_skill[-1]
        else Level(temperature=round(float(np.interp(rating, by_temperature, temperatures)), 3))
        for name, rating in zip(LEVELS, wanted, strict=False)
    }


def main(game: str, archmage_lead: float = typer.Option(...), games: int = 1000, out: Path | None = None) -> None:
    levels = {
        name: each.model_dump(exclude_none=True) for name, each in space_levels(game, archmage_lead, games).items()
    }
    made_by = f"python -m wizardkit.training.levelling {game} --archmage-lead {archmage_lead:g} --games {games}"
    text = json.dumps({"made_by": made_by, "levels": levels}, indent=2) + "\n"
    write_atomically(out or competition(game).levels_file, text)
    typer.echo(text)


if __name__ == "__main__":
    typer.run(main)
