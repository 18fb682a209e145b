"""The words, as a designer writes them in words.csv."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from ...core.errors import WizardkitError
from ...core.sheets import read_sheet, word_from, write_sheet
from ...core.text import one_line
from .state import EFFECTS, ELEMENTS, KINDS, MAX_WORDS, OPENING_HAND, PLAYERS, ROLES

MIN_WORDS = 2 * PLAYERS * OPENING_HAND
REBOUNDS = "rebounds"
LETTERS = re.compile(r"[^\W\d_]+")


def _one_word(cell: str) -> str:
    word = unicodedata.normalize("NFKC", cell).lower()  # as typed spells are, or it could never be cast
    if word and not LETTERS.fullmatch(word):
        raise ValueError(f"{cell!r} must be one word, of letters only")
    return word


Spelling = Annotated[str, Field(max_length=30), AfterValidator(_one_word)]


class Word(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    word: Annotated[Spelling, Field(min_length=1)]
    role: Annotated[str, word_from(ROLES), Field(min_length=1)]
    purpose: Annotated[str, word_from(KINDS)] = ""
    element: Annotated[str, word_from(ELEMENTS)] = ""
    effect: Annotated[str, word_from((*EFFECTS, REBOUNDS))] = ""
    plural: Spelling = ""
    adjective: Spelling = ""
    linked_by: Spelling = ""
    other_forms: Annotated[str, Field(max_length=200), AfterValidator(lambda cell: one_line(cell).lower())] = ""

    @property
    def hampers(self) -> str:
        return "" if self.effect == REBOUNDS else self.effect

    @model_validator(mode="after")
    def _has_a_meaning(self) -> Self:
        if not self.purpose and self.role != "modifier":
            raise ValueError(f"{self.word!r} needs a purpose; only a modifier can do without")
        if (self.purpose == "hindrance") != bool(self.hampers):
            raise ValueError(f"a hindrance, and nothing else, has one of the effects {', '.join(EFFECTS)}")
        if self.effect == "jinxed" and not self.element:
            raise ValueError("jinxed needs an element, since whatever beats that element is what backfires")
        return self


def read_words(path: Path) -> tuple[Word, ...]:
    return checked_list(read_sheet(path, Word, needs=("word", "role", "purpose")), str(path))


def checked_list(words: Sequence[Word], source: str) -> tuple[Word, ...]:
    if not MIN_WORDS <= len(words) <= MAX_WORDS:
        raise WizardkitError(f"{source} has {len(words)} words. A list needs {MIN_WORDS} to {MAX_WORDS}.")
    commonest, copies = Counter(word.word for word in words).most_common(1)[0]
    if copies > 1:
        raise WizardkitError(f"{source} has the word {commonest!r} {copies} times. Keep one.")
    return tuple(words)


@cache
def shipped_words() -> tuple[Word, ...]:
    return read_words(Path(__file__).with_name("words.csv"))


def words_as_csv(words: Sequence[Word]) -> str:
    return write_sheet((dict(word) for word in words), list(Word.model_fields))
