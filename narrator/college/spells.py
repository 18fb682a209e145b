"""What an AI Caster says, and ideas for a person whose cards are unknown."""

from dataclasses import dataclass

from ...games.college import Card, View
from ...games.college.mentions import targets_in
from .blanks import blanks
from .grammar import aimed, goal
from .manners import manners
from .memory import bystanders, job
from .script import Piece, Script

_NO_OBJECTIVE = "sort this out"


@dataclass(frozen=True)
class Plan:
    cards: tuple[Card, ...]
    target: str
    objective: int | None


def aim_of(view: View, objective: int | None) -> str:
    return _NO_OBJECTIVE if objective is None else goal(view.scene.objectives[objective].text)


def spell(view: View, script: Script, plan: Plan) -> Piece:
    script = script.at(view.lines.get("spell", 0))
    card, *others = plan.cards
    facts = {
        "spell": card.name,
        "verb": "use" if card.kind == "item" else "cast",
        "target": plan.target,
        "feat": aimed(card.does, plan.target),
        "goal": aim_of(view, plan.objective),
        "saying": _saying(view),
        "other_spell": others[0].name if others else "",
    }
    facts["extra"] = script.phrase("second_card", facts) if others else ""
    # A spell that is aimed at its objective explains itself.
    excuse = script.phrase("diversion", facts) if _is_diversion(view, plan) else ""
    if not card.does:
        facts["declare"] = script.phrase("declare_unguided", facts)
    start = script.line("spell", facts | {"purpose": excuse})
    described = "; ".join(f"{card.name} ({card.text} {aimed(card.does, 'something')})" for card in plan.cards)
    task = f"{view.short_name(view.seat)} casts a spell to {facts['goal']}."
    guidance = (
        f"In the first person, say what you hope to do to {plan.target} with: {described}. "
        "Name each card, and do not say whether it works."
    )
    written = job(
        "college_scene",
        "spell",
        view,
        facts | {"start": start},
        task=task,
        guidance=guidance,
        blanks=blanks(view, start),
        checks=manners(view),
    )
    known = {"cards": [card.name for card in plan.cards], "target": plan.target, "objective": plan.objective}
    return Piece(written, start if excuse else script.line("spell", facts), known | {"plain": True})


def idea(view: View, script: Script, plan: Plan) -> Piece:
    script = script.at(view.lines.get("spell", 0))
    facts = {"target": plan.target, "goal": aim_of(view, plan.objective), **bystanders(view, script, plan.target)}
    return Piece(None, script.line("idea", facts), {"target": plan.target, "objective": plan.objective})


def _is_diversion(view: View, plan: Plan) -> bool:
    """Whether the spell is aimed at somebody other than whoever its objective is about."""
    subjects = targets_in(aim_of(view, plan.objective), view.scene.cast)
    return bool(subjects) and plan.target not in subjects


def _saying(view: View) -> str:
    """A catchphrase every other turn, since one every turn would wear thin."""
    face = view.face(view.seat)
    lap = view.lines.get("spell", 0) // len(view.wizards) + view.seat
    return face.sayings[lap // 2 % len(face.sayings)] if face and face.sayings and lap % 2 == 0 else ""
