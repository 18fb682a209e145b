"""A game with its seats and its save. The play loop drives a game through this."""

import os
import shlex
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar

import numpy as np

from ..agents.abilities import Adviser, Forgiven, Preparer, Show, Speaker
from ..agents.listening import heard_by, told
from ..agents.names import CLASS_PATH, anchored
from ..core.errors import IllegalMoveError, WizardkitError, warn_once
from ..games.catalog import game_spec
from ..games.interface import Decision, Event, Game, Move, Snapshot, standing
from .audience import Audience, at_the_table
from .edits import Edit, open_edit, question_of
from .host import DEFAULT_AI, PERSON, Host, Narration, people_in
from .saves import DAMAGE, Header, Save, SaveWriter, read_save
from .stopped_cards import about_stopped_cards
from .world import World

if TYPE_CHECKING:
    from ..agents.interface import Agent

Player = TypeVar("Player")

UNDO_DEPTH = 50

Thought = Callable[[Show | None], Move]
"""Works out a move from a copy of one view, so it can run on any thread while play goes on."""


class Position(NamedTuple):
    """What it takes to go back to just before a move."""

    decision: Decision
    snapshot: Snapshot
    events_before: int
    edit: Edit | None


class SpokenLine(NamedTuple):
    before: Position
    move: Move
    take: int

    @property
    def decision(self) -> Decision:
        return self.before.decision


class Table:
    def __init__(
        self, game: Game[Any], header: Header, seats: Sequence[str], model: str | None, narration: Narration = None
    ) -> None:
        """Use `start` or `resume`."""
        if len(seats) != game.setup.players:
            raise WizardkitError(f"This game has {game.setup.players} seats, not {len(seats)}. Name one for each.")
        self.game, self.header, self.seats = game, header, list(seats)
        spec = game_spec(game.name)
        self.host = spec.subclass("host", Host)(spec, game.setup, seats, model, narration)
        self.agents = self.host.agents(seats)
        self.guard_people()
        self.last_line: SpokenLine | None = None
        """The latest AI line, until a person moves."""
        self.edit: Edit | None = None
        self._takes = 0
        self._undoable: deque[Position] = deque(maxlen=UNDO_DEPTH)
        self.events: list[Event] = []
        self.moves = 0
        self.writer: SaveWriter | None = None

    @classmethod
    def start(
        cls,
        game: Game[Any],
        seats: Sequence[str],
        save: Path | None,
        model: str | None = None,
        narration: Narration = None,
    ) -> Self:
        header = Header(
            game=game.name,
            rules_version=game.rules_version,
            started=datetime.now(UTC).isoformat(timespec="seconds"),
            seats=[_seat_name(seat) for seat in seats],
            seed=game.setup.seed,
            options=game.setup.options,
            cards=game.setup.cards,
        )
        if game.setup.cards:
            form = game_spec(game.name).card_format
            for note in about_stopped_cards(form, form.from_json(game.setup.cards)):
                warn_once(note)
        table = cls(game, header, header.seats, model, narration)
        opening = [*game.opening, *table.host.world.events_after(World())]
        table.writer = SaveWriter.create(save, header) if save else None
        table._record(opening)
        return table

    @classmethod
    def resume(
        cls, path: Path, seats: Sequence[str] | None = None, model: str | None = None, narration: Narration = None
    ) -> Self:
        """`seats` changes who sits where. The lore and language are the save's, unless `narration` has others."""
        writer = SaveWriter(path)
        try:
            save = read_save(path)
            if seats is None and any(CLASS_PATH.fullmatch(seat) or seat.startswith("llm@") for seat in save.seats):
                named = ",".join(save.seats)
                raise WizardkitError(
                    f"{path} names code or a model to run. If you trust it, add --seats {named!r:.200}."
                )
            if seats is None:
                _check_bots_are_there(save.seats, path)
            seats = [_seat_name(seat) for seat in seats or save.seats]
            world = World.in_save(save.events, path)
            given = {name: value for name, value in (narration or {}).items() if value is not None}
            table = cls(restored(save, path), save.header, seats, model, world.keywords | given)
            writer.continue_from(save)
            table.events, table.moves, table.writer = save.events, save.moves, writer
            changes = [
                _reseated(seat, name) for seat, name in enumerate(seats) if [name] != save.seats[seat : seat + 1]
            ]
            changes += table.host.world.events_after(world)
            if changes and table.game.pending():
                table._record(changes)
            table.edit = open_edit(table.events, table.game.pending()) if table.people else None
            table._look_ahead()
        except BaseException:
            writer.close()
            raise
        return table

    @property
    def people(self) -> list[int]:
        return people_in(self.seats)

    @property
    def audience(self) -> Audience:
        return at_the_table(self.header, self.events, self.seats)

    @property
    def preparers(self) -> dict[int, Preparer]:
        return {seat: agent for seat, agent in self.agents.items() if isinstance(agent, Preparer)}

    def next_decision(self) -> Decision | None:
        """The lowest seat's, whoever sits there, so that the same moves always give the same events."""
        return min(self.game.pending(), key=lambda decision: decision.seat, default=None)

    def thought(self, decision: Decision) -> Thought:
        """The move of the AI in that seat. The thought's argument is shown a line as it is written."""
        agent = self._telling(decision.seat)(self.agents[decision.seat])
        view, rng, take = self.game.view(decision.seat), self._rng(), self._takes
        return lambda show: _consult(agent, view, decision, rng, show, take)

    def idea_thought(self, decision: Decision, wish: Any = None) -> Thought:
        """What the game's default AI would do in that seat. Asking again gives another. `wish` is an `AskForIdea`'s."""
        self._takes += 1
        view, rng, take, tell = self.game.view(decision.seat), self._rng(), self._takes, self._telling(decision.seat)

        def advise(show: Show | None) -> Move:
            agent = tell(self.host.adviser())
            if wish is not None and isinstance(agent, Adviser):
                return agent.suggest(view, decision, wish, take)
            return _consult(agent, view, decision, rng, show, take)

        return advise

    def idea(self, decision: Decision, show: Show | None = None, wish: Any = None) -> Move:
        return self.idea_thought(decision, wish)(show)

    def hurry(self, hurried: bool = True) -> None:
        """Stop, or go back to, waiting for AI moves that are not ready. It is safe to call from another thread."""
        for agent in self.preparers.values():
            agent.hurry(hurried)

    def play(self, seat: int, move: Move, *, stand_in: bool = False) -> list[Event]:
        """Make a move and save it. An illegal one raises `IllegalMoveError` and changes nothing.

        `stand_in` marks a move that an AI has made for a person.
        """
        events = self._play(seat, move, stand_in)
        self.last_line = None
        if self.writer and self.people:
            self.writer.sync()
        return events

    def play_undoably(self, decision: Decision, move: Move, *, stand_in: bool = False) -> list[Event]:
        """As `play`, for a move that a person has just chosen. `undo` comes back to it."""
        position, moves = self._now(decision), self.moves
        try:
            events = self.play(decision.seat, move, stand_in=stand_in)
        except DAMAGE as error:
            if isinstance(error, WizardkitError) or move in decision.options or self.moves != moves:
                raise
            # People can compose anything, and a game's author may not have foreseen it.
            self.game.restore(position.snapshot)
            raise IllegalMoveError(f"The game cannot use that move ({error!r:.120}).") from error
        if self.host.allows_undo(self.people):
            self._undoable.append(position)
        return events

    def play_ai(self, decision: Decision, show: Show | None = None) -> list[Event]:
        return self.play_thought(decision, self.thought(decision)(show))

    def play_thought(self, decision: Decision, move: Move) -> list[Event]:
        """Make an AI's move. A line stays open to `take_back` until the next one, or a person's move."""
        line = self.last_line
        if decision.prose and self.host.has_last_word:
            line = SpokenLine(self._now(decision), move, self._takes)
        try:
            events = self._play(decision.seat, move, stand_in=decision.seat in self.people)
        except IllegalMoveError:
            agent = self.agents.get(decision.seat)
            if not isinstance(bot := getattr(agent, "bot", agent), Forgiven):
                raise
            events = self._play(decision.seat, bot.instead(self.game.view(decision.seat), decision, self._rng()))
        self.last_line = line
        return events

    def take_back(self, how: str = "retell") -> list[Event]:
        """Go back to just before the latest AI line: to "retell" it, or for people to "edit" it or make it "mine"."""
        line, self.last_line = self.last_line, None
        if line is None or not self.game.pending():
            raise IllegalMoveError("There is no AI line to take back since a person last moved.")
        self._takes = line.take + 1
        return self._go_back(line.before, **({} if how == "retell" else {"rewrite": how}))

    def cancel_edit(self) -> list[Event]:
        """Put the AI's line back as it was."""
        if self.edit is None:
            raise IllegalMoveError("No line is being edited.")
        # A house rule since may have made the line illegal. The AI then tells another.
        return self._replay(self.edit) or self._go_back(self._now(self.edit.decision))

    @property
    def can_undo(self) -> bool:
        return bool(self._undoable and self.game.pending())

    def undo(self) -> list[Event]:
        """Go back to just before the person's last move."""
        if not self.can_undo:
            company = " Only a person who plays alone can." * (not self.host.allows_undo(self.people or [0]))
            raise IllegalMoveError(f"There is nothing to undo.{company}")
        self.last_line = None
        position = self._undoable.pop()
        return self._go_back(position, undo=True) + (self._replay(position.edit) if position.edit else [])

    def forget_undoable(self) -> None:
        self._undoable.clear()

    def reseat(self, seat: int, player: str) -> list[Event]:
        """Hand a seat to a person or an AI."""
        if seat not in range(len(self.seats)):
            raise IllegalMoveError(f"The seats are numbered 1 to {len(self.seats)}.")
        seats = [*self.seats[:seat], _seat_name(player), *self.seats[seat + 1 :]]
        self.agents, self.seats = self.host.agents(seats), seats
        self.guard_people()
        self.forget_undoable()
        events = [_reseated(seat, seats[seat])]
        self._record(events)
        return events

    def guard_people(self, *, watched: bool = False) -> None:
        """An AI does not notice who is asked what, so one person has nothing to hide unless `watched` by a rival."""
        self.game.guarded = self.people if watched or len(self.people) > 1 else ()

    def rest(self) -> None:
        """Nobody is playing, so stop working ahead until the next move."""
        for agent in self.preparers.values():
            agent.rest()

    def close(self) -> None:
        self.rest()
        if self.writer:
            self.writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _rng(self) -> np.random.Generator:
        """Seeded by the move's number, so a resumed game goes on as it would have."""
        return np.random.default_rng([self.header.seed, self.moves + 1, *([self._takes] if self._takes else [])])

    def _telling(self, seat: int) -> Callable[[Player], Player]:
        """Gives an AI what the seat has seen up to now."""
        heard, setup = heard_by(seat, self.events), self.game.setup
        return lambda agent: told(agent, heard, setup)

    def _now(self, decision: Decision) -> Position:
        return Position(decision, deepcopy(self.game.snapshot()), len(self.events), self.edit)

    def _go_back(self, position: Position, **facts: Any) -> list[Event]:
        """Chance is part of the state, so no draw comes out differently."""
        self.game.restore(position.snapshot)
        count = len(standing(self.events)) - len(standing(self.events[: position.events_before]))
        decision = position.decision
        events = [{"type": "retracted", "seat": decision.seat, "kind": decision.kind, "count": count, **facts}]
        self._record(events)
        return events

    def _replay(self, edit: Edit) -> list[Event]:
        start = len(self.events)
        with suppress(IllegalMoveError):
            for event in edit.moves:
                for decision in self.game.pending():
                    if (decision.seat, decision.kind) == question_of(event):
                        self.play_thought(decision, event.get("move"))
        return self.events[start:]

    def _play(self, seat: int, move: Move, stand_in: bool = False) -> list[Event]:
        events = self.game.play(seat, move)
        if stand_in:
            events[0]["stand_in"] = True
        self.moves, self._takes = self.moves + 1, 0
        self._record(events)
        return events

    def _record(self, events: list[Event]) -> None:
        self.events += events
        self.edit = open_edit(self.events, self.game.pending()) if self.host.has_last_word else None
        if self.writer:
            self.writer.append(events, self.game.checkpoint(), self.moves, self.seats)
        self._look_ahead()

    def _look_ahead(self) -> None:
        # With nobody to read or type, there is no idle time to use.
        for seat, agent in self.preparers.items() if self.people else ():
            self._telling(seat)(agent).look_ahead(self.game.view(seat))


def restored(save: Save, path: Path) -> Game[Any]:
    kind = save.header.spec(path).game_class
    if save.header.rules_version > kind.rules_version:
        raise WizardkitError(f"{path} was played under newer rules than this wizardkit has. Upgrade it.")
    try:
        game = kind(save.header.setup)
    except (ValueError, TypeError) as error:
        raise WizardkitError(f"{path} has a damaged first line. {error}") from error
    try:
        game.resume(save.snapshot, standing(save.events))
    except ValueError as error:
        raise WizardkitError(f"{path} is damaged: {error}. Delete its last snapshot line to go back a move.") from error
    return game


def _consult(
    agent: "Agent", view: Any, decision: Decision, rng: np.random.Generator, show: Show | None, take: int
) -> Move:
    if decision.prose and isinstance(agent, Speaker):
        return agent.speak(view, decision, rng, show, take)
    return agent.move(view, decision, rng)


def _seat_name(seat: str) -> str:
    return seat.lower() if seat.lower() in (PERSON, DEFAULT_AI) else anchored(seat)


def _reseated(seat: int, player: str) -> Event:
    return {"type": "reseated", "seat": seat, "player": PERSON if player == PERSON else DEFAULT_AI}


def _check_bots_are_there(seats: Sequence[str], path: Path) -> None:
    # A save names a bot's file in full. Path.exists would raise on an overlong name.
    gone = [seat for seat in seats if Path(seat).is_absolute() and not os.path.exists(seat)]  # noqa: PTH110
    if gone:
        instead = shlex.join(["--seats", ",".join(DEFAULT_AI if seat in gone else seat for seat in seats)])
        raise WizardkitError(f"The bot in {path} is no longer at {gone[0]:.200}. Put it back, or add {instead:.200}.")
