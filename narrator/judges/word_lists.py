"""The lists behind the word screen."""

import base64
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"
RUDE_WORDS = DATA / "rude_words.txt"
# What is harmless but holds a rude word is encoded too, after a mark that says which list it is on.
_MARKS = {"!": "innocent", "~": "syllables", "@": "rude_names"}


@cache
def word_lists() -> dict[str, list[str]]:
    """The lists of screen.toml by name, and the encoded ones. An encoded entry with no mark is "rude"."""
    readable = tomllib.loads((DATA / "screen.toml").read_text(encoding="utf-8"))
    lists = {name: [entry.strip() for entry in entries.split(",")] for name, entries in readable.items()}
    for entry in decode_entries(RUDE_WORDS.read_text(encoding="ascii")):
        lists.setdefault(_MARKS.get(entry[0], "rude"), []).append(entry.lstrip("".join(_MARKS)))
    return lists


def encode_entries(entries: Iterable[str]) -> str:
    """Base64, an entry a line: a child browsing the folder cannot read it, and a diff still shows what changed."""
    return "".join(base64.b64encode(entry.encode()).decode() + "\n" for entry in entries)


def decode_entries(encoded: str) -> list[str]:
    return [base64.b64decode(line).decode() for line in encoded.split()]
