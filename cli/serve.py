"""`serve`, which is also what `wizardkit` alone does."""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

from ..core.errors import WizardkitError
from ..core.paths import data_folder
from .narrate import BaseUrl, Model, Style, notify

PORT = 8642


def serve(
    host: Annotated[str, Option(help="The address to listen on. By default, only this computer's.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = PORT,
    model: Model = None,
    base_url: BaseUrl = None,
    style: Style = None,
    phones: Annotated[
        str | None, Option(metavar="ADDRESS", help="This computer's address for phones, if the one found is wrong.")
    ] = None,
    resume: Annotated[list[Path] | None, Option(metavar="FILE", help="Offer this save too, under Continue.")] = None,
    open_browser: Annotated[bool, Option("--open", help="Open the page in your browser.")] = False,
) -> None:
    """Play in a browser, with friends on their phones."""
    from ..table.web.server import WebServer
    from ..table.web.shelf import Shelf
    from ..table.web.storyteller import Storyteller

    if not host.strip() or (phones is not None and not phones.strip()):
        raise WizardkitError("An address cannot be empty. Give one like 192.168.1.20.")
    storyteller = Storyteller(model, notify, base_url=base_url, style=style)
    server = WebServer(Shelf(data_folder(), resume or ()), storyteller, host, port, phones)
    print(server.host_link, flush=True)
    notify("Open that address to play. It makes you the host, so keep it to yourself. Ctrl-C stops the server.")
    if open_browser:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[server.host_link], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()
