"""Listening, and stopping cleanly."""

import asyncio
import errno
import os
import socket
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager

import uvicorn

from ...core.errors import WizardkitError
from .guard import Guard
from .limits import Limits
from .open_tables import OpenTables
from .phones import Phones, web_address
from .public_url import PublicUrl
from .routes import routes
from .seating import CardFiles
from .storage import Storage
from .storyteller import Storyteller

_GRACE_SECONDS = 2


class _PhoneServer(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Ctrl-C is the main listener's to handle."""
        yield


class WebServer:
    """Its port is open as soon as it is made, so a browser sent there before `run` only waits."""

    def __init__(
        self,
        storage: Storage,
        storyteller: Storyteller,
        host: str,
        port: int,
        phones_address: str | None = None,
        limits: Limits | None = None,
        cards: CardFiles | None = None,
        public: PublicUrl | None = None,
    ) -> None:
        limits = limits or Limits()
        self._socket = _bind(host, port)
        bound, self.port = self._socket.getsockname()[:2]
        phones = Phones(bound, self.port, phones_address, self._listen, public)
        self.open_tables = OpenTables(storage, storyteller, phones, limits, cards or {})
        self.address = web_address({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, host), self.port)
        self._config = uvicorn.Config(
            Guard(routes(self.open_tables), list(filter(None, (host, phones_address))), limits, public),
            lifespan="off",
            log_level="error",
            proxy_headers=False,  # The guard reads them, and believes less.
            server_header=False,
            ws_max_size=limits.message_bytes,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        self._main = uvicorn.Server(self._config)
        self._phone_servers: dict[_PhoneServer, Future[None]] = {}

    @property
    def host_link(self) -> str:
        """The key follows a #, so a browser keeps it out of requests and logs."""
        return f"{self.address}#host={self.open_tables.host_key}"

    def run(self) -> None:
        """Until Ctrl-C, or `stop`."""
        asyncio.run(self._serve())

    def stop(self) -> None:
        self._main.should_exit = True

    async def _serve(self) -> None:
        self._loop = asyncio.get_running_loop()
        try:
            await self._main.serve([self._socket])
        finally:
            for server in self._phone_servers:
                server.should_exit = True
            await asyncio.gather(*map(asyncio.wrap_future, self._phone_servers.values()))
            await self.open_tables.close()

    def _listen(self, address: str) -> Callable[[], None]:
        """Called on a table's thread."""
        for earlier in self._phone_servers.values():
            earlier.result()
        server, listener = _PhoneServer(self._config), _bind(address, self.port)
        self._phone_servers = {server: asyncio.run_coroutine_threadsafe(server.serve([listener]), self._loop)}
        return lambda: setattr(server, "should_exit", True)


def _bind(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=512)
    except (OSError, UnicodeError, TypeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise WizardkitError(f"Port {port} is in use. Stop the other server, or choose another --port.") from error
        reason = os.strerror(number) if number and number > 0 else "no such address"
        raise WizardkitError(f"Cannot listen on {host[:80]}, port {port} ({reason}). Check the address.") from error
    # asyncio sets this only on sockets that it made. Without it, an answer that follows a state waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
