"""HTTP to the one server that the user named, with only the key that is meant for it.

This does not use OpenAI's client, which adds headers from the environment to every request, whoever it is for.
"""

import json
import os
import re
import time
from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Any

import httpx2

from ...core.settings import Settings
from ...core.text import one_line
from .addresses import OPENAI, OPENAI_KEY, OTHER_KEY, is_openai, key_variable, origin, proxy_for
from .base import ModelError, UnavailableError
from .server_errors import Complaint, complaint_in, explain

_SECONDS_TO_LIST = 5
_LARGEST_ANSWER = 32 * 2**20
_ACCOUNT_HEADERS = {"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}
# Servers that need no key are given one such as "x", "none" or "ollama", which turns up in ordinary text.
_STAND_IN_KEY = re.compile(r"[A-Za-z]{1,15}|.{0,3}")
_KEY_LIKE = re.compile(r"\bsk-[\w*.-]+")


class Link:
    def __init__(self, settings: Settings) -> None:
        self.url = (settings.base_url or OPENAI).rstrip("/")
        self.key_variable = key_variable(self.url)
        self._key = _header_from(self.key_variable)
        self.has_key = bool(self._key)
        if is_openai(self.url) and not self.has_key:
            raise ModelError("Name the server with --base-url, or set OPENAI_API_KEY to use OpenAI.", lasting=True)
        self.address = self.without_keys(self.url, "[key]")
        """The URL, fit to show."""
        self._timeout = settings.timeout
        headers = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        if self.key_variable == OPENAI_KEY:
            headers |= {name: value for name, each in _ACCOUNT_HEADERS.items() if (value := _header_from(each))}
        self._proxy = proxy_for(self.url)
        try:
            transport = httpx2.HTTPTransport(proxy=self._proxy)
        except (ValueError, httpx2.InvalidURL):
            raise ModelError(
                "The proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY cannot be used. "
                "Write it as http://host:port or socks5://host:port, or put the server's name in NO_PROXY.",
                lasting=True,
            ) from None
        hooks = {"request": [self._stay_on_this_server]}
        self._client = httpx2.Client(headers=headers, transport=transport, follow_redirects=True, event_hooks=hooks)

    def chat(self, body: dict[str, Any]) -> Generator[Any, None, None]:
        """The whole reply, or each packet of a stream. Raises a `Complaint` or a `ModelError`."""
        try:
            yield from self._exchange(f"{self.url}/chat/completions", body, self._timeout)
        except TimeoutError:
            raise UnavailableError(
                f"{self.address} did not answer in time. Raise WIZARDKIT_TIMEOUT, or choose a faster --model."
            ) from None

    def listing(self) -> dict[str, dict[str, Any]]:
        """What the server says of each of its models, by name."""
        seconds = min(self._timeout, _SECONDS_TO_LIST)
        try:
            (answer,) = self._exchange(f"{self.url}/models", None, seconds)
            entries = (answer["data"] or ()) if isinstance(answer, dict) else answer
            return {self.without_keys(one_line(str(entry["id"])), "[key]"): entry for entry in entries}
        except TimeoutError:
            raise ModelError(
                f"{self.address} did not answer within {seconds:g} seconds. Check the server, or correct --base-url."
            ) from None
        except Complaint as complaint:
            raise self.not_compatible() if complaint.status == 404 else self.explain(complaint, "") from None
        except ModelError:
            raise
        except (ValueError, LookupError, TypeError):
            raise self.not_compatible() from None

    def look_up(self, url: str, body: dict[str, Any] | None = None) -> Any:
        """The answer from a route that only some servers have, or None."""
        with suppress(TimeoutError, Complaint, ModelError, ValueError):
            (answer,) = self._exchange(url, body, min(self._timeout, _SECONDS_TO_LIST))
            return answer
        return None

    def explain(self, complaint: Complaint, model: str) -> ModelError:
        said = self.without_keys(complaint.message, "[key]")
        if self._key:
            said = re.sub(rf"(?<!\w){re.escape(self._key)}(?!\w)", "[key]", said)
        said = _KEY_LIKE.sub("[key]", one_line(said))[:200].rstrip(".")
        cure = f"{'Check' if self.has_key else 'Put its key in'} {self.key_variable}."
        if self.key_variable == OTHER_KEY and not self.has_key and os.environ.get(OPENAI_KEY):
            cure += " OPENAI_API_KEY goes only to OpenAI, or to the server in OPENAI_BASE_URL."
        return explain(complaint, said, model, self.address, cure)

    def without_keys(self, text: str, instead: str = "") -> str:
        for key in (self._key, *(os.environ.get(name, "").strip() for name in (OPENAI_KEY, OTHER_KEY))):
            text = text if _STAND_IN_KEY.fullmatch(key) else text.replace(key, instead)
        return text

    def not_compatible(self) -> ModelError:
        return ModelError(f"{self.address} does not answer as an OpenAI-compatible server does. Check --base-url.")

    def _exchange(self, url: str, body: dict[str, Any] | None, seconds: float) -> Iterator[Any]:
        deadline = time.monotonic() + seconds
        try:
            with self._client.stream("POST" if body else "GET", url, json=body, timeout=seconds) as response:
                pieces = self._pieces(response, deadline)
                streamed = response.is_success and "text/event-stream" in response.headers.get("content-type", "")
                for text in _events(pieces) if streamed else [b"".join(pieces)]:
                    yield self._decoded(text, response)
        except httpx2.TimeoutException:
            raise TimeoutError from None
        except httpx2.InvalidURL:
            raise self.not_compatible() from None
        except (ModelError, Complaint, TimeoutError):
            raise
        except Exception as error:  # The SOCKS library's errors come through as they are.
            if isinstance(error, httpx2.ReadError | httpx2.RemoteProtocolError):
                raise Complaint(502, "it broke off its reply") from None
            cure = "Check the proxy, or put the server's name in NO_PROXY" if self._proxy else "Start the server"
            if "certificate" in str(error):
                cure = "Its certificate is not trusted. Name its issuer's in SSL_CERT_FILE"
            raise Complaint(None, cure) from None

    def _pieces(self, response: httpx2.Response, deadline: float) -> Iterator[bytes]:
        size = 0
        for piece in response.iter_bytes():
            if time.monotonic() > deadline:  # The client's timeout is for each read, so a trickle would never trip it.
                raise TimeoutError
            if (size := size + len(piece)) > _LARGEST_ANSWER:
                raise self.not_compatible()
            yield piece

    def _decoded(self, content: bytes, response: httpx2.Response) -> Any:
        text = content.decode("utf-8-sig", errors="replace")
        try:
            data = json.loads(text)
        except (ValueError, RecursionError):
            if response.is_success:
                raise self.not_compatible() from None
            data = response.reason_phrase if text.lstrip().startswith("<") else text
        if complaint := complaint_in(data, response.status_code, response.headers.get("retry-after", "")):
            raise complaint
        return data

    def _stay_on_this_server(self, request: httpx2.Request) -> None:
        """A redirect elsewhere would take the story with it."""
        here, there = origin(str(httpx2.URL(self.url))), origin(str(request.url))
        if there not in (here, ("https", here[1], 443)):
            place = self.without_keys(f"{request.url.scheme}://{request.url.netloc.decode()}", "[key]")
            raise ModelError(
                f"{self.address} redirects to {place[:200]}. If you trust that server, name it with --base-url.",
                lasting=True,
            )


def _events(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """The data of a stream's events. A line that the server never finished is left out."""
    rest = b""
    for piece in pieces:
        *lines, rest = (rest + piece).split(b"\n")
        for line in lines:
            name, _, data = line.strip().partition(b":")
            if data.strip() == b"[DONE]":
                return
            if name == b"data" and data:
                yield data


def _header_from(variable: str) -> str:
    value = os.environ.get(variable, "").strip()
    if not (value.isascii() and value.isprintable()):
        raise ModelError(f"{variable} holds characters that no key has. Copy it again.", lasting=True)
    return value
