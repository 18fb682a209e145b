"""The College as a language model is told it, and how its answer is read."""

from collections.abc import Mapping
from typing import Any

from numpy.random import Generator

from ...core.errors import IllegalMoveError
from ...core.text import listed
from ...games.college import Card, View, questions
from ...games.college.mentions import closest, names_in, targets_in
from ...games.college.turns import INCANTATION
from ...games.college.wording import MODE_NAMES
from ...games.interface import Decision, Move, Setup
from ...narrator import SCRIPTED, college
from ...narrator.college.grammar import aimed
from ...narrator.prose import tidy
from ...narrator.transcript import Transcript
from ..listening import Heard
from ..wording import Wording, bare
from .umpire import CollegeUmpire

_MOST_CARDS = 2
_DEFAULTS = {
    "cast": {"text": "I mumble, and wave one hand about.", "by": SCRIPTED, "groundwork": True},
    "resolve": {"text": "It goes as the disc says.", "by": SCRIPTED},
}
"""The lines that cannot be passed."""


class CollegeWording(Wording[View]):
    goal = (
        "You score for each objective that one of your own spells meets. To count, a spell names the card that it uses "
        "and what it is aimed at. It cannot if it names more than two cards, or repeats an objective word for word."
    )
    umpire = CollegeUmpire

    def settings(self, view: View, setup: Setup | None) -> Mapping[str, Any]:
        return {"the mode": MODE_NAMES[view.options.mode]}

    def history(self, view: View, heard: Heard) -> Transcript:
        return college.transcript(heard)

    def names(self, view: View) -> list[str]:
        return [wizard.name for wizard in view.wizards if wizard.name]

    def position(self, view: View, decision: Decision) -> str:
        scene, turn, name = view.scene, view.turn, view.wizard(view.seat).name
        lines = [f"You are {name}."] * bool(name)
        lines += [f"You have {_about(card)}" for card in view.hand(view.seat)]
        lines += [f"On offer is {_about(card)}" for card in view.offer]
        if view.in_event:
            lines.append(f"The event: {scene.text}")
            lines += [f"Objective{' (met)' * aim.met}: {aim.text}" for aim in scene.objectives]
            lines += [f"Here: {', '.join(scene.cast)}."] * bool(scene.cast)
        if turn.text:
            lines.append(f"{view.short_name(turn.caster)} has cast: {turn.text}")
        if decision.kind == "resolve":
            lines += questions.advice_on_resolving(view)
        lines.append(questions.worded(questions.QUESTIONS[decision.kind], view, decision, view.short_name))
        return "\n".join(lines)

    def label(self, view: View, decision: Decision, move: Move) -> str:
        if decision.kind == "spells":
            return listed(move)
        if isinstance(move, bool):
            return "yes" if move else "no"
        labels = (each.label for each in questions.choices(view, decision, view.short_name) if each.move == move)
        return next(labels, str(move))

    def choices(self, view: View, decision: Decision) -> list[str]:
        if decision.kind == "cast":
            cards = listed([card.name for card in _castable(view)], "or")
            shout = ["random"] * (INCANTATION in decision.options)
            return [f"a line of your own, saying what you do with {cards}", *shout]
        if decision.prose:
            return ["a line of your own", *["pass"] * (decision.kind not in _DEFAULTS)]
        return super().choices(view, decision)

    def read(self, answer: str, view: View, decision: Decision) -> Move:
        if decision.kind == "spells":
            named = set(names_in(answer, [card.name for card in view.offer]))
            if kept := [names for names in decision.options if set(names) == named]:  # In any order.
                return kept[0]
        if not decision.prose:
            return super().read(answer, view, decision)
        line = "" if bare(answer) == "pass" else tidy(answer)
        if not line and decision.kind in _DEFAULTS:
            raise IllegalMoveError("This cannot be passed. Give a line of your own.")
        if bare(answer) == "random" and INCANTATION in decision.options:
            return INCANTATION
        return _spell(line, view) if decision.kind == "cast" else line

    def default(self, view: View, decision: Decision, rng: Generator) -> Move:
        return _DEFAULTS.get(decision.kind, "") if decision.free_form else decision.options[0]


def _about(card: Card) -> str:
    return f"the {card.kind.title()} {card.name}: {aimed(card.does, 'something') or card.text}"


def _castable(view: View) -> list[Card]:
    return view.hand(view.seat)[: None if view.turn.wild is None else 1]


def _spell(line: str, view: View) -> Move:
    """Any line is a spell, but one that is `groundwork` can meet no objective. The first card named is the one used."""
    named = names_in(line, [card.name for card in view.hand(view.seat)])
    cards = [name for name in named if any(card.name == name for card in _castable(view))][:1]
    aims = [aim.text for aim in view.scene.objectives]
    is_aimed = targets_in(line, view.scene.cast) or closest(line, aims) is not None
    counts = cards and len(named) <= _MOST_CARDS and is_aimed and not names_in(line, aims)
    return {"text": line, "cards": cards, "groundwork": not counts}
