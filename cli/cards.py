"""`cards export` and `cards check`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from .arguments import GameName
from .output import results

cards = typer.Typer(help="Export a game's cards, or check your own.")


@cards.command()
def export(game: GameName) -> None:
    """Print the game's cards as CSV, to read or to edit in a spreadsheet."""
    from ..games.catalog import game_class

    sys.stdout.buffer.write(game_class(game).export_cards().encode())


@cards.command()
def check(game: GameName, file: Annotated[Path, typer.Argument(help="A card file.")]) -> None:
    """Report the problems in a card file, by row and column."""
    from ..games.catalog import game_class

    results.print(f"{len(game_class(game).read_cards(file))} cards, no problems.")
