"""A game in words. Both the terminal and the browser show what this says."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from ..core.text import listed
from ..games.interface import Decision, Event, Move, Setup
from .host import people_in
from .lines import Line, Told
from .plain_words import PlainWords, label

Player = Callable[[int], str]
"""The name of the person in a seat, if it has one."""


_PRONOUNS = ("you", "i", "we", "they")


def in_third_person(player: Player) -> Player:
    """Somebody who gives their name as "You" is told of by their wizard's, since nobody can read "You is stuck"."""
    return lambda seat: "" if player(seat).casefold() in _PRONOUNS else player(seat)


class Commentary:
    """As it stands, it words any game from the names in its data. A subclass improves on any part of that."""

    def __init__(self, setup: Setup, seats: Sequence[str], player: Player = lambda seat: "") -> None:
        """`seats` has a person wherever the screen's own readers sit."""
        self.setup, self.seats, self.player = setup, list(seats), player
        self.wizards = {seat: f"Seat {seat + 1}" for seat in range(setup.players)}
        """What the game itself calls each seat."""
        self._words = PlainWords(self.name, setup.players)

    @property
    def people(self) -> Collection[int]:
        return people_in(self.seats)

    def is_you(self, seat: int) -> bool:
        return self.people == [seat]

    def name(self, seat: int) -> str:
        return "You" if self.is_you(seat) else self.player(seat) or self.wizards.get(seat, f"Seat {seat + 1}")

    def whom(self, seat: int) -> str:
        return "you" if self.is_you(seat) else self.name(seat)

    def who_won(self, winners: Sequence[int]) -> str:
        return f"{listed([self.name(seat) for seat in winners])} {'won' if len(winners) == 1 else 'shared the win'}"

    def tell(self, event: Event) -> Told:
        """Called once for each event, in order. One of type "take" goes to `on_take`, if there is such a method."""
        method: Callable[[Event], Told] = getattr(self, f"on_{event['type'].replace('-', '_')}", self.otherwise)
        return method(event)

    def otherwise(self, event: Event) -> Told:
        kind = event["type"]
        facts = {key: value for key, value in event.items() if key not in ("type", "seen_by")}
        if kind == "move" or (kind == "start" and not facts):
            return None
        if kind == "end":
            verdict = self._verdict(facts.pop("winners", None))
            return [Line(verdict, role="title", gap=True), *self._words.lines(facts)]
        who = f"{self.name(facts.pop('seat'))}: " if self._words.is_seat(facts.get("seat")) else ""
        happened = label(kind) if who else label(kind).capitalize()
        details = f" ({self._words.phrase(facts)})" if facts else ""
        return Line((who, "strong"), f"{happened}{details}.", (" (secret)" * ("seen_by" in event), "quiet"))

    def describe(self, view: Any) -> Told:
        """What a seat can see, on the plain screens."""
        return self._words.lines(view)

    def question(self, view: Any, decision: Decision) -> str:
        who = "Your" if self.is_you(decision.seat) else f"{self.name(decision.seat)}, your"
        return f"{who} move: {label(decision.kind)}."

    def option(self, view: Any, decision: Decision, move: Move) -> str:
        return self._words.phrase(move)

    def _verdict(self, winners: Any) -> str:
        if not (isinstance(winners, list | tuple) and all(map(self._words.is_seat, winners))):
            return "The game is over."
        if not winners:
            return "The game is over, and nobody has won."
        return f"{self.who_won(winners)}!"
