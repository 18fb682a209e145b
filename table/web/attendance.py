"""People leaving their seats to the AI, and getting them back."""

from typing import Protocol

from ..host import PERSON
from .absences import Absences
from .browser import Browser
from .match import Match
from .seating import Seating


class Gathering(Protocol):
    seating: Seating
    match: Match | None
    browsers: list[Browser]


class Attendance:
    """It changes the room's seating, and leaves the room to store that."""

    def __init__(self, room: Gathering) -> None:
        self._room, self.absences = room, Absences()

    @property
    def present(self) -> set[str]:
        return {browser.owner for browser in self._room.browsers if not browser.is_screen}

    def heard_from(self, browser: Browser) -> bool:
        """Returns whether it had been away."""
        if browser.is_screen:
            return False
        self.absences.heard_from(browser.owner)
        places = self._room.seating.places
        back = [seat for seat, place in enumerate(places) if place.away and place.owner == browser.owner]
        for seat in back:
            places[seat].away = places[seat].free = False
            self.give_to_person(seat)
        return bool(back)

    def leave_seats(self, browser: Browser) -> None:
        """A device that becomes the shared screen leaves its seats for a phone to take, and the AI meanwhile.

        If nobody else is playing, nobody is kept waiting, so the game waits for that phone.
        """
        seating, match = self._room.seating, self._room.match
        if browser.owner in self.present or seating.offer.communal:
            return
        seats = [seat for seat in seating.seats_of(browser.owner) if not match or seat in match.table.people]
        others_play = match is not None and any(seat not in seats for seat in match.table.people)
        for seat in seats:
            place = seating.places[seat]
            place.away, place.free, place.covered = True, True, seating.started
            if others_play:
                self.give_to_ai(seat)

    def stand_in(self) -> bool:
        """Give the AI the seats of a device whose wait has run out. Returns whether there was one."""
        seating, match, owner = self._room.seating, self._room.match, self.absences.overdue()
        if match is None or owner is None:
            return False
        self.absences.heard_from(owner)
        for seat in set(seating.seats_of(owner)) & set(match.table.people):
            seating.places[seat].away = bool(owner)
            self.give_to_ai(seat)
        return True

    def give_to_ai(self, seat: int) -> None:
        seating, match = self._room.seating, self._room.match
        if match and seat in match.table.people and match.loop.pending:
            match.loop.reseat(seat, seating.offer.bot(seating.level))

    def give_to_person(self, seat: int) -> None:
        if match := self._room.match:
            if seat not in match.table.people and match.loop.pending:
                match.loop.reseat(seat, PERSON)
            match.retell_all()
