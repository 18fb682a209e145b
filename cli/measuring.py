"""`arena`, `benchmark` and `balance`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich import box
from rich.table import Table
from rich.text import Text

from ..core.text import one_line
from .arguments import AsJson, BotGame, CardFile, GameName, Ray, RuleChanges, rule_options
from .narrator_options import BaseUrl, PromptsFolder
from .output import notify, print_json, results
from .progress import progress_bar

if TYPE_CHECKING:
    from ..training.tournament import Answers, ArenaResult

Model = Annotated[str | None, typer.Option(help="The model for the llm bot. llm@MODEL names one for a single seat.")]
_WIDEST_CROSS_TABLE = 9
Seed = Annotated[int, typer.Option(min=0)]


def arena(
    game: GameName,
    bots: Annotated[list[str], typer.Argument(metavar="BOT BOT...", help="If they fit, they share one table.")],
    games: Annotated[int | None, typer.Option(min=1, help="In all. By default, 1,000 for each table.")] = None,
    seed: Seed = 0,
    pairs: Annotated[bool, typer.Option("--pairs", help="Have every two bots meet at a table for two.")] = False,
    plot: Annotated[Path | None, typer.Option(help="Draw the cross-table and ratings: .png, .svg or .pdf.")] = None,
    record: Annotated[Path | None, typer.Option(help="Keep every decision in this Parquet file.")] = None,
    cards: CardFile = None,
    rule: RuleChanges = None,
    model: Model = None,
    base_url: BaseUrl = None,
    prompts: PromptsFolder = None,
    ray: Ray = None,
    as_json: AsJson = False,
) -> None:
    """Rate bots against each other, each taking every seat on the same deals."""
    from ..training import tournament

    if plot and record and plot.resolve() == record.resolve():
        raise typer.BadParameter("--plot and --record need different files.")
    if plot:
        from ..core.charts import ChartFile
        from ..training.cross_table import draw_cross_table

        picture = ChartFile(plot, "arena", [cards, *bots])
    narration = {"model": model, "base_url": base_url, "prompts": prompts, "notify": notify}
    with _playing() as progress:
        rules = rule_options(rule)
        result = tournament.arena(
            game,
            bots,
            games=games,
            seed=seed,
            pairs=pairs,
            rules=rules,
            cards=cards,
            ray=ray,
            record=record,
            progress=progress,
            **narration,
        )
    if as_json:
        print_json(asdict(result))
    else:
        _print_arena(result)
    if plot:
        picture.save(draw_cross_table(result))


def benchmark(
    game: BotGame,
    bot: Annotated[str, typer.Argument(metavar="BOT", show_default=False)],
    games: Annotated[int, typer.Option(min=1, help="For each opponent. Report it if you change it.")] = 2000,
    version: Annotated[int, typer.Option("--protocol", help="Each has the rules and bots of that version.")] = 1,
    model: Model = None,
    base_url: BaseUrl = None,
    ray: Ray = None,
    as_json: AsJson = False,
) -> None:
    """Measure one bot by the standard protocol, against the frozen reference bots."""
    from ..training import benchmarking

    with _playing() as progress:
        result = benchmarking.benchmark(
            game,
            bot,
            version=version,
            games=games,
            ray=ray,
            progress=progress,
            model=model,
            base_url=base_url,
            notify=notify,
        )
    if as_json:
        print_json(asdict(result))
        return
    table = _table("Against", "Seats", "Won", "95% interval", "Drawn")
    for each in result.trials:
        interval = f"{each.low:.1%} to {each.high:.1%}"
        table.add_row(each.opponent, str(each.players), f"{each.win_rate:.1%}", interval, f"{each.draw_rate:.1%}")
    results.print(table)
    for each in result.trials:
        _print_answers(f"Against {each.opponent}", each.answers)
    results.print(f"\n{result.protocol}, {game}, {games:,} games each, trajectory hash {result.trajectory_hash}.")
    if version < (latest := benchmarking.latest_version(game)):
        results.print(f"These are the game's earlier rules. For the present ones, add --protocol {latest}.")


def balance(
    game: BotGame,
    out: Annotated[Path | None, typer.Option(help="The report. By default, GAME-balance.html.")] = None,
    bot: Annotated[str, typer.Option(help="The bot in every seat.")] = "champion",
    games: Annotated[int, typer.Option(min=1, help="Each rules option gets a tenth as many more.")] = 20_000,
    players: int = 2,
    seed: Seed = 0,
    cards: CardFile = None,
    rule: RuleChanges = None,
    ray: Ray = None,
) -> None:
    """Write an HTML report on a game's wizards, seats, cards and options, from strong self-play."""
    from ..training import balancing

    out = out or Path(f"{game}-balance.html")
    with _playing() as progress:
        rules = rule_options(rule)
        report = balancing.balance(
            game,
            out,
            bot=bot,
            games=games,
            players=players,
            seed=seed,
            rules=rules,
            cards=cards,
            ray=ray,
            progress=progress,
        )
    first_seat = f"the first seat won {report.seats[0].rate:.1%} of the rest"
    results.print(f"{report.games:,} games: {report.draw_rate:.1%} drawn, and {first_seat}.")
    if rates := [*report.measures, *(each._replace(name=f"Games with a {each.name}") for each in report.happenings)]:
        table = _table("Measure", "Share", "95% interval")
        for each in rates:
            table.add_row(each.name, f"{each.rate:.1%}", f"{each.low:.1%} to {each.high:.1%}")
        results.print(table)
    results.print(f"The report is {out}", soft_wrap=True)


@contextmanager
def _playing() -> Iterator[Callable[[int, int], None]]:
    with progress_bar("Playing") as update:
        yield lambda done, total: update(done / total, f"{done:,} games")


def _table(*headings: str) -> Table:
    table = Table(*headings, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.columns[0].overflow = "fold"
    for column in table.columns[1:]:
        column.justify = "right"
    return table


def _print_arena(result: "ArenaResult") -> None:
    names = [one_line(each.bot) for each in result.results]
    table = _table("Bot", "Won", "95% interval", "Rating", "95% interval")
    for name, each in zip(names, result.results, strict=True):
        rating = (f"{each.rating:+.0f}", f"{each.rating_low:+.0f} to {each.rating_high:+.0f}")
        table.add_row(Text(name), f"{each.win_rate:.1%}", f"{each.low:.1%} to {each.high:.1%}", *rating)
    results.print(table)
    if 2 < len(names) <= _WIDEST_CROSS_TABLE:
        cross = _table("Share of the wins", *(f"v {place + 1}" for place in range(len(names))))
        for place, (name, row) in enumerate(zip(names, result.cross_table, strict=True), 1):
            cross.add_row(Text(f"{place} {name}"), *("-" if share is None else f"{share:.0%}" for share in row))
        results.print("", cross)
    first_seat = f"the first seat won {result.first_seat_win_rate:.1%} of the rest"
    results.print(f"\n{result.games:,} games: {result.draw_rate:.1%} drawn, and {first_seat}.")
    for name, each in zip(names, result.results, strict=True):
        _print_answers(name, each.answers)


def _print_answers(who: str, answers: "Answers | None") -> None:
    if answers and answers.model == "scripted":
        results.print(f"{who}: scripted is no model, so the heuristic played (or random, if the game has none).")
    elif answers:
        results.print(
            f"{who}: {one_line(answers.model)} gave {answers.illegal:,} illegal answers in {answers.given:,}, "
            f"and {answers.defaulted:,} moves went by default."
        )
