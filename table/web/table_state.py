"""What one browser is shown of the table itself: its settings, and who sits where."""

from collections.abc import Collection

from .browser import Browser
from .face import Json
from .match import Match
from .party import party_state
from .seating import Seating


def places(seating: Seating, match: Match | None, present: Collection[str]) -> list[Json]:
    return [
        {
            "name": place.name,
            "held": bool(place.owner),
            "free": place.free,
            "away": place.away,
            "here": place.owner in present or (seating.offer.communal and bool(place.owner)),
            "ai": seat not in match.table.people if match else not place.is_taken,
        }
        for seat, place in enumerate(seating.places)
    ]


def table_state(seating: Seating, match: Match | None, browser: Browser, seats: list[int]) -> Json:
    offer = seating.offer
    return {
        "game": seating.game,
        "title": offer.title,
        "level": seating.level.capitalize(),
        "sizes": [offer.seats[0], offer.seats[-1]],
        "colour": offer.colour,
        "narrated": offer.spec.narrated,
        "page": offer.spec.name if offer.spec.page else None,
        "can_pause": bool(match and match.face.pauses),
        "communal": offer.communal,
        "started": seating.started,
        "host": browser.is_host,
        "seats": seats,
        "cards": seating.cards.get(seating.game, "") if offer.takes_cards and browser.is_host else None,
        "screened": seating.screened,
        "pauses": seating.pauses,
        "patience": seating.patience,
        "screen": browser.is_screen,
        "bench": [place.name or "The host" for place in seating.bench],
        "party": party_state(seating) if browser.is_host else None,
    }
