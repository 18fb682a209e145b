"""Any game in a terminal: draw what the loop hands out, and ask the people at the keyboard."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from time import monotonic
from typing import Any

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.markdown import Markdown
from rich.spinner import Spinner
from rich.text import Text

from ..agents.abilities import Show
from ..core.errors import IllegalMoveError, WizardkitError
from ..core.text import printable
from ..games.interface import Decision, Event, is_visible
from .audience import looking_on, seen_by
from .host import DEFAULT_AI, PERSON, Host
from .keyboard import Keyboard, TimeIsUpError
from .loop import Loop, Thinking
from .presenter import Aside, AskForIdea, Presenter, Skip, words_of
from .saves import Save
from .table import Table, Thought
from .telling import Teller

LINE_LIMIT = 4000
_PROSE_HELP = """
The last word
  idea       have the AI suggest your line
  retell     have the last AI line told again
  edit       change the last AI line
  mine       say that line yourself
  cancel     leave it as it was after all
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
        self._table, self._host, self._console, self._on_event = table, table.host, console, on_event
        self._keyboard = Keyboard(console)
        self._teller = Teller(table.host, table.header, table.host.spec.subclass("terminal", Presenter), table.seats)
        self._loop = Loop(table, self._think, in_order=True)
        # Someone who hands their last seat to the AI still gets the pauses, and so a chance to take it back.
        self._loop.pauses = bool(table.people) and self._keyboard.interactive
        self._audience = table.audience
        self._quiet = on_event is not None and not table.people
        # With several people at one keyboard, each is brought up to date when it is passed to them.
        self._unread: defaultdict[int, list[RenderableType]] = defaultdict(list)
        self._at_keyboard = table.people[0] if len(table.people) == 1 else None
        self._deadline: float | None = None

    @property
    def _presenter(self) -> Presenter[Any]:
        return self._teller.screen

    def run(self) -> bool:
        """Play until the game ends, which returns True, or a person leaves."""
        loop = self._loop
        for part in () if self._quiet else self._presenter.welcome():
            self._console.print(part)
        self._announce()
        try:
            while loop.pending:
                loop.advance()
                self._announce()
                if loop.failure:
                    raise IllegalMoveError(loop.failure)
                if loop.paused:
                    self._pause()
                elif loop.asked:
                    self._take_turn(loop.asked[0])
                self._announce()
        except (EOFError, KeyboardInterrupt):
            return False
        return True

    def _announce(self) -> None:
        people, events = self._table.people, self._loop.news()
        if any(event["type"] == "reseated" for event in events):
            self._audience, self._presenter.commentary.seats = self._table.audience, self._table.seats
        for event in seen_by(self._audience, events):
            if self._on_event:
                self._on_event(event)
            if self._quiet or not (told := self._teller.tell(event)):
                continue
            if not people or is_visible(event, () if self._at_keyboard is None else [self._at_keyboard]):
                self._console.print(Group(*told))
            seen_by_the_room = self._presenter.plays_to_the_room and "seen_by" not in event
            for seat in people if self._host.keeps_secrets and not seen_by_the_room else ():
                if seat != self._at_keyboard and is_visible(event, [seat]):
                    self._unread[seat] += told

    def _think(self, thinking: Thinking, thought: Thought) -> None:
        self._announce()
        began = monotonic()
        with self._streaming(thinking.decision) as show:
            thinking.move, thinking.finished = thought(show), True
        if self._deadline is not None:  # The clock stops while the AI writes.
            self._deadline += monotonic() - began

    @contextmanager
    def _streaming(self, decision: Decision) -> Iterator[Show | None]:
        """Shows a line as it is written, and clears it away for the finished one."""
        host = self._host
        if self._quiet or not (
            self._console.is_terminal and host.needs_model(self._loop.view(decision.seat), decision)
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

    def _take_turn(self, decision: Decision) -> None:
        loop, view = self._loop, self._loop.view(decision.seat)
        loop.go_on()
        if (move := self._presenter.already_chosen(view, decision)) is not None:
            return loop.move(decision, move, undoable=False)
        if self._host.keeps_secrets and decision.seat in self._table.people:
            self._pass_keyboard(decision.seat)
        self._console.print(self._presenter.show(view, decision))
        if not loop.is_taken_over(decision):
            self._show_draft(decision)
        if trouble := self._host.trouble:
            self._console.print(trouble, style="yellow")
        seconds = self._host.time_limit(view, decision)
        self._deadline = None if seconds is None else monotonic() + seconds
        self._ask(view, decision)
        self._deadline = None
        if self._presenter.plays_to_the_room and len(self._table.people) > 1:
            self._clear()
        return None

    def _ask(self, view: Any, decision: Decision) -> None:
        """Until the person has answered, or has changed the game some other way."""
        loop, presenter = self._loop, self._presenter
        prefill, wish = loop.is_taken_over(decision), None
        while decision in loop.asked and not loop.has_news:
            draft = loop.idea(decision) if decision.prose else None
            words = "" if draft is None else words_of(draft)
            try:
                line, prefill = self._read(prefilled=words if prefill else ""), False
                if draft is not None and line in ("", words):
                    loop.move(decision, draft)
                elif draft is not None and line.lower() == "edit":
                    prefill = True
                elif decision.prose and line.lower() in (("idea",) if draft is None else ("idea", "retell")):
                    self._suggest(view, decision, wish)
                elif not self._command(line, decision.seat, decision):
                    match presenter.read(line, view, decision):
                        case Aside(reply):
                            self._console.print(reply)
                        case AskForIdea(wished):
                            self._suggest(view, decision, wished)
                            wish = wished
                        case Skip():
                            loop.skip(decision.seat, decision.kind)
                        case move:
                            loop.move(decision, move)
            except IllegalMoveError as error:
                self._complain(error)
            except TimeIsUpError as late:
                takes_the_draft = draft is not None and late.typed in ("", words)
                loop.move(decision, draft if takes_the_draft else presenter.out_of_time(late.typed, view, decision))

    def _suggest(self, view: Any, decision: Decision, wish: Any) -> None:
        self._loop.ask_for_idea(decision, wish)
        self._table.hurry(False)
        self._show_draft(decision)
        if not decision.prose:
            self._console.print(self._presenter.hint(view, decision, self._loop.idea(decision)))

    def _show_draft(self, decision: Decision) -> None:
        if decision.prose and (draft := self._loop.idea(decision)) is not None:
            self._console.print(self._presenter.draft(draft))
            self._console.print(_IDEA_ADVICE, style="dim")

    def _pause(self) -> None:
        host, people = self._host, self._table.people
        others = ["change that line: retell, edit, mine"] * host.has_last_word + ["skip"] * bool(host.skippable)
        try:
            line = self._read(", or ".join(["Enter to go on", *others]) + " > ")
            if not line:
                self._loop.go_on()
            elif line.lower() == "skip" and host.skippable:
                self._loop.go_on()
                for seat in people:
                    self._loop.skip(seat, host.skippable[0])
            elif not self._command(line, next(iter(people), 0)):
                raise IllegalMoveError("It is not your turn yet. Press Enter to go on, or type help.")
        except IllegalMoveError as error:
            self._complain(error)

    def _read(self, prompt: str = "> ", prefilled: str = "") -> str:
        if self._deadline is None:
            line = self._keyboard.read(prompt, prefilled)
        else:
            line = self._keyboard.read_by(self._deadline, prompt, prefilled)
        if len(line) > LINE_LIMIT:
            raise IllegalMoveError(f"That is {len(line):,} characters. Keep a line to {LINE_LIMIT:,}.")
        return line

    def _command(self, line: str, seat: int, decision: Decision | None = None) -> bool:
        """Carry out a command that can be given at any moment, if `line` is one."""
        loop, host, presenter, say = self._loop, self._host, self._presenter, self._console.print
        match line.lower():
            case "quit" | "exit":
                raise EOFError
            case "help" | "?":
                extras = _PROSE_HELP * host.has_last_word + _TALK_HELP * bool(host.talk)
                say(presenter.help + extras + _UNDO_HELP * host.allows_undo(self._table.people) + _COMMON_HELP)
            case "rules":
                say(Markdown(host.rules()))
            case "look" if decision:
                say(presenter.show(loop.view(seat), decision))
            case "retell" | "edit" | "mine" as how if host.has_last_word:
                loop.take_back(how)
            case "cancel" if self._table.edit:
                loop.cancel_edit()
            case "undo":
                loop.undo()
            case "talk" if host.talk:
                self._teller.hushed = not self._teller.hushed
                say(f"Table talk is {'off' if self._teller.hushed else 'on'}.")
            case "pauses" if presenter.pauses:
                loop.pauses = not loop.pauses
                say(f"Pauses are {'on' if loop.pauses else 'off'}.")
            case typed if reseat := _RESEAT.fullmatch(typed):
                try:
                    loop.reseat(int(reseat[1]) - 1, DEFAULT_AI if reseat[2] == DEFAULT_AI else PERSON)
                except WizardkitError as error:
                    raise IllegalMoveError(str(error)) from error
            case _:
                if (answer := presenter.command(line, loop.view(seat))) is None:
                    return False
                if isinstance(answer, Aside):
                    say(answer.reply)
                else:
                    loop.overrule(seat, answer)
                    loop.ideas.clear()  # A draft may no longer fit.
        return True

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
    spec = save.header.spec(path)
    try:
        host = spec.subclass("host", Host)(spec, save.header.setup, save.seats)
        teller = Teller(host, save.header, spec.subclass("terminal", Presenter), save.seats)
    except (ValueError, TypeError) as error:
        raise WizardkitError(f"{path} has a damaged first line. {error}") from error
    for part in teller.screen.welcome():
        console.print(part)
    for event in seen_by(looking_on(save), save.events):
        for part in teller.tell(event):
            console.print(part)
