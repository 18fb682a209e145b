"""Drafts of a campaign Term's note and map changes, for the table to accept or edit."""

from ...core.text import listed
from ...games.college import View
from ...games.college.campus import place_name
from ...games.college.mentions import gist
from .blanks import blanks
from .grammar import aimed, goal
from .memory import job
from .script import Piece, Script

_MARK_SIZE = 150


def note(view: View, script: Script) -> Piece:
    script = script.at(view.lines.get("note", 0))
    objectives = view.scene.objectives
    met, failed = ([goal(aim.text) for aim in objectives if aim.met is wanted] for wanted in (True, False))
    names = [view.short_name(seat) for seat in range(len(view.wizards))]
    facts = {"students": listed(names), "goals": listed(met), "failures": listed(failed, "or")} | _worst_spell(view)
    parts = [script.line("note_mixed" if met and failed else "note_won" if met else "note_lost", facts)]
    if scar := _scar(view):
        parts.append(script.line("note_scar", {"scar": scar}))
    if "spell" in facts:
        parts.append(script.line("note_spell", facts))
    start = " ".join(parts)
    written = job(
        "college_scene",
        "note",
        view,
        {"start": start},
        task="Say what happens afterwards.",
        guidance=f"Write the college chronicle's entry, in the past tense. Keep these words, and add to them: {start}",
        blanks=blanks(view, start),
        sentences=4,
    )
    return Piece(written, start)


def map_changes(view: View, script: Script) -> Piece:
    """The map's line has a form that the rules must be able to read, so no model writes it."""
    facts = _worst_spell(view)
    kind = "mark_of_excess" if "excess" in facts else "mark"
    mark = _scar(view) or (script.at(view.lines.get("map", 0)).phrase(kind, facts) if facts else "")
    place = place_name(view.scene.place).translate(str.maketrans(";:", "  ")).strip()
    return Piece(None, f"{place}: {gist(mark, _MARK_SIZE).replace(';', ',')}" if place and mark else place)


def _scar(view: View) -> str:
    """What is left behind when an event's first objective, its main one, is not met."""
    return view.event.scar if view.event and not view.scene.objectives[0].met else ""


def _worst_spell(view: View) -> dict[str, str]:
    """The Term's most talked-about spell. `excess` is its card's overcast, if that is what the Resolver told."""
    changes = [change for change in view.scene.changes if change.cards]
    worst = max(changes, key=lambda change: (change.symbol == "overcast", change.symbol != "cast"), default=None)
    if worst is None:
        return {}
    facts = {"caster": view.short_name(worst.caster), "spell": worst.cards[0]}
    excesses = (aimed(card.overdoes, worst.target) for card in view.cards if card.name == worst.cards[0])
    excess = next(excesses, "")
    return facts | ({"excess": excess} if excess and excess in worst.text else {})
