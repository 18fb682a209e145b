"""Plays the games and writes the page."""

import base64
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ...agents.bots import BotSpec, load_bot
from ...agents.competitions import competition, make_engine
from ...agents.names import for_rules
from ...core.charts import as_image
from ...core.errors import WizardkitError
from ...core.outputs import Output, bearing
from ...core.pages import render
from ...games.catalog import game_names, game_spec
from ..playing import batches, can_share
from ..tournament import arena, bot_name
from ..workers import open_workers
from . import findings, plots
from .findings import Piece, Rate, Variation
from .study import Facts, Study, self_play

GAMES = 20_000
_SHARE_FOR_A_VARIATION = 0.1
_IS_A_REPORT = bearing(*(f"<title>Balance of {game}</title>" for game in game_names()))


@dataclass(frozen=True)
class BalanceReport:
    games: int
    draw_rate: float
    median_length: float
    """In turns, or in a duel's exchanges."""
    seats: list[Rate]
    """In the order of play, as shares of the decided games."""
    wizards: list[Rate]
    happenings: list[Rate]
    """The share of games in which each happened."""
    cards: list[Piece]
    options: list[Variation]
    measures: list[Rate]
    """The game's own, and then the bot's wins against each of the game's sparring bots."""


def balance(
    game: str,
    out: str | os.PathLike[str] | None = None,
    *,
    bot: BotSpec = "champion",
    games: int = GAMES,
    players: int = 2,
    seed: int = 0,
    rules: Mapping[str, Any] | None = None,
    cards: str | os.PathLike[str] | None = None,
    ray: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> BalanceReport:
    """Have `bot` play itself, and write the report to `out` as one HTML file."""
    study: type[Study] = game_spec(game).load("study")
    if games < 1 or seed < 0:
        raise WizardkitError(f"A report needs at least 1 game and a seed of 0 or more, not {games} and {seed}.")
    page = None if out is None else Output(Path(out), is_own=_IS_A_REPORT, inputs=[cards, bot])
    if page:
        page.check()
    engine = make_engine(game, players, rules, cards)
    options = engine.rulebook.options.model_dump()
    if competition(game).deals(engine.rulebook.options):
        raise WizardkitError("A miniature has no balance report. `wizardkit exploit` solves it exactly.")
    player = load_bot(game, for_rules(game, bot, options))
    engines = {"": engine} | {
        _as_flags(change): make_engine(game, players, options | change, cards)
        for change in map(partial(_away_from, options), study.variations)
        if change
    }
    fewer = max(1, round(games * _SHARE_FOR_A_VARIATION))
    sizes = {name: fewer if name else games for name in engines}
    work = [(name, batch) for name, each in engines.items() for batch in batches(each, [player], sizes[name], seed, 1)]
    parts: dict[str, list[Facts]] = {name: [] for name in engines}
    with open_workers(ray, one_at_a_time=not can_share(engine, [player]), users_code=[player]) as workers:
        results, done = workers([partial(self_play, study, batch) for _, batch in work]), 0
        for (name, batch), part in zip(work, results, strict=True):
            parts[name].append(part)
            done += len(batch.numbers)
            if progress:
                progress(done, sum(sizes.values()))
    facts = {
        name: {key: np.concatenate([part[key] for part in each]) for key in each[0]} for name, each in parts.items()
    }
    usual = facts[""]
    measures = [findings.rate(label, usual[name]) for name, label in study.shares.items()]
    for rival in competition(game).sparring:
        won = arena(game, [player, rival], games=fewer, seed=seed, rules=rules, cards=cards, ray=ray).results[0]
        measures.append(Rate(f"Wins against {rival}", won.win_rate, won.low, won.high))
    report = BalanceReport(
        games,
        1 - float(usual["won"].any(axis=1).mean()),
        float(np.median(usual["lengths"])),
        findings.by_seat(usual),
        sorted(findings.by_wizard(usual, study.wizards), key=lambda each: -each.rate),
        [findings.rate(label, usual[name] > 0) for name, label in study.happenings.items()],
        findings.by_piece(usual, study.pieces(engine), len(study.wizards)),
        [findings.compare(name, each, usual, study.wizards) for name, each in facts.items()],
        measures,
    )
    if page:
        about = {"game": game, "bot": bot_name(bot), "players": players, "seed": seed}
        about |= {"rules": _as_flags(rules or {}), "cards": Path(cards).name if cards else ""}
        page.write(_page(report, study, usual, about))
    return report


def _away_from(options: Mapping[str, Any], change: Mapping[str, Any]) -> dict[str, Any]:
    """A switch that is already on is tried off, and a number that is already set is not tried."""
    flipped = {name: not options[name] if value is True else value for name, value in change.items()}
    return {name: value for name, value in flipped.items() if value != options[name]}


def _as_flags(rules: Mapping[str, Any]) -> str:
    return " ".join(f"{name}={str(value).lower()}" for name, value in rules.items())


def _page(report: BalanceReport, study: type[Study], facts: Facts, about: Mapping[str, Any]) -> str:
    even = 1 / len(report.seats)
    figures: dict[str, Figure] = {
        "seats": plots.rates(report.seats, "Share of decided games won", even),
        "lengths": plots.lengths(facts["lengths"], study.length),
        "cards": plots.price_and_worth(report.cards, study.cost),
    }
    if report.wizards:
        figures["wizards"] = plots.rates(report.wizards, "Games won", even)
    if report.happenings:
        figures["happenings"] = plots.rates(report.happenings, "Games with at least one", None)
    images = {name: base64.b64encode(as_image(figure)).decode() for name, figure in figures.items()}
    middle = np.percentile(facts["lengths"], [10, 90]).round().astype(int).tolist()
    template = Path(__file__).with_name("report.html.jinja")
    return render(template, report=report, study=study, about=about, images=images, middle=middle)
