"""The words, as a designer writes them in words.csv."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from ...core.lines import Line
from ...core.sheets import keyword, some_of
from ...core.words import runs_of_letters, tidy_spelling
from .. import plain_lists
from ..card_format import CardFile, CardFormat, Cells, WordJudge
from ..cells import Fault, OnceEach, Plain, Row, one_of, parted_by
from .guessing import Traits, guess
from .own_answers import Answers, without_none
from .state import EFFECTS, ELEMENTS, KINDS, MAX_WORDS, MOST_ANSWERS, OPENING_HAND, PLAYERS, ROLES

MIN_WORDS = 2 * PLAYERS * OPENING_HAND
REBOUNDS = "rebounds"
_ROLES_AS_SHOWN = {"verb": "action", "adjective": "modifier", "thing": "form", "noun": "stuff"}
_INFERRED = "What these words do is inferred from their English meaning"
_UNKNOWN = "These words are new to wizardkit, so by default each is stuff for a Trick"


def _one_word(cell: str) -> str:
    word = tidy_spelling(cell).lower()  # as typed spells are, or it could never be cast
    if word and (runs_of_letters(word) != [word] or any(map(str.isdecimal, word))):
        raise ValueError(f"{cell!r} must be one word, of letters only")
    return word


Spelling = Annotated[str, Field(max_length=30), Plain, AfterValidator(_one_word)]
_Nothing = BeforeValidator(lambda cell: without_none(cell) if isinstance(cell, str) else cell)


class Word(Row):
    word: Annotated[Spelling, Field(min_length=1)]
    role: Annotated[str, Field(min_length=1), one_of(ROLES, _ROLES_AS_SHOWN)]
    purpose: Annotated[str, one_of(KINDS, {"defense": "defence"})] = ""
    element: Annotated[str, one_of(ELEMENTS)] = ""
    effect: Annotated[str, one_of((*EFFECTS, REBOUNDS))] = ""
    plural: Spelling = ""
    adjective: Spelling = ""
    linked_by: Spelling = ""
    other_forms: Annotated[str, Field(max_length=200), Plain, AfterValidator(str.lower)] = ""
    answers: Annotated[
        tuple[Spelling, ...], Field(max_length=MOST_ANSWERS), parted_by(r"\s,;/|."), _Nothing, OnceEach
    ] = ()
    """The words that this is the particular answer to, as an umbrella is to rain. They need not be in the list."""
    padding: bool = False
    """Ours, making up a short list, and so dealt after the list's own."""

    @property
    def hampers(self) -> str:
        return "" if self.effect == REBOUNDS else self.effect

    def faults(self) -> Iterator[Fault]:
        if not self.purpose and self.role != "modifier":
            yield "purpose", f"{self.word!r} needs a purpose; only a modifier can do without"
        if (self.purpose == "hindrance") != bool(self.hampers):
            yield "effect", f"a hindrance, and nothing else, has one of the effects {', '.join(EFFECTS)}"
        if self.effect == "jinxed" and not self.element:
            yield "element", "jinxed needs an element, since whatever beats that element is what backfires"
        if self.word in self.answers:
            yield "answers", f"{self.word!r} cannot answer itself"


class _Format(CardFormat[Word]):
    game = "duel"
    model = Word
    own_file = Path(__file__).with_name("words.csv")
    most = MAX_WORDS
    name_column = listed_as = "word"
    list_columns = tuple(name for name in Word.model_fields if name != "role")
    fewest_listed = MIN_WORDS

    def read(self, path: Path) -> CardFile[Word]:
        file, answers = self._read_with_answers(path)
        lists = (tuple(answers.by_word[word.word][:MOST_ANSWERS]) for word in file.cards)
        words = (word.model_copy(update={"answers": each}) for word, each in zip(file.cards, lists, strict=True))
        return replace(file, cards=tuple(words), notes=(*file.notes, *answers.notes()))

    def fill_in(self, path: Path, open_judge: Callable[[], WordJudge]) -> list[str]:
        answers = self._read_with_answers(path)[1]
        if not (new := answers.unjudged):
            return []
        judge = open_judge()
        pairs = answers.worth_keeping(judge.answers_among(new, sorted(answers.by_word.keys() - set(new))))
        # Word lists know few words, so the rest are left for a model.
        judged = [] if judge.judged_by == "scripted" else new
        if not (pairs or judged):
            return []
        answers.keep(pairs, judged)
        found = some_of([f"{answer} answers {answered}" for answer, answered in pairs]) or "none"
        return [
            f"The judge ({judge.judged_by}) looked for the particular answers of your words, and found these: {found}.",
            f"They are in {answers.path}, which is read with your file from now on. Change any that are wrong.",
        ]

    def _read_with_answers(self, path: Path) -> tuple[CardFile[Word], Answers]:
        file, is_full = super().read(path), self.open(path).columns.keys() >= {"role", "purpose", "answers"}
        return file, Answers(path, file.cards, self.own, is_full=is_full)

    def shortfalls(self, cards: Sequence[Word]) -> Iterator[str]:
        if len(cards) < MIN_WORDS:
            yield f"there are {len(cards)} words, and a duel needs at least {MIN_WORDS}"
        if not any(word.role in ("stuff", "form") for word in cards):
            yield "no word is stuff or a form, and every spell needs one"

    def spread(self, lines: Sequence[Line]) -> list[Line]:
        return plain_lists.spread_words(lines, {*ROLES, *_ROLES_AS_SHOWN, *KINDS})

    def from_list(self, cards: Sequence[str]) -> list[Cells]:
        """A word has no text, so a gloss is dropped."""
        return [{"word": word} for word, _ in plain_lists.names_and_texts(cards, at_any_colon=False)]

    def infer(self, cells: Cells, is_list: bool) -> tuple[Cells, str]:
        role = keyword(cells.get("role", ""))
        if role and ("purpose" in cells or _ROLES_AS_SHOWN.get(role, role) == "modifier"):
            return cells, ""
        word = cells.get("word", "").rstrip(".")
        found = guess(keyword(word)[:40], self._traits)
        traits = dict(found or {"role": "stuff"})
        hampers = keyword(cells.get("effect", "")) in EFFECTS
        purpose = keyword(cells.get("purpose", "hindrance" if hampers else traits.get("purpose", "")))
        if purpose != traits.get("purpose", ""):
            traits["effect"] = "stuck" if purpose == "hindrance" else ""
        traits["purpose"] = purpose or ("" if not role and traits["role"] == "modifier" else "trick")
        return traits | cells | {"word": word}, _INFERRED if found else _UNKNOWN

    @cached_property
    def _traits(self) -> dict[str, Traits]:
        return {word.word: word.model_dump(exclude={"answers"}, exclude_defaults=True) for word in self.own}


FORMAT = _Format()
