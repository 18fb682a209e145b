"""The evaluation protocol: fixed rules, deals and reference bots, so that results can be compared."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..agents.bots import BotSpec, load_bot
from ..agents.competitions import competition, make_engine
from ..agents.matches import Matches
from ..agents.names import for_rules
from ..core.errors import WizardkitError
from ..games.catalog import game_spec
from .tournament import Answers, arena, bot_name

PROTOCOL = "wizardkit-benchmark-v{}"
GAMES = 2000
SEED = 20_000_001
_BIG_TABLE = 4
_HASHED_GAMES = 8


@dataclass(frozen=True)
class Trial:
    opponent: str
    players: int
    win_rate: float
    low: float
    high: float
    draw_rate: float
    answers: Answers | None


@dataclass(frozen=True)
class BenchmarkResult:
    protocol: str
    game: str
    bot: str
    games: int
    """In each trial."""
    trajectory_hash: str
    """Of the environment with the heuristic. Results with the same hash were had under the same rules."""
    trials: list[Trial]


def benchmark(
    game: str,
    bot: BotSpec,
    *,
    version: int = 1,
    games: int = GAMES,
    ray: str | None = None,
    progress: Callable[[int, int], None] | None = None,
    **narration: Any,
) -> BenchmarkResult:
    """Each `version` has the rules and bots of that version. Fewer `games` play the first of the same deals."""
    if not 1 <= version <= latest_version(game):
        raise WizardkitError(f"The latest protocol for {game} is {latest_version(game)}, so there is no {version}.")
    rules, heuristic = game_spec(game).options_from(version, {}), f"heuristic-v{version}"
    sparring = competition(game).sparring if version > 1 else ()
    line_ups = [(rival, 2) for rival in ("random-v1", heuristic, f"champion-v{version}", *sparring)]
    line_ups += [(heuristic, _BIG_TABLE)] * (_BIG_TABLE in competition(game).engine.table_sizes)
    loaded, trials = load_bot(game, for_rules(game, bot, rules), **narration), list[Trial]()

    def report(done: int, _: int) -> None:
        if progress:
            progress(len(trials) * games + done, len(line_ups) * games)

    for rival, players in line_ups:
        result = arena(
            game, [loaded, *[rival] * (players - 1)], games=games, seed=SEED, rules=rules, ray=ray, progress=report
        )
        ours = result.results[0]
        trials.append(Trial(rival, players, ours.win_rate, ours.low, ours.high, result.draw_rate, ours.answers))
    digest = trajectory_hash(game, heuristic, version=version)
    return BenchmarkResult(PROTOCOL.format(version), game, bot_name(bot), games, digest, trials)


def latest_version(game: str) -> int:
    return max(game_spec(game).editions, default=0) + 1


def trajectory_hash(game: str, bot: str, players: int = 2, version: int = 1) -> str:
    """A digest of all that a learner sees and is paid in a few fixed games against `bot`, making fixed choices."""
    engine, digest = make_engine(game, players, game_spec(game).options_from(version, {}), None), hashlib.sha256()
    rival = load_bot(game, bot)
    matches = Matches(engine, [None, rival], np.tile(np.arange(players).clip(max=1), (_HASHED_GAMES, 1)))
    rows = np.arange(_HASHED_GAMES)
    matches.deal(rows, rows.astype(np.uint64), rows.astype(np.uint64) + np.uint64(SEED))
    getattr(rival, "seed", lambda _: None)(SEED)
    while len(rows := rows[matches.advance(rows) >= 0]):
        seats = np.zeros(len(rows), np.int64)
        observations, masks = engine.observe(matches.states, rows, seats)
        # Rounded, since processors may differ in a float's last bit.
        digest.update(np.rint(observations.astype(np.float64) * 1000).astype("<i4").tobytes() + masks.tobytes())
        turn_of_the_wheel = int.from_bytes(digest.digest()[:4], "little") + rows
        choices = masks.cumsum(axis=1) > (turn_of_the_wheel % masks.sum(axis=1))[:, None]
        engine.act(matches.states, rows, seats, choices.argmax(axis=1))
    digest.update(engine.rewards(engine.standings(matches.states).winners).astype("<f4").tobytes())
    return digest.hexdigest()[:16]
