"""Finding prompts in an insult, whatever their case, articles and endings."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, permutations
from unicodedata import normalize

from ...core.words import folded, places_of, runs_of_letters, words
from .options import MOST_IN_AN_INSULT

_ACCENTS = re.compile("[\u0300-\u036f]")
_SMALL_WORDS = frozenset({"a", "an", "the", "some", "your", "ur", "yer", "thy", "my", "his", "her", "their", "its"})
_IRREGULAR = {"geese": "goose", "mice": "mouse", "teeth": "tooth", "feet": "foot", "men": "man", "children": "child"}
_LAST_LETTERS = {"v": "f", "y": "i"}
_ENDING = re.compile(r"(?<=...)(?:iest|ier|ing|est|ied|ily|ed|er|ly|ie|e|y|i)$")

Reading = dict[str, range]
"""Which words of an insult each prompt takes."""


def prompts_in(text: str, names: Iterable[str], count: int | None = None) -> list[str]:
    """Those of `names` that `text` holds, in its order. A word serves one prompt, and the longer has first call.

    Prompts can overlap, so if another reading finds exactly `count` of them (by default, all), that one is taken.
    """
    said, wanted = _sounds(text), {name: _sounds(name) for name in names}
    spans = {
        name: [range(start, start + len(wanted[name])) for start in places_of(wanted[name], said)]
        for name in sorted(wanted, key=lambda name: (-len(wanted[name]), name.lower() not in text.lower()))
    }
    reading, count = _filled({}, spans), len(wanted) if count is None else count
    if len(reading) != count and count <= MOST_IN_AN_INSULT:
        reading = next((each for each in _readings(spans, count) if _filled(each, spans) == each), reading)
    return sorted(reading, key=lambda name: reading[name].start)


def key_words(text: str) -> tuple[str, ...]:
    """The roots of the words that matter. There are none if `text` could never be found in an insult."""
    plain = _ACCENTS.sub("", normalize("NFKD", re.sub("['’]", "", text.casefold())))
    return _roots(runs_of_letters(plain)) if _sounds(text) else ()


def _sounds(text: str) -> tuple[str, ...]:
    """As `key_words`, but looser, and in pieces that can be found in a script with no spaces."""
    return _roots(words(folded(text).replace("'", "")))


def _filled(reading: Reading, spans: Mapping[str, Sequence[range]]) -> Reading:
    """With each further prompt that the unused words hold."""
    reading = dict(reading)
    for name in (name for name in spans if name not in reading):
        used = {place for span in reading.values() for place in span}
        if span := next(filter(used.isdisjoint, spans[name]), None):
            reading[name] = span
    return reading


def _readings(spans: Mapping[str, Sequence[range]], count: int) -> Iterator[Reading]:
    """A way, where there is one, for each choice of `count` prompts to come in each order."""
    for chosen in combinations(filter(spans.get, spans), count):
        others = [places for name, places in spans.items() if name not in chosen]
        # A prompt that shares no word with the chosen ones would be left over in any order.
        reach = {place for name in chosen for span in spans[name] for place in span}
        if any(reach.isdisjoint(span) for places in others for span in places):
            continue
        for order in permutations(chosen):
            reading, end = {}, 0
            for name in order:
                if (span := next((span for span in spans[name] if span.start >= end), None)) is None:
                    break
                reading[name], end = span, span.stop
            else:
                yield reading


def _roots(said: Iterable[str]) -> tuple[str, ...]:
    return tuple(_root(word) for word in said if word not in _SMALL_WORDS)


@lru_cache(maxsize=4096)  # By the word: a cache of whole insults would grow with every game that a server hosts.
def _root(word: str) -> str:
    word = _IRREGULAR.get(word, word)
    word = re.sub(r"(?<=..[^s])s$", "", re.sub(r"(?<=..)ves$", "f", word))
    # Twice, so that "puddings" and "pudding", or "gatherer" and "gather", come to the same.
    word = _ENDING.sub("", _ENDING.sub("", word))
    return re.sub(r"([a-z])\1$", r"\1", word[:-1] + _LAST_LETTERS.get(word[-1], word[-1]))
