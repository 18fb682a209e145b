"""The companion's entry on the home page."""

from collections.abc import Mapping
from typing import Any

from ...games.options import Option
from ...games.spec import GameSpec
from ..web.menu import HOST, Offer, Place
from .companion_input import checked_roster, read_guest, read_players


class CompanionOffer(Offer):
    communal = True

    def __init__(self, spec: GameSpec) -> None:
        super().__init__(spec)
        self.name, self.title, self.icon, self.colour = "companion", "College companion", "open-book", "#f4c95d"
        self.about = "Own the boxed College game? The storyteller fills the empty chairs."
        self.seats, self.usual = range(2, 10), 2
        self.options = (
            Option("players", "Who is playing, in turn order", "", help="Ann red, Bob blue", main=True),
            Option("guest", "A guest wizard for the AI (optional)", "", help="Mungo: Fireball, Shrink", main=True),
        )

    def covers(self, options: Mapping[str, Any]) -> bool:
        return options.get("mode") == "companion"

    def arrange(self, given: Mapping[str, Any], seats: int | None, name: str) -> tuple[dict[str, Any], list[Place]]:
        self.check_options(given)
        guest = str(given.get("guest", ""))
        roster = checked_roster(
            read_players(str(given.get("players", ""))) + ([read_guest(guest)] if guest.strip() else [])
        )
        places = [Place(name=player.name, owner="" if player.guest else HOST, free=False) for player in roster]
        options = {"mode": "companion", "roster": [player.model_dump(mode="json") for player in roster]}
        return options, [*places, Place(free=False)]
