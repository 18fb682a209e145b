"""People's names at a table: one that can be seen, and two that can be told apart."""

from functools import cache
from unicodedata import normalize

import regex

from .text import one_line
from .words import tidy_spelling

# Joiners and variation selectors shape emoji and the scripts of Iran and India, so one may follow another character.
_UNSEEN = regex.compile(
    r"[[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Noncharacter_Code_Point}\u2800\U0001d159\ufffc]--[\u200c\u200d\ufe0f]]"
    r"|(?<![^\s\x00-\x7f])[\u200c\u200d\ufe0f]+",
    regex.V1,
)
_INK = regex.compile(r"[\p{L}\p{N}\p{P}\p{S}]")
_SAME_STROKES = str.maketrans("I1|0", "lllO")


def visible_name(typed: str) -> str:
    """On one line, without invisible characters. It is empty if nothing in it would show."""
    name = one_line(_UNSEEN.sub("", typed))
    return name if _INK.search(name) else ""


def look_alike(one: str, other: str) -> bool:
    """Whether two names differ only in case, or in characters that are drawn alike, such as Latin and Cyrillic "a"."""
    return any(first == second for first, second in zip(_looks(one), _looks(other), strict=True))


def _looks(name: str) -> tuple[str, ...]:
    plain = normalize("NFD", "".join(tidy_spelling(visible_name(name)).split()))
    drawn = "".join(map(_drawn_as, plain))
    return plain.casefold(), drawn.casefold().replace("0", "o").replace("1", "l"), drawn.translate(_SAME_STROKES)


@cache
def _drawn_as(character: str) -> str:
    """By Unicode's list of confusable characters. The lowest of a set stands for all, which is the Latin one if any."""
    if character.isascii():
        return character
    from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

    twins: list[str] = [twin["c"].strip("\u200e") for twin in confusables_data.get(character, ())]
    return min([character, *twins])
