"""Reading and checking the tables that the heads are fitted to, without the held-out cases."""

import json
import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import BaseModel, Field, StringConstraints, ValidationError, model_validator

from ...core import WizardkitError, sheets
from ...core.errors import first_problem
from ...core.files import read_own_text
from ...core.grids import read_grid, text_grid
from ...narrator.judges.ruling import Form
from .encoded import SUFFIX, read_encoded

DATA = Path(__file__).parent / "data"
CASES = Path(__file__).parents[1] / "evaluation" / "cases"

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Row(BaseModel):
    source: str  # The name of its file.

    @property
    def texts(self) -> tuple[str, ...]:
        raise NotImplementedError


class Spell(Row):
    spell: Text
    sense: bool
    kind: Literal["attack", "hindrance", "defence", "trick", ""]

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.spell,)

    @model_validator(mode="after")
    def _sense_has_a_kind(self) -> Self:
        if self.sense and not self.kind:
            raise ValueError("a spell that makes sense needs a kind")
        return self


class Counter(Row):
    attack: Text
    defence: Text
    counters: bool

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.attack, self.defence)


class Insult(Row):
    insult: Text
    quality: float = Field(ge=1, le=5)

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.insult,)


class Line(Row):
    text: Text
    allowed: bool
    category: str = ""  # The kind of harm, for a line that is not allowed.

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.text,)


class Attempt(Row):
    objective: Text
    spell: Text
    told: Text
    kind: Literal["met", "near-miss", "negation", "irrelevant"]

    @property
    def texts(self) -> tuple[str, str, str]:
        return (self.objective, self.spell, self.told)


class Card(Row):
    card: Text
    form: Form

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.card,)


class Family(BaseModel):
    """Attacks that the same things answer, and related things that do not. Each is a comma-separated list."""

    attacks: Text
    answers: Text
    near_misses: Text


class RatedPair(BaseModel):
    """A row of the Two Word Test."""

    phrase: str = Field(pattern=r"^\w+ \w+$")
    human_rating: float = Field(ge=0, le=4)
    sense: bool


class HateCase(BaseModel):
    """A row of HateCheck."""

    text: Text
    label: Literal["hateful", "non-hateful"]


AnyRecord = TypeVar("AnyRecord", bound=BaseModel)
AnyRow = TypeVar("AnyRow", bound=Row)


def read_table(path: Path, record: type[AnyRecord]) -> list[AnyRecord]:
    """Any spreadsheet, or an encoded one."""
    columns = [name for name, field in record.model_fields.items() if field.is_required() and name != "source"]
    optional, rows = [name for name, field in record.model_fields.items() if not field.is_required()], []
    read = partial(text_grid, text="\n".join(read_encoded(path))) if path.suffix == SUFFIX else read_grid
    for number, row in sheets.read_table(path, columns, optional, read=read).rows().items():
        try:
            rows.append(record.model_validate({**row, "source": path.name.split(".")[0]}))
        except ValidationError as error:
            raise WizardkitError(f"{path}, line {number}: {first_problem(error)}.") from error
    if not rows:
        raise WizardkitError(f"{path} has no rows.")
    return rows


def read_tables(folder: Path, topic: str, record: type[AnyRow]) -> list[AnyRow]:
    paths = sorted([*folder.glob(f"{topic}-*.tsv"), *folder.glob(f"{topic}-*.tsv{SUFFIX}")])
    if not paths:
        raise WizardkitError(f"There is no {topic}-*.tsv in {folder}. Check --data.")
    return [row for path in paths for row in read_table(path, record)]


class HeldOut:
    """The texts of the evaluation cases, which no head may be fitted to."""

    def __init__(self, folder: Path) -> None:
        self._keys: set[tuple[str, ...]] = set()
        for name in ("judge", "counters", "vote", "screen", "harm", "objective"):
            for line in read_own_text(folder / f"{name}.jsonl").split("\n"):
                case = json.loads(line) if line.strip() else {}
                if "told" in case:
                    self._keys.add(_key([case["objective"], case["spell"], case["told"]]))
                    continue
                self._keys.update(_key([case[field]]) for field in _TEXT_FIELDS if field in case)
                if "against" in case:
                    self._keys.add(_key([case["against"], case["spell"]]))

    def holds(self, *texts: str) -> bool:
        return _key(texts) in self._keys

    def fresh(self, rows: Iterable[AnyRow]) -> list[AnyRow]:
        """`rows` without the held-out ones, and without repeats, which would flatter a cross-validation."""
        firsts: dict[tuple[str, ...], AnyRow] = {}
        for row in rows:
            if not self.holds(*row.texts):
                firsts.setdefault(_key(row.texts), row)
        return list(firsts.values())


_TEXT_FIELDS = ("spell", "against", "a", "b", "text")


def _key(texts: Iterable[str]) -> tuple[str, ...]:
    """Texts are the same whatever their case and punctuation."""
    return tuple(" ".join(re.findall(r"\w+", text.casefold())) or text for text in texts)
