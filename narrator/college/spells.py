"""What an AI Caster says, and ideas for a person whose cards are unknown."""

from dataclasses import dataclass

from ...games.college import Card, View
from ...games.college.mentions import targets_in
from ..phrases import Phrasebook
from .blanks import blanks
from .grammar import aimed, goal
from .memory import bystanders, job
from .piece import Piece

_NO_OBJECTIVE = "sort this out"
_ONLY_A_HOPE = "In the first person, say only what you are about to try. Do not say what happens: the disc decides."


@dataclass(frozen=True)
class Plan:
    cards: tuple[Card, ...]
    target: str
    objective: int | None
    held_back: frozenset[int] = frozenset()
    """The objectives that it is too soon to try for."""

    @property
    def groundwork(self) -> bool:
        return self.objective in self.held_back


def aim_of(view: View, objective: int | None) -> str:
    return _NO_OBJECTIVE if objective is None else goal(view.scene.objectives[objective].text)


def spell(view: View, script: Phrasebook, plan: Plan) -> Piece:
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
    excuse = script.phrase("diversion", facts) if plan.groundwork or _is_diversion(view, plan) else ""
    if not card.does:
        facts["declare"] = script.phrase("declare_unguided", facts)
    start = script.line("spell", facts | {"purpose": excuse})
    described = " and ".join(f"{card.name}{_meaning(card)}" for card in plan.cards)
    task = f"{view.short_name(view.seat)} casts a spell to {facts['goal']}."
    guidance = f"You aim at {plan.target}. {_purpose(view, plan)} {_ONLY_A_HOPE} Say that you use {described}."
    written = job(
        "college_scene",
        "spell",
        view,
        facts | {"start": start},
        task=task,
        guidance=guidance,
        blanks=blanks(view, start),
        mannerly=True,
    )
    known = {"cards": [card.name for card in plan.cards], **_known(plan)}
    return Piece(written, start if excuse else script.line("spell", facts), known, {"plain": True})


def idea(view: View, script: Phrasebook, plan: Plan, *, by_model: bool) -> Piece:
    script = script.at(view.lines.get("spell", 0))
    facts = {"target": plan.target, "goal": aim_of(view, plan.objective), **bystanders(view, script, plan.target)}
    guidance = f"You cast a spell of your own invention on {plan.target}. {_purpose(view, plan)} {_ONLY_A_HOPE}"
    written = job("college_scene", "spell", view, facts, task="", guidance=guidance, blanks={}, mannerly=True)
    return Piece(written if by_model else None, script.line("idea", facts), _known(plan))


def _known(plan: Plan) -> dict[str, object]:
    return {"target": plan.target, "objective": plan.objective} | ({"groundwork": True} if plan.groundwork else {})


def _meaning(card: Card) -> str:
    meaning = f"it can {aimed(card.does, 'something')}" if card.does else card.text
    return f" ({meaning})" if meaning else ""


def _purpose(view: View, plan: Plan) -> str:
    if plan.groundwork:
        return (
            "It is too early to solve the crisis, so this is only a first step that sets something up for the others."
        )
    return f"Boast, in character, of your daft plan for how that will help to {aim_of(view, plan.objective)}."


def _is_diversion(view: View, plan: Plan) -> bool:
    """Whether the spell is aimed at somebody other than whoever its objective is about."""
    subjects = targets_in(aim_of(view, plan.objective), view.scene.cast)
    return bool(subjects) and plan.target not in subjects


def _saying(view: View) -> str:
    """A catchphrase every other turn, since one every turn would wear thin."""
    face = view.face(view.seat)
    lap = view.lines.get("spell", 0) // len(view.wizards) + view.seat
    return face.sayings[lap // 2 % len(face.sayings)] if face and face.sayings and lap % 2 == 0 else ""
