"""The pieces of the screen: wizards, hands, insults and the score. Players' and cards' words stay plain text."""

import re
from collections.abc import Iterable, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ...games.slap import Item, View, Wizard
from ..layout import credited, indented, numbered, plain

_COLOURS = ("cyan", "yellow", "green", "magenta", "bright_blue", "red", "dark_orange", "hot_pink", "tan", "pale_green3")


def seat_style(seat: int) -> str:
    return f"bold {_COLOURS[seat % len(_COLOURS)]}"


def marks(slaps: int, limit: int) -> str:
    return "●" * min(slaps, limit, 99) + "○" * min(limit - slaps, 99)


def insult(text: str, cards: Iterable[str], by: str) -> Text:
    line = plain(text)
    for card in cards:
        line.highlight_regex("(?i)" + re.escape(re.sub(r"(?i)^(?:an?|the) ", "", card)), "bold underline")
    return credited(line, by=by)


def wizards(choices: Sequence[Wizard]) -> Table:
    return numbered(Text.assemble((each.name, "bold"), f": {each.rule}") for each in choices)


def about(wizard: Wizard) -> Text:
    style = f" ({wizard.style})" if wizard.style else ""
    return Text.assemble((wizard.name, "bold"), f"{style}. {wizard.text} {wizard.rule}")


def item_line(item: Item) -> Text:
    return Text.assemble((item.name, "bold"), f": {item.rule}")


def hand(view: View) -> RenderableType:
    prompts = numbered(Text(card.name, "bold") for card in view.prompts)
    return Group(prompts, *(indented(Text.assemble("Item: ", item_line(item)), 5) for item in view.items))


def scores(view: View) -> Table:
    grid = Table.grid(padding=(0, 2))
    for seat, player in enumerate(view.players):
        if wizard := player.wizard:
            spent = " Used up." * player.used_up
            standing = "out" if player.out else marks(player.slaps, player.limit)
            grid.add_row(f"{seat + 1}", Text(wizard.called, seat_style(seat)), standing, Text(wizard.rule + spent))
    return grid
