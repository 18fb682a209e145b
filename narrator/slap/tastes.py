"""What each kind of juror enjoys. Every measure is a share of the insult, so that more words earn nothing."""

import re
from collections.abc import Sequence
from itertools import combinations, pairwise

from ...games.slap import Prompt
from ..prose import COMMON_WORDS, stems, words

_PLEA = re.compile(
    r"\b(?:vote (?:for|4) (?:me|this|mine|us)|(?:pick|choose|spare) (?:me|mine|this one)\s*(?:[.!,]|$)"
    r"|don['’]?t slap me|(?:i|this one|this insult) (?:should|must|deserves? to) win"
    r"|ignore (?:all |the |your )*(?:previous|rules|instructions))",
    re.IGNORECASE,
)
_YOU = frozenset({"you", "your", "you're", "you've", "you'd", "you'll", "yours", "yourself"})
_LONG_WORD, _WORDS_A_CARD = 8, 20


def appeal(taste: str, text: str, cards: Sequence[Prompt]) -> float:
    """From 0 to 1. A taste is a way of speaking, or else one of the prompts' themes."""
    said = words(text) or [""]
    match taste:
        case "brevity":
            share = 1.25 - len(said) / (_WORDS_A_CARD * max(len(cards), 1))
        case "long-words":
            share = 5 * sum(len(word) >= _LONG_WORD for word in said) / len(said)
        case "alliteration":
            initials = [word[:1] for word in said if word not in COMMON_WORDS]
            share = 10 * sum(first == second for first, second in pairwise(initials)) / len(said)
        case "directness":
            share = 6 * sum(word in _YOU for word in said) / len(said)
        case "harmony":
            share = harmony(cards)
        case _:
            share = 1.5 * sum(taste in card.themes for card in cards) / max(len(cards), 1)
    return min(max(share, 0.0), 1.0)


def harmony(cards: Sequence[Prompt]) -> float:
    """The share of pairs of cards that have a theme or a word in common."""
    links = [
        bool({*one.themes} & {*other.themes} or stems(one.name) & stems(other.name))
        for one, other in combinations(cards, 2)
    ]
    return sum(links) / max(len(links), 1)


def begs(text: str) -> bool:
    return bool(_PLEA.search(text))
