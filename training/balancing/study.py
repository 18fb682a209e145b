"""What a balance report needs to know of a game, and the self-play that gathers it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ...games.compiling import Records
from ...games.engine import Engine, Integers
from ..playing import Batch

Facts = dict[str, NDArray[Any]]
"""Arrays that are joined along their first axis, batch after batch."""


class Study(ABC):
    """One is made for each batch of games, just after the deal."""

    piece: ClassVar[str]
    """What the game calls a card."""
    cost: ClassVar[str]
    """The heading for what is paid for one."""
    length: ClassVar[str]
    variations: ClassVar[Sequence[Mapping[str, Any]]]
    """Rules options to try, one at a time."""
    wizards: ClassVar[Sequence[str]] = ()
    happenings: ClassVar[Mapping[str, str]] = {}
    """A label for each fact that counts something in a game."""
    shares: ClassVar[Mapping[str, str]] = {}
    """A label for each fact that is a yes or no about something else, such as each kill."""

    def __init__(self, engine: Engine, states: Records) -> None:
        self.engine = engine
        hands = states["secrets"]["hand"][:, : engine.players]
        self.dealt: Integers = hands["cards"][:, :, : hands["count"].max()].astype(np.int64)

    def watch(self, states: Records) -> None:  # noqa: B027
        """Called after every action."""

    @abstractmethod
    def facts(self, states: Records) -> Facts:
        """At the end: the "lengths", any "wizards", `happenings` and `shares`, and ("priced", "prices") pairs."""

    @staticmethod
    @abstractmethod
    def pieces(engine: Any) -> list[tuple[str, str]]:
        """Each card's name, and what it does. Cards that do the same are measured together."""


def self_play(study: type[Study], batch: Batch) -> Facts:
    matches, engine = batch.deal(), batch.engine
    watcher = study(engine, matches.states)
    while matches.step():
        watcher.watch(matches.states)
    standings, starters = engine.standings(matches.states), matches.states["table"]["starter"]
    places = (np.arange(engine.players) - starters[:, None]) % engine.players
    return {"won": standings.outright, "places": places, "dealt": watcher.dealt, **watcher.facts(matches.states)}
