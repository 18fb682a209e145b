"""The options and words of one duel, checked and packed for the compiled rules."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from ..card_format import as_json
from ..compiling import Record, Records
from ..interface import Setup
from ..piles import cards_in
from . import state
from .options import Options
from .spec import SPEC
from .state import BEATS, EFFECTS, ELEMENTS, KINDS, ROLES
from .words import FORMAT, REBOUNDS, Word


class Rulebook:
    def __init__(self, players: int, options: Mapping[str, Any] | None = None, cards: Any = None) -> None:
        self.options: Options = SPEC.checked_options(players, options)
        self.words: tuple[Word, ...] = FORMAT.from_json(cards)
        self.numbers: dict[str, int] = {word.word: number for number, word in enumerate(self.words)}
        # Only the array is stored: a stored element would come loose from it when copied or pickled.
        self.packed: Records = _pack(self.options, self.words)

    @cached_property
    def setup(self) -> Setup:
        """With a seed of 0."""
        return Setup(state.PLAYERS, 0, self.options.model_dump(), as_json(self.words))

    @property
    def rules(self) -> Record:
        rules: Record = self.packed[0]
        return rules

    def word(self, name: str) -> Word:
        return self.words[self.numbers[name]]

    def answer_to(self, incoming: Sequence[Word], words: Sequence[Word]) -> tuple[str, str] | None:
        """One of `words` that is the particular answer to one of `incoming`, and that word."""
        pairs = ((word.word, other.word) for word in words for other in incoming if other.word in word.answers)
        return next(pairs, None) if self.options.particular_answers else None

    def words_in(self, pile: Record) -> tuple[Word, ...]:
        return tuple(self.words[number] for number in cards_in(pile))

    def names_in(self, pile: Record) -> list[str]:
        return [word.word for word in self.words_in(pile)]


def code_of(name: str, names: Sequence[str]) -> int:
    """Kinds and effects are numbered from 1, and 0 is none."""
    return names.index(name) + 1 if name else 0


def name_of(code: int, names: Sequence[str]) -> str:
    return names[code - 1] if code else ""


def elements_in(bits: int) -> list[str]:
    return [element for place, element in enumerate(ELEMENTS) if bits >> place & 1]


def beaten_by(element: str) -> list[str]:
    return [winner for winner, losers in BEATS.items() if element in losers]


def _bits(elements: Iterable[str]) -> int:
    return sum(1 << ELEMENTS.index(element) for element in elements if element)


def _features(word: Word) -> list[bool]:
    choices = ((word.role, ROLES), (word.purpose, KINDS), (word.effect, (*EFFECTS, REBOUNDS)), (word.element, ELEMENTS))
    return [name == chosen for chosen, names in choices for name in names]


def _pack(options: Options, words: Sequence[Word]) -> Records:
    packed = np.zeros(1, state.RULES)
    rules = packed[0]
    rules.by_grammar, rules.word_count = options.judge == "grammar", len(words)
    rules.bolder_wins = options.stalemate == "bolder"
    for name, value in options.model_dump(exclude={"judge", "stalemate"}).items():
        rules[name] = value
    columns = rules.words[: len(words)]
    columns["role"] = [ROLES.index(word.role) for word in words]
    columns["purpose"] = [code_of(word.purpose, KINDS) for word in words]
    columns["effect"] = [code_of(word.hampers, EFFECTS) for word in words]
    columns["rebounds"] = [word.effect == REBOUNDS for word in words]
    columns["padding"] = padding = [word.padding for word in words]
    rules.own_words = padding.count(False) if any(padding) else 0
    columns["elements"] = [_bits([word.element]) for word in words]
    columns["beats"] = [_bits(BEATS.get(word.element, ())) for word in words]
    columns["beaten_by"] = [_bits(beaten_by(word.element)) for word in words]
    columns["features"] = [_features(word) for word in words]
    columns["rank"][np.lexsort((columns["purpose"], columns["role"]))] = range(len(words))
    if options.particular_answers:
        _pack_answers(words, columns)
    return packed


def _pack_answers(words: Sequence[Word], columns: Records) -> None:
    numbers = {word.word: number for number, word in enumerate(words)}
    for number, word in enumerate(words):
        answered = [numbers[name] for name in word.answers if name in numbers]
        columns["answers"]["count"][number] = len(answered)
        columns["answers"]["cards"][number, : len(answered)] = answered
        columns["answered_by"][answered] += 1
