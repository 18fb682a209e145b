"""An AI seat's decisions when no model makes them: which cards to keep, who has earned an Item, which vote."""

from dataclasses import replace

from numpy.random import Generator

from ...games.college import View
from ...games.interface import Decision, Move
from .tactics import any_of

_STAYING_CHANCE = 0.25
_SPECTACLE = {"overcast": 3, "wrong-target": 2, "miscast": 1, "cast": 0}


def favouring_own_spells(view: View, decision: Decision) -> Decision:
    """With only the options that keep the most of a short list's own spells, which are what the table came to see."""
    if decision.kind not in ("spells", "forget"):
        return decision
    own = {card.name for card in (*view.offer, *view.hand(view.seat)) if not card.padding}
    options = decision.options
    kept = [len(own.intersection(each)) if decision.kind == "spells" else -(each in own) for each in options]
    return replace(decision, options=tuple(each for each, n in zip(options, kept, strict=True) if n == max(kept)))


def choose(view: View, decision: Decision, rng: Generator) -> Move:
    options = decision.options
    match decision.kind:
        case "character":
            seen = [student.face for student in view.chronicle.old_students]
            rarest = min(map(seen.count, options))
            return any_of([face for face in options if seen.count(face) == rarest], rng)
        case "spells" if view.options.career:
            covered = {need for card in view.hand(view.seat) for need in card.suits}
            news = {card.name: len({*card.suits} - covered) for card in view.offer}
            return max(options, key=lambda names: news[names[0]] + 2 * rng.random())
        case "forget":
            return options[0]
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
    return any_of(options, rng)
