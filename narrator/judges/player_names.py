"""Letting players' own names past the screen, though some are spelt like a listed word."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from ...core.words import folded
from .spelling import Respeller
from .word_lists import word_lists
from .word_screen import ANYBODY, any_of, word_screen

_LETTERS = re.compile(r"[^\W\d_]+")
_SHORTEST_JOINER = 3
_SHORTEST_TO_MISSPELL = 6


def without_names(text: str, names: Iterable[str]) -> str:
    """`text` as the screen should read it at a table where people have these names, such as Christian or Ms Islam.

    Each gives way to a plain name, unless it is a jibe or is being used as a word, as in "a Christian".
    """
    if not (spellings := sorted({spelling for name in names for spelling in _stumbling_blocks(name)})):
        return text
    lists = word_lists()
    mention = (
        rf"(?<!\w)(?P<article>(?i:{any_of(lists['articles'])}) )?(?:{'|'.join(spellings)})(?!\w)"
        rf"(?P<noun> (?i:{any_of(lists['people'] + lists['jibes'])})\b)?"
    )
    return re.sub(mention, lambda found: found[0] if found["article"] or found["noun"] else ANYBODY, text)


@lru_cache(maxsize=256)
def _stumbling_blocks(name: str) -> set[str]:
    """The words of a fit name that the screen might stop, as they were typed and with a capital."""
    parts = [part for part in _LETTERS.findall(name) if folded(part) in _listed() or not word_screen().allows(part)]
    return {form for part in parts for form in (part, part.capitalize())} if parts and _is_fit(name) else set()


def _is_fit(name: str) -> bool:
    """A listed word that is also a name may be in it, as a word by itself and with no English around it."""
    lists, parts = word_lists(), set(_LETTERS.findall(folded(name)))
    excused = parts & _listed() if parts.isdisjoint(lists["joiners"] + lists["people"] + lists["jibes"]) else set()
    readings = (["_" if word in excused else word for word in each.split()] for each in _respeller().readings(name))
    return all(word_screen().passes(" ".join(words)) for words in readings)


@cache
def _listed() -> frozenset[str]:
    return frozenset(name for kind in ("plain_names", "names", "rude_names") for name in word_lists()[kind])


@cache
def _respeller() -> Respeller:
    """The world has so many names that being one letter from a short listed word, or two, says little."""
    lists = word_lists()
    return word_screen().respeller(
        misspelt=[entry.strip("*") for entry in lists["rude"] if len(entry) >= _SHORTEST_TO_MISSPELL],
        joiners=[word for word in lists["joiners"] if len(word) >= _SHORTEST_JOINER] + lists["jibes"],
        ordinary=[*lists["ordinary"], *_listed()],
    )
