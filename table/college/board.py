"""The pieces of the screen: cards, the scene, the notes and the map. Players' and cards' words stay plain text."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from ...core.text import printable
from ...games.college import Card, View
from ...games.college.cards import TARGET
from ...games.college.chronicle import Chronicle
from ...games.college.wording import SYMBOL_ADVICE, SYMBOL_NAMES
from ..drawing import indented, numbered, plain, style_of


def card_line(card: Card, *, brief: bool = False) -> Text:
    name = Text(card.name, style_of(f"strong {card.colour}"))
    if card.kind == "character":
        # One row each, so that sixteen fit a screen. The whole card is shown once it is chosen.
        gist = (card.text.partition(". ")[0], "italic dim")
        return Text.assemble(name, f" ({card.colour}): ", gist, no_wrap=True, overflow="ellipsis")
    kind = " (Item, one use)" if card.once else " (Item)" if card.kind == "item" else ""
    does = f": {card.does.replace(TARGET, 'something')}." if card.does else ""
    return Text.assemble(name, kind, does, ("" if brief and does else f" {card.text}", "italic dim"))


def event_card(heading: str, text: str, objectives: Sequence[str], prize: str) -> Panel:
    parts: list[RenderableType] = [plain(text)]
    if objectives:
        parts += ["", numbered(plain(objective, "bold") for objective in objectives)]
    if prize:
        parts += ["", plain(prize, "italic")]
    return Panel(Group(*parts), title=plain(heading, "bold"), title_align="left", border_style="magenta")


def objectives(view: View) -> Table:
    return numbered(plain(f"{aim.text} (met)", "dim") if aim.met else plain(aim.text) for aim in view.scene.objectives)


def scene(view: View) -> Group:
    now = view.scene
    if not view.in_event:
        return Group("No event is being played just now.")
    parts: list[RenderableType] = [plain(now.title, "bold magenta")] if view.event else []
    parts += [plain(now.text), objectives(view)]
    if now.cast:
        parts.append(plain(f"Here: {', '.join(now.cast)}."))
    if story := [line for line in (*now.details, *(change.text for change in now.changes)) if line]:
        parts += [Text("Lately:"), *(indented(plain(f"- {line}")) for line in story)]
    return Group(*parts)


def wizards(view: View) -> Group:
    parts: list[RenderableType] = []
    for seat, wizard in enumerate(view.wizards):
        facts = [" and ".join(wizard.colours), f"discs: {len(wizard.discs)}", "Reader" * (seat == view.reader)]
        facts.append(wizard.standing * (wizard.standing != "enrolled"))
        parts.append(plain(f"Seat {seat + 1}: {wizard.name} ({', '.join(filter(None, facts))})", "bold"))
        parts += [indented(card_line(card, brief=True)) for card in view.hand(seat)]
    return Group(*parts)


def player_aid() -> Group:
    steps = (
        "On your turn, say what spell you hope to cast. A disc is drawn, and the player who gets it says what happens:"
    )
    discs = (Text.assemble((f"{SYMBOL_NAMES[symbol]:14}", "bold"), advice) for symbol, advice in SYMBOL_ADVICE.items())
    return Group(steps, *map(indented, discs))


def notes(chronicle: Chronicle) -> Group:
    lines = (
        Text.assemble((f"Year {note.year}, Term {note.term}: ", "bold"), printable(f"{note.title}. {note.text}"))
        for note in chronicle.notes
    )
    return Group(*lines) if chronicle.notes else Group("The chronicle is still empty.")


def campus(chronicle: Chronicle) -> Group:
    parts: list[RenderableType] = []
    for place in chronicle.places:
        steps = ((-place.y, "north", "south"), (place.x, "east", "west"))
        where = ", ".join(f"{abs(far)} {one if far > 0 else other}" for far, one, other in steps if far) or "the centre"
        parts.append(Text.assemble(plain(place.name, "bold"), f" ({where})"))
        parts += [indented(plain(f"Year {year}: {mark}")) for year, mark in place.marks]
    return Group(*parts)
