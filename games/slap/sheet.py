"""The cards as a designer writes them in cards.csv, and the checks that a set must pass."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, ValidationError, model_validator

from ...core.errors import WizardkitError, first_problem
from ...core.sheets import read_sheet, write_sheet
from ...core.text import one_line
from .cards import MANNERS, CardSet, Item, Prompt, Wizard
from .matching import key_words
from .options import MOST_IN_HAND, MOST_PLAYERS
from .powers import PROTECTIVE, in_words, read_powers

MOST_CARDS = 2000
# With every other hand full, a duellist can still draw enough.
FEWEST_PROMPTS = MOST_PLAYERS * MOST_IN_HAND
_FIRST_WORDS = {"a": "thing", "an": "thing", "the": "thing", "your": "yours"}


def _keywords(cell: Any) -> Any:
    return (
        [_keyword(part) for part in cell.replace(",", ";").split(";") if part.strip()]
        if isinstance(cell, str)
        else cell
    )


def _keyword(cell: Any) -> Any:
    return "-".join(one_line(cell).lower().split()) if isinstance(cell, str) else cell


_plain, _key = (
    BeforeValidator(lambda cell: one_line(cell) if isinstance(cell, str) else cell),
    BeforeValidator(_keyword),
)
Name = Annotated[str, Field(max_length=60), _plain]
Words = Annotated[str, Field(max_length=300), _plain]
Keyword = Annotated[str, Field(max_length=40), _key]


class Row(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: Annotated[Literal["wizard", "item", "prompt"], _key]
    name: Annotated[Name, Field(min_length=1)]
    text: Words = ""

    form: Annotated[Literal["", "thing", "yours", "deed", "words"], _key] = ""
    themes: Annotated[tuple[Keyword, ...], Field(max_length=8), BeforeValidator(_keywords)] = ()

    powers: Words = ""
    optional: bool = False
    protected: bool = False

    called: Name = ""
    style: Annotated[Literal["", "aggressive", "evasive", "resourceful"], _key] = ""
    voice: Keyword = ""
    manner: Words = ""
    taste: Keyword = ""

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        try:
            powers = read_powers(self.powers)
        except ValueError as error:
            raise ValueError(f"powers: {error}") from error
        if bool(powers) == (self.kind == "prompt"):
            raise ValueError("powers: every wizard and item has some, and no prompt has")
        if self.kind == "prompt" and not key_words(self.name):
            raise ValueError("name: a prompt needs a word other than a, the or your")
        for power in powers:
            if self.kind == "item" and power.uses:
                raise ValueError(f"powers: an item is used once, so it takes no x{power.uses}")
            if self.kind == "wizard" and power.effect in PROTECTIVE and power.effect != "limit" and not power.uses:
                raise ValueError(
                    f"powers: limit {power.effect}, as in '{power.effect} 1 x2', or the game may never end"
                )
        return self


def read_rows(path: Path) -> tuple[Row, ...]:
    return _checked(read_sheet(path, Row, needs=("kind", "name")), str(path))


def rows_from_json(cards: Any) -> tuple[Row, ...]:
    try:
        return _checked(TypeAdapter(list[Row]).validate_python(cards), "The set of cards")
    except ValidationError as error:
        raise WizardkitError(f"A card cannot be read: {first_problem(error)}.") from error


@cache
def own_rows() -> tuple[Row, ...]:
    return read_rows(Path(__file__).with_name("cards.csv"))


@cache
def own_cards() -> CardSet:
    return card_set(own_rows())


def card_set(rows: Sequence[Row]) -> CardSet:
    wizards = tuple(_wizard(row) for row in rows if row.kind == "wizard")
    return CardSet(wizards, tuple(_item(row) if row.powers else _prompt(row) for row in rows if row.kind != "wizard"))


def rows_as_json(rows: Sequence[Row]) -> list[dict[str, Any]]:
    return [row.model_dump(mode="json", exclude_defaults=True) for row in rows]


def rows_as_csv(rows: Sequence[Row]) -> str:
    cells = (
        {column: "yes" if value is True else value for column, value in card.items()}
        | {"themes": "; ".join(card.get("themes", ()))}
        for card in rows_as_json(rows)
    )
    return write_sheet(cells, list(Row.model_fields))


def _checked(rows: Sequence[Row], source: str) -> tuple[Row, ...]:
    if len(rows) > MOST_CARDS:
        raise WizardkitError(f"{source} has {len(rows):,} cards. Keep a set to {MOST_CARDS:,}.")
    counts = Counter(row.kind for row in rows)
    if counts["wizard"] < MOST_PLAYERS or counts["prompt"] < FEWEST_PROMPTS:
        have = f"{counts['wizard']} wizards and {counts['prompt']} prompts"
        raise WizardkitError(f"{source} has {have}. It needs at least {MOST_PLAYERS} and {FEWEST_PROMPTS}.")
    seen: dict[object, str] = {}
    for row in rows:
        # Prompts that differ only in an ending could not be told apart in an insult.
        key = key_words(row.name) if row.kind == "prompt" else row.name.casefold()
        if key in seen:
            raise WizardkitError(f"{source} has both {seen[key]!r} and {row.name!r}. Give each card its own name.")
        seen[key] = row.name
    tastes = sorted({*MANNERS, *(theme for row in rows if row.kind == "prompt" for theme in row.themes)})
    for row in rows:
        if row.taste and row.taste not in tastes:
            raise WizardkitError(f"{source}: {row.name} likes {row.taste!r}. Choose from: {', '.join(tastes):.300}.")
    return tuple(rows)


def _prompt(row: Row) -> Prompt:
    form = row.form or _FIRST_WORDS.get(row.name.partition(" ")[0].lower(), "words")
    return Prompt(row.name, form, row.themes, row.text)


def _item(row: Row) -> Item:
    powers = read_powers(row.powers)
    notes = ["Play it when you like."] * row.optional + ["It cannot be destroyed."] * row.protected
    rule = " ".join([in_words(powers, every_duel=False), *notes])
    return Item(row.name, row.text, rule, powers, row.optional, row.protected)


def _wizard(row: Row) -> Wizard:
    powers = read_powers(row.powers)
    rule = in_words(powers, every_duel=True)
    return Wizard(row.name, row.called or row.name, row.text, row.style, rule, powers, row.voice, row.manner, row.taste)
