"""What wizards say around a spell, such as "I throw" or "at your head". None of it counts, or changes the spell."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from itertools import pairwise, permutations, zip_longest

from ...core.errors import IllegalMoveError
from ...core.words import tidy_spelling
from .grammar import LONGEST_PARSED
from .guessing import known_words
from .phrases import LINKING_WORDS, find_words, has_shape, inflections, speak, tokens
from .state import KINDS, SHORTEST_SPELL
from .words import FORMAT, REBOUNDS, Word

_ATTACKING = "aim dump roll pour tip sic threw thrown shot sent struck slung"
_HARMLESS = """
    activate am appear arise attempt become behold beware brought built can cast come deploy direction do drew enemy
    erect face feel feet foe form forth front get give go going gonna got have head here hereby just let look loose
    meet now opponent place please produce put quickly release right rise rival say see set shall side spawn spell
    stand straight take thee there thine thou thy try unto us use want way we will wish wizard ye yourself
"""
_ALSO_THINGS = frozenset(["fire", "blast", "rain", "shower", "hammer", "whip", "boot", "beam", "bolt", "spear"])
_BEFORE_A_VERB = frozenset(["i", "to", "will", "shall", "now", "please"])
_AFTER_A_VERB = frozenset(["a", "an", "the", "my", "some", "you", "down", "up", "off", "out"])


def read_spell(line: str, hand: Sequence[Word], names: Sequence[str], longest: int) -> list[Word]:
    """The words of `hand` that `line` casts. It may name the wizards. A refusal offers the nearest spell."""
    try:
        words = find_words(line, hand, spare=_flourishes() | _leading_verb(line) | set(tokens(" ".join(names))))
        if len(words) < SHORTEST_SPELL:
            raise IllegalMoveError(f"A spell takes at least {SHORTEST_SPELL} words from your hand.")
    except IllegalMoveError as error:
        if near := next(spells_near(_meant(line, hand), hand, longest), None):
            raise IllegalMoveError(f"{error} The nearest spell that you hold is “{speak(near)}”.") from None
        raise
    return words


def as_said(line: str, names: Sequence[str]) -> str:
    capitals = {name.lower(): name for name in (*names, "I")}
    parts = re.split(r"(?<=\w)('(?:s|ll|m|d|ve))\b", tidy_spelling(line).lower())
    said = (" ".join(capitals.get(token, token) for token in tokens(part)) for part in parts[::2])
    return " ".join(map("".join, zip_longest(said, parts[1::2], fillvalue=""))).strip()


def bare(line: str, words: Sequence[Word]) -> str:
    """The spell of `words` without its flourishes, for the judge and the table."""
    said = tokens(line)
    free = (LINKING_WORDS | {word.linked_by for word in words}) - {"i"}
    held = [place for place, token in enumerate(said) if _found(token, words)]
    if all(token in free or place in held for place, token in enumerate(said)):
        return " ".join(said)
    if has_shape(words):
        return speak(words)
    return " ".join(said[place] for place in range(held[0], held[-1] + 1) if place in held or said[place] in free)


def unheld_attack(line: str, hand: Sequence[Word]) -> str:
    """The verb by which `line` shows that it is meant to hurt, if that is only a flourish."""
    attacking = _attacking() | _leading_verb(line)
    return next((token for token in tokens(line) if token in attacking and not _found(token, hand)), "")


def spells_near(words: Sequence[Word], hand: Sequence[Word], longest: int) -> Iterator[tuple[Word, ...]]:
    """Spells that the grammar accepts, with as many of `words` as can be, in their own order if that will do."""
    words = words[:LONGEST_PARSED]
    for size in range(min(len(words), longest), SHORTEST_SPELL - 1, -1):
        yield from filter(has_shape, permutations(words, size))
    for word in words if longest >= SHORTEST_SPELL else ():
        others = [other for other in hand if other != word and other.effect != REBOUNDS]
        yield from filter(has_shape, (pair for other in others for pair in permutations((other, word))))


def _meant(line: str, hand: Sequence[Word]) -> list[Word]:
    """The words of `hand` that are in `line`, or nearly."""
    by_name, meant = {word.word: word for word in hand}, []
    for token in tokens(line)[:40]:
        slips = [] if token in LINKING_WORDS | _flourishes() else get_close_matches(token, by_name, n=1, cutoff=0.7)
        meant += _found(token, hand) or [by_name[name] for name in slips]
    return list(dict.fromkeys(meant))


def _leading_verb(line: str) -> set[str]:
    """In "fire a cannon" it is a verb, but "fire cannon" is another spell than the one that the hand holds."""
    before = ["i", *tokens(line)]
    return {
        verb
        for (subject, verb), after in zip(pairwise(before), before[2:], strict=False)
        if subject in _BEFORE_A_VERB and verb in _ALSO_THINGS and after in _AFTER_A_VERB
    }


def _found(token: str, hand: Sequence[Word]) -> list[Word]:
    with suppress(IllegalMoveError):
        return find_words(token, hand)
    return []


@cache
def _flourishes() -> frozenset[str]:
    """Any verb that we know, since it is only as one of your words that a verb has a say."""
    verbs = [verb for purpose in KINDS for verb in _verbs(purpose)]
    things = inflections(word.word for word in FORMAT.own if word.role != "action")
    things |= {*known_words(["modifier", "form", "stuff"], ["", *KINDS])} - {*verbs, *_HARMLESS.split()}
    return (_attacking() | inflections([*verbs, *_HARMLESS.split()])) - things


@cache
def _attacking() -> frozenset[str]:
    return inflections([*_ATTACKING.split(), *_verbs("attack")]) - inflections(["cast", "release"])


def _verbs(purpose: str) -> list[str]:
    ours = [word for word in FORMAT.own if word.role == "action" and word.purpose == purpose]
    return [
        *known_words(["action"], [purpose]),
        *(form for word in ours for form in (word.word, *word.other_forms.split())),
    ]
