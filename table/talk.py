"""Table talk: an AI wizard's remark on what has just happened.

The lines are written ahead of time and picked from the public events, so they take no time, need no model, give away
no secret, and come out the same in a replay.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from random import Random
from typing import ClassVar, NamedTuple

from ..core.text import one_line
from ..games.interface import Event, Setup
from ..prompts import Phrases, Prompts

_ALWAYS = ("hello", "won", "lost")


class Moment(NamedTuple):
    seat: int
    kind: str
    chance: float = 1.0
    card: str = ""


class Remark(NamedTuple):
    seat: int
    wizard: str
    text: str


class Talk(ABC):
    lines_file: ClassVar[str]

    def __init__(self, setup: Setup, prompts: Prompts) -> None:
        self.setup, self._prompts = setup, prompts
        self.wizards: list[str] = []
        self._lines: dict[str, Phrases] = {}
        self._said: set[str] = set()
        self._turn, self._last_spoken = 0, -1

    @abstractmethod
    def moments(self, event: Event) -> Iterator[Moment]:
        """What there is to remark on, best first, apart from the start and the end."""

    def hear(self, event: Event, people: Collection[int]) -> Remark | None:
        """Called for each event in order. There is at most one remark a turn, and no line comes twice."""
        if event["type"] == "start":
            self.wizards = [str(name) for name in event["wizards"]]
            self._lines = {wizard: self._prompts.phrases(self.lines_file, [wizard]) for wizard in self.wizards}
        self._turn = event["turn"] if event["type"] == "turn" else self._turn
        for moment in list(self._every_moment(event)) if people and self.wizards else ():
            dice = Random(f"{self.setup.seed} {self._turn} {moment}")
            quiet = self._turn == self._last_spoken and moment.kind not in _ALWAYS
            if moment.seat in people or quiet or dice.random() >= moment.chance:
                continue
            wizard = self.wizards[moment.seat]
            lines = self._lines[wizard].get(moment.kind, [])
            if fresh := [line for line in lines if line not in self._said]:
                self._said.add(line := dice.choice(fresh))
                self._last_spoken = self._turn
                return Remark(moment.seat, wizard, one_line(line.replace("{card}", moment.card)))
        return None

    def _every_moment(self, event: Event) -> Iterator[Moment]:
        seats = range(self.setup.players)
        if event["type"] == "start":
            yield from (Moment(seat, "hello") for seat in seats)
        elif event["type"] != "end":
            yield from self.moments(event)
        elif len(winners := event["winners"]) == 1:
            yield Moment(winners[0], "won")
            yield from (Moment(seat, "lost") for seat in seats)
