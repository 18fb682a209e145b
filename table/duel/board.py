"""A duellist's view, laid out for a terminal."""

from collections import Counter
from collections.abc import Callable, Iterable

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from ...core.text import listed
from ...games.compiling import Record
from ...games.duel.state import ASK_ANSWER, BEATS, DEFENCE, KINDS, PLAYERS
from ...games.duel.threats import can_attack_later
from ...games.duel.view import View
from ...games.duel.wording import boldness, count_words, describe_spell, troubles
from ..drawing import clipped
from .commentary import KIND_STYLES
from .typed_spells import as_typed
from .ways_out import ways_out

_BRIEF_PHRASE = 24


def wizards(view: View, name: Callable[[int], str], *, brief: bool = False) -> RenderableType:
    grid = _grid()
    for seat in sorted(range(PLAYERS), key=lambda seat: seat == view.seat):
        wizard = view.table.wizards[seat]
        shown = f", including {', '.join(view.rulebook.names_in(wizard.shown))}" * bool(wizard.shown.count)
        facts = [f"{count_words(wizard.hand_size)}{shown * (seat != view.seat)}", boldness(view, seat)]
        grid.add_row(Text(name(seat), "bold"), Text("; ".join(filter(None, facts))))
        # In brief, only a jinx says more than its name.
        names = "; ".join(each if "jinxed" in each else each.partition(":")[0] for each in troubles(wizard))
        for trouble in filter(None, [names]) if brief else troubles(wizard):
            grid.add_row("", Text(trouble, KIND_STYLES["hindrance"]))
        if seat != view.seat or view.secrets.question == ASK_ANSWER:  # The ways out name the one that Blocks best.
            kinds = (describe_spell(view, spell) for spell in view.standing(seat))
            if kept := _tally(kinds) if brief else _kept(view, seat):
                grid.add_row("", Text(f"keeps {kept}"))
            continue
        for number, spell in enumerate(view.standing(seat), 1):
            soon = "can Block now, and Attack next turn" if spell.kind == DEFENCE else "ready next turn"
            wait = "" if spell.ready or not can_attack_later(view.rulebook.rules, spell.kind) else f"; {soon}"
            phrase = clipped(Text(view.phrase(spell)), _BRIEF_PHRASE if brief else None)
            grid.add_row("", Text(f"use {number}: {phrase} ({describe_spell(view, spell)}{wait})"))
    return grid


def incoming(view: View) -> list[RenderableType]:
    first, *later = view.queue
    style = KIND_STYLES[KINDS[first.kind - 1]]
    grid = _grid()
    for way in ways_out(view):
        line = "" if way.move is None else f"> {as_typed(way.move, view)}"
        grid.add_row(Text(f"  {way.name}"), Text(way.cost), Text(line, "bold"), style="" if line else "dim")
    lines: list[RenderableType] = [Text(f"Incoming: {_spell(view, first)}", f"bold {style}"), grid]
    for spell in later:
        lines.append(Text(f"Then, at {'you' if spell.target == view.seat else 'your rival'}: {_spell(view, spell)}"))
    return lines


def behind(view: View) -> list[RenderableType]:
    """The spells that follow the incoming one, without their words. Each is shown in full when its turn comes."""
    targets = ("" if spell.target == view.seat else " at your rival" for spell in view.queue[1:])
    spells = _tally(describe_spell(view, spell) + at for spell, at in zip(view.queue[1:], targets, strict=True))
    return [Text(f"Then: {spells}")] if spells else []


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


def _tally(kinds: Iterable[str]) -> str:
    return "; ".join(f"{count} × " * (count > 1) + kind for kind, count in Counter(kinds).items())


def _spell(view: View, spell: Record) -> str:
    return f"{view.phrase(spell)} ({describe_spell(view, spell)})"


def _grid() -> Table:
    return Table.grid(padding=(0, 2))
