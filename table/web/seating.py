"""Who holds which seat at a web table. It is kept beside the save, which stays as the terminal writes it."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from secrets import compare_digest, token_urlsafe
from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from ...core.errors import WizardkitError, unknown_name
from ...core.names import look_alike
from ...games.catalog import new_setup
from ...games.interface import Game
from ...narrator.lore import notes_in
from ..host import PERSON
from ..world import World
from .menu import HOST, Offer, Place, offers
from .messages import NewTable

CardFiles = Mapping[str, Path]
"""The host's own cards, by game. A file is read at each deal, so a designer can edit it between games."""

_CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


class Seating(BaseModel):
    version: Literal[1] = 1
    save: str
    game: str
    level: str = ""
    options: dict[str, Any] = {}
    rules_version: int = 1
    """Of the game, when the options were chosen."""
    lore: list[str] = []
    language: str = ""
    cards: dict[str, str] = {}
    """The ids of the host's uploads, by game."""
    places: list[Place] = []
    started: bool = False
    invite: str = Field(default_factory=lambda: token_urlsafe(12))
    phones: bool = False
    screened: bool = False
    pauses: bool = True
    patience: int = Field(default=120, ge=0)
    """The seconds that the others wait for an absent player, before the AI takes the seat. 0 is for ever."""
    setups: dict[str, dict[str, Any]] = {}
    """The level and options of the party's earlier games, by game."""
    bench: list[Place] = []
    """Those of the party for whom this game has no seat."""
    put_away: bool = False
    """Whether the host has closed it, and so is the only one who can open it."""
    next: str = ""
    """The table that its party has moved on to."""

    @classmethod
    def new(cls, wanted: NewTable, save: str) -> Self:
        if (offer := offers().get(wanted.game)) is None:
            raise unknown_name("game", wanted.game, offers())
        level, lore = offer.checked_level(wanted.level), notes_in(wanted.lore)
        seating = cls(save=save, game=wanted.game, level=level, lore=lore, language=wanted.language)
        seating.cards = {wanted.game: wanted.cards} if wanted.cards else {}
        seating.rules_version = offer.spec.game_class.rules_version
        seating.options, seating.places = offer.arrange(wanted.options, wanted.seats, wanted.name)
        return seating

    @property
    def id(self) -> str:
        return table_id(self.save)

    @property
    def offer(self) -> Offer:
        return offers()[self.game]

    @property
    def code(self) -> str:
        """The invitation, short enough to type. With no vowels it spells nothing."""
        letters = [_CODE_LETTERS[byte % len(_CODE_LETTERS)] for byte in bytes.fromhex(digest(f"code {self.invite}"))]
        return "".join(letters[:8])

    @property
    def has_guests(self) -> bool:
        return self.phones or any(place.owner not in ("", HOST) for place in (*self.places, *self.bench))

    def seats_of(self, owner: str) -> list[int]:
        holder = HOST if self.offer.communal else owner
        return [seat for seat, place in enumerate(self.places) if place.owner == holder]

    def admits(self, owner: str, invite: str) -> bool:
        seated = owner == HOST or any(place.owner == owner for place in (*self.places, *self.bench))
        return seated or (self.phones and compare_digest(digest(invite), digest(self.invite)))

    def sit(self, owner: str, name: str, seat: int | None) -> int:
        """Before the deal, a full table grows by a seat if the game allows.

        A seat that was left for the shared screen goes to whoever has its name, or else last of all.
        """
        if not name:
            raise WizardkitError("Type a name first.")
        namesake = next((number for number, place in enumerate(self.places) if look_alike(place.name, name)), None)
        if namesake is not None and not (self.places[namesake].free and seat in (None, namesake)):
            raise WizardkitError(f"Somebody here is already called {self.places[namesake].name}. Choose another name.")
        free = [number for number, place in enumerate(self.places) if place.free]
        free.sort(key=lambda number: (number != namesake, bool(self.places[number].owner)))
        may_grow = not (self.started or self.offer.communal) and len(self.places) + 1 in self.offer.seats
        if seat is None and not free and may_grow:
            free = [len(self.places)]
            self.places.append(Place())
        if not free or (seat is not None and seat not in free):
            raise WizardkitError("There is no free seat. Ask the host to free one.")
        seat = free[0] if seat is None else seat
        self.cover_others(seat)
        self.places[seat] = Place(name=name, owner=owner, free=False)
        self.bench = [place for place in self.bench if not look_alike(place.name, name)]
        return seat

    def vacate(self, seat: int) -> None:
        """Before the deal, whoever has waited longest on the bench changes places with its player."""
        self.check_seats_can_change()
        self.cover_others(seat)
        leaving, swaps = self.places[seat], bool(self.bench) and not self.started
        self.places[seat] = self.bench.pop(0) if swaps else Place()
        if swaps and leaving.is_taken:
            self.bench.append(leaving)

    def cover_others(self, seat: int) -> None:
        """Its player is leaving it, and may be the one who is holding the device."""
        owner = self.places[seat].owner
        for number, place in enumerate(self.places):
            place.covered |= self.started and bool(owner) and place.owner == owner and number != seat

    def check_not_started(self) -> None:
        if self.started:
            raise WizardkitError("The game has already started.")

    def check_seats_can_change(self) -> None:
        if self.offer.communal:
            raise WizardkitError("The companion's players are set when it starts.")

    def resize(self, count: int) -> None:
        self.check_not_started()
        self.check_seats_can_change()
        self.offer.check_seats(count)
        taken = [place for place in self.places if place.is_taken]
        if count < len(taken):
            raise WizardkitError(f"{len(taken)} people are seated. Free a seat first.")
        kept = [*taken, *(place for place in self.places if place.owner and place.free)][:count]
        self.places = [*kept, *(Place() for _ in range(count - len(kept)))]

    def deal(self, files: CardFiles, uploaded: Any = None) -> tuple[Game[Any], list[str]]:
        """The game, and who sits where. Whatever seats are empty go to the AI."""
        if not any(place.is_taken for place in self.places):
            raise WizardkitError("Nobody has a seat yet. Take one first.")
        seats = [PERSON if place.is_taken else self.offer.bot(self.level) for place in self.places]
        rules = self.offer.spec.options_from(self.rules_version, self.options)
        setup = new_setup(self.offer.spec.name, len(seats), None, rules, None if uploaded else files.get(self.game))
        return self.offer.spec.game_class(replace(setup, cards=uploaded or setup.cards)), seats

    def match_save(self, seats: int, people: list[int], world: World) -> None:
        """A terminal may have changed the seats and the world. The host holds any person's seat that has no browser."""
        self.lore, self.language = world.lore or self.lore, world.language or self.language
        if len(self.places) != seats:
            self.places = [Place(free=False) for _ in range(seats)]
        for place in (self.places[seat] for seat in people):
            if not (place.owner or place.free):
                place.owner = HOST


def digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def table_id(save: str) -> str:
    return digest(save)[:12]
