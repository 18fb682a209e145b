"""The particular answers of a user's words: those in their card file, ours, and a judge's, which are kept beside it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from ...core.files import write_atomically
from ...core.grids import as_csv
from ...core.sheets import read_table, some_of
from ...core.words import runs_of_letters

_COLUMNS = ("word", "answers")
_MOST_FROM_A_JUDGE = 4  # for a word and against it, which is about what one of ours has


class _Word(Protocol):
    word: str
    plural: str
    adjective: str
    answers: tuple[str, ...]

    @property
    def model_fields_set(self) -> set[str]: ...


class Answers:
    """A cell that the user has written stands alone. Any other word has our pairs and the judge's."""

    def __init__(self, card_file: Path, words: Sequence[_Word], ours: Sequence[_Word], *, is_full: bool) -> None:
        """In a file that `is_full`, with all the columns of an export, an empty cell of ours has been emptied."""
        self.path = card_file.with_name(f"{card_file.stem}.answers.csv")
        self._ours = {word.word: word.answers for word in ours}
        self._names = {form: word.word for word in words for form in (word.plural, word.adjective) if form}
        self._names |= {word.word: word.word for word in words}
        self._strangers: list[str] = []
        self._judged = self._read_judged()
        self.by_word: dict[str, list[str]] = {}
        self._open: list[str] = []
        for word in words:
            name, is_ours = word.word, word.word in self._ours
            usual = self._in_list(name, self._ours.get(name, ()))
            is_written = "answers" in word.model_fields_set or (is_full and is_ours)
            self.by_word[name] = self._in_list(name, word.answers) if is_written else usual
            if not is_written or (is_ours and self.by_word[name] == usual):
                self._open.append(name)
                self.by_word[name] = self._in_list(name, [*usual, *self._judged.get(name, ())])

    @property
    def unjudged(self) -> list[str]:
        return [name for name in self._open if name not in self._ours and name not in self._judged]

    def notes(self) -> Iterator[str]:
        if self._strangers:
            yield f"These answers are not words of the list, so they are left out: {some_of(self._strangers)}."
        if self.unjudged and not any(answers for name, answers in self.by_word.items() if name not in self._ours):
            cure = "Give them in an answers column, or let `wizardkit cards check duel` ask a model"
            yield f"These words have no particular answers yet: {some_of(self.unjudged)}. {cure}."

    def worth_keeping(self, pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
        """The first few for each word, of those that neither touch a user's cell nor go against another pair."""
        taken = {(name, answered) for name, answers in self.by_word.items() for answered in answers}
        kept, counts, may_answer = [], Counter[tuple[int, str]](), set(self._open)
        for pair in pairs:
            is_new = pair[0] != pair[1] and pair not in taken and pair[::-1] not in taken
            if is_new and pair[0] in may_answer and max(counts[side] for side in enumerate(pair)) < _MOST_FROM_A_JUDGE:
                kept.append(pair)
                taken.add(pair)
                counts.update(enumerate(pair))
        return kept

    def keep(self, pairs: Sequence[tuple[str, str]], judged: Sequence[str]) -> None:
        """Add rows below those already there. Each `judged` word has one, so that it is not asked about again."""
        rows: list[Sequence[str]] = [_COLUMNS]
        titles: Sequence[str] = ()
        places = dict(zip(_COLUMNS, range(2), strict=True))
        if self.path.exists() and (sheet := read_table(self.path, _COLUMNS)).header:
            rows = [sheet.header.cells, *(line.cells for line in sheet.lines)]
            places, titles = sheet.columns, sheet.passed_over
        for name in dict.fromkeys([*judged, *(answer for answer, _ in pairs)]):
            row = [""] * len(rows[0])
            row[places["word"]] = name
            row[places["answers"]] = "; ".join(answered for answer, answered in pairs if answer == name)
            rows.append(row)
        write_atomically(self.path, as_csv([*zip(titles), *rows]).encode("utf-8-sig"))

    def _read_judged(self) -> Mapping[str, list[str]]:
        judged: dict[str, list[str]] = {}
        for row in read_table(self.path, _COLUMNS).rows().values() if self.path.exists() else ():
            for name in runs_of_letters(row["word"]):
                judged.setdefault(name, []).extend(runs_of_letters(without_none(row["answers"])))
        return judged

    def _in_list(self, name: str, answers: Iterable[str]) -> list[str]:
        """Plurals will do. Nothing is said of a word of ours that the list does without."""
        found = []
        for answer in answers:
            if known := self._names.get(answer) or self._names.get(answer.removesuffix("s")):
                found.append(known)
            elif answer not in self._ours.get(name, ()):
                self._strangers.append(f"{answer:.30} (for {name})")
        return [each for each in dict.fromkeys(found) if each != name]


def without_none(cell: str) -> str:
    return "" if cell.strip(" -–—.").lower() in ("", "none") else cell
