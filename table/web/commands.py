"""What each command does, and who may give it."""

from pathlib import Path

from ...core.errors import WizardkitError
from .browser import Browser
from .face import Json
from .messages import AtSeat, Cards, Command, Patience, Plain, Play, Resize, Sit, Story, Switch, Ticketed
from .room import Room
from .rules_page import rules_page

_HOST_ONLY = ("start", "close", "resize", "cards", "give-to-ai", "free", "phones", "screened", "pauses", "patience")


def handle(room: Room, browser: Browser, command: Command) -> None:
    """The answer goes out after the save is written, and after the state that follows from it."""
    if browser not in room.browsers:
        return
    answer: Json = {"id": command.id}
    before, moves = room.seating, room.position()
    try:
        room.heard_from(browser)
        moves = room.position()
        if not isinstance(command, Play | Ticketed):  # A move never changes the seating.
            before = room.seating.model_copy(deep=True)
        answer |= _carry_out(room, browser, command) or {}
        if room.seating != before and not room.closed:
            room.storage.keep(room.seating)
    except Exception as error:
        room.seating = before
        answer["refused"] = room.recover(error, damaged=moves != room.position(), to_host=browser.is_host)
    room.refresh()
    browser.send(answer)


def _carry_out(room: Room, browser: Browser, command: Command) -> Json | None:
    """Returns what the answer should carry, if anything."""
    if command.do in _HOST_ONLY and not browser.is_host:
        raise WizardkitError("Only the host can do that.")
    seating = room.seating
    match command:
        case Plain(do="here"):
            pass
        case Switch(do="screen"):
            browser.is_screen = command.on
            room.heard_from(browser)
            room.attendance.leave_seats(browser)
        case Patience():
            seating.patience = command.seconds
        case Plain(do="start"):
            room.start()
        case Plain(do="close"):
            room.put_away()
        case Plain(do="rules"):
            return {"rules": rules_page(room.playing().table.host.rules())}
        case Story():
            return {"story": room.playing().face.story(Path(seating.save), command.format)}
        case Resize():
            seating.resize(command.seats)
        case Cards(cards=upload):
            seating.check_not_started()
            seating.cards[seating.game] = upload and room.storage.uploads.find(seating.game, upload).id
        case Switch(do="phones"):
            room.let_phones_join(command.on)
        case Switch():
            setattr(seating, command.do, command.on)
        case Sit():
            room.attendance.give_to_person(seating.sit(browser.owner, command.name, command.seat))
            browser.seat = None
        case AtSeat():
            _at_seat(room, browser, command)
        case _:
            _play(room, browser, command)
    return None


def _play(room: Room, browser: Browser, command: Plain | Ticketed | Play) -> None:
    match, held = room.playing(), room.seats_of(browser)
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


def _at_seat(room: Room, browser: Browser, command: AtSeat) -> None:
    seating, seat = room.seating, command.seat
    if seat >= len(seating.places):
        raise WizardkitError(f"This table has {len(seating.places)} seats.")
    if command.do not in _HOST_ONLY and seat not in room.seats_of(browser):
        raise WizardkitError("That is not your seat.")
    if command.do == "free":
        seating.vacate(seat)
        if room.match:
            room.match.retell_all()
        return
    match = room.playing()
    if command.do == "review":
        match.start_review(Path(seating.save), seat)
    elif command.do == "look":
        browser.seat, browser.results_seen, seating.places[seat].covered = seat, match.results, False
    elif command.do == "decline":
        match.decline(seat)
    elif command.do == "take-back":
        room.attendance.give_to_person(seat)
    elif match.table.people == [seat] and not (browser.is_screen and seating.places[seat].away):
        raise WizardkitError("That is the last person playing. To stop, save and close the table.")
    else:
        seating.cover_others(seat)
        room.attendance.give_to_ai(seat)
