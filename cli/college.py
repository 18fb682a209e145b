"""`companion` and `story`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar
from urllib.parse import quote

import typer

from ..core.errors import WizardkitError
from ..core.outputs import FORCE, Output
from ..core.text import printable
from .arguments import AsJson, Force, SaveAs
from .narrator_options import BaseUrl, Language, Lore, Model, PromptsFolder, Seed, Style, narration
from .output import notices, notify, results
from .play import SaveFile, latest_save, new_save, run_table

if TYPE_CHECKING:
    from ..games.college.options import Player

Answer = TypeVar("Answer")

_FORMATS = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html", ".svg": "svg"}


def companion(
    players: Annotated[str | None, typer.Option(help='Who is playing, colours optional: "Ann red, Bob blue".')] = None,
    guest: Annotated[
        list[str] | None, typer.Option(help='A wizard for the AI to play: "Mungo: Fireball, Shrink". Repeat for more.')
    ] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    style: Style = None,
    lore: Lore = None,
    language: Language = None,
    prompts: PromptsFolder = None,
    seed: Seed = None,
    save: SaveAs = None,
    as_json: AsJson = False,
) -> None:
    """Fill the empty seats at your boxed Wizard Community College."""
    from ..games.catalog import new_game
    from ..table.college.companion_input import checked_roster, read_guest, read_players
    from ..table.host import DEFAULT_AI, PERSON
    from ..table.table import Table

    guests = [read_guest(line) for line in guest or ()]
    try:
        roster = _ask_who_plays(guests, as_json) if players is None else checked_roster(read_players(players) + guests)
    except EOFError:
        raise WizardkitError('Nobody is playing. Type the names, or add --players "Ann red, Bob blue".') from None
    seats = [*(DEFAULT_AI if player.guest else PERSON for player in roster), DEFAULT_AI]
    game = new_game("college", len(seats), seed=seed, rules={"mode": "companion", "roster": roster})
    run_table(
        Table.start(
            game, seats, save or new_save("companion"), model, narration(base_url, style, prompts, lore, language)
        ),
        as_json,
    )


def story(
    file: SaveFile = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="A .md or .html file, or .svg for the map. By default, print.")
    ] = None,
    force: Force = False,
) -> None:
    """Turn a College game into a story, or a campaign into its chronicle and map."""
    from ..table.college.campus_map import campus_svg
    from ..table.college.keepsakes import as_html, as_markdown
    from ..table.college.story import story_of
    from ..table.saves import read_save

    if out and out.suffix.lower() not in _FORMATS:
        raise WizardkitError(f"Cannot tell what {out} should be. End its name with .md, .html or .svg.")
    told = story_of(read_save(save := file or latest_save()))
    if out is None:
        sys.stdout.buffer.write(as_markdown(told).encode())
        return
    kind = _FORMATS[out.suffix.lower()]
    if kind == "html":
        files = {out: as_html(told)}
    elif told.campus is None:
        if kind == "svg":
            raise WizardkitError("Only a campaign has a map. Write this game as .md or .html.")
        files = {out: as_markdown(told)}
    else:
        drawing = out if kind == "svg" else out.with_name(f"{out.stem}-map.svg")
        files = {out: as_markdown(told, quote(drawing.name))} | {drawing: campus_svg(told.campus)}
    outputs = {path: Output(path, inputs=[save], force=force, cure=FORCE) for path in files}
    for output in outputs.values():
        output.check()
    for path, text in files.items():
        outputs[path].write(text)
        notify(f"Wrote {path}")


def _ask_who_plays(guests: "list[Player]", as_json: bool) -> "list[Player]":
    from ..table.college.companion_input import checked_roster, read_guest, read_players
    from ..table.keyboard import Keyboard

    console = notices if as_json else results
    keyboard = Keyboard(console)

    def ask(question: str, read: Callable[[str], Answer]) -> Answer:
        console.print(question, style="bold")
        while (line := keyboard.read()).lower() not in ("quit", "exit"):
            try:
                return read(line)
            except WizardkitError as error:
                console.print(printable(str(error)), style="yellow")
        raise typer.Exit

    console.print("I sit in at your boxed game, and tell what happens whenever a disc belongs to an empty chair.")
    roster = ask(
        "Who is playing, in turn order? Add colours if you like: Ann red, Bob blue",
        lambda line: checked_roster(read_players(line) + guests),
    )
    if guests:
        return roster
    return ask(
        "Shall I play a guest wizard too? Give a name and Spells, like Mungo: Fireball, Shrink. Enter for none.",
        lambda line: roster if line.lower() in ("", "n", "no", "none") else checked_roster([*roster, read_guest(line)]),
    )
