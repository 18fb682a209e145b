"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from ..core.errors import WizardkitError

# help.py puts the names of the installed games in place of these.
ANY_GAME, GAME_WITH_BOTS = "A game.", "A game with trained bots."

GameName = Annotated[str, typer.Argument(metavar="GAME", help=ANY_GAME, show_default=False)]
BotGame = Annotated[str, typer.Argument(metavar="GAME", help=GAME_WITH_BOTS, show_default=False)]
CardFile = Annotated[Path | None, typer.Option("--cards", help="Use this card file; see `wizardkit cards`.")]
RuleChanges = Annotated[
    list[str] | None, typer.Option("--rule", metavar="NAME=VALUE", help="Set a rules option. GAME --help lists them.")
]
Ray = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Do the work on the Ray cluster at HOST:PORT.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
SaveAs = Annotated[Path | None, typer.Option(help="Where to save. By default, your data folder.")]


def rule_options(changes: list[str] | None) -> dict[str, str]:
    """The game checks the names and values. A bare name switches that option on."""
    pairs = (change.partition("=") for change in changes or ())
    return {name.strip().replace("-", "_"): value.strip() if sign else "true" for name, sign, value in pairs}


def seat_list(seats: str | None) -> list[str] | None:
    names = None if seats is None else [seat.strip() for seat in seats.split(",")]
    if names is not None and not all(names):
        raise WizardkitError("--seats has an empty seat. Name each one, like --seats you,champion.")
    return names
