"""One table and the browsers at it, from its opening to its close. Everything here runs on the table's own thread."""

import logging
from pathlib import Path
from threading import Lock

from ...core.errors import IllegalMoveError, WizardkitError
from ..host import PERSON
from ..table import Table
from .browser import Browser
from .face import Json
from .match import Match
from .page_state import page_state
from .phones import Phones
from .seating import CardFiles, Seating
from .storage import Storage
from .storyteller import Storyteller
from .table_state import places, table_state
from .threads import Wake

NOT_ADMITTED = "This table is not open to you. Ask the host for its QR code."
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

    @property
    def is_over(self) -> bool:
        """Whether there is nothing to keep open: the game has ended, or could not be loaded. Any thread may ask."""
        match = self.match
        return self.closed or (self.seating.started and not (match and match.loop.pending))

    def enter(self, browser: Browser) -> None:
        if self.closed or not self.seating.admits(browser.owner, browser.invite):
            raise WizardkitError(NOT_ADMITTED)
        if self.seating.started and self.match is None:
            try:
                self._resume()
            except WizardkitError as error:
                # The reason names the host's files.
                raise error if browser.is_host else WizardkitError(_UNOPENED) from None
        if self.seating.phones and not (self.invitation or self.is_over):
            try:
                self.let_phones_join(True)
            except WizardkitError as error:
                self.storyteller.notify(str(error))
        self.browsers.append(browser)
        self.refresh()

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
        for place in self.seating.places:
            place.free = False
        try:
            self.storage.keep(self.seating)
        except WizardkitError:
            table.close()
            save.unlink()
            raise
        self._seat(table)

    def close(self, reason: str | None = None) -> None:
        """With no reason the browsers are only hung up on, and will come back."""
        self.closed = True
        for browser in self.browsers:
            browser.dismiss(reason) if reason else browser.deliver(None)
            browser.forget()
        self.browsers = []
        if self.match and not self.match.loop.pending:
            self._phones.withdraw(self.seating.id)
        if self.match:
            self.match.close()
            self.match = None

    def playing(self) -> Match:
        if self.match is None:
            raise WizardkitError("The game has not started yet.")
        return self.match

    def give_to_person(self, seat: int) -> None:
        if self.match:
            if seat not in self.match.table.people and self.match.loop.pending:
                self.match.loop.reseat(seat, PERSON)
            self.match.retell_all()

    def let_phones_join(self, on: bool) -> None:
        if on:
            self.invitation = self._phones.invite(self.seating.id, self.seating.invite)
        else:
            self.invitation = None
            self._phones.withdraw(self.seating.id)
        self.seating.phones = on

    def put_away(self) -> None:
        self.let_phones_join(False)
        started = self.seating.started
        (self.storage.keep if started else self.storage.forget)(self.seating)
        self.close("The host has saved and closed this table." if started else "The host has called this game off.")

    def _resume(self) -> None:
        with _OPENING:
            table = Table.resume(Path(self.seating.save), None, self.storyteller.model, self.storyteller.narration)
        self.seating.match_save(len(table.seats), table.people)
        self._seat(table)

    def _seat(self, table: Table) -> None:
        try:
            self.match = Match(table, self._name, self.storyteller, self._wake)
        except BaseException:
            table.close()
            raise

    def _advance(self) -> None:
        if self.match and self.browsers:
            self.match.advance(pauses=self.seating.pauses)

    def _show(self) -> None:
        everyone, feed = places(self.seating, self.match, self.browsers), self.match.feed if self.match else None
        for browser in self.browsers:
            seats = self.seating.seats_of(browser.owner)
            game = page_state(self.match, browser, seats) if self.match else {}
            table = table_state(self.seating, self.match, browser, seats) | {
                "invitation": self.invitation if browser.is_host else None,
                "scripted": self.storyteller.scripted,
            }
            browser.update({"table": table, "places": everyone, **game}, feed)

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
