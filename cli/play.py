"""`play`, `resume` and `replay`."""

from datetime import datetime
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..agents.names import LEVELS
from ..core.errors import WizardkitError, unknown_name
from ..core.paths import data_folder
from .arguments import AsJson, CardFile, GameName, RuleChanges, SaveAs, rule_options, seat_list
from .narrator_options import BaseUrl, Language, Lore, PromptsFolder, Style, narration
from .output import command_line, notices, notify, print_json, results

if TYPE_CHECKING:
    from ..table.table import Table

Seats = Annotated[
    str | None,
    typer.Option(
        help="Who sits where: you, ai, a level, champion, heuristic, llm, a bot's path or package.module:Class."
    ),
]
Model = Annotated[str | None, typer.Option(help="The model for the narrator and for llm seats.")]
Mode = Annotated[str | None, typer.Option(help="Short for --rule mode=NAME, in a game that has modes.")]
SaveFile = Annotated[Path | None, typer.Argument(metavar="[FILE]", help="A save. By default, the latest.")]


def play(
    game: GameName,
    seats: Seats = None,
    level: Annotated[
        str | None, typer.Option(help=f"For the ai seats, in a game with trained bots: {', '.join(LEVELS)}.")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help="The same seed and moves give the same game.")] = None,
    mode: Mode = None,
    model: Model = None,
    base_url: BaseUrl = None,
    style: Style = None,
    lore: Lore = None,
    language: Language = None,
    prompts: PromptsFolder = None,
    cards: CardFile = None,
    rule: RuleChanges = None,
    save: SaveAs = None,
    as_json: AsJson = False,
) -> None:
    """Play a game, with AI in any seat."""
    from ..games.catalog import game_spec, new_game
    from ..table.host import DEFAULT_AI, default_seats, people_in
    from ..table.table import Table

    spec = game_spec(game)
    names = seat_list(seats) or default_seats(spec)
    if level is not None:
        if spec.ai is None:
            raise WizardkitError(f"{spec.title} has no levels. Leave out --level.")
        if level.lower() not in LEVELS:
            raise unknown_name("level", level, LEVELS)
        names = [level.lower() if name.lower() == DEFAULT_AI else name for name in names]
    if (lore or language) and not spec.narrated:
        notify("This game has no storyteller, so --lore and --language change nothing.")
    rules = rule_options(rule) | ({} if mode is None else {"mode": mode})
    dealt = new_game(game, len(names), seed=seed, rules=rules, cards=cards)
    save = save or (new_save(game) if people_in(names) else None)
    run_table(Table.start(dealt, names, save, model, narration(base_url, style, prompts, lore, language)), as_json)


def resume(
    file: SaveFile = None,
    seats: Seats = None,
    model: Model = None,
    base_url: BaseUrl = None,
    style: Style = None,
    lore: Lore = None,
    language: Language = None,
    prompts: PromptsFolder = None,
    as_json: AsJson = False,
) -> None:
    """Carry on with a saved game."""
    from ..table.saves import DAMAGE
    from ..table.table import Table

    path = file or latest_save()
    try:
        run_table(
            Table.resume(path, seat_list(seats), model, narration(base_url, style, prompts, lore, language)), as_json
        )
    except WizardkitError:
        raise
    except DAMAGE as error:
        # The checks on opening cannot foresee all that an edited value leads to.
        raise WizardkitError(
            f"{path} may be damaged, for play cannot go on from it ({error!r:.120}). "
            "Delete its last snapshot line to go back a move."
        ) from error


def replay(file: SaveFile = None, as_json: AsJson = False) -> None:
    """Show a saved game from the start."""
    from ..table import terminal
    from ..table.audience import is_over, looking_on, seen_by, shown_header
    from ..table.saves import read_save

    path = file or latest_save()
    save = read_save(path)
    if as_json:
        audience = looking_on(save)
        for event in [shown_header(save.header, save.events, audience), *seen_by(audience, save.events)]:
            print_json(event)
    else:
        terminal.replay(save, path, results)
    if not is_over(save.events):
        notices.print(f"This game is not over. To go on: {command_line('resume', path)}", soft_wrap=True)


def run_table(table: "Table", as_json: bool) -> None:
    from ..table.audience import shown_header
    from ..table.terminal import Terminal

    with table:
        if as_json:
            print_json(shown_header(table.header, table.events, table.audience))
        finished = Terminal(table, notices if as_json else results, print_json if as_json else None).run()
    if table.host.usage.cap:
        notify(f"{table.host.usage} spent.")
    if table.writer and not (finished and as_json):
        advice, command = ("To see it again", "replay") if finished else ("Saved. To go on", "resume")
        notices.print(f"{advice}: {command_line(command, table.writer.path)}", soft_wrap=True)
        if finished and table.people and table.host.coach:
            notices.print(f"To see what cost you most: {command_line('review', table.writer.path)}", soft_wrap=True)
        if finished and table.host.has_story:
            keepsake = command_line("story", table.writer.path, "--out", "story.html")
            notices.print(f"To keep it as a story: {keepsake}", soft_wrap=True)
    if not finished and not table.people:
        raise KeyboardInterrupt


def new_save(game: str) -> Path:
    stem = f"{game}-{datetime.now():%Y%m%d-%H%M%S}"
    paths = (data_folder() / "saves" / f"{stem}{f'-{number}' if number else ''}.jsonl" for number in count())
    return next(path for path in paths if not path.exists())


def latest_save() -> Path:
    saves = list((data_folder() / "saves").glob("*.jsonl"))
    if not saves:
        raise WizardkitError(
            f"There are no saves in {data_folder() / 'saves'}. Name a file, or `{command_line('play')}`."
        )
    return max(saves, key=lambda path: path.stat().st_mtime)
