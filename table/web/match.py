"""A game in progress at a web table. It runs the loop's AI on threads, and turns away taps that are stale."""

from collections.abc import Callable, Collection, Hashable
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from threading import Lock
from typing import Any

from ...agents.abilities import Show
from ...core.errors import IllegalMoveError
from ...games.interface import Decision, Move
from ..commentary import Player, in_third_person
from ..loop import Loop, Thinking
from ..table import Table, Thought
from .face import Face, Json
from .feed import Feed
from .messages import Play, Ticketed
from .pace import Pace
from .storyteller import Storyteller
from .threads import Wake, log_failure, start_thinking
from .timers import Timed, Timers

_ONE_REVIEW_AT_A_TIME = Lock()


class Match:
    """Used only on its table's thread. `advance` follows every change."""

    def __init__(self, table: Table, player: Player, storyteller: Storyteller, wake: Wake) -> None:
        self.table, self._player, self._storyteller, self._wake = table, in_third_person(player), storyteller, wake
        table.host.player = self._player
        self.loop = Loop(table, self._think)
        self.pace, self.timers = Pace(), Timers(self.loop)
        self.results = 0
        """How many there have been since the table was opened."""
        self.reviews: dict[int, Thinking] = {}
        self._suggested: dict[tuple[str, str], Move] = {}
        """Every line that a page was offered, by question and text. One may outlast its idea in a draft."""
        self.retell_all()

    @property
    def face(self) -> Face[Any]:
        return self.feed.face

    def retell_all(self) -> None:
        """A face remembers what it has told, so going back, or a new name, needs a new one."""
        self.loop.news()
        self.feed = Feed(self.table, self._player)
        self._drawn: dict[Hashable, Json] = {}
        self._drawn_at = self.table.moves

    def advance(self, *, pauses: bool, paced: bool) -> None:
        """It is `paced` while there is a shared screen."""
        self.loop.pauses = pauses and self.face.pauses and bool(self.table.people)
        try:
            while late := self.timers.overdue():
                self._answer_late(late)
            self._tell_news(paced)
            self.loop.held = self.pace.holding
            self.loop.advance()
        finally:
            self._tell_news(paced)

    def close(self) -> None:
        for review in self.reviews.values():
            review.abandoned = True
        self.loop.close()

    # What a page is shown.

    @property
    def house_ticket(self) -> str:
        """For an overrule or an undo."""
        people = self.table.people
        undoable = sum(self.loop.moves[seat] for seat in people) if self.table.host.allows_undo(people) else 0
        return f"{self.loop.overrules}.{self.loop.rewinds}.{undoable}"

    @property
    def line_ticket(self) -> str | None:
        """For having the AI's last line retold or edited, if it can be."""
        line = self.table.last_line
        return self.loop.ticket(line.decision) if line and self.loop.pending else None

    @property
    def can_hurry(self) -> bool:
        """Whether somebody is waiting for a line that its writer would give up on if asked."""
        return not self._storyteller.scripted and bool(self.table.preparers) and self.loop.is_writing

    def decisions_for(self, seats: Collection[int]) -> list[Decision]:
        """Their own first."""
        people = set(seats) & set(self.table.people)
        theirs = (each for each in self.loop.asked if people and (each.seat in people or self.loop.is_open(each)))
        return sorted(theirs, key=self.loop.is_open)

    def telling_question(self, seat: int) -> Decision | None:
        """One that the seat would have been asked whatever it held, so that anyone may know of it."""
        game = self.table.game
        asked = (each for each in self.loop.asked if each.seat == seat and each.kind in game.telling_questions)
        return next(asked, None) if seat in game.guarded else None

    def waiting_for(self) -> list[int]:
        known = [seat for seat in self.table.game.guarded if self.telling_question(seat)]
        for_anyone = self.for_anyone()
        own = [each for each in self.loop.pending if each not in for_anyone]
        return known or self.face.waiting_for(self.loop.view(0), own)

    def for_anyone(self) -> list[Decision]:
        """The questions that wait for no seat in particular."""
        return list(filter(self.loop.is_open, self.loop.asked))

    def board(self) -> Json:
        return self._once("board", lambda: self.face.board(self.loop.view(0), self.loop.pending))

    def hand(self, seat: int) -> Json:
        return self._once(("hand", seat), lambda: self.face.hand(self.loop.view(seat)))

    def question(self, decision: Decision) -> Json:
        return self._once(("ask", decision.seat), lambda: self.face.ask(self.loop.view(decision.seat), decision))

    def drawn_idea(self, decision: Decision) -> Json | None:
        """The idea that was asked for, as far as it has got."""
        idea = self.loop.ideas.get(decision.seat)
        if idea is None or idea.abandoned:
            return None
        if not idea.finished:
            return {"ready": False, "text": idea.text}
        if not idea.failure:
            try:
                drawn = self.face.idea(self.loop.view(decision.seat), decision, idea.move)
                if decision.prose:
                    self._suggested[self.loop.question_id(decision), drawn["text"]] = idea.move
                return {"ready": True, **drawn}
            except Exception:  # The game can go on without a hint.
                log_failure(idea)
        return {"ready": False, "failed": True}

    # What a page can do.

    def carry_out(self, command: Ticketed | Play, seats: list[int], shown: int | None) -> None:
        """`seats` are the people's that the browser holds, and `shown` is the seat on its screen."""
        match command:
            case Play(do="overrule"):
                _check(command.ticket, self.house_ticket)
                self.loop.overrule(shown if shown in seats else seats[0], self.face.house_rule(command.move))
            case Play(do="typing", move={"text": str(typed)}):
                if command.ticket in map(self.loop.ticket, self.decisions_for(seats)):
                    self.timers.note(command.ticket, typed)
            case Play(do="typing"):
                raise IllegalMoveError("Only text can be typed.")
            case Ticketed(do="undo"):
                _check(command.ticket, self.house_ticket)
                self.loop.undo()
            case Ticketed(do="retell" | "edit"):
                _check(command.ticket, self.line_ticket)
                self.loop.take_back(command.do)
            case _:
                asked = {self.loop.ticket(decision): decision for decision in self.decisions_for(seats)}
                _check(command.ticket, *asked)
                self._answer(asked[command.ticket], command)

    def decline(self, seat: int) -> None:
        """Say no to a telling question without looking at it."""
        if (decision := self.telling_question(seat)) is None:
            raise IllegalMoveError("That moment has passed, so nothing was changed.")
        self.loop.move(decision, self.table.game.telling_questions[decision.kind])

    def start_review(self, save: Path, seat: int) -> None:
        from ..review import review

        def go_over(show: Show | None) -> Json:
            """Its text so far is the share that is done."""
            return asdict(review(save, seat, lambda done: show(f"{done:.2f}") if show else None, self._player))

        if self.loop.pending:
            raise IllegalMoveError("A game can be reviewed once it is over.")
        if seat not in self.reviews:
            self.reviews[seat] = Thinking(Decision(seat, "review"), "")
            start_thinking(self.reviews[seat], go_over, _ONE_REVIEW_AT_A_TIME, self._wake)

    def _answer(self, decision: Decision, command: Ticketed | Play) -> None:
        match command:
            case Play(move={"text": str(text), **rest}) if not rest and (line := self._suggestion(decision, text)):
                self.loop.move(decision, line)
            case Play(move=move):
                view = self.loop.view(decision.seat)
                self.loop.move(decision, move if move in decision.options else self.face.composed(view, decision, move))
            case Ticketed(do="idea"):
                self.loop.ask_for_idea(decision, command.wish)
            case Ticketed(do="cancel"):
                self.loop.cancel_edit()
            case Ticketed(do="auto"):
                self.loop.skip(decision.seat, decision.kind)
            case Ticketed(do="accept"):  # The server's own copy is played, so it keeps its author's mark.
                if (idea := self.loop.idea(decision)) is None:
                    raise IllegalMoveError("There is no idea to take yet.")
                self.loop.move(decision, idea)

    def _answer_late(self, late: Timed) -> None:
        decision, idea = late.decision, self.drawn_idea(late.decision)
        if decision.prose and idea and idea["ready"] and late.typed in ("", idea["text"]):
            move = self.loop.idea(decision)
        elif (move := self._suggestion(decision, late.typed)) is None:
            move = self.face.out_of_time(self.loop.view(decision.seat), decision, late.typed)
        self.loop.stand_in(decision) if move is None else self.loop.move(decision, move)

    def _suggestion(self, decision: Decision, text: str) -> Move | None:
        """The AI's line with just these words, which has its author's mark."""
        return self._suggested.get((self.loop.question_id(decision), text))

    def _tell_news(self, paced: bool) -> None:
        news, told = self.loop.news(), len(self.feed)
        if news or self._drawn_at != self.table.moves:  # A formality can move the game on with no event.
            self._drawn, self._drawn_at = {}, self.table.moves
        if any(event["type"] == "retracted" for event in news):
            self.retell_all()
            self.pace.clear()
        elif news:
            self.feed.add(news)
            results = self.face.results(news, self.board())
            self.results += len(results)
            self.pace.add(results, self.feed.read(None, told))
        self.pace.run() if paced else self.pace.clear()

    def _think(self, thinking: Thinking, thought: Thought) -> None:
        queues = self.table.host.needs_model(self.loop.view(thinking.decision.seat), thinking.decision)
        start_thinking(thinking, thought, self._storyteller.turn() if queues else nullcontext(), self._wake)

    def _once(self, key: Hashable, draw: Callable[[], Json]) -> Json:
        """Once for each position, however many browsers are sent it and however often."""
        if key not in self._drawn:
            self._drawn[key] = draw()
        return self._drawn[key]


def _check(ticket: str, *current: str | None) -> None:
    if ticket not in current:
        raise IllegalMoveError("That moment has passed, so nothing was changed.")
