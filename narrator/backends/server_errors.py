"""What a server's error means. Servers give one status to unlike faults, so the words count too."""

import json
import re
from typing import Any

from .base import ModelError, OverBudgetError, UnavailableError

_BAD_KEY = r"api[ _]key[ _](?:is )?(?:not valid|invalid|expired)|(?:incorrect|invalid|valid|missing)[ _]api[ _]key"
_MODERATED = (
    r"moderation|flagged|content[ _]?(?:filter|polic|management)|usage polic|guardrail|prohibited_content"
    r"|inappropriate content|content exists risk|\bsafety\b"
)
_NO_CREDIT = r"insufficient[ _](?:quota|credit|balance|funds)|out of credit|credit balance|credits are depleted"
_DAILY_QUOTA = r"PerDay|-per-day|limit: 0\b"
_PASSING_LIMIT = r"per.?min|resource_exhausted|rate.limit|retry in"
_NO_MODEL = r"model_not_found|not a valid model|invalid model|model.{0,80} (?:not found|does not exist)"
_TOO_LONG = (
    r"context[ _](?:length|size|window)|(?:prompt|input) is too long|request too large|maximum (?:model|prompt) length"
    r"|maximum number of tokens allowed|\bn_ctx\b|`inputs` tokens"
)
_CONTEXT = re.compile(
    r"(?:(?:context|model|prompt) (?:length|size|window)(?: is| of)?(?: only)?|n_ctx|tokens allowed|\): limit"
    r"|must be <=|tokens >)\W{1,4}([0-9][0-9,]{2,9})",
    re.IGNORECASE,
)
_WAIT = re.compile(r"(?:retry in|try again in|retryDelay\W+) ?([0-9]{1,6}(?:\.[0-9]+)?)s", re.IGNORECASE)
_LONGEST_PAUSE = 8.0


class Complaint(Exception):
    """A server's error. It may quote the key, so only `Link.explain` turns it into a message."""

    def __init__(self, status: int | None, message: str, details: str = "", wait: float | None = None) -> None:
        """With no status, the server was not reached, and `message` is the cure."""
        super().__init__(status)
        self.status, self.message, self.wait = status, message, wait
        self._text = f"{message} {details}"[:20_000]

    def says(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self._text, re.IGNORECASE)

    @property
    def is_refusal(self) -> bool:
        """A filter stopped this one request."""
        return self.status in (400, 403, 422, 451) and bool(self.says(_MODERATED)) and not self.says(_BAD_KEY)

    @property
    def context(self) -> int | None:
        """The limit that it names, in tokens."""
        stated = _CONTEXT.search(self._text)
        return int(stated[1].replace(",", "")) if stated else None

    def pause(self, failures: int) -> float | None:
        """Seconds to wait before asking again, or None if a short wait will not help."""
        if self.status is None:
            return 0.5 * failures
        if self.status not in (402, 408, 409, 429) and self.status < 500:
            return None
        pause = 0.5 * 2**failures if self.wait is None else self.wait
        return pause if pause <= _LONGEST_PAUSE else None


def complaint_in(data: Any, status: int, retry_after: str) -> Complaint | None:
    """The error in a decoded answer. One that comes after a server has sent its 200 carries its own status."""
    if isinstance(data, list) and data:  # Google's.
        data = data[0]
    match data:
        case {"error": error} | {"choices": [{"error": error}, *_]} if error:
            pass
        case {"object": "error"}:
            error = data
        case {"choices": [{"finish_reason": "error"}, *_]}:
            error = "it broke off its reply"
        case _ if status >= 300:
            error = data
        case _:
            return None
    fields = error if isinstance(error, dict) else {"message": error}
    message = str(fields.get("message") or fields.get("detail") or error or f"status {status}")
    details = json.dumps(fields)
    if status < 300:
        code = str(fields.get("code"))
        status = int(code) if re.fullmatch("[45][0-9][0-9]", code) else _status_for(details)
    waits = [retry_after, *_WAIT.findall(details)]
    wait = max((float(each) for each in waits if re.fullmatch(r"[0-9]+(\.[0-9]+)?", each)), default=None)
    return Complaint(status, message, details, wait)


def _status_for(details: str) -> int:
    signs = {
        404: "unexpected endpoint",  # LM Studio, at an address without /v1.
        429: f"quota|{_PASSING_LIMIT}",
        400: f"invalid_request|{_BAD_KEY}|{_MODERATED}|{_NO_MODEL}",
    }
    return next((status for status, sign in signs.items() if re.search(sign, details, re.IGNORECASE)), 500)


def explain(complaint: Complaint, said: str, model: str, address: str, key_cure: str) -> ModelError:
    """`said` is the complaint's message, fit to show."""
    status, says = complaint.status, complaint.says
    if status is None:
        return UnavailableError(
            f"Cannot reach {address}. {complaint.message}, correct --base-url, or run `wizardkit setup --model local`."
        )
    if status == 401 or (status in (400, 403) and says(_BAD_KEY)):
        return ModelError(f"{address} refused the API key. {key_cure}", lasting=True)
    if _is_spent(complaint):
        return ModelError(f"The quota at {address} is spent. Add credit, or choose another --model.", lasting=True)
    if status == 429 and says(_DAILY_QUOTA):
        return ModelError(
            f"Today's quota at {address} is spent. Come back tomorrow, raise it, or choose another --model.",
            lasting=True,
        )
    if status == 403:
        return ModelError(f"{address} forbids this: {said}. {key_cure}", lasting=True)
    if status == 404 and says("data policy|privacy"):
        return ModelError(
            f"No provider of {model} meets your account's data policy at {address}. "
            "Change its privacy settings, or choose another --model.",
            lasting=True,
        )
    if status == 404 and says("no (?:endpoints|allowed providers)"):
        return ModelError(f"{address} has no provider for {model}: {said}. Choose another --model.", lasting=True)
    if status == 404 or (status == 400 and says(_NO_MODEL)):
        hint = "" if address.endswith("/v1") or says(_NO_MODEL) else ", or its address lacks /v1"
        return ModelError(
            f"{address} has no model {model!r}{hint}. `wizardkit setup` lists a server's models.", lasting=True
        )
    if status == 413 or says(_TOO_LONG):
        return OverBudgetError(f"The prompt is too long for {model}.")
    if status in (402, 429):
        wait = f"{complaint.wait:.0f} seconds" if complaint.wait and complaint.wait >= 2 else "a minute"
        # Google's message for this speaks of billing, which is the wrong cure.
        detail = "" if says("billing") else f": {said}"
        return UnavailableError(f"{address} has hit its rate limit{detail}. Wait {wait}, then try again.")
    failure = UnavailableError if status == 408 or status >= 500 else ModelError
    return failure(f"{address} failed: {said}. Try again, or choose another --model.")


def _is_spent(complaint: Complaint) -> bool:
    if complaint.status == 402:
        return not complaint.says("in.flight")  # OpenRouter holds back credit for requests that are still running.
    passing = complaint.says(f"{_PASSING_LIMIT}|{_DAILY_QUOTA}")
    return bool(complaint.says(_NO_CREDIT) or (complaint.status == 429 and complaint.says("quota") and not passing))
