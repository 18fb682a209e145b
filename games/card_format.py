"""Reading, checking and exporting any game's cards. Each game describes its own with a `CardFormat`."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import ValidationError

from ..core.errors import WizardkitError
from ..core.sheets import Problem, Sheet, SheetError, keyword, read_sheet, some_of
from ..core.text import listed
from . import plain_lists
from .cells import Fault, Row, faults_in

AnyRow = TypeVar("AnyRow", bound=Row)
Cells = dict[str, Any]
Guesses = dict[str, list[str]]
"""For each thing to tell the user, the cards that it is about."""


@dataclass(frozen=True)
class CardFile(Generic[AnyRow]):
    cards: tuple[AnyRow, ...]
    notes: tuple[str, ...]
    """What was inferred, added or passed over."""


class CardFormat(ABC, Generic[AnyRow]):
    game: ClassVar[str]
    model: type[AnyRow]
    own_file: ClassVar[Path]
    most: ClassVar[int]
    name_column: ClassVar[str] = "name"
    needed: ClassVar[tuple[str, ...]] = ()
    """The columns that a file must have besides the name, unless it is a plain list."""
    aliases: ClassVar[Mapping[str, str]] = {}
    listed_as: ClassVar[str] = ""
    """What each line of a plain list is, if one will do."""
    list_columns: ClassVar[tuple[str, ...]] = ()
    """A file with no others counts as a plain list."""
    fewest_listed: ClassVar[int] = 0
    between_parts: ClassVar[str] = "; "

    @abstractmethod
    def shortfalls(self, cards: Sequence[AnyRow]) -> Iterator[str]:
        """Why a game cannot be dealt from these cards."""

    def identity(self, card: AnyRow) -> Hashable:
        """No two cards may share it. None lets a card repeat."""
        return self.name_of(card).casefold()

    def faults_among(self, cards: Sequence[AnyRow]) -> Iterator[tuple[AnyRow, Fault]]:
        """What is wrong with a card only in this company."""
        yield from ()

    def from_line(self, line: str) -> Cells:
        """A line of a plain list."""
        return {self.name_column: line}

    def infer(self, cells: Cells, is_list: bool) -> tuple[Cells, str]:
        """A row with its gaps filled, and what to tell the user about such rows, if anything."""
        return cells, ""

    def name_of(self, card: AnyRow) -> str:
        return str(getattr(card, self.name_column))

    @cached_property
    def own(self) -> tuple[AnyRow, ...]:
        sheet = self.open(self.own_file)
        return tuple(self.model.model_validate(sheet.named(line)) for line in sheet.lines)

    @cached_property
    def own_listable(self) -> dict[str, AnyRow]:
        """wizardkit's cards of the kind that a plain list holds, by their names in lower case."""
        return {self.name_of(card).casefold(): card for card in self.own if getattr(card, "kind", "") == self.listed_as}

    def open(self, path: Path) -> Sheet:
        nouns = ("card", self.listed_as or "card")
        names = {self.name_column, "name", *(f"{noun}{ending}" for noun in nouns for ending in ("", "s", "_name"))}
        aliases = dict.fromkeys(names, self.name_column) | dict(self.aliases)
        return read_sheet(path, self.model.model_fields, aliases, self.name_column)

    def read(self, path: Path) -> CardFile[AnyRow]:
        """Raises `SheetError`, with every problem in the file."""
        sheet, guesses = self.open(path), Guesses()
        is_list = self._is_list(sheet)
        numbered = self._cards(sheet, self._rows(path, sheet, guesses), guesses, is_list)
        cards = list(numbered.values())
        notes = [f"{what}: {some_of(names)}." for what, names in guesses.items()]
        if not sheet.problems:
            borrowed = self._borrowed(cards, is_list)
            notes += self._about_borrowing(borrowed)
            cards += borrowed
            rows = {id(card): number for number, card in numbered.items()}
            sheet.problems += [sheet.problem(rows.get(id(card), 0), *fault) for card, fault in self.faults_among(cards)]
            sheet.problems += map(Problem, self.shortfalls(cards))
        if sheet.problems:
            problems = sorted(sheet.problems, key=lambda problem: problem.row)
            raise SheetError(str(path), problems, f", which `wizardkit cards check {self.game}` lists")
        return CardFile(tuple(cards), tuple(notes))

    def from_json(self, stored: Any) -> tuple[AnyRow, ...]:
        """The cards of a `Setup`, checked, since a save may come from anywhere."""
        if stored is None:
            return self.own
        if not isinstance(stored, list | tuple) or len(stored) > self.most:
            raise WizardkitError(f"The cards must be a list of at most {self.most:,}.")
        try:
            cards = tuple(map(self.model.model_validate, stored))
        except ValidationError as error:
            raise WizardkitError(f"A card cannot be read: {': '.join(next(faults_in(error)))}.") from error
        identities = [identity for card in cards if (identity := self.identity(card)) is not None]
        repeats = ["two are alike"] * (len(set(identities)) < len(identities))
        faults = [": ".join(fault) for _, fault in self.faults_among(cards)]
        if problems := [*repeats, *faults, *self.shortfalls(cards)]:
            raise WizardkitError(f"The cards cannot be played: {problems[0]}.")
        return cards

    def as_rows(self, cards: Sequence[AnyRow]) -> list[list[object]]:
        """With a header, for a spreadsheet."""
        columns = list(self.model.model_fields)
        return [list(columns), *([self._cell(card.get(name, "")) for name in columns] for card in as_json(cards))]

    def _cell(self, value: object) -> object:
        return self.between_parts.join(value) if isinstance(value, list) else "yes" if value is True else value

    def _is_list(self, sheet: Sheet) -> bool:
        return bool(self.listed_as) and sheet.columns.keys() <= {self.name_column, *self.list_columns}

    def _rows(self, path: Path, sheet: Sheet, guesses: Guesses) -> dict[int, Cells]:
        if not sheet.lines:
            raise WizardkitError(f"{path} has no cards. Start from `wizardkit cards export {self.game}`.")
        if len(sheet.lines) > self.most:
            raise WizardkitError(f"{path} has {len(sheet.lines):,} rows. Keep it to {self.most:,}.")
        if sheet.passed_over:
            guesses["These are passed over"] = [f"{each!r:.40}" for each in sheet.passed_over]
        if self.listed_as and self.listed_as in map(keyword, sheet.ignored):
            raise WizardkitError(f"{path} has both a name and a {self.listed_as} column. Keep the one with the cards.")
        if sheet.ignored:
            guesses["These columns are ignored"] = sheet.ignored
        if self.listed_as and not sheet.columns:
            return self._list_rows(path, sheet, guesses)
        needed = () if self._is_list(sheet) else self.needed
        if missing := [name for name in dict.fromkeys([self.name_column, *needed]) if name not in sheet.columns]:
            if not sheet.problems:
                raise WizardkitError(
                    f"{path} has no header row with the column{'s' * (len(missing) > 1)} {listed(missing)}. "
                    f"`wizardkit cards export {self.game}` shows what is needed."
                )
            return {}
        rows = {line.number: sheet.named(line) for line in sheet.lines}
        if len(sheet.columns) == 1 and [row.get("name") for row in rows.values()].count(self.listed_as) > 1:
            raise WizardkitError(f"{path} has no header row. Add one that names the columns, such as kind,name,text.")
        return rows

    def _list_rows(self, path: Path, sheet: Sheet, guesses: Guesses) -> dict[int, Cells]:
        lines, headings = plain_lists.entries(sheet.lines, self.listed_as)
        if headings:
            guesses["These lines are taken for headings"] = [f"{heading!r:.40}" for heading in headings]
        if not lines:
            raise WizardkitError(f"{path} has only headings. Put one {self.listed_as} on each line.")
        for line in lines:
            if len(line.cells) > 1:
                cure = f"put one {self.listed_as} on a line, or name the columns in a header row"
                sheet.problems.append(Problem(f"this row has {len(line.cells)} cells, so {cure}", line.number))
        return {line.number: self.from_line(line.cells[0]) for line in lines if len(line.cells) == 1}

    def _cards(self, sheet: Sheet, rows: dict[int, Cells], guesses: Guesses, is_list: bool) -> dict[int, AnyRow]:
        cards: dict[int, AnyRow] = {}
        first_rows: dict[Hashable, int] = {}
        for number, cells in rows.items():
            cells, guess = self.infer(cells, is_list)
            try:
                card = self.model.model_validate(cells)
            except ValidationError as error:
                sheet.problems += [sheet.problem(number, *fault) for fault in faults_in(error)]
                continue
            identity = self.identity(card)
            if identity is None or (first := first_rows.setdefault(identity, number)) == number:
                cards[number] = card
            elif is_list:
                pair = f"{self.name_of(card)} (like {self.name_of(cards[first])})"
                guesses.setdefault("These are left out, since play could not tell them from another", []).append(pair)
                continue
            else:
                message = f"{self.name_of(card)!r} is too like {self.name_of(cards[first])!r} in row {first}"
                sheet.problems.append(sheet.problem(number, self.name_column, message))
            if guess:
                guesses.setdefault(guess, []).append(self.name_of(card))
        return cards

    def kind_of(self, card: AnyRow) -> str:
        return getattr(card, "kind", self.listed_as)

    def _borrowed(self, cards: Sequence[AnyRow], is_list: bool) -> list[AnyRow]:
        """Our own cards of each kind that the file lacks, and enough more to make up a short list."""
        kinds, taken = set(map(self.kind_of, cards)), set(map(self.identity, cards))
        spare = [card for card in self.own if self.identity(card) not in taken]
        alike = [card for card in spare if self.kind_of(card) in kinds]
        wanted = max(self.fewest_listed - len(cards), 0) * is_list
        # Evenly spaced, since our files keep like cards together.
        making_up = [alike[place * len(alike) // wanted] for place in range(wanted)]
        return making_up + [card for card in spare if self.kind_of(card) not in kinds]

    def _about_borrowing(self, borrowed: Sequence[AnyRow]) -> list[str]:
        kinds = list(map(self.kind_of, borrowed))
        counts = [f"{kinds.count(kind)} {kind} card{'s' * (kinds.count(kind) > 1)}" for kind in dict.fromkeys(kinds)]
        return [f"To make up a game, more are added from wizardkit's own set: {listed(counts)}."] * bool(counts)


def as_json(cards: Sequence[Row]) -> list[dict[str, Any]]:
    return [card.as_json() for card in cards]
