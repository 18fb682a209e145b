"""The lists behind the word screen."""

import base64
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

DATA = Path(__file__).parent / "data"
RUDE_WORDS = DATA / "rude_words.txt"
# Marks a harmless phrase that would otherwise be stopped. These are encoded too, as they hold the same words.
EXCEPTION = "!"


@cache
def word_lists() -> dict[str, list[str]]:
    """The lists of screen.toml by name, with the encoded entries as "rude" and the exceptions as "innocent"."""
    readable = tomllib.loads((DATA / "screen.toml").read_text(encoding="utf-8"))
    lists = {name: [entry.strip() for entry in entries.split(",")] for name, entries in readable.items()}
    encoded = decode_entries(RUDE_WORDS.read_text(encoding="ascii"))
    lists["rude"] = [entry for entry in encoded if not entry.startswith(EXCEPTION)]
    lists["innocent"] = [entry.removeprefix(EXCEPTION) for entry in encoded if entry.startswith(EXCEPTION)]
    return lists


def encode_entries(entries: Iterable[str]) -> str:
    """Base64, an entry a line: a child browsing the folder cannot read it, and a diff still shows what changed."""
    return "".join(base64.b64encode(entry.encode()).decode() + "\n" for entry in entries)


def decode_entries(encoded: str) -> list[str]:
    return [base64.b64decode(line).decode() for line in encoded.split()]
