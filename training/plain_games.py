"""The arena's games for a game with no compiled engine, played one move at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..agents.interface import Agent, seed_bot
from ..agents.plain import RandomAgent, take_turn
from ..core.cores import stop_if_abandoned
from ..core.errors import WizardkitError
from ..games.catalog import game_spec
from ..games.interface import LONGEST_GAME, Event, Game, Setup
from .playing import Score, counts_of

_GAMES_IN_BATCH = 10


@dataclass(frozen=True)
class PlainBatch:
    """As in `Batch`, each deal is played once for each seat, with the bots moved round."""

    game: str
    setup: Setup
    bots: Sequence[Any]
    numbers: range

    def play(self) -> Score:
        spec, players, before = game_spec(self.game), self.setup.players, counts_of(self.bots)
        wins, first_seat_wins = np.zeros(players, np.int64), 0
        for number in self.numbers:
            deal = np.random.default_rng([self.setup.seed, number // players]).integers(2**53)
            game = spec.game_class(replace(self.setup, seed=int(deal)))
            places = [(seat + number) % players for seat in range(players)]
            for place, bot in enumerate(self.bots):
                seed_bot(bot, self.setup.seed, place, number)
            rng = np.random.default_rng([self.setup.seed, number, 1])
            asked, ending = _play_out(game, [self.bots[place] for place in places], rng)
            if "winners" not in ending:
                raise WizardkitError(f'{spec.title} ends with no "winners", so the arena cannot rate its players.')
            if len(winners := ending["winners"]) == 1:
                wins[places[winners[0]]] += 1
                first_seat_wins += asked[:1] == list(winners)
        counts = [now - then for now, then in zip(counts_of(self.bots), before, strict=True)]
        return Score(wins, first_seat_wins, counts)


def plain_batches(game: str, setup: Setup, bots: Sequence[Any], games: int) -> Iterator[PlainBatch]:
    for start in range(0, games, _GAMES_IN_BATCH):
        yield PlainBatch(game, setup, bots, range(start, min(games, start + _GAMES_IN_BATCH)))


def uses_every_seat(game: str, setup: Setup) -> bool:
    """A game that does not say how many it takes may deal for three, and then play as if there were two."""
    try:
        dealt = game_spec(game).game_class(setup)
        asked, _ = _play_out(dealt, [RandomAgent(game)] * setup.players, np.random.default_rng(0))
    except (ValueError, LookupError, AssertionError):
        return False
    return len(set(asked)) == setup.players


def _play_out(game: Game[Any], agents: Sequence[Agent], rng: np.random.Generator) -> tuple[list[int], Event]:
    """The seats in the order asked, and the last event."""
    asked, last = list[int](), game.opening[-1:]
    while pending := game.pending():
        stop_if_abandoned()
        asked.append(seat := pending[0].seat)
        if seat >= len(agents) or len(asked) > LONGEST_GAME:
            problem = f"asks seat {seat}" if seat >= len(agents) else f"goes on after {LONGEST_GAME:,} moves"
            raise WizardkitError(f"The arena cannot finish a game of {game.name} for {len(agents)}: it {problem}.")
        last = take_turn(game, agents[seat], pending[0], rng)
    return asked, last[-1] if last else {}
