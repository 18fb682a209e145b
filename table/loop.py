"""The play loop: who is asked, when the AI moves, and when it waits. It has no input or output of its own.

A front end calls `advance` after every change, draws the `news`, and puts the decisions that are `asked` to its people.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from zlib import crc32

from ..core.errors import IllegalMoveError, WizardkitError
from ..games.interface import Decision, Event, Move
from .edits import OVERRULE, is_answer, question_of
from .table import Table, Thought


@dataclass(eq=False)
class Thinking:
    """An AI at work on one decision. The front end that runs it fills in the rest."""

    decision: Decision
    ticket: str
    text: str = ""
    """The line so far."""
    move: Move = None
    failure: str = ""
    finished: bool = False
    abandoned: bool = False


Think = Callable[[Thinking, Thought], None]
"""Runs a thought, at once or on another thread. When that is `finished`, the loop needs another `advance`."""


class Loop:
    """Use it from one thread."""

    def __init__(self, table: Table, think: Think, *, in_order: bool = False) -> None:
        """`in_order` takes one decision at a time, lowest seat first, so the same moves always give the same events."""
        self.table, self._host, self._run, self._in_order = table, table.host, think, in_order
        self.pauses = False
        """Whether to wait for `go_on` wherever the game asks for a pause."""
        self.paused = False
        self.held = False
        """Whether people are still reading. The AI may think meanwhile, but does not move."""
        self.failure = ""
        """Why the AI could not move. It tries again after `go_on`."""
        self.thinking: Thinking | None = None
        self.ideas: dict[int, Thinking] = {}
        self.moves: Counter[int] = Counter()
        """Of each seat, apart from overrules."""
        self.overrules = self.rewinds = 0
        self._pause_due = False
        self._answered: list[tuple[object, bool]] = []
        """The seat and kind of each move that still stands, and whether it was a detour."""
        self._skips: dict[int, object] = {}
        """The stretch that each person has left to the AI."""
        self._left_to_ai: set[str] = set()
        """The tickets of single decisions."""
        self._handed_out = 0
        self._took_place(table.events)

    # What there is to show.

    def news(self) -> list[Event]:
        """The events since this was last called, whoever may see them."""
        events, self._handed_out = self.table.events[self._handed_out :], len(self.table.events)
        return events

    @property
    def has_news(self) -> bool:
        return self._handed_out < len(self.table.events)

    def view(self, seat: int) -> Any:
        if seat not in self._views:
            self._views[seat] = self.table.game.view(seat)
        return self._views[seat]

    @property
    def asked(self) -> list[Decision]:
        """The decisions that are waiting for people."""
        return [each for each in self._due() if not self._is_for_ai(each)]

    def ticket(self, decision: Decision) -> str:
        """Names this asking of a decision. It counts only what the seat knows of, and outlives a restart."""
        options = crc32(repr(decision.options).encode())
        return f"{decision.seat}.{decision.kind}.{self.moves[decision.seat]}.{self.rewinds}.{options:x}"

    def question_id(self, decision: Decision) -> str:
        """Names the question that a draft belongs to. Unlike a ticket, it is the same when play comes back to it."""
        earlier = self._answered.count(((decision.seat, decision.kind), False))
        return f"{self.table.header.started}.{decision.seat}.{decision.kind}.{earlier}"

    def is_open(self, decision: Decision) -> bool:
        """Whether any person may answer it."""
        return (decision.shared and bool(self.table.people)) or self.is_taken_over(decision)

    def is_taken_over(self, decision: Decision) -> bool:
        return self.table.edit is not None and self.table.edit.decision == decision

    def has_ideas(self, decision: Decision) -> bool:
        return self._host.has_ideas(decision) and not self.table.game.is_formality(decision)

    def idea(self, decision: Decision) -> Move | None:
        """The AI's suggestion, if one is ready."""
        idea = self.ideas.get(decision.seat)
        return idea.move if idea and idea.finished and not (idea.failure or idea.abandoned) else None

    @property
    def is_writing(self) -> bool:
        return any(each.decision.prose and not each.finished for each in self._thoughts())

    # What people can do.

    def move(self, decision: Decision, move: Move, *, undoable: bool = True, stand_in: bool = False) -> None:
        if undoable:
            self._took_place(self.table.play_undoably(decision, move, stand_in=stand_in))
        else:
            self._took_place(self.table.play(decision.seat, move, stand_in=stand_in))
        self._pause_due = False

    def overrule(self, seat: int, move: Move) -> None:
        """Make a move that the game allows at any time."""
        before = self.pending
        self._took_place(self.table.play_undoably(Decision(seat, OVERRULE), move))
        self._pause_due &= self.pending == before
        if self.thinking:
            self.thinking.abandoned = True

    def ask_for_idea(self, decision: Decision, wish: Any = None) -> None:
        if not self.has_ideas(decision):
            raise IllegalMoveError("There are no hints for this question.")
        if decision.seat in self.ideas and not self.ideas[decision.seat].finished:
            raise IllegalMoveError("An idea is already on its way.")
        self.ideas[decision.seat] = self._think(decision, self.table.idea_thought(decision, wish))

    def skip(self, seat: int, kind: str) -> None:
        """Leave a person's decisions of this kind to the AI, for one of the host's stretches."""
        if kind not in self._host.skippable:
            raise IllegalMoveError("That move is yours to make.")
        self._skips[seat], self._pause_due = self._host.stretch(self.view(seat), kind), False
        self.table.hurry(self._skips.keys() >= set(self.table.people))
        self._end_finished_skips()
        self._play_routine_move(undoable=True)

    def stand_in(self, decision: Decision) -> None:
        """Leave this one decision of a person's to the AI."""
        self._left_to_ai.add(self.ticket(decision))

    def undo(self) -> None:
        if self.table.edit:  # Opening it was the last thing that they did.
            self.cancel_edit()
        else:
            self._took_place(self.table.undo())

    def take_back(self, how: str) -> None:
        """The AI's last line: to "retell" it, to "edit" it, or to write it afresh."""
        self._took_place(self.table.take_back(how))

    def cancel_edit(self) -> None:
        self._took_place(events := self.table.cancel_edit())
        self._pause_due = any(self._host.pauses_after(event, self.table.people) for event in events)

    def reseat(self, seat: int, player: str) -> None:
        self._took_place(self.table.reseat(seat, player))
        self._end_skip(seat)

    def go_on(self) -> None:
        self._pause_due, self.failure = False, ""

    def close(self) -> None:
        for thinking in self._thoughts():
            thinking.abandoned = True
        self.table.hurry()
        self.table.close()

    # What the AI does.

    def advance(self) -> None:
        """Play what the AI has finished, and set it to work on what is next."""
        self._drop_stale_thoughts()
        if (thinking := self.thinking) and thinking.finished and not self._is_held(thinking):
            self.thinking = None
            if not thinking.abandoned:
                self._play_thought(thinking)
        while self._play_routine_move():
            pass
        self._drop_stale_thoughts()
        for decision in self.asked:
            if not (decision.seat in self.table.people or self.is_open(decision)):
                title, count = self._host.spec.title, len(self.table.seats)
                raise WizardkitError(f"{title} needs a seat {decision.seat + 1}, and this table stops at {count}.")
            if not self.is_writing:
                self.table.hurry(False)
            if self._host.starts_with_idea(decision) and decision.seat not in self.ideas:
                self.ask_for_idea(decision)
        due = list(filter(self._is_for_ai, self._due()))
        holding = self.pauses and self._pause_due and not self.thinking
        ready = [each for each in due if not (holding and each.prose)]
        self.paused = bool(due) and not ready
        if ready and not (self.thinking or self.failure):
            thought = self.table.idea_thought if self._is_skipped(ready[0]) else self.table.thought
            self.thinking = self._think(ready[0], thought(ready[0]))

    def _due(self) -> list[Decision]:
        return sorted(self.pending, key=lambda each: each.seat)[:1] if self._in_order else self.pending

    def _is_held(self, thinking: Thinking) -> bool:
        """A wait for a telling question would show that the AI had been asked it."""
        return self.held and not (thinking.abandoned or thinking.decision.kind in self.table.game.telling_questions)

    def _is_for_ai(self, decision: Decision) -> bool:
        return self._is_skipped(decision) or (decision.seat in self.table.agents and not self.is_open(decision))

    def _is_skipped(self, decision: Decision) -> bool:
        if self._left_to_ai and self.ticket(decision) in self._left_to_ai:
            return True
        return decision.seat in self._skips and self._stretch(decision) == self._skips[decision.seat]

    def _stretch(self, decision: Decision) -> object:
        return self._host.stretch(self.view(decision.seat), decision.kind)

    def _end_skip(self, seat: int) -> None:
        if self._skips.pop(seat, None) is not None:
            self.table.hurry(False)

    def _think(self, decision: Decision, thought: Thought) -> Thinking:
        self._run(thinking := Thinking(decision, self.ticket(decision)), thought)
        return thinking

    def _thoughts(self) -> list[Thinking]:
        return [*filter(None, [self.thinking]), *self.ideas.values()]

    def _drop_stale_thoughts(self) -> None:
        """One that is still running keeps its place until it stops, which bounds the threads."""
        if self.thinking and self.thinking.ticket not in map(self.ticket, filter(self._is_for_ai, self.pending)):
            self.thinking.abandoned = True
        for seat, idea in list(self.ideas.items()):
            idea.abandoned |= idea.ticket not in map(self.ticket, self.asked)
            if idea.abandoned and idea.finished:
                del self.ideas[seat]

    def _play_thought(self, thinking: Thinking) -> None:
        self.failure = thinking.failure
        try:
            if not self.failure:
                self._took_place(events := self.table.play_thought(thinking.decision, thinking.move))
                self._pause_due |= any(self._host.pauses_after(event, self.table.people) for event in events)
        except IllegalMoveError as error:
            self.failure = str(error)

    def _play_routine_move(self, *, undoable: bool = False) -> bool:
        for decision in filter(self.table.game.is_formality, self._due()):
            if self._is_for_ai(decision):  # It was put to a person, who has since left the seat.
                self._took_place(self.table.play(decision.seat, decision.options[0]))
                return True
        for decision in filter(self._is_skipped, self._due()):
            if (move := self._host.routine_move(self.view(decision.seat), decision)) is not None:
                self.move(decision, move, undoable=undoable, stand_in=True)
                return True
        return False

    def _took_place(self, events: list[Event]) -> None:
        self.pending = self.table.game.pending()
        self._views: dict[int, Any] = {}
        for event in events:
            if event["type"] == "retracted":
                self.rewinds += 1
                self._skips.clear()
                self.go_on()
            elif is_answer(event) and isinstance(seat := event.get("seat"), int):
                self.moves[seat] += 1
            elif event["type"] == "move":
                self.overrules += 1
            self._count_answer(event)
        if (edit := self.table.edit) and not edit.afresh and any(event["type"] == "retracted" for event in events):
            line = Thinking(edit.decision, self.ticket(edit.decision), move=edit.moves[0].get("move"), finished=True)
            self.ideas[edit.decision.seat] = line
        self._end_finished_skips()

    def _count_answer(self, event: Event) -> None:
        if event["type"] == "move":
            self._answered.append((question_of(event), event.get("move") in self._host.detours))
        elif event["type"] == "retracted":
            while self._answered and self._answered.pop()[0] != question_of(event):
                pass

    def _end_finished_skips(self) -> None:
        for decision in self.pending:
            if decision.seat in self._skips and self._stretch(decision) not in (None, self._skips[decision.seat]):
                self._end_skip(decision.seat)
