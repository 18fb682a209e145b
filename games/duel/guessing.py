"""Guessing what an English word does in a duel: from the words that we know, or else from its ending."""

import csv
import re
from collections.abc import Container, Iterator, Mapping
from functools import cache
from pathlib import Path

Traits = Mapping[str, str]
"""A word's cells, without the word itself."""

_ADJECTIVE = re.compile(r"(?<=...)(?:ing|ed|ous|ful|less|ish|ive|able|ible|ic|ical|like|ly)$")
_WEAK_ADJECTIVE = re.compile(r"(?<=...)(?:y|en|al|est)$")
_VERB = re.compile(r"...(?:ify|ize|ise)$")
_PLURAL = re.compile(r"(?<=...)e?s$")
_SHORTEST_PART = 3


def guess(word: str, ours: Mapping[str, Traits]) -> Traits | None:
    """None if there is nothing to go on. `ours` is the game's own list."""

    def known(*spellings: str) -> Traits | None:
        return next(filter(None, (ours.get(each) or _lexicon().get(each) for each in spellings)), None)

    if exact := known(word):
        return exact
    if single := known(*_roots(word, _PLURAL), word[:-1] * word.endswith("s"), _singulars().get(word, "")):
        # "A walls of bees" will not do, so a plural is always stuff.
        return _meaning(single) | {"role": "stuff", "purpose": single.get("purpose") or "trick"}
    if root := known(*_roots(word, _ADJECTIVE), *_roots(word, _WEAK_ADJECTIVE)):
        purpose = root.get("purpose", "")
        return _meaning(root) | {"role": "modifier", "purpose": "" if purpose == "trick" else purpose}
    for place in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        if (first := known(word[:place])) and (last := known(word[place:])):
            return _meaning(last) | {"element": last.get("element") or first.get("element", "")}
    if _ADJECTIVE.search(word):
        return {"role": "modifier"}
    return {"role": "action", "purpose": "trick"} if _VERB.search(word) else None


def known_words(roles: Container[str], purposes: Container[str]) -> list[str]:
    return [word for word, traits in _lexicon().items() if traits["role"] in roles and traits["purpose"] in purposes]


def _meaning(traits: Traits) -> dict[str, str]:
    return {name: traits.get(name, "") for name in ("role", "purpose", "element", "effect")}


def _roots(word: str, ending: re.Pattern[str]) -> Iterator[str]:
    """Such as burn, blaze, spin and fury, for burning, blazing, spinning and furious."""
    if (root := ending.sub("", word)) != word:
        yield from (root, f"{root}e", re.sub(r"(.)\1$", r"\1", root), re.sub("i$", "y", root))


@cache
def _lexicon() -> dict[str, Traits]:
    """In lexicon.csv, rat+ has a regular plural and mouse+mice its own. A word's first entry counts."""
    lexicon: dict[str, Traits] = {}
    for row in csv.DictReader(Path(__file__).with_name("lexicon.csv").read_text(encoding="utf-8").splitlines()):
        for entry in row.pop("words").split():
            word, counted, plural = entry.partition("+")
            lexicon.setdefault(word, row | {"plural": plural or with_s(word) if counted else ""})
    return lexicon


@cache
def _singulars() -> dict[str, str]:
    return {traits["plural"]: word for word, traits in _lexicon().items() if traits["plural"]}


def with_s(word: str) -> str:
    """A regular plural, or a verb as it follows "it"."""
    return re.sub(r"(?<=[^aeiou])y$", "ie", word) + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")
