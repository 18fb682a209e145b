"""`serve`, which is also what `wizardkit` alone does."""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

from ..core.errors import WizardkitError
from ..core.paths import data_folder
from ..core.settings import load_settings
from .narrator_options import BaseUrl, Language, Lore, Model, PromptsFolder, Style
from .output import notify

PORT = 8642


def serve(
    host: Annotated[str, Option(help="The address to listen on. By default, only this computer's.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = PORT,
    model: Model = None,
    base_url: BaseUrl = None,
    style: Style = None,
    lore: Lore = None,
    language: Language = None,
    prompts: PromptsFolder = None,
    cards: Annotated[
        list[str] | None, Option(metavar="[GAME=]FILE", help="Use this card file in its game. Repeat it for others.")
    ] = None,
    phones: Annotated[
        str | None, Option(metavar="ADDRESS", help="This computer's address for phones, if the one found is wrong.")
    ] = None,
    public_url: Annotated[
        str | None, Option(metavar="URL", help="The address that your own HTTPS proxy or tunnel gives this server.")
    ] = None,
    proxy: Annotated[
        list[str] | None,
        Option(metavar="ADDRESS", help="That proxy's address or network, if it is on another machine."),
    ] = None,
    resume: Annotated[list[Path] | None, Option(metavar="FILE", help="Offer this save too, under Continue.")] = None,
    open_browser: Annotated[bool, Option("--open", help="Open the page in your browser.")] = False,
) -> None:
    """Play in a browser, with friends on their phones."""
    from ..narrator.lore import read_lore
    from ..table.web.public_url import PublicUrl
    from ..table.web.server import WebServer
    from ..table.web.storage import Storage
    from ..table.web.storyteller import Storyteller
    from .first_run import agree_for_the_web

    if not host.strip() or (phones is not None and not phones.strip()):
        raise WizardkitError("An address cannot be empty. Give one like 192.168.1.20.")
    public = None if public_url is None else PublicUrl(public_url, proxy or ())
    if proxy and not public:
        raise WizardkitError("--proxy needs --public-url, the address that friends will use.")
    if phones and public:
        notify("With --public-url every phone uses that address, so --phones is not needed.")
    card_files = _card_files(cards or [])
    notes = read_lore(lore) if lore else []
    agreed = agree_for_the_web(load_settings(model=model, base_url=base_url))
    storyteller = Storyteller(
        agreed.model,
        notify,
        lore=notes,
        language=language,
        judge_model=agreed.judge_model,
        base_url=base_url,
        style=style,
        prompts=prompts,
    )
    storage = Storage(data_folder(), resume or ())
    server = WebServer(storage, storyteller, host, port, phones, cards=card_files, public=public)
    print(server.host_link, flush=True)
    notify("Open that address to play. It makes you the host, so keep it to yourself. Ctrl-C stops the server.")
    if public:
        notify(f"Point your proxy at {server.address}. Invitations will use {public.link}. To host from elsewhere:")
        print(f"{public.link}#host={server.open_tables.host_key}", flush=True)
    if open_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[server.host_link], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()


def _card_files(given: list[str]) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for each in given:
        from ..games.catalog import game_for_cards, game_names, load_cards

        game, named, path = each.partition("=")
        if not (named and game in game_names()):
            game, path = game_for_cards(Path(each)) or "", each
        if not game:
            raise WizardkitError(f"Cannot tell which game {each} is for. Name it, as in --cards GAME={each}.")
        if game in files:
            raise WizardkitError(f"--cards gives two files for {game}. Join them, or leave one out.")
        files[game] = Path(path).expanduser()
        load_cards(game, files[game])
    return files
