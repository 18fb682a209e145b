"""One table and the browsers at it: who may do what. Everything here runs on the table's own thread."""

import logging
from pathlib import Path
from threading import Lock

from ...core.errors import IllegalMoveError, WizardkitError
from ..host import PERSON
from ..table import Table
from .browser import Browser
from .face import Json
from .match import Match
from .menu import Place
from .messages import AtSeat, Command, Plain, Play, Resize, Sit, Story, Switch, Ticketed
from .page_state import page_state
from .phones import Phones
from .rules_page import rules_page
from .seating import CardFiles, Seating
from .storage import Storage
from .storyteller import Storyteller
from .threads import Wake

NOT_ADMITTED = "This table is not open to you. Ask the host for its QR code."
_UNOPENED = "This table cannot be opened. Ask the host."
_HOST_ONLY = ("start", "close", "resize", "give-to-ai", "free", "phones", "screened", "pauses")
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
        self._storage, self._storyteller, self._phones, self._wake = storage, storyteller, phones, wake
        self._cards = cards
        self._invitation: Json | None = None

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
        if self.seating.phones and not (self._invitation or self.is_over):
            try:
                self._let_phones_join(True)
            except WizardkitError as error:
                self._storyteller.notify(str(error))
        self.browsers.append(browser)
        self.refresh()

    def leave(self, browser: Browser) -> None:
        if browser in self.browsers:
            self.browsers.remove(browser)
            browser.forget()
            self.refresh()
            if self.match and not self.browsers:
                self.match.table.rest()

    def handle(self, browser: Browser, command: Command) -> None:
        """The answer goes out after the save is written, and after the state that follows from it."""
        if browser not in self.browsers:
            return
        answer: Json = {"id": command.id}
        # A move never changes the seating.
        before = self.seating if isinstance(command, Play | Ticketed) else self.seating.model_copy(deep=True)
        moves = self._position()
        try:
            answer |= self._carry_out(browser, command) or {}
            if self.seating != before and not self.closed:
                self._storage.keep(self.seating)
        except Exception as error:
            self.seating = before
            answer["refused"] = self._recover(error, damaged=moves != self._position(), to_host=browser.is_host)
        self.refresh()
        browser.send(answer)

    def refresh(self) -> None:
        """Let the AI move, and bring every browser up to date."""
        if self.closed:
            return
        try:
            self._advance()
        except Exception as error:
            reason = self._recover(error, damaged=True, to_host=True)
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
        self._before_the_deal()
        save = Path(self.seating.save)
        with _OPENING:
            game, seats = self.seating.deal(self._cards)
            narration = self._storyteller.narration | self._storyteller.world(self.seating.lore, self.seating.language)
            table = Table.start(game, seats, save, self._storyteller.model, narration)
        self.seating.started = True
        for place in self.seating.places:
            place.free = False
        try:
            self._storage.keep(self.seating)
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

    def _carry_out(self, browser: Browser, command: Command) -> Json | None:
        if command.do in _HOST_ONLY and not browser.is_host:
            raise WizardkitError("Only the host can do that.")
        match command:
            case Plain(do="start"):
                self.start()
            case Plain(do="close"):
                self._put_away()
            case Plain(do="rules"):
                return {"rules": rules_page(self._playing().table.host.rules())}
            case Story():
                return {"story": self._playing().face.story(Path(self.seating.save), command.format)}
            case Resize():
                self._before_the_deal()
                self._seats_can_change()
                self.seating.resize(command.seats)
            case Switch(do="phones"):
                self._let_phones_join(command.on)
            case Switch():
                setattr(self.seating, command.do, command.on)
            case Sit():
                self._give_to_person(self.seating.sit(browser.owner, command.name, command.seat))
            case AtSeat(do="review"):
                if command.seat not in self.seating.seats_of(browser.owner):
                    raise WizardkitError("That is not your seat.")
                self._playing().start_review(Path(self.seating.save), command.seat)
            case AtSeat():
                self._change_seat(browser, command)
            case _:
                self._play(browser, command)
        return None

    def _play(self, browser: Browser, command: Plain | Ticketed | Play) -> None:
        match, held = self._playing(), self.seating.seats_of(browser.owner)
        seats = [seat for seat in held if seat in match.table.people]
        if not (seats or (browser.is_host and command.do == "go-on")):
            raise WizardkitError("Take a seat first.")
        match command:
            case Plain(do="hurry"):
                match.table.hurry()
            case Plain():
                match.loop.go_on()
            case _:
                match.carry_out(command, seats, browser.seat)

    def _change_seat(self, browser: Browser, command: AtSeat) -> None:
        seat = command.seat
        if seat >= len(self.seating.places):
            raise WizardkitError(f"This table has {len(self.seating.places)} seats.")
        if command.do in ("look", "take-back") and seat not in self.seating.seats_of(browser.owner):
            raise WizardkitError("That is not your seat.")
        if command.do == "look":
            browser.seat = seat
        elif command.do == "take-back":
            self._give_to_person(seat)
        elif command.do == "free":
            self._seats_can_change()
            self.seating.places[seat] = Place()
            if self.match:
                self.match.retell_all()
        elif (match := self._playing()).table.people == [seat]:
            raise WizardkitError("That is the last person playing. To stop, save and close the table.")
        elif seat in match.table.people and match.loop.pending:
            match.loop.reseat(seat, self.seating.offer.bot(self.seating.level))

    def _give_to_person(self, seat: int) -> None:
        if self.match:
            if seat not in self.match.table.people and self.match.loop.pending:
                self.match.loop.reseat(seat, PERSON)
            self.match.retell_all()

    def _let_phones_join(self, on: bool) -> None:
        if on:
            self._invitation = self._phones.invite(self.seating.id, self.seating.invite)
        else:
            self._invitation = None
            self._phones.withdraw(self.seating.id)
        self.seating.phones = on

    def _put_away(self) -> None:
        self._let_phones_join(False)
        started = self.seating.started
        (self._storage.keep if started else self._storage.forget)(self.seating)
        self.close("The host has saved and closed this table." if started else "The host has called this game off.")

    def _resume(self) -> None:
        with _OPENING:
            table = Table.resume(Path(self.seating.save), None, self._storyteller.model, self._storyteller.narration)
        self.seating.match_save(len(table.seats), table.people)
        self._seat(table)

    def _seat(self, table: Table) -> None:
        try:
            self.match = Match(table, self._name, self._storyteller, self._wake)
        except BaseException:
            table.close()
            raise

    def _advance(self) -> None:
        if self.match and self.browsers:
            self.match.advance(pauses=self.seating.pauses)

    def _show(self) -> None:
        places, feed = self._places(), self.match.feed if self.match else None
        for browser in self.browsers:
            seats = self.seating.seats_of(browser.owner)
            game = page_state(self.match, browser, seats) if self.match else {}
            browser.update({"table": self._table(browser, seats), "places": places, **game}, feed)

    def _recover(self, error: Exception, *, damaged: bool, to_host: bool) -> str:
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

    def _position(self) -> int:
        """Grows with every change to the game, before that is saved."""
        return len(self.match.table.events) if self.match else 0

    def _playing(self) -> Match:
        if self.match is None:
            raise WizardkitError("The game has not started yet.")
        return self.match

    def _before_the_deal(self) -> None:
        if self.seating.started:
            raise WizardkitError("The game has already started.")

    def _seats_can_change(self) -> None:
        if self.seating.offer.communal:
            raise WizardkitError("The companion's players are set when it starts.")

    def _name(self, seat: int) -> str:
        places = self.seating.places
        return places[seat].name if seat in range(len(places)) else ""

    def _places(self) -> list[Json]:
        present = {browser.owner for browser in self.browsers}
        return [
            {
                "name": place.name,
                "held": bool(place.owner),
                "free": place.free,
                "here": place.owner in present or (self.seating.offer.communal and bool(place.owner)),
                "ai": seat not in self.match.table.people if self.match else not place.owner,
            }
            for seat, place in enumerate(self.seating.places)
        ]

    def _table(self, browser: Browser, seats: list[int]) -> Json:
        seating, offer = self.seating, self.seating.offer
        return {
            "game": seating.game,
            "title": offer.title,
            "level": seating.level.capitalize(),
            "sizes": [offer.seats[0], offer.seats[-1]],
            "colour": offer.colour,
            "narrated": offer.spec.narrated,
            "page": offer.spec.name if offer.spec.page else None,
            "can_pause": bool(self.match and self.match.face.pauses),
            "communal": offer.communal,
            "started": seating.started,
            "host": browser.is_host,
            "seats": seats,
            "invitation": self._invitation if browser.is_host else None,
            "screened": seating.screened,
            "pauses": seating.pauses,
            "scripted": self._storyteller.scripted,
        }
