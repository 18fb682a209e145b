"""Spells as they are said: from words to a phrase, and from a typed phrase back to words."""

import re
import zlib
from collections.abc import Iterable, Sequence, Set
from difflib import get_close_matches
from functools import cache

from ...core.errors import IllegalMoveError
from ...core.words import folded, is_unspaced, runs_of_letters, tidy_spelling
from .words import Word

_LINKING = """
    a about above across against all along an and another are around as at away be behind below beneath beside between
    but by down for from full her him his i in inside into is it its like made me more my myself near of off on onto or
    our out over so some than that the their them then these this those through to toward towards under underneath up
    upon very which while who with within you your
"""
# Japanese, Chinese, Korean, Thai and Hindi, a line each.
_PARTICLES = """
    の を に で と が は へ や な も から まで
    的 之 和 与 與 用 把
    의 을 를 이 가 은 는 와 과 로 으로 에
    ของ แห่ง ที่ และ ด้วย กับ ใส่
    का की के को से और में पर एक
"""
LINKING_WORDS = frozenset(f"{_LINKING} {_PARTICLES}".split())
_SHAPE = re.compile(r"(a?)(m?s?)(?:s|f([ms]?s)?)")
_LONGEST_RUN = 250
_ENDINGS = ("s", "es", "d", "ed", "ing", "ings", "y", "ey", "ly", "ish", "en", "er", "ers", "est", "ous", "like")


def speak(words: Sequence[Word]) -> str:
    """A phrase such as "hurl a swarm of frozen bees". Words in an ungrammatical order are said as they stand."""
    if not has_shape(words) or words[0].role != "action":
        return thing(words)
    action = words[0]
    victim = "you" if action.linked_by and action.purpose in ("attack", "hindrance") else ""
    return " ".join(filter(None, [action.word, victim, action.linked_by, thing(words)]))


def thing(words: Sequence[Word]) -> str:
    """The spell without its action, as something that can be talked about: "a swarm of frozen bees"."""
    if not has_shape(words):
        return " ".join(word.word for word in words)
    words = [word for word in words if word.role != "action"]
    form = next((place for place, word in enumerate(words) if word.role == "form"), None)
    if form is None:
        return _heap(words)
    named = " ".join([*(word.adjective or word.word for word in words[:form]), words[form].word])
    filling = f" of {_heap(words[form + 1 :])}" if words[form + 1 :] else ""
    return f"{'an' if named[0] in 'aeiou' else 'a'} {named}{filling}"


def has_shape(words: Sequence[Word]) -> bool:
    return bool(_SHAPE.fullmatch("".join(word.role[0] for word in words)))


def _heap(words: Sequence[Word]) -> str:
    """Such as "frozen bees", "custard sharks" or "geese on toasters"."""
    *before, last = words
    described = [word.adjective or word.word for word in before]
    if before and before[-1].role == "stuff" and not before[-1].adjective and (before[-1].plural or not last.plural):
        links = ("and",) if not before[-1].plural else ("with", "on", "and") if last.plural else ("in", "full of")
        link = links[zlib.crc32(f"{before[-1].word} {last.word}".encode()) % len(links)]
        described[-1] = f"{before[-1].plural or before[-1].word} {link}" if last.word.isascii() else described[-1]
    return " ".join([*described, last.plural or last.word])


def find_words(line: str, hand: Sequence[Word], where: str = "your hand", spare: Set[str] = frozenset()) -> list[Word]:
    """The words of `hand` that `line` uses, in order, whatever their case and endings. It may have `spare` ones too."""
    free = LINKING_WORDS | {word.linked_by for word in hand}
    found: list[Word] = []
    for token in (part for run in tokens(line) for part in _parted(run, hand, free)):
        matches = _matches(token, hand, found)
        if not matches and token not in free and token not in spare:
            near = get_close_matches(token, [word.word for word in hand], n=1, cutoff=0.7)
            raise IllegalMoveError(f"{token!r:.40} is not in {where}." + (f" Did you mean {near[0]}?" if near else ""))
        for word in matches:
            if word in found:
                raise IllegalMoveError(f"{word.word!r} is there twice, and a word serves only once.")
            found.append(word)
    return found


def tokens(line: str) -> list[str]:
    return runs_of_letters(re.sub(r"'(?:s|ll|m|d|ve)?\b", "", tidy_spelling(line).lower()))


def _parted(run: str, hand: Sequence[Word], free: Set[str]) -> list[str]:
    """In a script with no spaces, the fewest known words that make up `run`, or as much of its start as they can."""
    if not is_unspaced(run):
        return [run]
    known = sorted({form for word in hand for form in _spellings(word)} | free - {""})
    ways: dict[int, list[str]] = {0: []}
    for start in range(min(len(run), _LONGEST_RUN)):
        for word in known if start in ways else ():
            if run.startswith(word, start):
                way = [*ways[start], word]
                ways[start + len(word)] = min(ways.get(start + len(word), way), way, key=len)
    return [*ways[max(ways)], *filter(None, [run[max(ways) :]])]


def _matches(token: str, hand: Sequence[Word], used: Sequence[Word]) -> list[Word]:
    """One word, or two run together as in "flameball"."""
    if exact := [word for word in hand if word.word == token]:
        return exact
    if token in LINKING_WORDS:
        return []
    if inflected := sorted((word for word in hand if token in _forms(word)), key=used.__contains__):
        return inflected[:1]
    if unaccented := [word for word in hand if folded(token) in map(folded, _spellings(word))]:
        return unaccented[:1]
    pairs = ([first, second] for first in hand for second in hand if token.startswith(first.word))
    return next((pair for pair in pairs if token.removeprefix(pair[0].word) in _forms(pair[1])), [])


def _spellings(word: Word) -> set[str]:
    return {word.word, word.plural, word.adjective, *runs_of_letters(word.other_forms)} - {""}


@cache
def _forms(word: Word) -> frozenset[str]:
    return inflections(_spellings(word))


def inflections(spellings: Iterable[str]) -> frozenset[str]:
    given = set(spellings)
    roots = {
        root for form in given for root in (form, form + form[-1], form.removesuffix("e"), re.sub("y$", "i", form))
    }
    return frozenset(given | {root + ending for root in roots for ending in _ENDINGS})
