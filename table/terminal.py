"""Any game in a terminal: tell what happens, ask the people, let the AI answer for the rest."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from rich.console import Console, RenderableType
from rich.markdown import Markdown

from ..core.errors import IllegalMoveError, WizardkitError
from ..core.text import printable
from ..games.interface import Decision, Event, is_visible
from .host import Aside, Presenter, host_of
from .keyboard import Keyboard
from .saves import Save
from .table import Table, for_audience

LINE_LIMIT = 4000
_COMMON_HELP = """
  look       show the table again
  rules      the rules in full
  quit       stop here; every move is already saved"""


class Terminal:
    def __init__(self, table: Table, console: Console, on_event: Callable[[Event], None] | None = None) -> None:
        """`on_event` is given each event that the table's people may see."""
        self._table, self._console, self._on_event = table, console, on_event
        self._keyboard = Keyboard(console)
        self._presenter = host_of(table.game.name).presenter(table.game.setup, table.seats)
        self._quiet = on_event is not None and not table.people
        # With several people at one keyboard, each is brought up to date when it is passed to them.
        self._unread: dict[int, list[RenderableType]] = {seat: [] for seat in table.people}
        self._at_keyboard = table.people[0] if len(table.people) == 1 else None

    def run(self) -> bool:
        """Play until the game ends, which returns True, or a person leaves."""
        table = self._table
        self._announce(table.events)
        try:
            while decision := table.next_decision():
                if decision.seat in table.agents:
                    self._announce(table.play(decision.seat, table.ai_move(decision)))
                else:
                    self._announce(self._ask(decision))
        except (EOFError, KeyboardInterrupt):
            return False
        return True

    def _announce(self, events: Sequence[Event]) -> None:
        people = self._table.people
        if self._on_event:
            for event in for_audience(events, self._table.header):
                self._on_event(event)
        for event in () if self._quiet else events:
            if (people and not is_visible(event, people)) or (told := _tell(self._presenter, event)) is None:
                continue
            if not people or is_visible(event, () if self._at_keyboard is None else [self._at_keyboard]):
                self._console.print(told)
            for seat in people:
                if seat != self._at_keyboard and is_visible(event, [seat]):
                    self._unread[seat].append(told)

    def _ask(self, decision: Decision) -> list[Event]:
        table, view = self._table, self._table.game.view(decision.seat)
        if (move := self._presenter.already_chosen(view, decision)) is not None:
            return table.play(decision.seat, move)
        self._pass_keyboard(decision.seat)
        self._console.print(self._presenter.show(view, decision))
        while True:
            try:
                answer = self._read(view, decision)
                if not isinstance(answer, Aside):
                    return table.play(decision.seat, answer)
                self._console.print(answer.reply)
            except IllegalMoveError as error:
                self._console.print(printable(str(error)), style="yellow")

    def _read(self, view: Any, decision: Decision) -> Any:
        line = self._keyboard.read()
        if len(line) > LINE_LIMIT:
            raise IllegalMoveError(f"That is {len(line):,} characters. Keep a line to {LINE_LIMIT:,}.")
        match line.lower():
            case "quit" | "exit":
                raise EOFError
            case "help" | "?":
                return Aside(self._presenter.help + _COMMON_HELP)
            case "rules":
                return Aside(Markdown(self._presenter.rules()))
            case "look":
                return Aside(self._presenter.show(view, decision))
        return self._presenter.read(line, view, decision)

    def _pass_keyboard(self, seat: int) -> None:
        if seat == self._at_keyboard:
            return
        self._keyboard.forget()
        if self._console.is_terminal:
            self._console.clear()
            self._console.file.write("\x1b[3J")  # and the scrollback
        line = self._keyboard.read(f"Pass the keyboard to {self._presenter.name(seat)}, then press Enter. ")
        if line.lower() in ("quit", "exit"):
            raise EOFError
        self._at_keyboard = seat
        for told in self._unread[seat]:
            self._console.print(told)
        self._unread[seat].clear()


def replay(save: Save, path: Path, console: Console) -> None:
    """Tell a saved game from its events alone."""
    try:
        presenter = host_of(save.header.game).presenter(save.header.setup, save.header.seats)
    except (ValueError, TypeError) as error:
        raise WizardkitError(f"{path} has a damaged first line. {error}") from error
    for event in for_audience(save.events, save.header):
        if (told := _tell(presenter, event)) is not None:
            console.print(told)


def _tell(presenter: Presenter[Any], event: Event) -> RenderableType | None:
    try:
        return presenter.tell(_harmless(event))
    except (LookupError, TypeError, ValueError) as error:
        raise WizardkitError(f"The save has a damaged event. Delete its line: {event!r:.120}") from error


def _harmless(value: Any) -> Any:
    """A save may come from anywhere, so no text in it may drive the terminal."""
    if isinstance(value, dict):
        return {key: _harmless(part) for key, part in value.items()}
    if isinstance(value, list):
        return [_harmless(part) for part in value]
    return printable(value) if isinstance(value, str) else value
