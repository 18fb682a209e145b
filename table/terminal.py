"""Any game in a terminal: tell what happens, ask the people, let the AI answer for the rest."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from time import monotonic
from typing import Any

from rich.console import Console, RenderableType
from rich.live import Live
from rich.markdown import Markdown
from rich.spinner import Spinner
from rich.text import Text

from ..core.errors import IllegalMoveError, WizardkitError
from ..core.text import printable
from ..games.interface import Decision, Event, Move, is_visible
from .audience import looking_on, seen_by
from .host import DEFAULT_AI, PERSON, Show, host_of
from .keyboard import Keyboard, TimeIsUpError
from .presenter import Aside, AskForIdea, Presenter
from .saves import Save
from .table import Table
from .telling import Teller

LINE_LIMIT = 4000
_PROSE_HELP = """
The last word
  idea       have the AI suggest your line
  retell     have the last AI line told again
  edit       change the last AI line
  mine       say that line yourself
  pauses     stop, or start, waiting for Enter between AI turns
The table"""
_TALK_HELP = "\n  talk       stop, or start, the wizards' table talk"
_UNDO_HELP = "\n  undo       take back your last move"
_COMMON_HELP = """
  seat 2 ai  hand a seat to the AI; seat 2 you takes it
  look       show the table again
  rules      the rules in full
  quit       stop here; every move is already saved"""
_RESEAT = re.compile(r"seat (\d{1,3}) (ai|you|me)")
_IDEA_ADVICE = "Enter takes this. Or type edit, idea for another, or your own line."


class Terminal:
    def __init__(self, table: Table, console: Console, on_event: Callable[[Event], None] | None = None) -> None:
        """`on_event` is given each event that the table's people may see."""
        self._table, self._console, self._on_event = table, console, on_event
        self._keyboard = Keyboard(console)
        self._teller = Teller(table.host, table.game.setup, table.seats)
        self._audience = table.audience
        self._quiet = on_event is not None and not table.people
        # With several people at one keyboard, each is brought up to date when it is passed to them.
        self._unread: defaultdict[int, list[RenderableType]] = defaultdict(list)
        self._at_keyboard = table.people[0] if len(table.people) == 1 else None
        # Someone who hands their last seat to the AI still gets the pauses, and so a chance to take it back.
        self._pauses = bool(table.people) and self._keyboard.interactive
        self._pause_due = False
        self._skipping: set[int] = set()
        self._deadline: float | None = None

    @property
    def _presenter(self) -> Presenter[Any]:
        return self._teller.presenter

    def run(self) -> bool:
        """Play until the game ends, which returns True, or a person leaves."""
        table = self._table
        self._announce(table.events)
        try:
            while decision := table.next_decision():
                self._end_skipping()
                if decision.seat in self._skipping:
                    self._announce(table.play(decision.seat, table.idea(decision)))
                elif not table.is_for_ai(decision):
                    self._pause_due = False
                    self._announce(self._take_turn(decision))
                elif self._pauses and self._pause_due and decision.prose:
                    self._announce(self._pause())
                else:
                    with self._streaming(decision) as show:
                        events = table.play_ai(decision, show)
                    self._announce(events)
                    self._pause_due |= any(map(self._presenter.pauses_after, events))
        except (EOFError, KeyboardInterrupt):
            return False
        return True

    def _end_skipping(self) -> None:
        needed = {each.seat for each in self._table.game.pending() if each.kind not in self._presenter.skippable}
        if over := {seat for seat in self._skipping if seat in needed or seat not in self._table.people}:
            self._skipping -= over
            self._table.hurry(False)

    def _skip(self, seats: Sequence[int]) -> None:
        self._skipping.update(seats)
        self._table.hurry(self._skipping >= set(self._table.people))
        self._pause_due = False

    def _announce(self, events: Sequence[Event]) -> None:
        people = self._table.people
        if any(event["type"] == "reseated" for event in events):
            self._audience = self._table.audience
        events = seen_by(self._audience, events)
        if self._on_event:
            for event in events:
                self._on_event(event)
        for event in () if self._quiet else events:
            if (told := self._teller.tell(event)) is None:
                continue
            if not people or is_visible(event, () if self._at_keyboard is None else [self._at_keyboard]):
                self._console.print(told)
            seen_by_the_room = self._presenter.plays_to_the_room and "seen_by" not in event
            for seat in people if self._presenter.keeps_secrets and not seen_by_the_room else ():
                if seat != self._at_keyboard and is_visible(event, [seat]):
                    self._unread[seat].append(told)

    @contextmanager
    def _streaming(self, decision: Decision) -> Iterator[Show | None]:
        """Shows a line as it is written, and clears it away for the finished one."""
        host = self._table.host
        if self._quiet or not (
            self._console.is_terminal and host.needs_model(self._table.game.view(decision.seat), decision)
        ):
            yield None
            return
        name = printable(self._presenter.name(decision.seat))
        can_hurry = bool(self._table.preparers and self._table.people) and self._keyboard.interactive
        extras = " (Enter to stop waiting)" * can_hurry + f"  [{host.usage}]" * bool(host.usage.cap)
        spinner = Spinner("dots", Text(f"{name} is thinking{extras}", "dim"))
        listening = self._keyboard.listening(self._table.hurry) if can_hurry else nullcontext()
        with Live(spinner, console=self._console, transient=True) as live, listening:
            yield lambda text: live.update(Text(f"{name}: {printable(text)}"), refresh=True)

    def _take_turn(self, decision: Decision) -> list[Event]:
        self._table.hurry(False)
        try:
            events = self._ask(decision)
        finally:
            self._deadline = None
        if self._presenter.plays_to_the_room and len(self._table.people) > 1:
            self._clear()
        return events

    def _ask(self, decision: Decision, editing: Move | None = None) -> list[Event]:
        """A person's answer, or whatever they did instead. `editing` is an AI's move to start from."""
        table, presenter = self._table, self._presenter
        view = table.game.view(decision.seat)
        if (move := presenter.already_chosen(view, decision)) is not None:
            return table.play(decision.seat, move)
        if presenter.keeps_secrets and decision.seat in table.people:
            self._pass_keyboard(decision.seat)
        self._console.print(presenter.show(view, decision))
        offered = editing if editing is not None or not presenter.starts_with_idea(decision) else self._offer(decision)
        prefill, wish = editing is not None, None
        if (seconds := presenter.time_limit(view, decision)) is not None:
            self._deadline = monotonic() + seconds
        while True:
            try:
                words = "" if offered is None else presenter.words(offered)
                line, prefill = self._read(prefilled=words if prefill else ""), False
                if offered is not None and line in ("", words):
                    return table.play_undoably(decision, offered)
                if offered is not None and line.lower() == "edit":
                    prefill = True
                elif decision.prose and line.lower() in (("idea",) if offered is None else ("idea", "retell")):
                    offered = self._offer(decision, wish)
                elif line.lower() == "skip" and decision.kind in presenter.skippable:
                    self._skip([decision.seat])
                    return []
                elif (done := self._command(line, decision.seat, decision)) is None:
                    answer = presenter.read(line, view, decision)
                    if isinstance(answer, Aside):
                        self._console.print(answer.reply)
                    elif not isinstance(answer, AskForIdea):
                        return table.play_undoably(decision, answer)
                    elif decision.prose:
                        offered, wish = self._offer(decision, answer.wish), answer.wish
                    else:
                        self._console.print(presenter.hint(view, decision, table.idea(decision)))
                elif done:
                    return done
            except IllegalMoveError as error:
                self._complain(error)
            except TimeIsUpError as late:
                takes_the_offer = offered is not None and late.typed in ("", words)
                move = offered if takes_the_offer else presenter.out_of_time(late.typed, view, decision)
                return table.play_undoably(decision, move)

    def _offer(self, decision: Decision, wish: Any = None) -> Move:
        began = monotonic()
        with self._streaming(decision) as show:
            move = self._table.idea(decision, show, wish)
        self._table.hurry(False)
        if self._deadline is not None:  # The clock stops while the AI writes.
            self._deadline += monotonic() - began
        self._console.print(self._presenter.draft(move))
        self._console.print(_IDEA_ADVICE, style="dim")
        return move

    def _pause(self) -> list[Event]:
        try:
            others = ["change that line: retell, edit, mine"] * self._presenter.has_last_word
            others += ["skip"] * bool(self._presenter.skippable)
            line = self._read(", or ".join(["Enter to go on", *others]) + " > ")
            if line.lower() == "skip" and self._presenter.skippable:
                self._skip(self._table.people)
                return []
            done = self._command(line, next(iter(self._table.people), 0)) if line else None
            if line and done is None:
                raise IllegalMoveError("It is not your turn yet. Press Enter to go on, or type help.")
            self._pause_due &= bool(line)
            return done or []
        except IllegalMoveError as error:
            self._complain(error)
            return []

    def _read(self, prompt: str = "> ", prefilled: str = "") -> str:
        if self._deadline is None:
            line = self._keyboard.read(prompt, prefilled)
        else:
            line = self._keyboard.read_by(self._deadline, prompt, prefilled)
        if len(line) > LINE_LIMIT:
            raise IllegalMoveError(f"That is {len(line):,} characters. Keep a line to {LINE_LIMIT:,}.")
        return line

    def _command(self, line: str, seat: int, decision: Decision | None = None) -> list[Event] | None:
        """Carry out a command that can be given at any moment. None if `line` is not one."""
        presenter, view = self._presenter, self._table.game.view(seat)
        match line.lower():
            case "quit" | "exit":
                raise EOFError
            case "help" | "?":
                extras = _PROSE_HELP * presenter.has_last_word + _TALK_HELP * bool(self._teller.talk)
                extras += _UNDO_HELP * (len(self._table.people) == 1)
                return self._act(seat, Aside(presenter.help + extras + _COMMON_HELP))
            case "rules":
                return self._act(seat, Aside(Markdown(presenter.rules())))
            case "look" if decision:
                return self._act(seat, Aside(presenter.show(view, decision)))
            case "retell" | "edit" | "mine" as how if presenter.has_last_word:
                return self._take_back(how)
            case "undo":
                events, self._pause_due = self._table.undo(), False
                return events
            case "talk" if self._teller.talk:
                self._teller.hushed = not self._teller.hushed
                return self._act(seat, Aside(f"Table talk is {'off' if self._teller.hushed else 'on'}."))
            case "pauses" if presenter.has_prose:
                self._pauses = not self._pauses
                return self._act(seat, Aside(f"Pauses are {'on' if self._pauses else 'off'}."))
        if reseat := _RESEAT.fullmatch(line.lower()):
            return self._reseat(int(reseat[1]) - 1, DEFAULT_AI if reseat[2] == DEFAULT_AI else PERSON)
        answer = presenter.command(line, view)
        return None if answer is None else self._act(seat, answer)

    def _act(self, seat: int, answer: Move | Aside) -> list[Event]:
        if not isinstance(answer, Aside):
            return self._table.play(seat, answer)
        self._console.print(answer.reply)
        return []

    def _take_back(self, how: str) -> list[Event]:
        line = self._table.last_line
        events = self._table.take_back()
        self._pause_due = False
        if how == "retell" or line is None:
            return events
        self._announce(events)
        return self._ask(line.decision, editing=line.move if how == "edit" else None)

    def _reseat(self, seat: int, player: str) -> list[Event]:
        try:
            events = self._table.reseat(seat, player)
        except WizardkitError as error:
            raise IllegalMoveError(str(error)) from error
        self._presenter.seats = list(self._table.seats)
        return events

    def _complain(self, error: IllegalMoveError) -> None:
        self._console.print(printable(str(error)), style="yellow")

    def _clear(self) -> None:
        self._at_keyboard = None
        self._keyboard.forget()
        if self._console.is_terminal:
            self._console.clear()
            self._console.file.write("\x1b[3J")  # and the scrollback

    def _pass_keyboard(self, seat: int) -> None:
        if seat == self._at_keyboard:
            return
        if self._at_keyboard is not None or not self._presenter.plays_to_the_room:
            self._clear()
        line = self._keyboard.read(f"Pass the keyboard to {self._presenter.name(seat)}, then press Enter. ")
        if line.lower() in ("quit", "exit"):
            raise EOFError
        self._at_keyboard = seat
        for told in self._unread[seat]:
            self._console.print(told)
        self._unread[seat].clear()


def replay(save: Save, path: Path, console: Console) -> None:
    """Tell a saved game from its events alone."""
    host = host_of(save.header.game)(save.seats, save.header.seed)
    try:
        teller = Teller(host, save.header.setup, save.seats)
    except (ValueError, TypeError) as error:
        raise WizardkitError(f"{path} has a damaged first line. {error}") from error
    for event in seen_by(looking_on(save), save.events):
        if (told := teller.tell(event)) is not None:
            console.print(told)
