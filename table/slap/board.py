"""The pieces of the screen: wizards, hands and the score. Players' and cards' words stay plain text."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from ...games.slap import Item, View, Wizard
from ..drawing import a_row_each, in_columns, indented, numbered, numbers_before, run_on, style_of
from .commentary import seat_role, tally


def wizards(choices: Sequence[Wizard]) -> list[RenderableType]:
    """From the roomiest layout to the tightest. The last two leave part of each ability to `about`."""
    names = [Text(each.called, f"bold {style_of(seat_role(place))}") for place, each in enumerate(choices)]
    brief = [Text.assemble(name, f": {each.rule}") for name, each in zip(names, choices, strict=True)]
    more = Text("Type about 3 for the whole of the third.", "dim")
    return [
        numbered(Text.assemble((each.name, "bold"), f": {each.rule}") for each in choices),
        numbered(brief),
        run_on(numbers_before(brief)),
        Group(a_row_each(brief), more),
        Group(in_columns(names), more),
    ]


def about(wizard: Wizard) -> Text:
    style = f" ({wizard.style})" if wizard.style else ""
    return Text.assemble((wizard.name, "bold"), f"{style}. {wizard.text} {wizard.rule}")


def item_line(item: Item) -> Text:
    return Text.assemble((item.name, "bold"), f": {item.rule}")


def hand(view: View, *, brief: bool = False) -> RenderableType:
    names = [Text(card.name, "bold") for card in view.prompts]
    if brief:  # Items are not played now.
        items = Text(f"Items: {', '.join(item.name for item in view.items)}.", "dim")
        return Group(run_on(numbers_before(names)), *[items] * bool(view.items))
    prompts = numbered(names)
    return Group(prompts, *(indented(Text.assemble("Item: ", item_line(item)), 5) for item in view.items))


def scores(view: View) -> Table:
    grid = Table.grid(padding=(0, 2))
    for seat, player in enumerate(view.players):
        if wizard := player.wizard:
            spent = " Used up." * player.used_up
            standing = "out" if player.out else tally(player.slaps, player.limit)
            grid.add_row(
                f"{seat + 1}", Text(wizard.called, style_of(seat_role(seat))), standing, Text(wizard.rule + spent)
            )
    return grid
