"""The part of the screen that needs no model: rude words, and any mention of a real group of people."""

import re
from collections.abc import Iterable
from functools import cache, partial

from .spelling import Respeller
from .word_lists import word_lists

_RESPELT = ("rude", "groups", "nations", "traits", "people", "sexes")
_DISTINCTIVE_LENGTH = 6
ANYBODY = "Alex"


def screen_text(text: str) -> bool:
    """Whether `text` is free of listed swearing, slurs, sex and gore, and leaves real groups of people out of it."""
    return word_screen().allows(text)


class WordScreen:
    """The lists of `word_lists`, compiled."""

    def __init__(self, lists: dict[str, list[str]]) -> None:
        targets = [entry.strip("*") for name in _RESPELT for entry in lists[name]]
        targets += [f"{name}s" for name in lists["groups"] + lists["nations"]]
        words = [target for target in targets if " " not in target]
        long_rude_words = [word for word in lists["rude"] if word.isalpha() and len(word) >= _DISTINCTIVE_LENGTH]
        distinctive, syllables = lists["distinctive"] + long_rude_words, _syllables(lists["syllables"])
        self.respeller = partial(Respeller, words, distinctive=distinctive, syllables=syllables)
        self._respell = self.respeller(misspelt=words, joiners=lists["joiners"], ordinary=lists["ordinary"])
        name = "|".join(map(str.capitalize, lists["plain_names"]))
        self._plainly_a_name = re.compile(
            rf"^\W*(?:{name})\W*$|\b(?i:{any_of(lists['titles'])})\.? (?:{name})\b"
            rf"|(?:^|(?<=[.!?,] ))(?:{name})(?= {any_of(lists['deeds'])}\b)"
        )
        self._innocent = _whole_words(any_of(lists["innocent"]))
        self._unmistakable = _whole_words(any_of(entry for entry in lists["rude"] if entry[0] == entry[-1] == "*"))
        self._particular_people = _whole_words(f"{any_of(lists['particular'])} {any_of(lists['sexes'])}")
        self._sexes = _whole_words(any_of(lists["sexes"]))
        self._sensitive = _whole_words(any_of(lists["sensitive"]))
        self._stopped = _whole_words(
            f"{any_of(lists['rude'] + lists['groups'])}s?",
            f"{any_of(lists['nations'])}(?:s|(?! {any_of(lists['things'])}(?:e?s)?\\b))",
            f"{any_of(lists['traits'])} {any_of(lists['people'])}",
            f"[a-z]{{0,20}}{any_of(lists['traits'] + lists['groups'])} people",
            any_of(lists["generalisations"]),
        )

    def allows(self, text: str) -> bool:
        return all(map(self.passes, self._respell.readings(self._plainly_a_name.sub(ANYBODY, text))))

    def passes(self, respelt: str) -> bool:
        """Whether a text that is already in plain lower-case words holds nothing listed."""
        words = self._innocent.sub("_", respelt)
        return not (self._stopped.search(words) or self._sexes.search(self._particular_people.sub("_", words)))

    def swears(self, text: str) -> bool:
        """Whether `text` holds one of the few English words that are rude in a line of any language."""
        return any(self._unmistakable.search(self._innocent.sub("_", each)) for each in self._respell.readings(text))

    def is_sensitive(self, text: str) -> bool:
        """Whether `text` speaks of people in a way that is harmless in a story but not in a jibe."""
        return bool(self._sensitive.search(self._respell(text)))


@cache
def word_screen() -> WordScreen:
    return WordScreen(word_lists())


def any_of(entries: Iterable[str]) -> str:
    """A pattern for any entry. A star in an entry stands for the rest of a word."""
    return "(?:" + "|".join(re.escape(entry.lower()).replace(r"\*", "[a-z]{0,20}") for entry in entries) + ")"


def _syllables(entries: Iterable[str]) -> re.Pattern[str]:
    """A pattern for the letters of any entry, without the rest of the word that its stars stand for."""
    patterns = (re.sub(r"\\b\*|\*\\b", "", rf"\b{entry}\b") for entry in entries)
    return re.compile("|".join(patterns))


def _whole_words(*patterns: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")
