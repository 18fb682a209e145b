"""The checks on every request, which keep other sites from driving the server through a player's browser."""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .limits import Allowance, Limits

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_ADDRESSES_REMEMBERED = 1024
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Guard:
    def __init__(self, app: ASGIApp, names: Collection[str], limits: Limits) -> None:
        """`names` are what the server may be called, besides localhost and the address that a request came to."""
        self._app, self._limits = app, limits
        self._names = {*_LOOPBACK_NAMES, *(name.lower() for name in names)}
        self._allowances: dict[str, Allowance] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(
                    {
                        "content-security-policy": _POLICY.format(host=host),
                        "x-content-type-options": "nosniff",
                        "referrer-policy": "no-referrer",
                        "cache-control": "no-store" if scope["path"].startswith("/api/") else "no-cache",
                    }
                )
            await send(message)

        if not self._is_ours(host, scope):
            refusal = 403, "This server does not answer to that name. Use the address that it printed."
        elif headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
            refusal = 403, "Only the table's own page may do that."
        elif scope["path"].startswith("/api/") and not self._allowance(scope).spend():
            refusal = 429, "That is too fast. Wait a moment, then try again."
        else:
            return await self._app(scope, receive, send_with_policy)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        return await JSONResponse({"refused": refusal[1]}, refusal[0])(scope, receive, send)

    def _is_ours(self, host: str, scope: Scope) -> bool:
        """A name that is not ours is how DNS rebinding shows itself."""
        try:
            parts = urlsplit(f"//{host}")
            plain = parts.netloc == host and "@" not in host and parts.port != 0
        except ValueError:
            return False
        return plain and (parts.hostname in self._names or parts.hostname == scope["server"][0])

    def _allowance(self, scope: Scope) -> Allowance:
        address = (scope.get("client") or [""])[0]
        if address not in self._allowances:
            if len(self._allowances) == _ADDRESSES_REMEMBERED:
                del self._allowances[next(iter(self._allowances))]
            self._allowances[address] = Allowance(self._limits.requests_per_second, self._limits.request_burst)
        return self._allowances[address]
