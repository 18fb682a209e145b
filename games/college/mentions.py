"""Finding cards, people and things in what players say. New things are known only by English word patterns."""

import re
from collections.abc import Iterable, Mapping, Sequence
from textwrap import shorten

import regex

from ...core.words import folded, places_of, tidy_spelling, words

_BETWEEN_CLAUSES = regex.compile(r"[^\w\s'-]|--")
_ARTICLES = ("the", "a", "an", "some", "your", "our", "their", "his", "her", "its")
_COUNTS = ("two", "three", "four", "five", "six", "ten", "twenty", "forty", "hundred", "thousand", "several", "many")
_LINKS = """
    about above across after again against all along and are around as at away back be because been before behind
    being below beside between but by can could did do does down during for from had has have he here i if in inside
    into is it just keep keeps like may me must my near need needs no nor not now of off on once onto or out outside
    over past she should so than that them then there these they this those through to too toward towards under until
    up upon us want wants was we were when where which while who whose will with without would you
"""
# Verbs that no ending gives away.
_VERBS = "ate began blew broke came caught fell flew gave got grew made ran sat stole stood stuck threw took went woke"
_NOT_NOUNS = frozenset((*_LINKS.split(), *_VERBS.split(), *_ARTICLES, *_COUNTS))
# Nouns that nobody can aim a spell at.
_ABSTRACT = """
    bang bit case couple day disc end few flash hour idea last little lot magic middle minute moment morning night
    other problem reason rest result rule same second side spell term thing time top way week while year
"""
_TITLED = re.compile(r"\b(?:Professor|Prof|Doctor|Dr|Dean|Mr|Mrs|Ms|Miss|Sir|Lady|Lord|Coach|Captain)\.? [A-Z][a-z]+")
_BARE_PLURAL = re.compile(r"(?:^|[.!?] )(?:[A-Z][a-z]+ )??([A-Za-z]+s) (?:are|have|keep)\b")
_ENDS_IN_S = re.compile(r"[^su'’]s$")
_LONGEST_PHRASE, _LONGEST_NAME = 3, 60


def names_in(text: str, names: Iterable[str]) -> list[str]:
    """The `names` that `text` spells out, in the order that it does."""
    return _in_order(_words(text), {name: _words(name) for name in names})


def targets_in(text: str, cast: Iterable[str]) -> list[str]:
    """The members of `cast` that `text` speaks of, in order. "the giant ladle" answers to "ladles" too."""
    return _in_order([_singular(word) for word in _words(text)], {name: _noun(name) for name in cast})


def closest(text: str, choices: Sequence[str]) -> int | None:
    """The number of the choice that shares the most words with `text`, if any shares one."""
    shared = [len(_roots(text) & _roots(choice)) for choice in choices]
    return shared.index(max(shared)) if any(shared) else None


def things_in(text: str, *, only_new: bool = False) -> list[str]:
    """People and things, as "the angry swan". With `only_new`, just those that come in with "a" or a title."""
    text = tidy_spelling(text)
    found = _TITLED.findall(text)
    if not only_new:
        found += [f"the {noun.lower()}" for noun in _BARE_PLURAL.findall(text) if noun.lower() not in _NOT_NOUNS]
    for clause in _BETWEEN_CLAUSES.split(_TITLED.sub(",", text)):
        said = [word for each in clause.split() if (word := each.strip("'-_"))]
        for place, word in enumerate(said):
            one = word.lower() in ("a", "an")
            starts = one or (not only_new and word.lower() in (*_ARTICLES, *_COUNTS))
            if starts and (phrase := _phrase(said[place + 1 :], singular=one)):
                found.append(f"the {phrase}")
    first_of_each: dict[tuple[str, ...], str] = {}
    for name in found:
        first_of_each.setdefault(_noun(name), name)
    return [name for name in first_of_each.values() if len(name) <= _LONGEST_NAME]


def gist(text: str, size: int) -> str:
    """The start of `text`, in at most `size` characters, ending with a whole sentence where one fits."""
    if len(text) <= size:
        return text
    sentences = re.match(r".{20,}[.!?](?= )", text[:size])
    clipped = sentences[0] if sentences else shorten(text, size, placeholder="…")
    return clipped if len(clipped) > 1 else text[: size - 1] + "…"


def _in_order(spoken: Sequence[str], wanted: Mapping[str, Sequence[str]]) -> list[str]:
    places = {name: found[0] for name in wanted if (found := places_of(wanted[name], spoken))}
    return sorted(places, key=places.__getitem__)


def _phrase(said: list[str], *, singular: bool) -> str:
    """The words up to the first that seems not to belong to the noun."""
    kept: list[str] = []
    for word, following in zip(said, [*said[1:], ""], strict=False):
        takes_s = _ENDS_IN_S.search(word) and (singular or following.lower() in _ARTICLES)
        verb = takes_s or (following and word.endswith(("ing", "ed", "ly")))
        if word.lower() in _NOT_NOUNS or (kept and (verb or _ENDS_IN_S.search(kept[-1]))):
            break
        kept.append(word)
    usable = 0 < len(kept) <= _LONGEST_PHRASE and _singular(kept[-1].lower()) not in map(_singular, _ABSTRACT.split())
    return " ".join(kept) if usable else ""


def _words(text: str) -> list[str]:
    return [word.removesuffix("'s") for word in words(folded(text))]


def _singular(word: str) -> str:
    return {"geese": "goose", "mice": "mouse"}.get(word) or re.sub(r"(?<=..)(?:ies|ves|es|s|e|y|f)$", "", word)


def _noun(name: str) -> tuple[str, ...]:
    """What a thing goes by: "shelf" for "the shelf of jars", but the whole of "first-years" or of a Japanese name."""
    parts = filter(None, map(_words, reversed(re.split(r" (?:of|in|on|behind) ", name)[0].split())))
    return tuple(map(_singular, next(parts, [])))


def _roots(text: str) -> set[str]:
    return {_singular(word) for word in _words(text) if word not in _NOT_NOUNS and word != "get"}
