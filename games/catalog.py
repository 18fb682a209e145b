"""The games by name. Each is imported when first asked for, since the compiled ones are slow to import."""

from collections.abc import Mapping
from importlib import import_module
from os import PathLike
from pathlib import Path
from secrets import randbelow
from typing import Any

from ..core.errors import WizardkitError, unknown_name, warn_once
from .card_format import as_json
from .interface import Game, Setup

GAMES = {"bidding": "BiddingGame", "duel": "DuelGame", "college": "CollegeGame", "slap": "SlapGame"}
_SKIPPED_SHOWN = 5


def game_class(name: str) -> type[Game[Any]]:
    if name not in GAMES:
        raise unknown_name("game", name, GAMES)
    found: type[Game[Any]] = getattr(import_module(f".{name}", __package__), GAMES[name])
    return found


def new_game(
    name: str,
    players: int,
    *,
    seed: int | None = None,
    rules: Mapping[str, Any] | None = None,
    cards: str | PathLike[str] | None = None,
) -> Game[Any]:
    """Deal a game. `rules` holds its options, and `cards` names a card file to use in place of its own."""
    if seed is not None and seed < 0:
        raise WizardkitError(f"A seed is 0 or more, not {seed}.")
    # Too many to search for the one that deals a known hand, yet exact in any reader of JSON.
    seed = randbelow(2**53) if seed is None else seed
    return game_class(name)(Setup(players, seed, dict(rules or {}), load_cards(name, cards)))


def load_cards(name: str, cards: str | PathLike[str] | None) -> Any:
    """A card file, in the form that `Setup.cards` takes. Whatever had to be inferred is logged as a warning."""
    if cards is None:
        return None
    file = game_class(name).card_format.read(Path(cards))
    for problem in file.skipped[:_SKIPPED_SHOWN]:
        warn_once(f"{Path(cards).name}: Skipped {problem}.")
    if (more := len(file.skipped) - _SKIPPED_SHOWN) > 0:
        warn_once(f"{Path(cards).name}: Skipped {more:,} more, which `wizardkit cards check {name}` lists.")
    for note in file.notes:
        warn_once(f"{Path(cards).name}: {note}")
    return as_json(file.cards)


def game_for_cards(path: Path) -> str | None:
    """The game with most of the file's columns, if there is just one. A plain list has none."""
    known, refusals = {}, []
    for name in GAMES:
        try:
            known[name] = len(game_class(name).card_format.open(path).columns)
        except WizardkitError as error:  # One game may find its cards in a pack where the others cannot.
            refusals.append(error)
    if not known:
        raise refusals[0]
    best = [name for name, count in known.items() if count == max(known.values())]
    return best[0] if len(best) == 1 else None
