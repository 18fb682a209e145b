"""The server's routes."""

import asyncio
import mimetypes
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, WebSocket
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from ...agents.names import LEVELS
from ...core.errors import BrokenGameError, WizardkitError, warn_once
from ...core.text import one_line
from .menu import HOST, offers
from .messages import NEW_TABLE, parse
from .open_tables import OpenTables
from .sockets import SocketSession

STATIC = Path(__file__).with_name("static")
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _RefusedError(WizardkitError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def routes(open_tables: OpenTables) -> FastAPI:
    # Python takes these from the Windows registry, where other programs change them, and browsers then refuse files.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = FastAPI(openapi_url=None, redirect_slashes=False)  # Its redirects would lead round a proxy.
    for spec in {offer.spec for offer in offers().values() if offer.spec.page}:
        package, _, folder = spec.page.partition(":")
        try:
            app.mount(f"/static/games/{spec.name}", StaticFiles(packages=[(package, folder)]))
        except (AssertionError, ImportError, ValueError):
            warn_once(str(BrokenGameError(spec.name, f"its page, {spec.page}, is not a folder in a package")))
    app.mount("/static", StaticFiles(directory=STATIC))

    files = {game: one_line(path.name) for game, path in open_tables.cards.items()}

    def check_host(request: Request) -> None:
        if open_tables.owner_of(request.headers.get("authorization", "").removeprefix("Bearer ")) != HOST:
            raise _RefusedError(403, "Only the host can do that. Open the address that wizardkit printed.")

    @app.exception_handler(WizardkitError)
    async def refuse(_: Request, error: WizardkitError) -> JSONResponse:
        return JSONResponse({"refused": str(error)}, error.status if isinstance(error, _RefusedError) else 400)

    @app.get("/")
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.get("/api/tables")
    def menu(request: Request) -> dict[str, Any]:
        check_host(request)
        games = {name: offer.as_json() | {"cards": files.get(name)} for name, offer in offers().items()}
        levels = {name: {"label": name.capitalize(), "about": about} for name, about in LEVELS.items()}
        return {"games": games, "levels": levels, "tables": open_tables.storage.listing()}

    @app.post("/api/tables")
    async def create(request: Request) -> dict[str, str]:
        check_host(request)
        wanted = parse(NEW_TABLE, await _body(request, open_tables.limits.message_bytes))
        if wanted.cards:
            await asyncio.to_thread(open_tables.storage.uploads.find, wanted.game, wanted.cards)
        return {"id": await open_tables.create(wanted)}

    @app.post("/api/cards/{game}")
    async def check_cards(request: Request, game: str, name: str = "") -> dict[str, Any]:
        check_host(request)
        content, uploads = await _body(request, open_tables.limits.card_bytes), open_tables.storage.uploads
        return (await asyncio.to_thread(uploads.add, game, name, content, open_tables.storyteller.judge)).shown()

    @app.get("/api/cards/{game}")
    def kept_cards(request: Request, game: str, chosen: str = "") -> dict[str, Any]:
        check_host(request)
        return open_tables.storage.uploads.find(game, chosen).shown() if chosen else {"name": files.get(game)}

    @app.get("/api/join/{code}")
    async def join(code: str) -> dict[str, str]:
        return open_tables.invitation_for(code)

    @app.websocket("/api/tables/{table}")
    async def sit_down(socket: WebSocket, table: str) -> None:
        await SocketSession(socket, open_tables).run(table)

    return app


async def _body(request: Request, limit: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise _RefusedError(413, f"That is too large. The server takes {limit:,} bytes at most.")
    return bytes(body)
