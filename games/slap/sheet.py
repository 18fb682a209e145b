"""The cards as a designer writes them in cards.csv, and the checks that a set must pass."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, ClassVar

from pydantic import Field

from ...core.text import listed
from ..card_format import CardFormat, Cells
from ..cells import LONGEST_NAME, Fault, Key, Name, Plain, Row, one_of, parted_by
from .cards import FORMS, MANNERS, CardSet, Item, Prompt, Wizard
from .matching import key_words
from .options import MOST_IN_HAND, MOST_PLAYERS
from .powers import PROTECTIVE, in_words, read_powers

# With every other hand full, a duellist can still draw enough.
FEWEST_PROMPTS = MOST_PLAYERS * MOST_IN_HAND
# The first that fits a prompt's whole name gives its form.
_SHAPES = (
    ("yours", r"your .+"),
    ("thing", r"(?:an?|the|my|some|one|two|three|four|five|ten|\d+|(?:last )?\w+'s) .+"),
    ("deed", r"\w{3,}ing (?:(?:an?|the|your|in|on|at|to|with|like) .+|\w+s)"),
    ("words", r"(?:\S*(?:[^s]s|ly) |.*\b(?:an?|the|in|on|at|to|for|with|by|like|too|not|very|is|are|you|i)\b).*"),
    ("thing", r"\S+(?: \S+){1,3}|\w+[^su]s"),
)

_KINDS = ("wizard", "item", "prompt")
_LONGEST_TEXT = 300

Words = Annotated[str, Field(max_length=_LONGEST_TEXT), Plain]
Keyword = Annotated[str, Field(max_length=40), Key]


class Card(Row):
    kind: Annotated[str, Field(min_length=1), one_of(_KINDS)]
    name: Annotated[Name, Field(min_length=1)]
    text: Words = ""

    form: Annotated[str, one_of(FORMS)] = ""
    themes: Annotated[tuple[Keyword, ...], Field(max_length=8), parted_by(";,")] = ()

    powers: Words = ""
    optional: bool = False
    protected: bool = False

    called: Name = ""
    style: Annotated[str, one_of(("aggressive", "evasive", "resourceful"))] = ""
    voice: Keyword = ""
    manner: Words = ""
    taste: Keyword = ""

    padding: bool = False
    """Ours, making up a short list, and so dealt after the list's own."""

    def faults(self) -> Iterator[Fault]:
        if self.kind == "prompt" and not key_words(self.name):
            yield "name", "a prompt needs a word other than a, the or your"
        try:
            powers = read_powers(self.powers)
        except ValueError as error:
            yield "powers", str(error)
            return
        if bool(powers) == (self.kind == "prompt"):
            yield "powers", "every wizard and item has some, and no prompt has"
        for power in powers:
            if self.kind == "item" and power.uses:
                yield "powers", f"an item is used once, so it takes no x{power.uses}"
            if self.kind == "wizard" and power.effect in PROTECTIVE and power.effect != "limit" and not power.uses:
                yield "powers", f"limit {power.effect}, as in '{power.effect} 1 x2', or the game may never end"


class _Format(CardFormat[Card]):
    game = "slap"
    model = Card
    own_file = Path(__file__).with_name("cards.csv")
    most = 5000
    needed = ("kind",)
    aliases: ClassVar[Mapping[str, str]] = {"type": "kind", "description": "text", "quip": "text"}
    listed_as = "prompt"
    list_columns = ("text", "form", "themes")
    fewest_listed = FEWEST_PROMPTS
    longest_text = _LONGEST_TEXT
    kinds = _KINDS

    def identity(self, card: Card) -> Hashable:
        # Prompts that differ only in an ending could not be told apart in an insult.
        return key_words(card.name) if card.kind == "prompt" else card.name.casefold()

    def shortfalls(self, cards: Sequence[Card]) -> Iterator[str]:
        counts = Counter(card.kind for card in cards)
        for kind, fewest in (("wizard", MOST_PLAYERS), ("prompt", FEWEST_PROMPTS)):
            if counts[kind] < fewest:
                yield f"there are {counts[kind]} {kind} cards, and a full table needs at least {fewest}"

    def faults_among(self, cards: Sequence[Card]) -> Iterator[tuple[Card, Fault]]:
        tastes = {"", *MANNERS, *(theme for card in (*cards, *self.own) for theme in card.themes)}
        for card in cards:
            if card.taste not in tastes:
                yield card, ("taste", f"{card.taste!r} is not a prompt's theme, nor {listed(MANNERS, 'or')}")

    def infer(self, cells: Cells, is_list: bool) -> tuple[Cells, str]:
        if not is_list:
            return cells, ""
        name = cells.get("name", "")[: LONGEST_NAME + 1]  # A longer one is about to be refused.
        if ours := self.own_listable.get(name.casefold()):
            return ours.as_json() | cells, "These are also wizardkit's prompts, which supply any details left out"
        # The last word is usually the noun, and says most about the theme.
        themes = self._themes.get(key_words(name)[-1:], ())
        if "form" not in cells and _form_of(name) == "words":
            note = "Insults put these prompts in quotes, unless you begin them with a, the or your"
        else:
            note = "" if "text" in cells else "These prompts have no quip, so a scripted insult uses a stock one"
        return {"themes": themes} | cells | {"kind": "prompt"}, note

    @cached_property
    def _themes(self) -> dict[tuple[str, ...], tuple[str, ...]]:
        return {key_words(card.name)[-1:]: card.themes[:1] for card in self.own_listable.values()}


FORMAT = _Format()


@lru_cache(maxsize=2)
def card_set(rows: tuple[Card, ...]) -> CardSet:
    wizards = tuple(_wizard(row) for row in rows if row.kind == "wizard")
    return CardSet(wizards, tuple(_item(row) if row.powers else _prompt(row) for row in rows if row.kind != "wizard"))


def _form_of(name: str) -> str:
    return next((form for form, shape in _SHAPES if re.fullmatch(shape, name, re.IGNORECASE)), "words")


def _prompt(row: Card) -> Prompt:
    return Prompt(row.name, row.form or _form_of(row.name), row.themes, row.text, row.padding)


def _item(row: Card) -> Item:
    powers = read_powers(row.powers)
    notes = ["Play it when you like."] * row.optional + ["It cannot be destroyed."] * row.protected
    rule = " ".join([in_words(powers, every_duel=False), *notes])
    return Item(row.name, row.text, rule, powers, row.optional, row.protected)


def _wizard(row: Card) -> Wizard:
    powers = read_powers(row.powers)
    rule = in_words(powers, every_duel=True)
    return Wizard(row.name, row.called or row.name, row.text, row.style, rule, powers, row.voice, row.manner, row.taste)
