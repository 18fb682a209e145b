"""The arena's games that are played one move at a time: with no compiled engine, or for a bot that listens."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ..agents.bots import BotAgent
from ..agents.competitions import competition
from ..agents.interface import Agent, seed_bot
from ..agents.listening import Listener
from ..agents.lookahead import rewards_for
from ..agents.plain import RandomAgent
from ..agents.sitting import Sitting
from ..agents.umpire import Umpire
from ..agents.wording import Wording
from ..core.cores import stop_if_abandoned
from ..core.errors import WizardkitError
from ..games.catalog import game_spec
from ..games.interface import LONGEST_GAME, Event, Game, Setup
from ..narrator import SCRIPTED, Narrator
from .playing import Score, counts_of
from .recording import RecordedMoves

_GAMES_IN_BATCH = 10


@dataclass(frozen=True)
class PlainBatch:
    """As in `Batch`, each deal is played once for each seat, with the bots moved round."""

    game: str
    setup: Setup
    bots: Sequence[Any]
    numbers: range
    judge: Mapping[str, Any]
    """Keywords of the `Narrator` that rules on moves, if one does."""
    records: bool = False

    def play(self) -> Score:
        spec, players, before = game_spec(self.game), self.setup.players, counts_of(self.bots)
        wins, first_seat_wins = np.zeros(players, np.int64), 0
        agents, umpire = [BotAgent(self.game, bot) for bot in self.bots], None
        kept = RecordedMoves(spec) if self.records else None
        if spec.ai:
            umpire = spec.subclass("text", Wording).umpire(Narrator(**self.judge or {"model": SCRIPTED}), self.setup)
        for number in self.numbers:
            deal = np.random.default_rng([self.setup.seed, number // players]).integers(2**53)
            game = spec.game_class(replace(self.setup, seed=int(deal)))
            places = [(seat + number) % players for seat in range(players)]
            for place, bot in enumerate(self.bots):
                seed_bot(bot, self.setup.seed, place, number)
            rng = np.random.default_rng([self.setup.seed, number, 1])
            asked, ending = _play_out(game, [agents[place] for place in places], rng, umpire, kept)
            if "winners" not in ending:
                raise WizardkitError(f'{spec.title} ends with no "winners", so the arena cannot rate its players.')
            if len(winners := ending["winners"]) == 1:
                wins[places[winners[0]]] += 1
                first_seat_wins += ([game.view(0).table["starter"]] if spec.ai else asked[:1]) == list(winners)
            if kept:
                draw = competition(self.game).engine.for_view(game.view(0)).draw_reward if spec.ai else 0.0
                kept.finish(number, places, rewards_for(winners, players, draw))
        counts = [now - then for now, then in zip(counts_of(self.bots), before, strict=True)]
        return Score(wins, first_seat_wins, counts, kept.columns() if kept else None)


def plain_batches(
    game: str, setup: Setup, bots: Sequence[Any], games: int, judge: Mapping[str, Any]
) -> Iterator[PlainBatch]:
    """A language model is slow, so a big batch would hide its progress."""
    size = setup.players if any(isinstance(bot, Listener) for bot in bots) else _GAMES_IN_BATCH
    for start in range(0, games, size):
        yield PlainBatch(game, setup, bots, range(start, min(games, start + size)), judge)


def uses_every_seat(game: str, setup: Setup) -> bool:
    """A game that does not say how many it takes may deal for three, and then play as if there were two."""
    try:
        dealt = game_spec(game).game_class(setup)
        asked, _ = _play_out(dealt, [RandomAgent(game)] * setup.players, np.random.default_rng(0))
    except (ValueError, LookupError, AssertionError):
        return False
    return len(set(asked)) == setup.players


def _play_out(
    game: Game[Any],
    agents: Sequence[Agent],
    rng: np.random.Generator,
    umpire: Umpire | None = None,
    kept: RecordedMoves | None = None,
) -> tuple[list[int], Event]:
    """The seats in the order asked, and the last event."""
    asked, sitting = list[int](), Sitting(game)
    while pending := game.pending():
        stop_if_abandoned()
        if umpire and umpire.answers(pending[0]):
            sitting.take_turn(umpire, pending[0], rng)
            continue
        asked.append(seat := pending[0].seat)
        if seat >= len(agents) or len(asked) > LONGEST_GAME:
            problem = f"asks seat {seat}" if seat >= len(agents) else f"goes on after {LONGEST_GAME:,} moves"
            raise WizardkitError(f"The arena cannot finish a game of {game.name} for {len(agents)}: it {problem}.")
        view, before = game.view(seat) if kept else None, len(sitting.events)
        sitting.take_turn(agents[seat], pending[0], rng)
        if kept:
            kept.note(view, pending[0], sitting.events[before]["move"])
    return asked, sitting.events[-1] if sitting.events else {}
