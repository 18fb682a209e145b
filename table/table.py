"""A game with its seats and its save. Any front end drives a game through this."""

import os
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from types import TracebackType
from typing import Any, Self

import numpy as np

from ..agents.names import BOT_NAMES, CLASS_PATH
from ..core.errors import WizardkitError
from ..games.catalog import game_class
from ..games.interface import Decision, Event, Game, Move, is_visible
from .host import DEFAULT_AI, PERSON, host_of, people_in
from .saves import Header, Save, SaveWriter, read_save

_NAMED_SEATS = (PERSON, DEFAULT_AI, *BOT_NAMES)


class Table:
    def __init__(self, game: Game[Any], header: Header, seats: Sequence[str], model: str | None) -> None:
        """Use `start` or `resume`."""
        if len(seats) != game.setup.players:
            raise WizardkitError(f"This game has {game.setup.players} seats, not {len(seats)}. Name one for each.")
        self.game, self.header, self.seats = game, header, list(seats)
        self.agents = host_of(game.name).agents(self.seats, header.seed, model)
        self.events: list[Event] = []
        self.moves = 0
        self.writer: SaveWriter | None = None

    @classmethod
    def start(cls, game: Game[Any], seats: Sequence[str], save: Path | None, model: str | None = None) -> Self:
        header = Header(
            game=game.name,
            rules_version=game.rules_version,
            started=datetime.now(UTC).isoformat(timespec="seconds"),
            seats=[_anchored(seat) for seat in seats],
            seed=game.setup.seed,
            options=game.setup.options,
            cards=game.setup.cards,
        )
        table = cls(game, header, header.seats, model)
        table.writer = SaveWriter.create(save, header) if save else None
        table._record(game.opening)
        return table

    @classmethod
    def resume(cls, path: Path, seats: Sequence[str] | None = None, model: str | None = None) -> Self:
        """`seats` changes who sits where."""
        writer = SaveWriter(path)
        try:
            save = read_save(path)
            if seats is None and any(CLASS_PATH.fullmatch(seat) for seat in save.seats):
                named = ",".join(save.seats)
                raise WizardkitError(f"{path} names code to run. If you trust it, add --seats {named!r:.200}.")
            table = cls(_restore(save, path), save.header, [_anchored(seat) for seat in seats or save.seats], model)
            writer.continue_from(save)
        except BaseException:
            writer.close()
            raise
        table.events, table.moves, table.writer = save.events, save.moves, writer
        return table

    @property
    def people(self) -> list[int]:
        return people_in(self.seats)

    def next_decision(self) -> Decision | None:
        """The lowest seat's, whoever sits there, so that the same moves always give the same events."""
        return min(self.game.pending(), key=lambda decision: decision.seat, default=None)

    def ai_move(self, decision: Decision) -> Move:
        # Seeded by the move's number, so a resumed game goes on as it would have.
        rng = np.random.default_rng([self.header.seed, self.moves + 1])
        return self.agents[decision.seat].move(self.game.view(decision.seat), decision, rng)

    def play(self, seat: int, move: Move) -> list[Event]:
        """Make a move and save it. An illegal one raises `IllegalMoveError` and changes nothing."""
        events = self.game.play(seat, move)
        self.moves += 1
        self._record(events)
        if self.writer and seat in self.people:
            self.writer.sync()
        return events

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, traceback: TracebackType | None) -> None:
        if self.writer:
            self.writer.close()

    def _record(self, events: list[Event]) -> None:
        self.events += events
        if self.writer:
            self.writer.append(events, self.game.snapshot(), self.moves, self.seats)


def for_audience(events: Sequence[Event], header: Header) -> list[Event]:
    """What the game's people may see. With none, there is nobody to keep a secret from."""
    people = people_in(header.seats)
    return [event for event in events if not people or is_visible(event, people)]


def _restore(save: Save, path: Path) -> Game[Any]:
    kind = game_class(save.header.game)
    if save.header.rules_version > kind.rules_version:
        raise WizardkitError(f"{path} was played under newer rules than this wizardkit has. Upgrade it.")
    try:
        game = kind(save.header.setup)
    except (ValueError, TypeError) as error:
        raise WizardkitError(f"{path} has a damaged first line. {error}") from error
    try:
        game.restore(save.snapshot)
    except ValueError as error:
        raise WizardkitError(f"{path} is damaged: {error}. Delete its last snapshot line to go back a move.") from error
    return game


def _anchored(seat: str) -> str:
    """A bot's path in full, so that the save can be resumed from any folder."""
    is_path = seat and seat not in _NAMED_SEATS and os.path.exists(seat)  # noqa: PTH110
    return str(Path(seat).resolve()) if is_path else seat
