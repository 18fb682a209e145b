"""Keeping a model's reasoning out of its answer."""

import re

_CLOSED = re.compile(r".*(?:</think(?:ing)?>|\[/THINK\])", re.DOTALL | re.IGNORECASE)
_OPENED = re.compile(r"<think(?:ing)?>|\[THINK\]", re.IGNORECASE)
_HALF_A_TAG = re.compile(r"(?:</?[a-z]{0,8}|\[/?[A-Z]{0,5})$")


def without_reasoning(reply: str) -> str:
    """The answer in a whole or partial reply, whose tags may be unopened, unclosed or cut in two."""
    closed = _CLOSED.match(reply)
    answer = reply[closed.end() :].lstrip() if closed else reply
    return _HALF_A_TAG.sub("", _OPENED.split(answer)[0])


def reasons_unannounced(reply: str) -> bool:
    """Whether the reasoning had no opening tag, so that it looked like an answer until it ended."""
    return bool(_CLOSED.match(reply)) and not _OPENED.search(reply)
