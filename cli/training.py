"""`train`, `exploit` and `cluster`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..core.errors import unknown_name
from ..core.text import one_line
from .arguments import AsJson, BotGame, CardFile, Ray, RuleChanges, rule_options
from .output import command_line, notices, print_json, results
from .progress import progress_bar

if TYPE_CHECKING:
    from ..training.exploiting import Exploitation
    from ..training.run_folder import Run

_BAR = 40

Steps = Annotated[int | None, typer.Option(help="Train for this many steps instead.")]
Seed = Annotated[int | None, typer.Option(min=0)]
Resume = Annotated[bool, typer.Option("--resume", help="Finish the run, or add --minutes or --steps.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Any other training setting. Repeat it for more."),
]


def train(
    game: BotGame,
    out: Annotated[Path, typer.Option(help="The folder for the bot, its checkpoint, curve and logs.")],
    minutes: Annotated[float | None, typer.Option(help="How long to train. 10 by default.")] = None,
    steps: Steps = None,
    players: Annotated[list[int] | None, typer.Option(help="Seats at the table: 2 by default. Repeat to mix.")] = None,
    opponents: Annotated[list[str] | None, typer.Option(metavar="BOT", help="A bot, or self. Repeat to mix.")] = None,
    seed: Seed = None,
    imitation: Annotated[
        float | None, typer.Option(help="The share of the run that also learns from the heuristic: 0.15 by default.")
    ] = None,
    cards: CardFile = None,
    rule: RuleChanges = None,
    setting: Settings = None,
    resume: Resume = False,
    ray: Ray = None,
) -> None:
    """Train a bot against itself and the heuristic."""
    given = {"players": players, "opponents": opponents, "seed": seed, "imitation": imitation, "cards": cards}
    settings = _settings(setting, rules=rule_options(rule) or None, **given)
    try:
        run = train_with_progress(game, out, minutes=minutes, steps=steps, resume=resume, ray=ray, **settings)
    except KeyboardInterrupt:
        if any(out.glob("checkpoint.*")):
            notices.print(f"Stopped. To go on: {command_line('train', game, '--out', out, '--resume')}", soft_wrap=True)
        raise
    results.print(f"The run is finished, after {run.seconds / 60:.1f} minutes: {_news(run)}.")
    results.print("To train it further, add --resume --minutes M.")
    results.print(f"The learning curve is {out / 'curve.png'}.", soft_wrap=True)
    results.print(f"Measure it:  {command_line('arena', game, out, 'heuristic')}", soft_wrap=True)
    results.print(f"Play it:     {command_line('play', game, '--seats', f'you,{out}')}", soft_wrap=True)


def exploit(
    game: BotGame,
    bot: Annotated[str, typer.Argument(metavar="BOT", help="The bot to beat.", show_default=False)],
    minutes: Annotated[float | None, typer.Option(help="How long to train. 20 by default.")] = None,
    steps: Steps = None,
    games: Annotated[int, typer.Option(min=1, help="The fresh games to test it on.")] = 4000,
    out: Annotated[Path | None, typer.Option(help="A folder to keep the exploiter in.")] = None,
    seed: Seed = None,
    cards: CardFile = None,
    rule: RuleChanges = None,
    setting: Settings = None,
    resume: Resume = False,
    from_nothing: Annotated[bool, typer.Option("--from-nothing", help="Do not start from the bot's weights.")] = False,
    ray: Ray = None,
    as_json: AsJson = False,
) -> None:
    """Train a bot only to beat the given one, and see how well it does."""
    from ..training import exploiting

    settings = _settings(setting, seed=seed, cards=cards, rules=rule_options(rule) or None)
    settings |= {"minutes": minutes, "steps": steps, "games": games, "out": out, "resume": resume, "ray": ray}
    settings["from_nothing"] = from_nothing
    with progress_bar("Training") as update:
        result = exploiting.exploit(game, bot, progress=lambda run: update(run.share_done, _news(run)), **settings)
    if as_json:
        print_json(asdict(result))
    elif result.exploitability is None:
        _tell_exploitation(result, one_line(bot), games)
    else:
        results.print(f"The best reply to {one_line(bot)} wins exactly {result.exploiter_win_rate:.2%} of games.")
        results.print(f"Its mean reward, the exploitability, is {result.exploitability:.4f}. An equilibrium's is 0.")


def _tell_exploitation(result: "Exploitation", bot: str, games: int) -> None:
    results.print(f"Training games won, starting from {'its weights' if result.started_from else 'nothing'}:")
    for steps, _, rate in result.curve:
        results.print(f"{steps:>12,} steps {rate:6.1%} {'#' * round(rate * _BAR)}")
    won = f"{result.exploiter_win_rate:.1%} of {games:,} new games ({result.low:.1%} to {result.high:.1%})"
    if result.exploiter_win_rate == result.trained_win_rate:
        results.print(f"The exploiter beat {bot} in {won}. A plain copy wins {result.mirror_win_rate:.1%}.")
    else:
        results.print(f"The exploiter won only {result.trained_win_rate:.1%}. A plain copy of {bot} wins {won}.")
    more = "The curve has not been seen to level off, so more --minutes may find more."
    results.print(
        "The curve has levelled off, though a better method might find more." if result.levelled_off else more
    )


def cluster(
    ray_flags: Annotated[list[str] | None, typer.Argument(metavar="[-- FLAGS]", help="More for `ray start`.")] = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 6379,
) -> None:
    """Run the head of a Ray cluster for --ray, without Ray's reports or its cloud look-up."""
    from ..training.cluster_head import run_head

    run_head(host, port, ray_flags or ())


def _settings(changes: list[str] | None, **given: Any) -> dict[str, Any]:
    from ..training.config import TrainingConfig

    settings: dict[str, Any] = rule_options(changes)
    known = [name for name in TrainingConfig.model_fields if name != "game"]
    for name in settings.keys() - known:
        raise unknown_name("setting", name, known)
    if "opponents" in settings:
        settings["opponents"] = settings["opponents"].split(",")
    return settings | {name: value for name, value in given.items() if value not in (None, [])}


def train_with_progress(game: str, out: Path, **keywords: Any) -> "Run":
    from ..training import trainer

    with progress_bar("Training") as update:
        return trainer.train(game, out, progress=lambda run: update(run.share_done, _news(run)), **keywords)


def _news(run: "Run") -> str:
    return f"{run.steps:,} steps" + (f", winning {run.curve[-1].win_rate:.0%}" if run.curve else "")
