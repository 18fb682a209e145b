"""A game in progress at a web table: whose move it is, which taps are stale, and when the AI plays."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar
from zlib import crc32

from ...core.errors import IllegalMoveError
from ...games.interface import Decision, Event, Move
from ..table import Table, Thought
from .faces import face_of
from .faces.base import Face, Json
from .feed import Feed
from .storyteller import Storyteller
from .thinking import Thinking, Wake

Known = TypeVar("Known")

_ONE_REVIEW_AT_A_TIME = Lock()
_STALE = "That moment has passed, so nothing was changed."


class Match:
    """Used only on its table's thread. `advance` follows every change."""

    def __init__(self, table: Table, name: Callable[[int], str], storyteller: Storyteller, wake: Wake) -> None:
        """`name` gives the name of the person in a seat, if it has one."""
        self.table, self._name, self._storyteller, self._wake = table, name, storyteller, wake
        self.pauses = True
        self.paused = False
        self.failure = ""
        self.thinking: Thinking | None = None
        self.ideas: dict[int, Thinking] = {}
        self.reviews: dict[int, Thinking] = {}
        self._pause_due = False
        self._editing = ""
        """The ticket of an AI's line that people have taken over."""
        self._autos: dict[int, object] = {}
        self._moves: Counter[int] = Counter()
        self._overrules = self._rewinds = 0
        self._count(table.events)
        self.retell_all()

    def retell_all(self) -> None:
        """A face remembers what it has told, so going back, or a new name, needs a new one."""
        self.face: Face[Any] = face_of(self.table, self._name)
        self.feed = Feed(self.face, self.table)
        self._forget_position()

    # Tickets count only what their holders know of, and come from the save, so they outlive a restart.

    def ticket(self, decision: Decision) -> str:
        options = crc32(repr(decision.options).encode())
        return f"{decision.seat}.{decision.kind}.{self._moves[decision.seat]}.{self._rewinds}.{options:x}"

    @property
    def house_ticket(self) -> str:
        """For an overrule or an undo."""
        solo_moves = self._moves[self.table.people[0]] if len(self.table.people) == 1 else 0
        return f"{self._overrules}.{self._rewinds}.{solo_moves}"

    @property
    def line_ticket(self) -> str | None:
        """For having the AI's last line retold or edited, if it can be."""
        line = self.table.last_line
        return self.ticket(line.decision) if line and self.pending else None

    def is_open(self, decision: Decision) -> bool:
        """Whether any person may answer it."""
        return bool(self.table.people) and (decision.shared or self._editing == self.ticket(decision))

    def decisions_for(self, seats: Collection[int]) -> list[Decision]:
        """Their own first."""
        people = [seat for seat in seats if seat in self.table.people]
        own = [each for each in self.pending if each.seat in people and not self.is_open(each)]
        return own + [each for each in self.pending if people and self.is_open(each)]

    def view(self, seat: int) -> Any:
        return self._once(("view", seat), lambda: self.table.game.view(seat))

    def board(self) -> Json:
        return self._once("board", lambda: self.face.board(self.view(0), self.pending))

    def hand(self, seat: int) -> Json:
        return self._once(("hand", seat), lambda: self.face.hand(self.view(seat)))

    def question(self, decision: Decision) -> Json:
        return self._once(("ask", decision.seat), lambda: self.face.ask(self.view(decision.seat), decision))

    def drawn_idea(self, decision: Decision) -> Json | None:
        """The idea that was asked for, as far as it has got."""
        idea = self.ideas.get(decision.seat)
        if idea is None or idea.abandoned:
            return None
        if not idea.finished:
            return {"ready": False, "text": idea.text}
        if not idea.failure:
            try:
                return {"ready": True, **self.face.idea(self.view(decision.seat), decision, idea.move)}
            except Exception:  # The game can go on without a hint.
                idea.fail()
        return {"ready": False, "failed": True}

    def start_review(self, save: Path, seat: int) -> None:
        from ..review import review

        if self.pending:
            raise IllegalMoveError("A game can be reviewed once it is over.")
        if seat not in self.reviews:
            self.reviews[seat] = Thinking(Decision(seat, "review"), "")
            self.reviews[seat].start(lambda _: asdict(review(save, seat)), _ONE_REVIEW_AT_A_TIME, self._wake)

    @property
    def can_hurry(self) -> bool:
        """Whether somebody is waiting for a line that its writer would give up on if asked."""
        waits = (each.decision.prose and not each.finished for each in self._thoughts())
        return not self._storyteller.scripted and bool(self.table.preparers) and any(waits)

    def claim(self, ticket: str, seats: Collection[int]) -> Decision:
        for decision in self.decisions_for(seats):
            if self.ticket(decision) == ticket:
                return decision
        raise IllegalMoveError(_STALE)

    def move(self, decision: Decision, move: Move) -> None:
        view = self.view(decision.seat)
        self._play(decision, move if move in decision.options else self.face.composed(view, decision, move))

    def accept(self, decision: Decision) -> None:
        """Play the idea as it stands. The server's own copy is used, so it keeps its author's mark."""
        idea = self.ideas.get(decision.seat)
        if not (idea and idea.finished) or idea.failure or idea.abandoned:
            raise IllegalMoveError("There is no idea to take yet.")
        self._play(decision, idea.move)

    def auto(self, decision: Decision) -> None:
        view = self.view(decision.seat)
        if (stretch := self.face.stretch(view, decision)) is None:
            raise IllegalMoveError("That move is yours to make.")
        self._play(decision, self.face.sensible_move(view, decision))
        self._autos[decision.seat] = stretch

    def ask_for_idea(self, decision: Decision, wish: list[str] | None = None) -> None:
        if not self.face.has_ideas(decision):
            raise IllegalMoveError("There are no hints for this question.")
        if decision.seat in self.ideas and not self.ideas[decision.seat].finished:
            raise IllegalMoveError("An idea is already on its way.")
        self.ideas[decision.seat] = self._think(decision, self.table.idea_thought(decision, wish))

    def overrule(self, ticket: str, seat: int, move: Move) -> None:
        _check(ticket, self.house_ticket)
        self._took_place(self.table.play(seat, self.face.house_rule(move)))
        if self.thinking:
            self.thinking.abandoned = True

    def undo(self, ticket: str) -> None:
        _check(ticket, self.house_ticket)
        self._took_place(self.table.undo())

    def take_back(self, ticket: str, *, edit: bool) -> None:
        _check(ticket, self.line_ticket)
        line = self.table.last_line
        self._took_place(self.table.take_back())
        if edit and line:
            self._editing = self.ticket(line.decision)
            self.ideas[line.decision.seat] = Thinking(line.decision, self._editing, move=line.move, finished=True)

    def reseat(self, seat: int, player: str) -> None:
        self._autos.pop(seat, None)
        self._took_place(self.table.reseat(seat, player))

    def go_on(self) -> None:
        self._pause_due, self.failure = False, ""

    def advance(self) -> None:
        """Play what the AI has finished, and set it to work on what is next."""
        self._drop_stale_thoughts()
        if (thinking := self.thinking) and thinking.finished:
            self.thinking = None
            if not thinking.abandoned:
                self._play_thought(thinking)
        while self._play_an_auto():
            pass
        self._drop_stale_thoughts()
        if not self.can_hurry:
            self.table.hurry(False)
        for decision in self.decisions_for(self.table.people):
            if self.face.presenter.starts_with_idea(decision) and decision.seat not in self.ideas:
                self.ask_for_idea(decision)
        due = [each for each in self.pending if self._is_for_ai(each)]
        holding = self.pauses and self._pause_due and bool(self.table.people) and not self.thinking
        ready = [each for each in due if not (holding and each.prose)]
        self.paused = bool(due) and not ready
        if ready and not (self.thinking or self.failure):
            self.thinking = self._think(ready[0], self.table.thought(ready[0]))

    def close(self) -> None:
        for thinking in self._thoughts():
            thinking.abandoned = True
        self.table.hurry()
        self.table.close()

    def _is_for_ai(self, decision: Decision) -> bool:
        return self.table.is_for_ai(decision) and not self.is_open(decision)

    def _think(self, decision: Decision, thought: Thought) -> Thinking:
        thinking = Thinking(decision, self.ticket(decision))
        queues = self.table.host.needs_model(self.view(decision.seat), decision)
        thinking.start(thought, self._storyteller.turn() if queues else nullcontext(), self._wake)
        return thinking

    def _drop_stale_thoughts(self) -> None:
        """One that is still running keeps its place until it stops, which bounds the threads."""
        if self.thinking and self.thinking.ticket not in map(self.ticket, filter(self._is_for_ai, self.pending)):
            self.thinking.abandoned = True
        for seat, idea in list(self.ideas.items()):
            idea.abandoned |= idea.ticket not in map(self.ticket, self.decisions_for(self.table.people))
            if idea.abandoned and idea.finished:
                del self.ideas[seat]

    def _play_thought(self, thinking: Thinking) -> None:
        self.failure = thinking.failure
        try:
            if not self.failure:
                events = self.table.play_thought(thinking.decision, thinking.move)
                self._took_place(events)
                self._pause_due |= any(map(self.face.pauses_after, events))
        except IllegalMoveError as error:
            self.failure = str(error)

    def _play_an_auto(self) -> bool:
        """A rival's answer may come between two cards of a hand that was played with one tap."""
        for decision in (each for each in self.pending if each.seat in self._autos):
            view = self.view(decision.seat)
            stretch = self.face.stretch(view, decision)
            if stretch == self._autos[decision.seat]:
                self._took_place(self.table.play(decision.seat, self.face.sensible_move(view, decision)))
                return True
            if stretch is not None:
                del self._autos[decision.seat]
        return False

    def _play(self, decision: Decision, move: Move) -> None:
        self._took_place(self.table.play_undoably(decision, move))
        self._pause_due = False

    def _took_place(self, events: Sequence[Event]) -> None:
        self._count(events)
        if any(event["type"] == "retracted" for event in events):
            self._autos.clear()
            self.go_on()
            self.retell_all()
        else:
            self.feed.add(events)
            self._forget_position()

    def _count(self, events: Sequence[Event]) -> None:
        for event in events:
            self._rewinds += event["type"] == "retracted"
            if event["type"] == "move" and event.get("kind") == "overrule":
                self._overrules += 1
            elif event["type"] == "move" and isinstance(seat := event.get("seat"), int):
                self._moves[seat] += 1

    def _forget_position(self) -> None:
        self.pending = self.table.game.pending()
        self._known: dict[Hashable, Any] = {}

    def _once(self, key: Hashable, work: Callable[[], Known]) -> Known:
        """Once for each position, however many browsers are sent it and however often."""
        if key not in self._known:
            self._known[key] = work()
        known: Known = self._known[key]
        return known

    def _thoughts(self) -> list[Thinking]:
        return [*filter(None, [self.thinking]), *self.ideas.values(), *self.reviews.values()]


def _check(ticket: str, current: str | None) -> None:
    if ticket != current:
        raise IllegalMoveError(_STALE)
