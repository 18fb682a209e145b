"""Reading, checking and exporting any game's cards. Each game describes its own with a `CardFormat`."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from pydantic import ValidationError

from ..core.errors import WizardkitError
from ..core.files import read_own_text
from ..core.grids import GridReader, read_grid, text_grid
from ..core.lines import Line
from ..core.sheets import Problem, Sheet, SheetError, keyword, read_sheet, some_of
from ..core.text import listed
from . import plain_lists
from .cells import Fault, Row, faults_in, shortened, without_entities
from .packs import pack_or_text_grid

AnyRow = TypeVar("AnyRow", bound=Row)
Cells = dict[str, Any]
Guesses = dict[str, list[str]]
"""For each thing to tell the user, the cards that it is about."""

_TOTALS = re.compile(r"(?:grand )?(?:totals?|sum):? [-\d., ]+", re.IGNORECASE)
_RULE = re.compile("[-=:]{3,}")


@dataclass(frozen=True)
class CardFile(Generic[AnyRow]):
    cards: tuple[AnyRow, ...]
    notes: tuple[str, ...]
    """What was inferred, added or passed over."""
    skipped: tuple[Problem, ...] = ()
    """What is wrong with the lines of a plain list that are left out."""


class WordJudge(Protocol):
    """What a card file may need of the narrator."""

    @property
    def judged_by(self) -> str: ...

    def answers_among(self, new: Sequence[str], old: Sequence[str]) -> list[tuple[str, str]]: ...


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
    """A shorter list is made up with our cards, whose `padding` is set."""
    longest_text: ClassVar[int] = 0
    text_follows_any_colon: ClassVar[bool] = False
    kinds: ClassVar[tuple[str, ...]] = ()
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

    def spread(self, lines: Sequence[Line]) -> list[Line]:
        """The lines of a plain list, with one for each card."""
        return plain_lists.spread(lines, self.listed_as)

    def from_list(self, cards: Sequence[str]) -> list[Cells]:
        parted = plain_lists.names_and_texts(cards, at_any_colon=self.text_follows_any_colon)
        return [{"name": name} | ({"text": text} if text else {}) for name, text in parted]

    def infer(self, cells: Cells, is_list: bool) -> tuple[Cells, str]:
        """A row with its gaps filled, and what to tell the user about such rows, if anything."""
        return cells, ""

    def fill_in(self, path: Path, open_judge: Callable[[], WordJudge]) -> list[str]:
        """For `cards check`: work out and keep what takes a model to infer, and say what was done."""
        return []

    def name_of(self, card: AnyRow) -> str:
        return str(getattr(card, self.name_column))

    @cached_property
    def own(self) -> tuple[AnyRow, ...]:
        sheet = self.open(self.own_file, lambda path, score: text_grid(path, score, read_own_text(path)))
        return tuple(self.model.model_validate(sheet.named(line)) for line in sheet.lines)

    @cached_property
    def own_listable(self) -> dict[str, AnyRow]:
        """wizardkit's cards of the kind that a plain list holds, by their names in lower case."""
        return {self.name_of(card).casefold(): card for card in self.own if getattr(card, "kind", "") == self.listed_as}

    def open(self, path: Path, read: GridReader | None = None) -> Sheet:
        nouns = (self.listed_as or "card", "card")
        names = ["name", *(f"{noun}{ending}" for noun in nouns for ending in ("", "s", "_name")), "title"]
        aliases = dict.fromkeys(names, self.name_column) | dict(self.aliases)
        read = read or partial(read_grid, of_text=partial(pack_or_text_grid, nouns=nouns))
        return read_sheet(path, self.model.model_fields, aliases, self.name_column, read=read)

    def read(self, path: Path) -> CardFile[AnyRow]:
        """Raises `SheetError`, with every problem. A plain list that is mostly sound has its bad lines skipped."""
        sheet, guesses = self.open(path), Guesses()
        self._prepare(path, sheet)
        is_list = self._is_list(sheet)
        numbered = self._cards(sheet, self._rows(path, sheet, guesses), guesses, is_list)
        cards, skipped = [card for _, card in numbered], []
        notes = [f"{what}: {some_of(names)}." for what, names in guesses.items()]
        bad_rows = {problem.row for problem in sheet.problems}
        if is_list and len(cards) >= len(bad_rows) and not (sheet.header and sheet.header.number in bad_rows):
            skipped, sheet.problems = sorted(sheet.problems, key=lambda problem: problem.row), []
        if not sheet.problems:
            borrowed = self._borrowed(cards, is_list)
            notes += self._about_borrowing(borrowed)
            cards += borrowed
            rows = {id(card): number for number, card in numbered}
            sheet.problems += [sheet.problem(rows.get(id(card), 0), *fault) for card, fault in self.faults_among(cards)]
            sheet.problems += map(Problem, self.shortfalls(cards))
        if sheet.problems:
            problems = sorted([*sheet.problems, *skipped], key=lambda problem: problem.row)
            raise SheetError(str(path), problems, f", which `wizardkit cards check {self.game}` lists")
        return CardFile(tuple(cards), tuple(notes), tuple(skipped))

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

    def _prepare(self, path: Path, sheet: Sheet) -> None:
        """Leave only the lines and columns that are about cards."""
        if len(sheet.lines) > self.most:
            raise WizardkitError(f"{path} has {len(sheet.lines):,} rows. Keep it to {self.most:,}.")
        headings = list(map(keyword, sheet.header.cells)) if sheet.header else []
        lines = (Line(number, list(map(without_entities, cells))) for number, cells in sheet.lines)
        sheet.lines = [line for line in lines if any(line.cells) and not (headings and _is_filler(line, headings))]
        if sheet.header and sheet.lines and _TOTALS.fullmatch(" ".join(filter(None, sheet.lines[-1].cells))):
            sheet.passed_over = [*sheet.passed_over, " ".join(sheet.lines.pop().cells)]
        if not sheet.lines:
            raise WizardkitError(f"{path} has no cards. Start from `wizardkit cards export {self.game}`.")
        listable = (self.name_column, *self.list_columns)
        if sheet.heading("kind") == "type" and not self._holds_kinds(sheet):
            sheet.columns = {name: place for name, place in sheet.columns.items() if name in listable}
        # Without a kind, another game's Price is no slip for a prize.
        wanted = (*listable, *self.needed) if self._is_list(sheet) and self.kinds else self.model.model_fields
        sheet.problems += sheet.slips(wanted)

    def _holds_kinds(self, sheet: Sheet) -> bool:
        """A Type column may instead say Cantrip or Evocation, or only what a plain list holds anyway."""
        types = [keyword(row["kind"]).removesuffix("-event") for row in sheet.rows().values()]
        ours = [each for each in types if each in self.kinds]
        return 2 * len(ours) > len(types) and set(ours) != {self.listed_as}

    def _rows(self, path: Path, sheet: Sheet, guesses: Guesses) -> list[tuple[int, Cells]]:
        if sheet.passed_over:
            guesses["These are passed over"] = [f"{each!r:.40}" for each in sheet.passed_over]
        if self.listed_as and self.listed_as in map(keyword, sheet.ignored.values()):
            raise WizardkitError(f"{path} has both a name and a {self.listed_as} column. Keep the one with the cards.")
        if sheet.ignored:
            guesses["These columns are ignored"] = list(sheet.ignored.values())
        if self.listed_as and not sheet.columns:
            return self._list_rows(path, sheet, guesses)
        needed = () if self._is_list(sheet) else self.needed
        if missing := [name for name in dict.fromkeys([self.name_column, *needed]) if name not in sheet.columns]:
            if not sheet.problems:
                raise WizardkitError(
                    f"{path} has no header row with the column{'s' * (len(missing) > 1)} {listed(missing)}. "
                    f"`wizardkit cards export {self.game}` shows what is needed."
                )
            return []
        rows = [(line.number, sheet.named(line)) for line in sheet.lines]
        if len(sheet.columns) == 1 and [row.get("name") for _, row in rows].count(self.listed_as) > 1:
            raise WizardkitError(f"{path} has no header row. Add one that names the columns, such as kind,name,text.")
        return rows

    def _list_rows(self, path: Path, sheet: Sheet, guesses: Guesses) -> list[tuple[int, Cells]]:
        lines, headings = plain_lists.entries(sheet.lines, self.listed_as)
        if headings:
            guesses["These lines are taken for headings"] = [f"{heading!r:.40}" for heading in headings]
        if not lines:
            raise WizardkitError(f"{path} has only headings. Put one {self.listed_as} on each line.")
        if len(lines := self.spread(lines)) > self.most:
            raise WizardkitError(f"{path} has over {self.most:,} cards. Keep it to that many.")
        for line in lines:
            if len(line.cells) > 1:
                cure = f"put one {self.listed_as} on a line, or name the columns in a header row"
                sheet.problems.append(Problem(f"this row has {len(line.cells)} cells, so {cure}", line.number))
        single = [line for line in lines if len(line.cells) == 1]
        cards = self.from_list([line.cells[0] for line in single])
        return [(line.number, cells) for line, cells in zip(single, cards, strict=True)]

    def _cards(
        self, sheet: Sheet, rows: list[tuple[int, Cells]], guesses: Guesses, is_list: bool
    ) -> list[tuple[int, AnyRow]]:
        cards, spilled = [], {problem.row for problem in sheet.problems}
        firsts: dict[Hashable, tuple[int, AnyRow]] = {}
        for number, cells in rows:
            if is_list and number in spilled:
                continue
            cells, guess = self.infer(cells, is_list)
            is_long = is_list and len(cells.get("text", "")) > self.longest_text
            try:
                card = self.model.model_validate(
                    cells | {"text": shortened(cells["text"], self.longest_text)} if is_long else cells
                )
            except ValidationError as error:
                sheet.problems += [sheet.problem(number, *fault) for fault in faults_in(error)]
                continue
            identity, name = self.identity(card), self.name_of(card)
            row, first = (number, card) if identity is None else firsts.setdefault(identity, (number, card))
            if first is card:
                cards.append((number, card))
                for note in filter(None, [guess, f"These texts are cut to {self.longest_text} characters" * is_long]):
                    guesses.setdefault(note, []).append(name)
            elif is_list:
                pair = f"{name} (like {self.name_of(first)})"
                guesses.setdefault("These are left out, since play could not tell them from another", []).append(pair)
            else:
                message = f"{name!r} is too like {self.name_of(first)!r} in row {row}"
                sheet.problems.append(sheet.problem(number, self.name_column, message))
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
        making_up = [card.model_copy(update={"padding": True}) for card in making_up]
        return making_up + [card for card in spare if self.kind_of(card) not in kinds]

    def _about_borrowing(self, borrowed: Sequence[AnyRow]) -> list[str]:
        kinds = list(map(self.kind_of, borrowed))
        counts = [f"{kinds.count(kind)} {kind} card{'s' * (kinds.count(kind) > 1)}" for kind in dict.fromkeys(kinds)]
        return [f"To make up a game, more are added from wizardkit's own set: {listed(counts)}."] * bool(counts)


def _is_filler(line: Line, headings: list[str]) -> bool:
    """A rule, or the header again, as in tables that have been pasted together."""
    is_header = len(line.cells) == len(headings) and list(map(keyword, line.cells)) == headings
    return is_header or bool(_RULE.fullmatch("".join(line.cells)))


def as_json(cards: Sequence[Row]) -> list[dict[str, Any]]:
    return [card.as_json() for card in cards]
