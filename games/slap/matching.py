"""Finding prompts in an insult, whatever their case, articles and endings."""

import re
from collections.abc import Iterable
from functools import lru_cache
from unicodedata import normalize

_ACCENTS = re.compile("[\u0300-\u036f]")
# In the scripts of India, Thailand and Japan, a mark makes another word.
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0963\u0971-\u0eff\u3099\u309a])+")
_SMALL_WORDS = frozenset({"a", "an", "the", "some", "your", "ur", "yer", "thy", "my", "his", "her", "their", "its"})
_IRREGULAR = {"geese": "goose", "mice": "mouse", "teeth": "tooth", "feet": "foot", "men": "man", "children": "child"}
_LAST_LETTERS = {"v": "f", "y": "i"}
_ENDING = re.compile(r"(?<=...)(?:iest|ier|ing|est|ied|ily|ed|er|ly|ie|e|y|i)$")


def prompts_in(text: str, names: Iterable[str]) -> list[str]:
    """Those of `names` that `text` holds, in its order. A word serves one prompt, and the longer has first call."""
    spoken: list[str | None] = list(key_words(text))
    places = {}
    for name in sorted(names, key=lambda name: -len(key_words(name))):
        wanted = list(key_words(name))
        for place in range(len(spoken)):
            if wanted and spoken[place : place + len(wanted)] == wanted:
                places[name] = place
                spoken[place : place + len(wanted)] = [None] * len(wanted)
                break
    return sorted(places, key=places.__getitem__)


def key_words(text: str) -> tuple[str, ...]:
    """The roots of the words that matter."""
    plain = _ACCENTS.sub("", normalize("NFKD", text.casefold()))
    return tuple(_root(word) for word in _WORD.findall(re.sub("['’]", "", plain)) if word not in _SMALL_WORDS)


@lru_cache(maxsize=4096)  # By the word: a cache of whole insults would grow with every game that a server hosts.
def _root(word: str) -> str:
    word = _IRREGULAR.get(word, word)
    word = re.sub(r"(?<=..[^s])s$", "", re.sub(r"(?<=..)ves$", "f", word))
    # Twice, so that "puddings" and "pudding", or "gatherer" and "gather", come to the same.
    word = _ENDING.sub("", _ENDING.sub("", word))
    return re.sub(r"([a-z])\1$", r"\1", word[:-1] + _LAST_LETTERS.get(word[-1], word[-1]))
