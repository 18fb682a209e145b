"""`train` and `arena`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich import box
from rich.table import Table
from rich.text import Text

from ..core.text import one_line
from .arguments import AsJson, CardFile, GameName, RuleChanges, rule_options
from .output import command_line, notices, print_json, results
from .progress import progress_bar

if TYPE_CHECKING:
    from ..training.run_folder import Run


def train(
    game: GameName,
    out: Annotated[Path, typer.Option(help="The folder for the bot, its checkpoint, curve and logs.")],
    minutes: Annotated[float | None, typer.Option(help="How long to train. 10 by default.")] = None,
    steps: Annotated[int | None, typer.Option(help="Train for this many steps instead.")] = None,
    players: Annotated[list[int] | None, typer.Option(help="Seats at the table: 2 by default. Repeat to mix.")] = None,
    opponents: Annotated[
        list[str] | None, typer.Option(metavar="BOT", help="heuristic by default; self for self-play. Repeat to mix.")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0)] = None,
    imitation: Annotated[
        float | None, typer.Option(help="The share of the run that also learns from the heuristic: 0.15 by default.")
    ] = None,
    cards: CardFile = None,
    rule: RuleChanges = None,
    resume: Annotated[bool, typer.Option("--resume", help="Finish the run, or add --minutes or --steps.")] = False,
) -> None:
    """Train a bot with MaskablePPO."""
    given = {"players": players, "opponents": opponents, "cards": cards, "rules": rule_options(rule)}
    settings: dict[str, Any] = {name: value for name, value in given.items() if value}
    settings |= {name: value for name, value in (("seed", seed), ("imitation", imitation)) if value is not None}
    try:
        run = train_with_progress(game, out, minutes=minutes, steps=steps, resume=resume, **settings)
    except KeyboardInterrupt:
        if any(out.glob("checkpoint.*")):
            notices.print(f"Stopped. To go on: {command_line('train', game, '--out', out, '--resume')}", soft_wrap=True)
        raise
    results.print(f"The run is finished, after {run.seconds / 60:.1f} minutes: {_news(run)}.")
    results.print("To train it further, add --resume --minutes M.")
    results.print(f"The learning curve is {out / 'curve.png'}.", soft_wrap=True)
    results.print(f"Measure it:  {command_line('arena', game, out, 'heuristic')}", soft_wrap=True)
    results.print(f"Play it:     {command_line('play', game, '--seats', f'you,{out}')}", soft_wrap=True)


def arena(
    game: GameName,
    bots: Annotated[list[str], typer.Argument(metavar="BOT BOT...", help="One bot for each seat.")],
    games: Annotated[int, typer.Option(min=1)] = 1000,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    cards: CardFile = None,
    rule: RuleChanges = None,
    as_json: AsJson = False,
) -> None:
    """Measure bots against each other, each taking every seat on the same deals."""
    from ..training import measuring

    with progress_bar("Playing") as update:
        result = measuring.arena(
            game,
            bots,
            games=games,
            seed=seed,
            rules=rule_options(rule),
            cards=cards,
            progress=lambda played: update(played / games, f"{played:,} games"),
        )
    if as_json:
        print_json(asdict(result))
        return
    table = Table("Bot", "Won", "95% interval", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for each in result.results:
        table.add_row(Text(one_line(each.bot)), f"{each.win_rate:.1%}", f"{each.low:.1%} to {each.high:.1%}")
    results.print(table)
    first_seat = f"the first seat won {result.first_seat_win_rate:.1%} of the rest"
    results.print(f"\n{result.games:,} games: {result.draw_rate:.1%} drawn, and {first_seat}.")


def train_with_progress(game: str, out: Path, **keywords: Any) -> "Run":
    from ..training import ppo

    with progress_bar("Training") as update:
        return ppo.train(game, out, progress=lambda run: update(run.share_done, _news(run)), **keywords)


def _news(run: "Run") -> str:
    return f"{run.steps:,} steps" + (f", winning {run.curve[-1].win_rate:.0%}" if run.curve else "")
