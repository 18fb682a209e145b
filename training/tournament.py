"""The arena: measuring bots against each other, with every bot taking every seat on the same deals."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from ..agents.bots import BotSpec, load_bot
from ..agents.competitions import make_engine
from ..agents.interface import Bot
from ..agents.listening import Listener
from ..agents.names import for_rules
from ..core.errors import WizardkitError
from ..core.statistics import wilson_interval
from ..games.catalog import game_spec, new_setup
from ..games.spec import ANY_SEATS, GameSpec
from .plain_games import PlainBatch, plain_batches, uses_every_seat
from .playing import MOST_GAMES, Batch, batches, can_share, is_ours
from .ratings import Meeting, ratings
from .recording import open_recording
from .workers import open_workers

GAMES_A_TABLE = 1000
MOST_BOTS = 64


@dataclass(frozen=True)
class Answers:
    """How a language model's seat went."""

    model: str
    given: int
    illegal: int
    defaulted: int
    """Moves for which every try was illegal, so that the most passive one was played."""


@dataclass(frozen=True)
class BotResult:
    bot: str
    win_rate: float
    """Outright wins, as a share of all the games that the bot played."""
    low: float
    high: float
    """With `low`, the 95% Wilson interval."""
    rating: float
    """On the Elo scale. The bots' ratings average 0."""
    rating_low: float
    rating_high: float
    answers: Answers | None = None


@dataclass(frozen=True)
class ArenaResult:
    games: int
    draw_rate: float
    first_seat_win_rate: float
    """The share of decided games won by the seat that went first."""
    results: list[BotResult]
    cross_table: list[list[float | None]]
    """The row's share of the games that it or the column won, when they met. None if there were none."""


def arena(
    game: str,
    bots: Sequence[BotSpec],
    *,
    games: int | None = None,
    seed: int = 0,
    pairs: bool = False,
    rules: Mapping[str, Any] | None = None,
    cards: str | os.PathLike[str] | None = None,
    ray: str | None = None,
    record: str | os.PathLike[str] | None = None,
    progress: Callable[[int, int], None] | None = None,
    **narration: Any,
) -> ArenaResult:
    """Play `games` games, by default 1,000 a table. `progress` is told how many are done, and of how many.

    The bots share one table if they fit. If not, or with `pairs`, every two of them meet at a table for two.
    `record` names a Parquet file to keep every decision in.
    `narration` holds keywords such as `model` for the `llm` bot.
    """
    spec = game_spec(game)
    tables = _tables(spec, len(bots), pairs, rules)
    players = len(tables[0])
    games = GAMES_A_TABLE * len(tables) if games is None else games
    if games < len(tables) or seed < 0:
        least = f"{len(tables)} games, one for each pair," if len(tables) > 1 else "1 game"
        raise WizardkitError(f"The arena needs at least {least} and a seed of 0 or more, not {games} and {seed}.")
    if games > MOST_GAMES:
        raise WizardkitError(f"The limit is {MOST_GAMES:,} games. Ask for fewer.")
    judge = {key: narration.get(key) for key in ("model", "base_url") if (rules or {}).get("judge") == "narrator"}
    engine = make_engine(game, players, rules, cards, **judge) if spec.ai else None
    loaded = [load_bot(game, for_rules(game, bot, rules or {}), **narration) for bot in bots]
    shares = [games // len(tables) + (number < games % len(tables)) for number in range(len(tables))]
    split: Callable[[list[Bot], int], Iterable[Batch | PlainBatch]]
    if engine and not any(isinstance(bot, Listener) for bot in loaded):
        split = partial(batches, engine, seed=seed, repeats=players)
    else:  # Compiled games keep no events for a bot to hear.
        options = engine.rulebook.options.model_dump() if engine else rules
        split = partial(plain_batches, game, new_setup(game, players, seed, options, cards), judge=judge)
    work = [
        (number, replace(batch, records=record is not None))
        for number, table in enumerate(tables)
        for batch in split([loaded[place] for place in table], shares[number])
    ]
    wins, first_seat_wins, done = np.zeros((len(tables), players), np.int64), 0, 0
    counts = [Counter[str]() for _ in bots]
    names = [bot_name(bot) for bot in bots]
    options = engine.rulebook.options.model_dump(mode="json") if engine else dict(rules or {})
    facts = {"game": game, "players": players, "rules": options, "bots": names, "seed": seed}
    facts |= {"encoding_version": engine.encoding.version} if engine else {}
    # Recorded games are played mostly in Python, and their results are too big to leave waiting.
    one_at_a_time = record is not None or not (engine and can_share(engine, loaded))
    with (
        nullcontext() if record is None else open_recording(record, facts, [cards, *bots]) as recording,
        open_workers(ray, one_at_a_time, users_code=loaded) as workers,
    ):
        for (number, batch), score in zip(work, workers([batch.play for _, batch in work]), strict=True):
            wins[number] += score.wins
            first_seat_wins, done = first_seat_wins + score.first_seat_wins, done + len(batch.numbers)
            for place, counted in zip(tables[number], score.counts, strict=True):
                counts[place] += counted
            if recording and score.recorded:
                recording.add(score.recorded, sum(shares[:number]), [names[place] for place in tables[number]])
            if progress:
                progress(done, games)
    meetings = [
        Meeting(table, won, share - sum(won)) for table, won, share in zip(tables, wins.tolist(), shares, strict=True)
    ]
    results = [
        BotResult(names[place], *_record(meetings, place), *rated, _answers(loaded[place], counts[place]))
        for place, rated in enumerate(ratings(meetings, len(bots)))
    ]
    decided = int(wins.sum())
    cross_table = _cross_table(meetings, len(bots))
    return ArenaResult(games, (games - decided) / games, first_seat_wins / max(1, decided), results, cross_table)


def bot_name(bot: BotSpec) -> str:
    return os.fspath(bot) if isinstance(bot, str | os.PathLike) else getattr(bot, "__name__", type(bot).__name__)


def _tables(spec: GameSpec, count: int, pairs: bool, rules: Mapping[str, Any] | None) -> list[tuple[int, ...]]:
    if not 2 <= count <= MOST_BOTS:
        raise WizardkitError(f"The arena takes 2 to {MOST_BOTS} bots, not {count}.")
    together = count in spec.seats and not pairs
    if together and spec.seats is ANY_SEATS and count > spec.usual_seats == 2:
        together = uses_every_seat(spec.name, new_setup(spec.name, count, 0, rules, None))
    if not together and (2 not in spec.seats or (spec.seats is ANY_SEATS and spec.usual_seats != 2)):
        raise WizardkitError(f"{spec.title} has no table for two, so name one bot for each seat, without --pairs.")
    return [tuple(range(count))] if together else list(combinations(range(count), 2))


def _record(meetings: Sequence[Meeting], bot: int) -> tuple[float, float, float]:
    its_own = [meeting for meeting in meetings if bot in meeting.bots]
    wins = sum(meeting.wins[meeting.bots.index(bot)] for meeting in its_own)
    games = sum(sum(meeting.wins) + meeting.draws for meeting in its_own)
    return wins / games, *wilson_interval(wins, games)


def _answers(bot: Bot, counts: Counter[str]) -> Answers | None:
    model = getattr(bot, "model", None) if is_ours(bot) else None
    return Answers(model, counts["answers"], counts["illegal"], counts["defaulted"]) if model else None


def _cross_table(meetings: Sequence[Meeting], count: int) -> list[list[float | None]]:
    table: list[list[float | None]] = [[None] * count for _ in range(count)]
    for meeting in meetings:
        for (one, ours), (other, theirs) in combinations(zip(meeting.bots, meeting.wins, strict=True), 2):
            if ours + theirs:
                table[one][other], table[other][one] = ours / (ours + theirs), theirs / (ours + theirs)
    return table
