"""An AI seat's decisions that are not words: which cards, which target, which vote."""

from collections.abc import Sequence
from typing import TypeVar

from numpy.random import Generator

from ...games.college import View
from ...games.college.mentions import targets_in
from ...games.college.turns import INCANTATION
from ...games.interface import Decision, Move
from ...narrator.college import Plan
from ...narrator.college.memory import still_here

Choice = TypeVar("Choice")

_INCANTATION_CHANCE, _COMBINATION_CHANCE, _STAYING_CHANCE = 0.1, 0.12, 0.25
_SIDE_QUEST_CHANCE, _GROUNDWORK_CHANCE = 0.5, 0.75
_SPECTACLE = {"overcast": 3, "wrong-target": 2, "miscast": 1, "cast": 0}


def choose(view: View, decision: Decision, rng: Generator) -> Move:
    options = decision.options
    match decision.kind:
        case "character":
            seen = [student.face for student in view.chronicle.old_students]
            rarest = min(map(seen.count, options))
            return _any([face for face in options if seen.count(face) == rarest], rng)
        case "forget":
            return options[0]
        case "objective":
            settled = settles(view)
            return "none" if settled is None else settled
        case "earned":
            deserving = (view.event and view.event.earned_by) or ("cast", "overcast")
            return view.turn.disc is not None and view.turn.disc.symbol in deserving
        case "vote":
            spectacle = {change.caster: _SPECTACLE[change.symbol] for change in view.scene.changes}
            others = [seat for seat in options if seat != view.seat]
            return max(others, key=lambda seat: spectacle.get(seat, 1) + 3 * rng.random())
        case "agree":
            return not view.scene.standing
        case "stay":
            return view.wizard(view.seat).standing == "enrolled" and bool(rng.random() < _STAYING_CHANCE)
        case "play-on":
            return False
        case "event" | "goals":
            return ""
    return _any(options, rng)


def wants_incantation(view: View, decision: Decision, rng: Generator) -> bool:
    """More often once every card in hand has had a recent outing."""
    stale = all(card.name in view.wizard(view.seat).lately for card in view.hand(view.seat))
    return INCANTATION in decision.options and rng.random() < _INCANTATION_CHANCE * (1 + stale)


def plan_spell(view: View, rng: Generator) -> Plan:
    """The card that has waited longest, aimed at an objective that still stands."""
    scene, lately = view.scene, view.wizard(view.seat).lately
    hand = view.hand(view.seat)
    if view.turn.wild is None:
        hand.sort(key=lambda card: (lately.index(card.name) if card.name in lately else -1, rng.random()))
    aims = {number: targets_in(scene.objectives[number].text, scene.cast)[:1] for number in scene.standing}
    last_hit = [change.target for change in scene.changes[-1:]]
    open_aims = [number for number in aims if aims[number] != last_hit] or list(aims)
    if rng.random() < _SIDE_QUEST_CHANCE:  # The first objective is the climax, so it is better left for later.
        open_aims = [number for number in aims if number > 0] or open_aims
    objective = _any(open_aims, rng) if aims else None
    targets = (aims[objective] if objective is not None else []) or scene.cast or ["the problem"]
    if _too_soon(view, by_ai=True) and rng.random() < _GROUNDWORK_CHANCE:
        targets = [name for name in still_here(view) if name not in last_hit] or targets
    return Plan(tuple(hand[: 2 if rng.random() < _COMBINATION_CHANCE else 1]), _any(targets, rng), objective)


def settles(view: View) -> int | None:
    """The objective that the spell being resolved meets: a clean cast does, and so does every other overcast."""
    scene, turn = view.scene, view.turn
    symbol = turn.disc.symbol if turn.disc else None
    works = symbol == "cast" or (symbol == "overcast" and view.lines.get("spell", 0) % 2 == 0)
    too_soon = _too_soon(view, by_ai=turn.plain)
    # A spell that names no objective can only be meant for the one that is left.
    aim = scene.standing[0] if turn.objective is None and len(scene.standing) == 1 else turn.objective
    return aim if scene.major and works and not too_soon and aim in scene.standing else None


def _too_soon(view: View, *, by_ai: bool) -> bool:
    """Nobody meets the last objective in round 1. An AI leaves it until round 3, so that people get their turns."""
    scene = view.scene
    earliest = min(scene.rounds, 3) if by_ai else 2
    return scene.major and len(scene.standing) == 1 and scene.round < max(earliest, 2)


def _any(choices: Sequence[Choice], rng: Generator) -> Choice:
    return choices[int(rng.integers(len(choices)))]
