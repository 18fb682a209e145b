"""Spaces a game's levels evenly by rating: `python -m wizardkit.training.levelling GAME --archmage-lead ELO`."""

import json
from pathlib import Path

import numpy as np
import typer

from ..agents.competitions import competition
from ..agents.levels import Level
from ..agents.names import LEVELS
from ..core.outputs import Output, bearing
from .tournament import arena

_SKILLS = (0.0, 0.15, 0.3, 0.5, 0.75, 1.0)
_LOOSENINGS = (10.0, 5.0, 2.5, 1.0)


def space_levels(game: str, archmage_lead: float, games: int) -> dict[str, Level]:
    """Rate a ladder from the novice to the champion, and read off the settings for evenly spaced ratings.

    `archmage_lead` is its rating less the champion's, which is too slow to measure here. `games` is for each pair.
    """
    usual = competition(game).champion().temperature
    ladder = [*(Level(skill=each) for each in _SKILLS), *(Level(temperature=usual * each) for each in _LOOSENINGS)]
    first_try = _read_off(game, ladder, archmage_lead, games)
    # A rating depends on the company, so the levels are rated again among themselves.
    levels = _read_off(game, [*first_try, ladder[-1]], archmage_lead, 2 * games, kinds=first_try)
    return dict(zip(LEVELS, levels, strict=False))


def _read_off(game: str, ladder: list[Level], lead: float, games: int, kinds: list[Level] | None = None) -> list[Level]:
    """The ladder runs from weakest to strongest. With `kinds`, each level keeps to the kind of setting that it has."""
    bots = [level.bot(competition(game)) for level in ladder]
    result = arena(game, bots, games=games * len(bots) * (len(bots) - 1) // 2, pairs=True)
    skills = [level.skill for level in ladder if level.skill is not None]
    temperatures = [level.temperature for level in ladder if level.temperature is not None]
    rated = np.split([each.rating for each in result.results], [len(skills)])
    by_skill, by_temperature = map(np.maximum.accumulate, rated)
    wanted = np.linspace(by_skill[0], by_temperature[-1] + lead, len(LEVELS))[:-1]
    is_skill = [level.skill is not None for level in kinds] if kinds else wanted <= by_skill[-1]
    return [
        Level(skill=round(float(np.interp(rating, by_skill, skills)), 3))
        if by_the_heuristic
        else Level(temperature=round(float(np.interp(rating, by_temperature, temperatures)), 3))
        for rating, by_the_heuristic in zip(wanted, is_skill, strict=True)
    ]


def main(game: str, archmage_lead: float = typer.Option(...), games: int = 1000, out: Path | None = None) -> None:
    command = f"python -m wizardkit.training.levelling {game}"
    (output := Output(out or competition(game).levels_file(), is_own=bearing(f'"made_by": "{command}'))).check()
    levels = {
        name: each.model_dump(exclude_none=True) for name, each in space_levels(game, archmage_lead, games).items()
    }
    made_by = f"{command} --archmage-lead {archmage_lead:g} --games {games}"
    text = json.dumps({"made_by": made_by, "levels": levels}, indent=2) + "\n"
    output.write(text)
    typer.echo(text)


if __name__ == "__main__":
    typer.run(main)
