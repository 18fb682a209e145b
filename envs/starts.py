"""The options of `reset`, which start a game from a position or choose some of its deal."""

from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..core.errors import WizardkitError, unknown_name
from ..games.catalog import game_spec
from ..games.interface import Event, Game, Setup, standing, still_standing
from ..games.saves import DAMAGE, read_history

POSITIONS = ("game", "snapshot", "save")


class Start(NamedTuple):
    game: Game[Any]
    """A position, or with `choices` any game of the right setup. It is only ever copied."""
    events: Sequence[Event] = ()
    choices: Mapping[str, Any] | None = None

    def begin(self, rng: np.random.Generator) -> Game[Any]:
        game = self.game.clone()
        if self.choices is None:
            game.opening = list(self.events)
        else:
            game.arrange(rng, **self.choices)
        return game


class Starts:
    def __init__(self, name: str, setup: Setup) -> None:
        self._name, self._setup = name, setup

    def __getstate__(self) -> dict[str, Any]:
        return {"_name": self._name, "_setup": self._setup}

    def read(self, options: Any, count: int = 1, also: Collection[str] = ()) -> list[Start] | None:
        """One for each of `count` games, or None for ordinary deals. `also` names the caller's own options."""
        if not isinstance(options, Mapping | None):
            raise WizardkitError(f"The options of reset are a dict, not {options!r:.60}.")
        kind = game_spec(self._name).game_class
        known = [*POSITIONS, "move", *kind.arrangeable, *also]
        for name in options or ():
            if name not in known:
                raise unknown_name("reset option", str(name), known)
        given = {name: value for name, value in (options or {}).items() if name not in also and value is not None}
        move, positions = given.pop("move", None), [name for name in POSITIONS if name in given]
        if move is not None and positions != ["save"]:
            raise WizardkitError('The option "move" says where in a "save" to start, so it needs one.')
        if not positions:
            return [Start(self._dealt, choices=given)] * count if given else None
        if len(given) > 1:
            raise WizardkitError(f"A {positions[0]} sets the whole position, so give only one of: {', '.join(given)}.")
        name, value = given.popitem()
        values = value if isinstance(value, list | tuple) else [value]
        if len(values) not in (1, count):
            raise WizardkitError(f"Give one {name}, or one for each of {count} games, not {len(values)}.")
        return [self._position(name, each, move) for each in values] * (count // len(values))

    @cached_property
    def _dealt(self) -> Game[Any]:
        return game_spec(self._name).game_class(self._setup)

    def _position(self, option: str, value: Any, move: Any) -> Start:
        if option == "game" and isinstance(value, Game):
            self._check_setup("That game", value.name, value.setup)
            start = Start(value)
        elif option == "snapshot" and isinstance(value, dict):
            start = self._restored(value)
        elif option == "save" and isinstance(value, str | PathLike):
            start = self._saved(value, move)
        else:
            what = {"game": "a Game", "snapshot": "the dict from game.snapshot()", "save": "a path"}[option]
            raise WizardkitError(f"The option {option!r} takes {what}, not {value!r:.60}.")
        if start.game.setup.options != self._dealt.setup.options:  # The environment's own judge takes over.
            start = start._replace(game=self._restored(start.game.snapshot()).game)
        if not start.game.pending():
            cure = ' Add the option "move" to start earlier in it.' * (option == "save")
            raise WizardkitError(f"That {option} is over, so there is nothing to play.{cure}")
        return start

    def _restored(self, snapshot: dict[str, Any]) -> Start:
        game = self._dealt.clone()
        try:
            game.restore(deepcopy(snapshot))
        except DAMAGE as error:
            raise WizardkitError(f"The snapshot is refused: {str(error).rstrip('.')}.") from error
        return Start(game)

    def _saved(self, where: str | PathLike[str], move: Any) -> Start:
        points = read_history(path := Path(where).expanduser())
        header, last = points[0].header, points[-1].moves
        header.spec(path)
        # After an undo a move's number comes again, and the later one stands.
        found = [place for place, point in enumerate(points) if point.moves == (last if move is None else move)]
        if not found or (move or 0) > last:
            raise WizardkitError(f"{path} has moves 0 to {last}, and no move {move!r:.40}.")
        events = [event for point in points[: found[-1] + 1] for event in point.events]
        try:
            game = game_spec(header.game).game_class(header.setup)
            game.resume(points[found[-1]].snapshot, standing(events))
        except DAMAGE as error:
            raise WizardkitError(f"{path} is damaged: {str(error).rstrip('.')}.") from error
        self._check_setup(str(path), header.game, game.setup)
        return Start(game, still_standing(events))

    def _check_setup(self, what: str, name: str, theirs: Setup) -> None:
        """Who judges may differ, since people who judged at a table are not there to ask."""
        ours = self._dealt.setup
        facts = [("the game", name, self._name), ("players", theirs.players, ours.players)]
        facts += [(key, theirs.options.get(key), value) for key, value in ours.options.items() if key != "judge"]
        for fact, its, mine in facts:
            if its != mine:
                raise WizardkitError(f"{what} has {fact}={its!r:.60}, and this environment has {fact}={mine!r:.60}.")
        if theirs.cards != ours.cards:
            raise WizardkitError(f"{what} has other cards than this environment. Make one with cards= the same file.")
