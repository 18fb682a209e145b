"""From the host's choices to a seating, and from a seating to a dealt game."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...core.errors import WizardkitError, unknown_name
from ...games.catalog import new_game
from ...games.interface import Game
from ...narrator.lore import notes_in
from ..host import PERSON
from .menu import OFFERS
from .messages import NewTable
from .seating import HOST, Place, Seating
from .storage import Storage

CardFiles = Mapping[str, Path]
"""The host's own cards, by game. A file is read at each deal, so a designer can edit it between games."""


def new_seating(wanted: NewTable, storage: Storage) -> Seating:
    if wanted.game not in OFFERS:
        raise unknown_name("game", wanted.game, OFFERS)
    offer = OFFERS[wanted.game]
    level, options = offer.checked_level(wanted.level), offer.checked_options(wanted.options)
    seating = Seating(save=storage.new_save(wanted.game), game=wanted.game, level=level, options=options)
    seating.lore, seating.language = notes_in(wanted.lore), wanted.language
    if wanted.game == "companion":
        seating.options, seating.places = _companion(options)
    else:
        seating.places = [Place(name=wanted.name, owner=HOST, free=False)]
        seating.resize(offer.usual if wanted.seats is None else wanted.seats)
    return seating


def deal(seating: Seating, cards: CardFiles) -> tuple[Game[Any], list[str]]:
    """The game, and who sits where. Whatever seats are empty go to the AI."""
    if not any(place.owner for place in seating.places):
        raise WizardkitError("Nobody has a seat yet. Take one first.")
    seats = [PERSON if place.owner else seating.offer.bot(seating.level) for place in seating.places]
    return new_game(seating.offer.game, len(seats), rules=seating.options, cards=cards.get(seating.game)), seats


def _companion(typed: Mapping[str, Any]) -> tuple[dict[str, Any], list[Place]]:
    from ..college.companion_input import checked_roster, read_guest, read_players

    guests = [read_guest(typed["guest"])] if typed.get("guest", "").strip() else []
    roster = checked_roster(read_players(typed.get("players", "")) + guests)
    places = [Place(name=player.name, owner="" if player.guest else HOST, free=False) for player in roster]
    options = {"mode": "companion", "roster": [player.model_dump(mode="json") for player in roster]}
    return options, [*places, Place(free=False)]
