"""A game played without a table. It keeps the events, so that each AI can be told what its seat has seen."""

from typing import Any

from numpy.random import Generator

from ..core.errors import IllegalMoveError
from ..games.interface import Decision, Event, Game, Move
from .abilities import Forgiven
from .interface import Agent, ask
from .listening import heard_by, told


class Sitting:
    def __init__(self, game: Game[Any]) -> None:
        self.game, self.moves = game, 0
        self.events: list[Event] = list(game.opening)

    def __getstate__(self) -> tuple[Any, ...]:
        """Any game has a snapshot, though not every one can be pickled."""
        return type(self.game), self.game.setup, self.game.snapshot(), self.moves, self.events

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        kind, setup, snapshot, self.moves, self.events = state
        self.game = kind(setup)
        self.game.restore(snapshot)

    def play(self, seat: int, move: Move) -> None:
        self.events += self.game.play(seat, move)
        self.moves += 1

    def take_turn(self, agent: Agent, decision: Decision, rng: Generator) -> None:
        game, seat = self.game, decision.seat
        move = ask(told(agent, heard_by(seat, self.events), game.setup), game.view(seat), decision, rng)
        try:
            self.play(seat, move)
        except IllegalMoveError as error:
            if not isinstance(bot := getattr(agent, "bot", agent), Forgiven):
                name = type(bot).__name__
                raise IllegalMoveError(f"The bot {name} made an illegal move, {move!r:.60}. {error}") from error
            self.play(seat, bot.instead(game.view(seat), decision, rng))
