"""What counts as a word in any script, and whether a text holds a phrase."""

from collections.abc import Sequence
from unicodedata import normalize

import regex

# Chinese, Japanese, Thai and their neighbours put no spaces between words, and Korean none before a particle.
_UNSPACED = r"[[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\p{Line_Break=SA}]&&[\p{L}\p{N}]]"
_SPACED = rf"(?:[[\p{{L}}\p{{N}}]--{_UNSPACED}]\p{{M}}*)+"
_WORD = regex.compile(rf"{_UNSPACED}\p{{M}}*|{_SPACED}(?:'{_SPACED})?", regex.V1)
_IS_UNSPACED = regex.compile(_UNSPACED, regex.V1)
_RUN = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*")
_IGNORABLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# Accents, the Indian nukta, and Hebrew and Arabic vowels. In other scripts a mark makes another word.
_OFTEN_LEFT_OFF = regex.compile("[\u0300-\u036f\u093c\u09bc\u0a3c\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u0652\u0640]")


def tidy_spelling(text: str) -> str:
    """One way of writing what can be typed in several, such as a full-width letter, with nothing invisible."""
    plain = normalize("NFKC", _IGNORABLE.sub("", text.replace("\u200b", " "))).replace("’", "'")
    # NFKC splits a Thai and a Lao vowel in two, which fonts then draw badly.
    return plain.replace("\u0e4d\u0e32", "\u0e33").replace("\u0ecd\u0eb2", "\u0eb3")


def folded(text: str) -> str:
    """Without case or accents. A dotless i counts as an i, since the two have one capital."""
    letters = normalize("NFD", tidy_spelling(text).casefold().replace("\u0131", "i"))
    return normalize("NFC", _OFTEN_LEFT_OFF.sub("", letters))


def words(text: str) -> list[str]:
    """In lower case. Where a script has no spaces, each character counts as a word."""
    return _WORD.findall(tidy_spelling(text).lower())


def runs_of_letters(text: str) -> list[str]:
    """In lower case, whatever stands between spaces and punctuation. In Japanese that may be a whole clause."""
    return _RUN.findall(tidy_spelling(text).lower())


def is_unspaced(text: str) -> bool:
    """Whether any of `text` is in a script that does not mark where words end."""
    return bool(_IS_UNSPACED.search(text))


def places_of(wanted: Sequence[str], said: Sequence[str]) -> list[int]:
    """Everywhere that the words `wanted` come in a row."""
    starts = (place for place, word in enumerate(said) if wanted and word == wanted[0])
    return [start for start in starts if tuple(said[start : start + len(wanted)]) == tuple(wanted)]


def contains(text: str, phrase: str) -> bool:
    """Whether `text` has the words of `phrase` in a row, whatever their case, accents and punctuation.

    The last word may have an ending added.
    """
    wanted, said = (" ".join(words(folded(each).replace("'", " "))) for each in (phrase, text))
    if not wanted:
        return phrase in text
    # What is added to a Thai character is a vowel or a tone, and makes another word.
    return f" {wanted}{' ' * is_unspaced(wanted.rpartition(' ')[2])}" in f" {said} "
