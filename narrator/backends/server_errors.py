"""What a server's error means for the user, in one line that never holds the key."""

import re

import openai

from ...core.text import one_line
from .base import ModelError, OverBudgetError

_OUT_OF_QUOTA = re.compile(
    r"insufficient_quota|exceeded your current quota|billing|(?:insufficient|out of) credit", re.I
)
_TOO_LONG = re.compile(r"context[ _](?:length|size|window)|prompt is too long", re.IGNORECASE)
_KEY_LIKE = re.compile(r"\bsk-[\w*.-]+")
_PLACEHOLDER_KEY = re.compile(r"[A-Za-z]{1,15}|.{1,3}")
_LONGEST_PAUSE = 8.0


def is_placeholder(key: str) -> bool:
    """Servers that need no key are given one such as "x", "none" or "ollama", which turns up in ordinary text."""
    return bool(_PLACEHOLDER_KEY.fullmatch(key))


def server_message(error: openai.APIError, key: str) -> str:
    body = error.body
    if isinstance(body, dict):
        body = body.get("message") or body.get("detail") or body
    message = str(body or error.message)
    quoted = rf"(?<!\w){re.escape(key)}(?!\w)" if is_placeholder(key) else re.escape(key)
    return _KEY_LIKE.sub("[key]", one_line(re.sub(quoted, "[key]", message)))[:200].rstrip(".")


def explain(error: openai.APIError, model: str, address: str, key: str) -> ModelError:
    if isinstance(error, openai.APITimeoutError):
        return timed_out(address)
    if isinstance(error, openai.APIConnectionError):
        return ModelError(
            f"Cannot reach {address}. Start the server, correct --base-url, or run `wizardkit setup --model local`."
        )
    status = getattr(error, "status_code", None)
    if status in (401, 403):
        return ModelError(f"{address} refused the API key. Check OPENAI_API_KEY.", lasting=True)
    # A passing rate limit may also point to a billing page.
    if status == 402 or (
        status in (429, None) and error.code != "rate_limit_exceeded" and _OUT_OF_QUOTA.search(str(error.body))
    ):
        return ModelError(f"The quota at {address} is spent. Add credit, or choose another --model.", lasting=True)
    if status == 404:
        return ModelError(
            f"{address} has no model {model!r}, or its address lacks /v1. `wizardkit setup` lists a server's models.",
            lasting=True,
        )
    if _TOO_LONG.search(str(error.body)):
        return OverBudgetError(f"The prompt is too long for {model}.")
    return ModelError(f"{address} failed: {server_message(error, key)}. Try again, or choose another --model.")


def timed_out(address: str) -> ModelError:
    return ModelError(f"{address} did not answer in time. Raise WIZARDKIT_TIMEOUT, or choose a faster --model.")


def pause_before_retry(error: openai.APIError, failures: int) -> float | None:
    """Seconds to wait, or None if waiting will not help. A timeout has already used up the table's patience."""
    if isinstance(error, openai.APITimeoutError):
        return None
    if not isinstance(error, openai.APIStatusError):
        return 0.5 * failures
    if error.status_code not in (408, 409, 429) and error.status_code < 500:
        return None
    asked = error.response.headers.get("retry-after", "")
    pause = float(asked) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", asked) else 0.5 * 2**failures
    return pause if pause <= _LONGEST_PAUSE else None
