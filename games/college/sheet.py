"""The College's card file: what a set needs, and what a plain list of Spells stands for."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import ClassVar

from ...core.errors import WizardkitError
from ..card_format import CardFormat, Cells
from .cards import COLOURS, KINDS, LONGEST_TEXT, MOST_SPELLS, TERMS, Card
from .timetable import major_events

# Eight players can each hold five Spells while one of them draws three more.
FEWEST_SPELLS = len(COLOURS) * MOST_SPELLS + 3
_FEWEST = {("spell", 0): FEWEST_SPELLS, ("item", 0): 3, ("minor", 1): 2, ("minor", 3): 1}
_FEWEST |= {("major", term + 1): 1 for term in range(TERMS)}
_TEXT_HEADINGS = ("description", "spell_description", "desc", "effect")


class _Format(CardFormat[Card]):
    game = "college"
    model = Card
    own_file = Path(__file__).with_name("cards.csv")
    most = 5000
    needed = ("kind",)
    aliases: ClassVar[Mapping[str, str]] = {"type": "kind", "color": "colour"} | dict.fromkeys(_TEXT_HEADINGS, "text")
    listed_as = "spell"
    list_columns = ("text", "does", "fails", "overdoes", "suits")
    fewest_listed = FEWEST_SPELLS
    longest_text = LONGEST_TEXT
    text_follows_any_colon = True
    kinds = KINDS

    def shortfalls(self, cards: Sequence[Card]) -> Iterator[str]:
        """Of a one-year game. A longer campaign is refused as it starts, if it lacks Major Events."""
        have = Counter((card.kind, card.term if card.kind in ("major", "minor") else 0) for card in cards)
        for (kind, term), fewest in _FEWEST.items():
            if have[kind, term] < fewest:
                which = f"{kind} cards with term {term}" if term else f"{kind} cards"
                yield f"there are {have[kind, term]} {which}, and a game needs at least {fewest}"
        for colour in COLOURS:
            if not any(card.kind == "character" and card.colour == colour for card in cards):
                yield f"there is no {colour} character, and each colour needs one"
        if all(have["major", term + 1] for term in range(TERMS)):
            try:
                major_events(cards, 1, Random(0))
            except WizardkitError:
                yield "a year needs three major cards with different pictures, one for each term"

    def infer(self, cells: Cells, is_list: bool) -> tuple[Cells, str]:
        if not is_list:
            return cells, ""
        if "does" not in cells and (ours := self.own_listable.get(cells.get("name", "").casefold())):
            return ours.as_json() | cells, "These are also wizardkit's spells, and work as those do"
        note = "These are spells that do not say what they do, so the narrator goes by their names"
        return cells | {"kind": "spell"}, "" if "does" in cells else note


FORMAT = _Format()
