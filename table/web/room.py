"""One table and the browsers at it, from its opening to its close. Everything here runs on the table's own thread."""

import logging
from pathlib import Path
from threading import Lock

from ...core.errors import IllegalMoveError, WizardkitError
from ..table import Table
from .attendance import Attendance
from .browser import Browser
from .clock import Alarm
from .face import Json
from .match import Match
from .menu import HOST, Place
from .page_state import choose_seat, page_state
from .phones import Phones
from .seating import CardFiles, Seating
from .storage import Storage
from .storyteller import Storyteller
from .table_state import places, table_state
from .threads import Wake

NOT_ADMITTED = "This table is not open to you. Ask the host for its QR code."
_PUT_AWAY = "The host has saved and closed this table."
_NOT_REOPENED = "The host has not let phones back in yet."
_MOVED_ON = "Everyone has moved on to the next game."
_UNOPENED = "This table cannot be opened. Ask the host."
# Opening the first table of a game imports its rules and bots, which two threads cannot safely do at once.
_OPENING = Lock()


class Room:
    def __init__(
        self, seating: Seating, storage: Storage, storyteller: Storyteller, phones: Phones, cards: CardFiles, wake: Wake
    ) -> None:
        self.seating = seating
        self.browsers: list[Browser] = []
        self.match: Match | None = None
        self.closed = False
        self.storage, self.storyteller, self._phones, self._wake = storage, storyteller, phones, wake
        self._cards = cards
        self.invitation: Json | None = None
        self._host_has_chosen = False
        """Whether to let phones join, since the table was opened."""
        self.attendance, self._alarm = Attendance(self), Alarm(wake)

    @property
    def is_over(self) -> bool:
        """Whether there is nothing to keep open: the game has ended, or could not be loaded. Any thread may ask."""
        match = self.match
        return self.closed or (self.seating.started and not (match and match.loop.pending))

    def enter(self, browser: Browser) -> None:
        self._admit(browser)
        if self.seating.started and self.match is None:
            try:
                self._resume()
            except WizardkitError as error:
                # The reason names the host's files.
                raise error if browser.is_host else WizardkitError(_UNOPENED) from None
        if self.seating.put_away or (self.seating.next and not self.is_over):
            self.seating.put_away, self.seating.next = False, ""
            self.storage.keep(self.seating)
        self.heard_from(browser)
        self.browsers.append(browser)
        if browser.is_screen and not self.seating.started:  # A party's new table may have given it a seat.
            self.attendance.leave_seats(browser)
            self.storage.keep(self.seating)
        self.refresh()

    def heard_from(self, browser: Browser) -> None:
        if self.attendance.heard_from(browser):
            self.storage.keep(self.seating)

    def leave(self, browser: Browser) -> None:
        if browser in self.browsers:
            self.browsers.remove(browser)
            browser.forget()
            self.refresh()
            if self.match and not self.browsers:
                self.match.table.rest()

    def refresh(self) -> None:
        """Let the AI move, and bring every browser up to date."""
        if self.closed:
            return
        try:
            self._advance()
        except Exception as error:
            reason = self.recover(error, damaged=True, to_host=True)
            if self.match:
                self.match.loop.failure = reason
        for browser in list(self.browsers):
            if not self.seating.admits(browser.owner, browser.invite):
                self.browsers.remove(browser)
                browser.dismiss(NOT_ADMITTED)
        try:
            self._show()
        except Exception:
            # A page that is sent nothing would wait for ever. Closing frees the save for a terminal.
            logging.getLogger(__name__).exception("A table failed")
            self.close("This table cannot be shown, and the server's terminal says why. Its game is saved.")

    def start(self) -> None:
        self.seating.check_not_started()
        save = Path(self.seating.save)
        with _OPENING:
            game, seats = self.seating.deal(self._cards, self.storage.uploaded_cards(self.seating))
            narration = self.storyteller.narration | self.storyteller.world(self.seating.lore, self.seating.language)
            table = Table.start(game, seats, save, self.storyteller.model, narration)
        self.seating.started = True
        self.seating.places = [Place(free=False) if place.free else place for place in self.seating.places]
        try:
            self.storage.keep(self.seating)
        except WizardkitError:
            table.close()
            save.unlink()
            raise
        self._seat(table)

    def close(self, reason: str | None = None) -> None:
        """With no reason the browsers are only hung up on, and will come back.

        That is also the last call that a room gets. Phones must still be able to hear a reason, so the door shuts then.
        """
        self.closed = True
        self._alarm.set([])
        for browser in self.browsers:
            browser.dismiss(reason) if reason else browser.deliver(None)
            browser.forget()
        self.browsers = []
        if reason is None:
            self._phones.withdraw(self.seating.id)
        if self.match:
            self.match.close()
            self.match = None

    def playing(self) -> Match:
        if self.match is None:
            raise WizardkitError("The game has not started yet.")
        return self.match

    def seats_of(self, browser: Browser) -> list[int]:
        return [] if browser.is_screen else self.seating.seats_of(browser.owner)

    def let_phones_join(self, on: bool) -> None:
        if on:
            self.invitation = self._phones.invite(self.seating.id, self.seating.invite) | {"code": self.seating.code}
        else:
            self.invitation = None
            self._phones.withdraw(self.seating.id)
        self.seating.phones, self._host_has_chosen = on, True

    def put_away(self) -> None:
        self.seating.put_away, started = True, self.seating.started
        (self.storage.keep if started else self.storage.forget)(self.seating)
        for browser in self.browsers:
            browser.may_return = started and not browser.is_host
        self.invitation = None
        self.close(_PUT_AWAY if started else "The host has called this game off.")

    def move_on(self, table: str) -> None:
        """Send everyone to the party's next game, and whoever comes here later."""
        self.seating.next = table
        self.storage.keep(self.seating)
        for browser in self.browsers:
            browser.next_table = table
        self.invitation = None
        self.close(_MOVED_ON)

    def _admit(self, browser: Browser) -> None:
        seating = self.seating
        if self.closed or not seating.admits(browser.owner, browser.invite):
            raise WizardkitError(NOT_ADMITTED)
        if seating.next and (browser.is_screen or not browser.is_host):
            browser.next_table = seating.next
            raise WizardkitError(_MOVED_ON)
        has_seat = seating.admits(browser.owner, "")
        if not browser.is_host and (seating.put_away or not (has_seat or self.invitation)):
            browser.may_return = True
            raise WizardkitError(_PUT_AWAY if seating.put_away else _NOT_REOPENED)

    def _resume(self) -> None:
        with _OPENING:
            table = Table.resume(Path(self.seating.save), None, self.storyteller.model, self.storyteller.narration)
        self.seating.match_save(len(table.seats), table.people, table.host.world)
        self._seat(table)

    def _seat(self, table: Table) -> None:
        try:
            self.match = Match(table, self._name, self.storyteller, self._wake)
        except BaseException:
            table.close()
            raise

    def _advance(self) -> None:
        match, absences = self.match, self.attendance.absences
        if not (match and self.browsers):
            absences.clear()
            self._alarm.set([])
            return
        if self.attendance.stand_in():
            self.storage.keep(self.seating)
        # Whoever has lent their seat to the AI still sees the table, and may take the seat back.
        match.table.guard_people(watched=sum(bool(place.owner) for place in self.seating.places) > 1)
        match.advance(pauses=self.seating.pauses, paced=any(browser.is_screen for browser in self.browsers))
        if any(place.away for place in self.seating.places):  # Whoever is left is still in company.
            match.table.forget_undoable()
        watching, shut_out = match.pace.result is not None, self._shut_out()
        match.timers.run(stopped=watching, in_line=self._in_line(match) | shut_out)
        absences.run(self.seating, match.loop, self.attendance.present, stopped=watching, excused=shut_out)
        self._alarm.set([*match.pace.due(), *match.timers.due(), *absences.due()])

    def _shut_out(self) -> set[int]:
        """The seats of friends who are not here, while the host is not letting phones join."""
        if self.invitation or not self.seating.has_guests:
            return set()
        can_come = {HOST, *self.attendance.present}
        return {seat for seat, place in enumerate(self.seating.places) if place.owner not in can_come}

    def _in_line(self, match: Match) -> set[int]:
        """The seats whose device is here, but not yet in their hands."""
        held, shown = set[int](), set[int | None]()
        for browser in self.browsers:
            choose_seat(match, browser, seats := self.seats_of(browser), self.seating.places)
            held.update(seats)
            shown.add(browser.seat)
        return held - shown

    def _show(self) -> None:
        seating, match = self.seating, self.match
        everyone = places(seating, match, self.attendance.present)
        clocks = [*match.timers.shown(), *self.attendance.absences.shown()] if match else []
        asks = seating.has_guests and not (self._host_has_chosen or self.is_over)
        for browser in self.browsers:
            seats = self.seats_of(browser)
            game = page_state(match, browser, seats, seating.places) if match else {}
            table = table_state(seating, match, browser, seats) | {
                "invitation": self.invitation if browser.is_host or browser.is_screen else None,
                "asks_about_phones": asks and browser.is_host,
                "scripted": self.storyteller.scripted,
            }
            browser.update(
                {"table": table, "places": everyone, "clocks": clocks, **game}, match.feed if match else None
            )

    def recover(self, error: Exception, *, damaged: bool, to_host: bool) -> str:
        """The message for a failure. If the game may have got ahead of its save, the save is what counts."""
        expected = isinstance(error, WizardkitError)
        if not expected:
            logging.getLogger(__name__).error("A table failed", exc_info=error)
        if self.match and not isinstance(error, IllegalMoveError) and (damaged or not expected):
            self.match.close()
            self.match = None
            try:
                self._resume()
            except WizardkitError:
                self.close("This table's save cannot be read any more.")
        if expected and (to_host or not isinstance(error.__cause__, OSError)):
            return str(error)
        return "That did not work, and the game is as it was last saved."

    def position(self) -> int:
        """Grows with every change to the game, before that is saved."""
        return len(self.match.table.events) if self.match else 0

    def _name(self, seat: int) -> str:
        places = self.seating.places
        return places[seat].name if seat in range(len(places)) else ""
