"""A game as a page sees it: views and events turned into JSON, with every rule already applied."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from ...core.errors import IllegalMoveError, WizardkitError
from ...core.text import one_line
from ...games.interface import Decision, Event, Move, ViewT
from ..lines import HEADINGS, Line, as_lines
from ..plain_words import label, typed_move
from ..telling import Screen

_NOT_OFFERED = "That is not a move that the table offers now."

Json = dict[str, Any]
Entry = Json
"""A part of the feed. It has a "kind" and a "text", and whatever else its game's page draws."""


class Result(NamedTuple):
    """Something for a shared screen to hold up while the room takes it in."""

    seconds: float
    facts: Json


class Face(Screen[ViewT, Entry]):
    """As it stands, it feeds the plain page of any game."""

    pauses: ClassVar[bool] = False
    """Whether its page has a button to go on after a pause."""

    def draw_line(self, line: Line) -> Entry:
        return {"kind": "heading" if line.role in HEADINGS else "remark", "text": line.text, **line.facts}

    def board(self, view: ViewT, pending: Sequence[Decision]) -> Json:
        """What is face up, always with the same keys. Everyone is sent it, so any seat's view must give the same."""
        return {"names": [self.name(seat) for seat in range(self.setup.players)]}

    def hand(self, view: ViewT) -> Json:
        """What only this seat is shown."""
        lines = as_lines(self.commentary.describe(view))
        return {"lines": [{"spans": line.spans, "indent": line.indent, **line.facts} for line in lines]}

    def ask(self, view: ViewT, decision: Decision) -> Json:
        """The "question", and whatever else it takes to answer it."""
        labels = (self.commentary.option(view, decision, move) for move in decision.options)
        choices = [{"label": label, "move": {"option": place}} for place, label in enumerate(labels)]
        return {"question": self.commentary.question(view, decision), "choices": choices, "typed": decision.free_form}

    def composed(self, view: ViewT, decision: Decision, move: Move) -> Move:
        """A move that a browser made up, once it is known to claim nothing that a person could not."""
        match move:
            case {"option": int(place)} if place in range(len(decision.options)):
                return decision.options[place]
            case {"text": str(typed)} if decision.free_form:
                return typed_move(one_line(typed), decision)
        raise IllegalMoveError(_NOT_OFFERED)

    def idea(self, view: ViewT, decision: Decision, move: Move) -> Json:
        """The "text" of a suggested move."""
        if self.host.coach is None:
            return {"text": self.commentary.option(view, decision, move)}
        said = self.coach.say(view, decision, move)
        return {"text": f"{said}.", "why": self.coach.why(view, decision, move), "move": move}

    def waiting_for(self, view: ViewT, pending: Sequence[Decision]) -> list[int]:
        """The seats that everyone may know to be deciding."""
        return [decision.seat for decision in pending]

    def in_public(self, view: ViewT, decision: Decision) -> str:
        """One of the game's `telling_questions`, worded for all to read. The view is seat 0's, as for `board`."""
        return f"{label(decision.kind).capitalize()}?"

    def results(self, events: Sequence[Event], board: Json) -> list[Result]:
        """Of one move's events, given the board that they leave. Other lines are only given the time to be read."""
        return []

    def out_of_time(self, view: ViewT, decision: Decision, typed: str) -> Move | None:
        """The move when a time limit runs out with `typed` in the box. With None, the AI makes it."""
        return None

    def is_aloud(self, decision: Decision) -> bool:
        """Whether the whole table watches an AI's line being written."""
        return decision.prose

    def house_rule(self, move: Move) -> Move:
        """As `composed`, for a move that can be made at any time."""
        raise IllegalMoveError("This game has nothing to overrule.")

    def story(self, save: Path, form: str) -> str:
        raise WizardkitError("This game tells no story.")


def with_keys(move: Move, allowed: Collection[str]) -> Json:
    """A record with only these keys, and no further record under "text": that is where an author could be forged."""
    if not isinstance(move, dict) or not move.keys() <= set(allowed) or not isinstance(move.get("text", ""), str):
        raise IllegalMoveError(_NOT_OFFERED)
    return move
