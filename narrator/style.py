"""A table's wishes for tone, setting and length are one sentence. Models read it whole; code acts on the length."""

import re

_NUMBERS = {"a single": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = re.compile(rf"\b([1-9]|{'|'.join(_NUMBERS)})(?: \w+)?[ -](?:sentence|line)s?\b", re.IGNORECASE)
_SHORT = re.compile(r"\b(?:short|shorter|brief|briefly|terse|snappy|concise)\b", re.IGNORECASE)
_LONG = re.compile(r"(?<!not )(?<!too )\b(?:long|longer|lengthy|detailed|wordy|paragraph)\b(?! ago)", re.IGNORECASE)


def sentences_wanted(style: str) -> int | None:
    """How many sentences the style asks for, if it speaks of length."""
    if count := _COUNT.search(style):
        return _NUMBERS.get(count[1].lower()) or int(count[1])
    return 1 if _SHORT.search(style) else 5 if _LONG.search(style) else None
