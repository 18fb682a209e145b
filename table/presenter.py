"""A game's way of talking to people in a terminal."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any, ClassVar

from rich.console import Group, RenderableType

from ..core.errors import IllegalMoveError
from ..core.text import listed
from ..games.interface import Decision, Move, ViewT
from .drawing import Fitted, as_text, drawn, in_columns, indented, numbered, plain, run_on
from .lines import Line, as_lines
from .plain_words import typed_move
from .telling import Screen

_MOST_NUMBERS_LISTED = 6


@dataclass(frozen=True)
class Aside:
    """An answer to a typed line that is not a move, such as a card's description."""

    reply: RenderableType


@dataclass(frozen=True)
class AskForIdea:
    """An answer to a typed line that asks the AI to suggest the move: a `draft` of prose, or else a `hint`."""

    wish: Any = None
    """For an `Adviser`."""


class Skip:
    """An answer to a typed line that leaves this decision, and those like it, to the AI."""


class Presenter(Screen[ViewT, RenderableType]):
    """Draws events and views, and turns typed lines into moves. As it stands, it is the plain screen of any game."""

    help = "Playing\n  2          make a move from the list, by its number or its words"
    pauses: ClassVar[bool] = False
    """Whether the game ever waits for Enter between AI turns."""
    plays_to_the_room: ClassVar[bool] = False
    """Whether people who share a keyboard all watch the screen between their secret turns."""

    def draw_line(self, line: Line) -> RenderableType:
        return drawn(line)

    def welcome(self) -> list[RenderableType]:
        """What comes before the first event."""
        spec = self.host.spec
        advice = f"{spec.about} Type help or rules at any time.".strip()
        return [plain(spec.title, "bold magenta"), *[plain(advice)] * bool(self.commentary.people)]

    def show(self, view: ViewT, decision: Decision) -> RenderableType:
        """What a person needs in order to decide, ending with the question."""
        lines, labels = as_lines(self.commentary.describe(view)), self._labels(view, decision)
        ways = ["a move of your own"] * decision.free_form
        listings: list[list[RenderableType]] = [[], []]
        if labels and all(map(_is_number, labels)):
            ways.insert(0, _numbers_in_words(labels))
        elif labels:
            mark = "#" * _numbers_are_moves(labels, decision)
            listings = [["", numbered(map(plain, labels), mark)], [in_columns(map(plain, labels), mark)]]
            ways.insert(0, f"{mark}1" if len(labels) == 1 else f"{mark}1 to {mark}{len(labels)}")
        question = plain(f"{self.commentary.question(view, decision)} Type {', or '.join(ways)}.", "bold")
        layouts = [Group("", *map(drawn, lines), *listing, question) for listing in listings]
        return Fitted(*layouts, Group(*_with_fields_run_on(lines), *listings[-1], question))

    def read(self, line: str, view: ViewT, decision: Decision) -> Move | Aside | AskForIdea | Skip:
        """The move that `line` means. One that means nothing raises `IllegalMoveError`, and is asked for again."""
        labels = self._labels(view, decision)
        mark = "#" * _numbers_are_moves(labels, decision)
        places = [f"{mark}{place}" for place in range(1, len(labels) + 1)]
        for known, typed in ((labels, line), (places, line), ([*map(_words, labels)], _words(line))):
            if typed and typed in known:
                return decision.options[known.index(typed)]
        if line.lower() == "hint":
            return AskForIdea()
        if line and decision.free_form:
            return typed_move(line, decision)
        raise IllegalMoveError("That is not one of your moves. Type look to see them again, or help.")

    def already_chosen(self, view: ViewT, decision: Decision) -> Move | None:
        """The next move, if an earlier line held several."""
        return None

    def command(self, line: str, view: ViewT) -> Move | Aside | None:
        """What `line` means if it is one of the game's commands for any moment, such as a look at the score."""
        return None

    def draft(self, move: Move) -> RenderableType:
        """A prose move that has been suggested and not yet made."""
        return drawn(Line((words_of(move), "quote"), by=move.get("by") if isinstance(move, dict) else None, indent=2))

    def hint(self, view: ViewT, decision: Decision, move: Move) -> RenderableType:
        """Any other move that has been suggested, for the person to type."""
        return indented(plain(f"Try: {self.commentary.option(view, decision, move)}"))

    def out_of_time(self, line: str, view: ViewT, decision: Decision) -> Move:
        """The move that is made when the timer runs out with `line` typed."""
        return decision.options[0]

    def _labels(self, view: ViewT, decision: Decision) -> list[str]:
        return [self.commentary.option(view, decision, move) for move in decision.options]


def words_of(line: Move) -> str:
    """Of a prose move, which is its text or a record with a `text`."""
    return str(line.get("text", line) if isinstance(line, dict) else line)


def _with_fields_run_on(lines: list[Line]) -> Iterator[RenderableType]:
    """A record's fields share rows. Those of a grid or a drawing must stay as they are."""
    for are_fields, group in groupby(lines, lambda line: line.facts.get("kind") == "part-of-record"):
        run = list(group)
        yield from [indented(run_on(map(as_text, run)))] if are_fields else map(drawn, run)


def _words(label: str) -> str:
    """Without the case and the punctuation that the plain screen puts between a move's parts."""
    return " ".join(re.sub(r"[,;:()]", " ", label.lower()).split())


def _is_number(label: str) -> bool:
    return label.removeprefix("-").replace(".", "", 1).isdecimal()


def _numbers_are_moves(labels: list[str], decision: Decision) -> bool:
    """Then a place in the list is typed with a # before it."""
    return decision.free_form or any(map(_is_number, labels))


def _numbers_in_words(labels: list[str]) -> str:
    first = int(float(labels[0]))
    is_run = labels == [str(first + step) for step in range(len(labels))]
    return f"{labels[0]} to {labels[-1]}" if is_run and len(labels) > _MOST_NUMBERS_LISTED else listed(labels, "or")
