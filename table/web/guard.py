"""The checks on every request, which keep other sites from driving the server through a player's browser."""

from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...core.errors import warn_once
from .limits import Allowance, Limits
from .public_url import PublicUrl, visitor_in

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_ADDRESSES_REMEMBERED = 1024
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
    "connect-src 'self' {sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_WRONG_NAME = "This server does not answer to that name. Use the address that it printed, or give it --public-url."
_NO_VISITOR = "The proxy sends no X-Forwarded-For, so all its visitors share one rate limit. Have it set that header."


class Guard:
    def __init__(self, app: ASGIApp, names: Collection[str], limits: Limits, public: PublicUrl | None = None) -> None:
        """`names` are what the server may be called, besides localhost and the address that a request came to."""
        self._app, self._limits, self._public = app, limits, public
        self._names = {*_LOOPBACK_NAMES, *(name.lower() for name in names)}
        self._allowances: dict[str, Allowance] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, public = Headers(scope=scope), self._public
        if public and scope["path"].startswith(public.folder):  # Some proxies take the folder off, and some do not.
            scope = {**scope, "path": scope["path"][len(public.folder) - 1 :]}
        origins, is_api = self._origins(headers.get("host", ""), scope), scope["path"].startswith("/api/")

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                sockets = " ".join(origin.replace("http", "ws", 1) for origin in origins)
                MutableHeaders(scope=message).update(
                    {
                        "content-security-policy": _POLICY.format(sockets=sockets),
                        "x-content-type-options": "nosniff",
                        "referrer-policy": "no-referrer",
                        "cache-control": "no-store" if is_api else "no-cache",
                    }
                )
            await send(message)

        if not origins:
            refusal = 403, _WRONG_NAME
        elif headers.get("origin", origins[0]).lower() not in origins:
            refusal = 403, "Only the table's own page may do that."
        elif is_api and not self._allowance(self._client(scope, headers)).spend():
            refusal = 429, "That is too fast. Wait a moment, then try again."
        elif public and scope["type"] == "http" and f"{scope['path']}/" == public.folder:
            return await RedirectResponse(public.link)(scope, receive, send)  # The page's own links need the slash.
        else:
            return await self._app(scope, receive, send_with_policy)
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        return await JSONResponse({"refused": refusal[1]}, refusal[0])(scope, receive, send)

    def _origins(self, host: str, scope: Scope) -> list[str]:
        """Whose pages may send a request to that name. A name that is not ours is how DNS rebinding shows itself."""
        try:
            parts = urlsplit(f"//{host}")
            if parts.netloc != host or "@" in host or parts.port == 0:
                return []
        except ValueError:
            return []
        direct = [f"http://{host.lower()}"] * (parts.hostname in self._names or parts.hostname == scope["server"][0])
        # A proxy may pass on the name that the browser used, or put ours in its place.
        if self._public and (direct or parts.hostname == self._public.name):
            return [self._public.origin, *direct]
        return direct

    def _client(self, scope: Scope, headers: Headers) -> str:
        """Who is asking. The proxy's visitors are kept apart from those who come directly, whatever they claim."""
        peer, public = str((scope.get("client") or [""])[0]), self._public
        if not (public and public.is_proxy(peer, scope["server"][0])):
            return peer
        if forwarded := headers.getlist("x-forwarded-for"):
            return f"proxied {visitor_in(forwarded)}"
        if headers.get("origin") == public.origin or self._origins(headers["host"], scope) == [public.origin]:
            warn_once(_NO_VISITOR)
            return "proxied "
        return peer

    def _allowance(self, client: str) -> Allowance:
        """The one that has gone longest unused is forgotten first."""
        limits = self._limits
        allowance = self._allowances.pop(client, None) or Allowance(limits.requests_per_second, limits.request_burst)
        if len(self._allowances) == _ADDRESSES_REMEMBERED:
            del self._allowances[next(iter(self._allowances))]
        self._allowances[client] = allowance
        return allowance
