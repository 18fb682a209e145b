"""An AI seat's choices when a model makes them, in character. Where it will not pick, the code's tactics do."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from numpy.random import Generator

from ...core.text import listed
from ...games.college import Card, View
from ...games.college.campus import place_name
from ...games.interface import Decision, Move
from ...narrator import Narrator
from ...narrator.college import Plan, choice_job
from ...narrator.college.grammar import aimed
from ...narrator.college.memory import still_here
from ...narrator.transcript import Transcript
from .tactics import objective_about

Choice = TypeVar("Choice")

KINDS = ("spells", "item", "forget", "vote", "earned", "agree", "stay")
"""The decisions that `decide` puts to a model."""
_WHIM = 0.8
_MOST_PLACES = 20


@dataclass(frozen=True)
class Chooser:
    narrator: Narrator
    view: View
    transcript: Transcript
    rng: Generator

    def __call__(
        self,
        question: str,
        options: Mapping[str, Choice],
        cards: Sequence[Card] = (),
        *,
        fair: bool = False,
        **facts: str,
    ) -> Choice | None:
        """`question` is one of college_choice.jinja's. A `fair` answer is a ruling, and has no whim in it."""
        # Models favour a place in the list.
        labels = list(options) if fair else [list(options)[place] for place in self.rng.permutation(len(options))]
        notes = [
            f"{card.name}: {aimed(card.does, 'something') or card.text}" for card in cards if card.does or card.text
        ]
        job = choice_job(self.view, question, notes, facts)
        job = replace(job, transcript=self.transcript, seed=int(self.rng.integers(2**30)))
        label = self.narrator.choose(job, labels, temperature=0 if fair else _WHIM)
        return None if label is None else options[label]


def decide(ask: Chooser, view: View, decision: Decision) -> Move | None:
    options, kind, yes_or_no = decision.options, decision.kind, {"yes": True, "no": False}
    prize = view.event.prize if view.event else ""
    match kind:
        case "spells":
            return ask(kind, {listed(names): names for names in options}, view.offer)
        case "item":
            return ask(kind, {name: name for name in options}, view.offer)
        case "forget":
            return ask(kind, {name: name for name in options}, view.hand(view.seat))
        case "vote":
            return ask(kind, {view.short_name(seat): seat for seat in options}, prize=prize)
        case "earned":
            return ask(kind, yes_or_no, fair=True, prize=prize, caster=view.short_name(view.turn.caster))
        case "agree" if view.scene.standing:
            return ask(kind, yes_or_no, fair=True)
        case "stay" if view.wizard(view.seat).standing == "enrolled":
            return ask(kind, yes_or_no)
    return None


def plan_spell(ask: Chooser, view: View, tactical: Plan) -> Plan:
    """The model picks the card and the target. Whether it is too soon to try for an objective stays as planned."""
    hand = view.hand(view.seat)[: None if view.turn.wild is None else 1]
    fresh = [card for card in hand if card.name not in view.wizard(view.seat).lately[-1:]] or hand
    card = ask("card", {card.name: card for card in fresh}, fresh)
    if hand and card is None:
        return tactical
    cards = (card,) if card else ()
    spell = card.name if card else "a spell"
    target = ask("target", {name: name for name in still_here(view)}, cards, spell=spell) or tactical.target
    aim = objective_about(view, target)
    aim = tactical.objective if aim is None else aim
    return Plan(cards, target, aim, tactical.held_back)


def stray(ask: Chooser, view: View) -> str | None:
    """Who or what a spell hits when it goes to the wrong target."""
    if view.turn.disc is None or view.turn.disc.symbol != "wrong-target":
        return None
    bystanders = {name: name for name in still_here(view) if name != view.turn.target}
    return ask("stray", bystanders, caster=view.short_name(view.turn.caster))


def place_to_mark(ask: Chooser, view: View) -> str | None:
    places = [place_name(view.scene.place), *(place.name for place in reversed(view.chronicle.places))]
    return ask("place", {name: name for name in places[:_MOST_PLACES] if name})
