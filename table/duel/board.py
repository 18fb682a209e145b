"""A duellist's view, laid out for a terminal."""

from collections.abc import Callable

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from ...core.text import listed
from ...games.compiling import Record
from ...games.duel.state import ASK_ANSWER, BEATS, DEFENCE, KINDS, PLAYERS
from ...games.duel.threats import can_attack_later
from ...games.duel.view import View
from ...games.duel.wording import boldness, count_words, describe_spell, troubles
from .commentary import KIND_STYLES
from .typed_spells import as_typed
from .ways_out import ways_out


def wizards(view: View, name: Callable[[int], str]) -> RenderableType:
    grid = _grid()
    for seat in sorted(range(PLAYERS), key=lambda seat: seat == view.seat):
        wizard = view.table.wizards[seat]
        shown = f", including {', '.join(view.rulebook.names_in(wizard.shown))}" * bool(wizard.shown.count)
        facts = [f"{count_words(wizard.hand_size)}{shown * (seat != view.seat)}", boldness(view, seat)]
        grid.add_row(Text(name(seat), "bold"), Text("; ".join(filter(None, facts))))
        for trouble in troubles(wizard):
            grid.add_row("", Text(trouble, KIND_STYLES["hindrance"]))
        if seat != view.seat or view.secrets.question == ASK_ANSWER:  # The ways out name the one that Blocks best.
            if kept := _kept(view, seat):
                grid.add_row("", Text(f"keeps {kept}"))
            continue
        for number, spell in enumerate(view.standing(seat), 1):
            soon = "can Block now, and Attack next turn" if spell.kind == DEFENCE else "ready next turn"
            wait = "" if spell.ready or not can_attack_later(view.rulebook.rules, spell.kind) else f"; {soon}"
            grid.add_row("", Text(f"use {number}: {view.phrase(spell)} ({describe_spell(view, spell)}{wait})"))
    return grid


def incoming(view: View) -> list[RenderableType]:
    first, *behind = view.queue
    style = KIND_STYLES[KINDS[first.kind - 1]]
    grid = _grid()
    for way in ways_out(view):
        line = "" if way.move is None else f"> {as_typed(way.move, view)}"
        grid.add_row(Text(f"  {way.name}"), Text(way.cost), Text(line, "bold"), style="" if line else "dim")
    lines: list[RenderableType] = [Text(f"Incoming: {_spell(view, first)}", f"bold {style}"), grid]
    for spell in behind:
        lines.append(Text(f"Then, at {'you' if spell.target == view.seat else 'your rival'}: {_spell(view, spell)}"))
    return lines


def elements() -> RenderableType:
    grid = _grid()
    for element, losers in BEATS.items():
        grid.add_row(element, f"beats {' and '.join(losers)}")
    return grid


def _kept(view: View, seat: int) -> str:
    """In brief. A spell that can only Block is no more than its length."""
    spells = view.standing(seat)
    attacks = [spell for spell in spells if can_attack_later(view.rulebook.rules, spell.kind)]
    sizes = [str(spell.words.count) for spell in spells if not can_attack_later(view.rulebook.rules, spell.kind)]
    blocks = [f"{'Defences' if sizes[1:] else 'a Defence'} of {listed(sizes)} words"] * bool(sizes)
    return "; ".join([*(_spell(view, spell) for spell in attacks), *blocks])


def _spell(view: View, spell: Record) -> str:
    return f"{view.phrase(spell)} ({describe_spell(view, spell)})"


def _grid() -> Table:
    return Table.grid(padding=(0, 2))
