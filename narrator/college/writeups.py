"""Drafts of a campaign Term's note and map changes, for the table to accept or edit."""

from ...core.text import listed
from ...games.college import View
from ...games.college.campus import place_name
from ...games.college.mentions import gist
from ..phrases import Phrasebook
from .blanks import blanks
from .grammar import aimed, goal
from .memory import job
from .piece import Piece

_MARK_SIZE = 150


def note(view: View, script: Phrasebook) -> Piece:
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
        guidance=(
            "Write this Term's entry in the college chronicle, in the past tense: what went wrong, who did what, "
            "whether it was put right, and what people will remember."
        ),
        blanks=blanks(view, start),
        sentences=3,
    )
    return Piece(written, start)


def map_changes(view: View, script: Phrasebook, place: str | None, *, by_model: bool) -> Piece:
    """The map's line has a form that the rules must be able to read, so a model writes only the mark."""
    facts = _worst_spell(view)
    kind = "mark_of_excess" if "excess" in facts else "mark"
    mark = _scar(view) or (script.at(view.lines.get("map", 0)).phrase(kind, facts) if facts else "")
    place = (place or place_name(view.scene.place)).translate(str.maketrans(";:", "  ")).strip()

    def marked(mark: str) -> str:
        mark = mark.removeprefix(f"{place}: ").replace(";", ",")
        return f"{place}: {gist(mark, _MARK_SIZE)}".rstrip() if place else ""

    guidance = f"In under twelve words, label the campus map: what lasting mark has this Term left on {place}?"
    written = job("college_scene", "map", view, {}, task="", guidance=guidance, blanks={}, sentences=1)
    return Piece(written if by_model and place else None, marked(mark), framed=marked)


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
