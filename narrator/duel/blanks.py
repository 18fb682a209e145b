"""The blanks in duel.toml's outlines. Each is a noun phrase, since a small model's clauses contradict the rules."""

from collections.abc import Mapping, Sequence
from functools import partial

from ..job import CLAUSE_END, Blank
from ..prose import COMMON_WORDS, stems, words

# A comma or an "and" ends nothing, since it may come between two adjectives.
_PHRASE_END = rf"{CLAUSE_END}|, \w+(?:ing|ly)\b| (?:that|which|who|as|when|while|until|because|is|are|was|has)\b"
_PEOPLE = frozenset(["he", "she", "his", "her", "him", "himself", "herself", "i", "my", "you", "wizard"])


def duel_blanks(spells: str, names: Sequence[str]) -> dict[str, Blank]:
    people = _PEOPLE | {word for name in names for word in words(name)}

    def blank(temperature: float, new_words: int, until: str = _PHRASE_END) -> Blank:
        return Blank(until, temperature, 16, people, partial(_adds, stems(spells), new_words))

    return {
        "noise": blank(0.6, 2),
        "smell": blank(0.5, 1, rf"{_PHRASE_END}| for\b"),
        "mess": blank(0.5, 1),
        "remains": blank(0.6, 1),
        "likeness": blank(0.7, 2),
        "trifle": blank(0.6, 1),
        "refuge": blank(0.7, 1),
        "fate": blank(0.7, 2),
        "chore": blank(0.7, 2),
    }


def _adds(spells: set[str], new_words: int, phrase: str, _: Mapping[str, str]) -> bool:
    """A whole phrase, with no quotation in it, that does more than repeat the spells."""
    whole = words(phrase)[-1] not in COMMON_WORDS and not set(phrase) & set('"“”')
    return whole and len(stems(phrase) - spells) >= new_words
