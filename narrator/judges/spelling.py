"""Seeing through the ways of disguising a word: accents, digits, spaces, stars, stretched and shuffled letters."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from string import digits

# Cyrillic and Greek letters that look Latin.
_LOOKALIKES = str.maketrans(
    "\u0430\u0432\u0441\u0435\u043d\u0456\u0458\u043a\u043c\u043e\u0440\u0455\u0442\u0445\u0443"
    "\u03b1\u03b5\u03b9\u03ba\u03bd\u03bf\u03c1\u03c4\u03c5",
    "abcehijkmopstxyaeikvoptu",
)
# Latin letters that do not come apart into a plain one and an accent.
_UNCOMMON_LETTERS = str.maketrans("\u0131øłđðħəæœþ", "iolddhaeet")
_LETTERS = re.compile(r"[^\W_]+")
_DIGITS_AS_LETTERS = [str.maketrans("01345789@$!", f"o{one}eastbgasi") for one in "il"]
_WORD = re.compile(r"[a-z0-9@$]+(?:[*#!]+[a-z0-9@$]+)*(?:\*{2,}(?!\*))?")
_BOLD = re.compile(r"(?<![\w*])\*\*(\w[^*]*)\*\*")
_SPACED_OUT = re.compile(r"(?<![a-z0-9'])[a-z0-9@$](?:[ ._-]{1,3}[a-z0-9@$](?![a-z0-9'])){2,}")
# One character between two runs of letters. Apostrophes and brackets are always what they seem.
_GAP = re.compile(r"(?<![a-z])([a-z]+)([^a-z\s'`()])(?=([a-z]+))")
_PUNCTUATION = '-\u2013\u2014_.,;:/!?&+"“”'
# The star is for a word that has lost several different vowels.
_GAP_FILLERS = "aeiou*"
# Shorter words have too many innocent neighbours for a slip of one letter to mean anything.
_SHORTEST_TO_MISSPELL = 5
_MOST_DIGITS_AS_LETTERS = 3
_LONGEST_TO_SPLIT = 24
_TOO_LONG_FOR_CHANCE = 10


class Respeller:
    """Turns text into plain lower-case words, restoring any disguised word of `targets`.

    A target is also found when it is run together with one of `joiners`, and a `distinctive` one with anything at all.
    The `misspelt` targets are found after one slip of the keys. `ordinary` words are left as they are, and what
    `syllables` matches is taken out of a word, unless that word is two known ones.
    """

    def __init__(
        self,
        targets: Iterable[str],
        *,
        misspelt: Iterable[str],
        distinctive: Iterable[str],
        joiners: Sequence[str],
        ordinary: Iterable[str],
        syllables: re.Pattern[str],
    ) -> None:
        self._syllables = syllables
        self._distinctive = frozenset(distinctive)
        self._targets = frozenset(targets)
        self._ordinary = frozenset((*joiners, *ordinary))
        self._parts = self._targets | set(joiners)
        self._known = self._targets | self._ordinary
        self._slips = {slip: word for word in sorted(misspelt) for slip in _slips(word)}

    def __call__(self, text: str) -> str:
        letters = _SPACED_OUT.sub(lambda run: re.sub("[ ._-]", "", run[0]), _BOLD.sub(r"\1", _plain_letters(text)))
        words = [self._restore(word) for word in _WORD.findall(letters)]
        return " ".join(self._rejoin(words))

    def readings(self, text: str) -> set[str]:
        """A digit may stand for a letter, or only be stuck on a word. Inside one, any sign may be any vowel."""
        letters = _plain_letters(text)
        filled = (_GAP.sub(partial(_fill_gap, filler), letters) for filler in _GAP_FILLERS)
        return set(map(self, {letters, re.sub(r"\d+", " ", letters), *filled}))

    def _restore(self, word: str) -> str:
        if word in self._known or re.fullmatch(r"[$]?\d+(s|st|nd|rd|th)?", word):
            return word
        if (spared := self._syllables.sub("q", word)) != word:
            return self._two_words(word) or self._restore(spared)
        for spelling, table in product([word, *_without_outer_digits(word)], _DIGITS_AS_LETTERS):
            restored = self._recognise(spelling.translate(table))
            if restored and (spelling == word or restored not in self._ordinary):
                return restored
        pieces = re.findall("[^*#!]+", word)
        return word.translate(_DIGITS_AS_LETTERS[0]) if pieces == [word] else " ".join(map(self._restore, pieces))

    def _two_words(self, word: str) -> str | None:
        cuts = range(1, min(len(word) - 1, _LONGEST_TO_SPLIT))
        return next((f"{word[:cut]} {word[cut:]}" for cut in cuts if {word[:cut], word[cut:]} <= self._parts), None)

    def _recognise(self, word: str) -> str | None:
        if "*" in word or "#" in word:
            return self._fill_blanks(word)
        for spelling in (word, re.sub(r"(.)\1{2,}", r"\1\1", word), re.sub(r"(.)\1{2,}", r"\1", word)):
            if spelling in self._known:
                return spelling
        return self._slips.get(word) or self._split(word)

    def _fill_blanks(self, word: str) -> str | None:
        blanked = re.compile(re.sub("[*#]", ".", word))
        return min(filter(blanked.fullmatch, self._targets), default=None)

    def _split(self, word: str) -> str | None:
        """A target that has been run together with its neighbour."""
        for cut in range(1, min(len(word), _LONGEST_TO_SPLIT)):
            left, right = word[:cut], word[cut:]
            pieces = {piece if piece in self._parts else piece.removesuffix("s") for piece in (left, right)}
            if pieces <= self._parts and pieces & self._targets:
                return f"{left} {right}"
            if len(left) > 1 and len(right) > 1 and pieces & self._distinctive:
                return f"{left} {right}"
        return None

    def _rejoin(self, words: list[str]) -> Iterator[str]:
        """Mend a target that has been broken in two, unless it could as well be two innocent words."""
        index = 0
        while index < len(words):
            pieces = words[index : index + 2]
            joined = "".join(pieces)
            is_target = len(joined) >= _SHORTEST_TO_MISSPELL and joined in self._targets
            broken = is_target and (len(joined) >= _TOO_LONG_FOR_CHANCE or self._ordinary.isdisjoint(pieces))
            yield joined if broken else words[index]
            index += 2 if broken else 1


def _plain_letters(text: str) -> str:
    """Lower case, without accents, invisible characters or look-alike letters."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_UNCOMMON_LETTERS).replace("’", "'")
    shown = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
    return _LETTERS.sub(lambda word: _as_latin(word[0]), shown)


def _as_latin(word: str) -> str:
    """A real Russian or Greek word is left alone: a few of its letters would spell things by chance."""
    latin = word.translate(_LOOKALIKES)
    return latin if latin.isascii() or re.search("[a-z]", word) else word


def _fill_gap(filler: str, gap: re.Match[str]) -> str:
    """Punctuation between two words or two initials is left alone: "fish-tank" and "J.P." hide nothing."""
    before, sign, after = gap.groups()
    parts_words = len(before + after) == 2 or all(re.search("[aeiouy]", side) for side in (before, after))
    return gap[0] if sign in _PUNCTUATION and parts_words else before + filler


def _without_outer_digits(word: str) -> Iterator[str]:
    """The word without a number stuck on either end. The nearest digits may still stand for letters."""
    start, end = len(word) - len(word.lstrip(digits)), len(word.rstrip(digits))
    if start or end < len(word):
        for before, after in product(range(_MOST_DIGITS_AS_LETTERS + 1), repeat=2):
            if before <= start and after <= len(word) - end and (before or after or end - start > 2):
                yield word[start - before : end + after]


def _slips(word: str) -> Iterator[str]:
    """The word with an inner letter dropped or doubled, or two neighbours swapped."""
    if len(word) >= _SHORTEST_TO_MISSPELL:
        for index in range(1, len(word) - 1):
            yield word[:index] + word[index + 1 :]
            yield word[:index] + word[index] + word[index:]
            yield word[:index] + word[index + 1] + word[index] + word[index + 2 :]
