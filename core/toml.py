"""Parsing the TOML that users edit, in a time that no file can stretch."""

import re
import tomllib
from typing import Any

_DEEPEST_KEY = 16
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?|#[^\n]*",
    re.DOTALL,
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{_DEEPEST_KEY}}}")


def parse_toml(text: str) -> dict[str, Any]:
    """Raises `ValueError`, with the cause."""
    # tomllib's time and memory grow with the square of a dotted key's length.
    if _DEEP_KEY.search(_STRING_OR_COMMENT.sub("", text)):
        raise ValueError(f"a key is over {_DEEPEST_KEY} levels deep")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise ValueError("a value is nested too deeply") from None
