"""`demo`: train a bot, measure it, and hear the narrator."""

from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.padding import Padding
from rich.text import Text

from .narrator_options import Model, open_narrator
from .output import command_line, results
from .training import train_with_progress

if TYPE_CHECKING:
    from ..narrator import Narrator

_GAMES = 1000
_SPELL = "I summon a gust of wind to blow the goat off the stage"
_SCENE = "A goat has wandered into the graduation ceremony and is eating the Dean's speech."
_ATTACK, _DEFENCE = "swarm of flaming bees", "wall of cold rain"
_CARDS = ("a damp sock", "a haunted teapot", "three nervous geese")
_RIVAL = "Grimsby the Grey"


def demo(
    minutes: Annotated[float, typer.Option(help="How long to train.")] = 1.0,
    model: Model = None,
) -> None:
    """Train a bot for a minute, then hear the narrator."""
    from ..games.catalog import game_specs
    from ..training.tournament import arena

    game = game_specs("ai")[0]
    narrator = open_narrator(model)
    folders = (Path("runs", f"demo-{number}" if number > 1 else "demo") for number in count(1))
    out = next(folder for folder in folders if not folder.exists())

    _heading(f"1. Training a bot for {game.title}")
    run = train_with_progress(game.name, out, minutes=minutes)
    results.print(f"  It made {run.steps:,} decisions in {run.seconds:.0f} seconds.")
    for rival in ("random", "heuristic"):
        ours = arena(game.name, [out, rival], games=_GAMES).results[0]
        results.print(f"  Against {rival}, it wins {ours.win_rate:.1%} of {_GAMES:,} games.")
    try:
        _narrate(narrator)
    finally:
        # The bot is there to be played even if no model could be had.
        _heading("Now play against your bot:")
        results.print(f"  {command_line('play', game.name, '--seats', f'you,{out}')}", soft_wrap=True)


def _narrate(narrator: "Narrator") -> None:
    _heading("2. Resolving a spell")
    _say(f'{_SCENE} Otto says "{_SPELL}", and draws the Overcast disc.')
    line = narrator.resolve(_SPELL, "overcast", _SCENE, "Otto")
    _say(line.text, line.author)

    _heading("3. Judging a spell")
    _say(f'Does "{_DEFENCE}" make sense, and does it counter "{_ATTACK}"?')
    _say(narrator.judge(_DEFENCE, _ATTACK).reason, f"{narrator.judged_by} judge")

    _heading("4. Writing an insult")
    _say(f"For {_RIVAL}, from the cards: {', '.join(_CARDS)}.")
    line = narrator.insult(_CARDS, _RIVAL)
    _say(line.text, line.author)


def _heading(text: str) -> None:
    results.print(f"\n{text}", style="bold magenta")


def _say(text: str, author: str | None = None) -> None:
    line = Text(text, "dim") if author is None else Text.assemble(text, (f" ({author})", "dim"))
    results.print(Padding(line, (0, 2), expand=False))
