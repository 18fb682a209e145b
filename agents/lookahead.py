"""Playing many games to the end from a position, for searches of the user's own."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..core.errors import WizardkitError
from ..games.catalog import game_spec
from ..games.compiling import Records
from ..games.engine import Engine, RecordGame, as_bytes
from ..games.interface import LONGEST_GAME, Game
from .bots import BotAgent, BotSpec, load_bot
from .competitions import competition
from .interface import Bot, seed_bot
from .listening import Listener
from .matches import Matches
from .names import for_rules
from .plain import RandomAgent
from .sitting import Sitting

Rewards = NDArray[np.float32]

_GAMES_AT_ONCE = 4096


def playouts(
    position: Any,
    n: int = 1,
    bots: BotSpec | Sequence[BotSpec] = "random",
    *,
    seed: int | np.random.Generator | None = None,
) -> Rewards:
    """Each seat's reward in `n` games played on from a `Game`, or from a view, which is imagined afresh for each.

    The result is n by players. A list of positions is played as one batch, and gives such a table for each.
    `bots` is one bot for all the seats, or a list with one for each.
    """
    if not (isinstance(n, int | np.integer) and n >= 1):
        raise WizardkitError(f"The number of playouts must be at least 1, not {n!r:.40}.")
    is_list, rng = isinstance(position, list | tuple), np.random.default_rng(seed)
    positions = list(position) if is_list else [position]
    if not (positions and all(isinstance(each, Game) or hasattr(each, "imagine") for each in positions)):
        raise WizardkitError(f"Playouts start from a Game, or from a view that has imagine(rng), not {position!r:.60}.")
    games = [each if isinstance(each, Game) else each.imagine(rng) for each in positions]
    first = games[0]
    if any(
        (game.name, replace(game.setup, seed=0)) != (first.name, replace(first.setup, seed=0)) for game in games[1:]
    ):
        raise WizardkitError("The positions in one batch must have the same game, players, rules and cards.")
    seated = _seated(first, bots)
    if isinstance(first, RecordGame) and not any(isinstance(bot, Listener) for bot in seated):
        rewards = _compiled(first, positions, n, seated, rng)
    else:
        rewards = np.array([[_one_by_one(each, seated, rng) for _ in range(n)] for each in positions], np.float32)
    return rewards if is_list else rewards[0]


def play_on(engine: Engine, states: Records, bots: Sequence[Bot], rng: np.random.Generator) -> Rewards:
    """From an engine's records, with new dice. `bots` has one bot for all the seats, or one for each."""
    matches = Matches(engine, bots, np.tile(np.arange(engine.players) % len(bots), (len(states), 1)), states)
    states["dice"]["state"], matches.dice["state"] = rng.integers(2**64, size=(2, len(states)), dtype=np.uint64)
    for number, bot in enumerate(bots):
        if hasattr(bot, "seed"):
            seed_bot(bot, int(rng.integers(2**63)), number)
    matches.advance()
    return engine.rewards(engine.standings(states).winners)


def _seated(game: Game[Any], bots: BotSpec | Sequence[BotSpec]) -> list[Bot]:
    specs: list[Any] = list(bots) if isinstance(bots, list | tuple) else [bots]
    if len(specs) not in (1, game.setup.players):
        raise WizardkitError(f"Give one bot for all seats or one for each of {game.setup.players}, not {len(specs)}.")
    named: list[Any] = [for_rules(game.name, spec, game.setup.options) for spec in specs]
    return [_shipped(game.name, spec) if _is_shipped(game.name, spec) else load_bot(game.name, spec) for spec in named]


def _is_shipped(game: str, bot: BotSpec) -> bool:
    return isinstance(bot, str) and bot in game_spec(game).bot_versions()


_shipped = lru_cache(16)(load_bot)
"""A search asks for the same bot thousands of times."""


@lru_cache(8)
def _engine(game: str, rulebook: Any) -> Engine:
    return competition(game).engine.for_view(SimpleNamespace(rulebook=rulebook))  # It reads no more of a view.


def _compiled(
    first: RecordGame[Any], positions: list[Any], n: int, bots: list[Bot], rng: np.random.Generator
) -> Rewards:
    engine = _engine(first.name, first.rulebook)
    rewards = np.empty((len(positions) * n, engine.players), np.float32)
    for start in range(0, len(rewards), _GAMES_AT_ONCE):
        states = engine.blank_states(min(_GAMES_AT_ONCE, len(rewards) - start))
        for place in range(start // n, (start + len(states) - 1) // n + 1):
            rows, position = as_bytes(states)[max(0, place * n - start) : (place + 1) * n - start], positions[place]
            is_game = isinstance(position, Game)
            rows[:] = as_bytes(engine.adopt(position) if is_game else first.worlds(engine, position, len(rows), rng))
        rewards[start : start + len(states)] = play_on(engine, states, bots, rng)
    return rewards.reshape(len(positions), n, -1)


def _one_by_one(position: Any, bots: list[Bot], rng: np.random.Generator) -> list[float]:
    game: Game[Any] = position.clone() if isinstance(position, Game) else position.imagine(rng)
    sitting, players, title = Sitting(game), game.setup.players, game_spec(game.name).title
    agents = [BotAgent(game.name, bots[seat % len(bots)]) for seat in range(players)]
    while (pending := game.pending()) and sitting.moves < LONGEST_GAME:
        seat = pending[0].seat  # A seat beyond the players, such as a judge's, takes the first move that is listed.
        if seat >= players and pending[0].options:
            sitting.play(seat, pending[0].options[0])
        else:
            sitting.take_turn(agents[seat] if seat < players else RandomAgent(game.name), pending[0], rng)
    if not sitting.moves:
        raise WizardkitError(f'This game of {title} is over. Its winners are in its last event, of type "end".')
    if not isinstance(winners := sitting.events[-1].get("winners"), list | tuple):
        raise WizardkitError(f'{title} ends with no "winners", so its playouts have no rewards.')
    return rewards_for(winners, players)


def rewards_for(winners: Sequence[int], players: int, draw: float = 0.0) -> list[float]:
    """As an engine gives them, from the winners in a game's last event."""
    return [-1 if winners and seat not in winners else 1 if len(winners) == 1 else draw for seat in range(players)]
