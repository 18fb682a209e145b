"""A party outlasts a game: its next table has the same people, invitation and settings."""

from pathlib import Path

from ..saves import read_header
from .face import Json
from .menu import Place
from .messages import NewTable
from .progress import progress_of
from .seating import Seating

_KEPT = ("invite", "phones", "screened", "pauses", "patience")


def next_seating(earlier: Seating, wanted: NewTable, save: str) -> Seating:
    """If `wanted` chooses nothing but the same game, it is that game again, with the whole of its setup."""
    if wanted.game == earlier.game and wanted.model_fields_set <= {"game", "after", "start"}:
        return _again(earlier, save)
    seating = Seating.new(wanted, save).model_copy(update={name: getattr(earlier, name) for name in _KEPT})
    seating.cards, seating.setups = dict(earlier.cards), _setups(earlier)
    if "cards" in wanted.model_fields_set:
        seating.cards[wanted.game] = wanted.cards
    for name in {"lore", "language"} - wanted.model_fields_set:
        setattr(seating, name, getattr(earlier, name))
    seated = [] if earlier.offer.communal else [_afresh(place) for place in earlier.places if place.owner]
    people = sorted([*seated, *earlier.bench], key=lambda place: place.free)
    if seating.offer.communal:
        seating.bench = people
    elif people:
        most = seating.offer.seats[-1]
        seating.places = [*people[:most], *(Place() for _ in range(len(seating.places) - len(people)))]
        seating.bench = [place for place in people[most:] if not place.free]
    return seating


def is_ready(seating: Seating, earlier: Seating) -> bool:
    """Whether a party's next game can be dealt with no look at the lobby: it has players, and leaves nobody out."""
    if seating.offer.communal:
        return True
    has_unseated_phones = earlier.offer.communal and earlier.phones
    return any(place.is_taken for place in seating.places) and not (seating.bench or has_unseated_phones)


def party_state(seating: Seating) -> Json:
    """What the host's choices for another game start from."""
    people = len(seating.bench) + (0 if seating.offer.communal else sum(place.is_taken for place in seating.places))
    return {
        "people": people,
        "company": people > 1 or seating.has_guests,
        "level": seating.level,
        "language": seating.language,
        "setups": _setups(seating),
        "cards": dict(seating.cards),
    }


def _setups(seating: Seating) -> dict[str, Json]:
    return seating.setups | {seating.game: {"level": seating.level, "options": seating.options}}


def _again(earlier: Seating, save: str) -> Seating:
    seating = earlier.model_copy(deep=True, update={"save": save, "started": False, "put_away": False, "next": ""})
    if not earlier.offer.communal:
        seating.places = [_afresh(place) if place.owner else Place() for place in earlier.places]
    if earlier.started:  # Only the save knows how a game from a terminal was set up.
        header, seats = read_header(Path(earlier.save)), progress_of(Path(earlier.save)).seats
        seating.options, seating.rules_version = header.options, header.rules_version
        seating.level = earlier.level or next((level for level in earlier.offer.levels if level in seats), "")
    return seating


def _afresh(place: Place) -> Place:
    """A seat whose device is the shared screen stays open to anyone."""
    return Place(name=place.name, owner=place.owner, free=place.free, away=place.free)
