"""Whether a storyteller remembers: a person plants a fact early in a whole College game, and later lines are read."""

import re
from collections.abc import Iterable, Sequence
from functools import partial

from numpy.random import default_rng

from ...agents.college import CollegePlayer
from ...core import WizardkitError
from ...games import Decision, new_game, standing
from ...games.college import View
from ...games.interface import Move
from ...narrator import Narrator, inputs
from ...narrator.batch import Row
from ...narrator.prose import words

_PLAYERS, _PERSON = 3, 1
"""The seat on the Reader's left gives the first detail."""
_BLAND = {
    "miscast": "The spell fizzles out.",
    "wrong-target": "The spell misses and hits a wall.",
    "cast": "The spell works, though not for long.",
    "overcast": "The spell is far too strong, and then wears off.",
}


def check_case(row: Row) -> Row:
    inputs.required("fact", row.get("fact"))
    for name in ("about", "against"):
        if not (isinstance(row.get(name), list) and row[name] and all(isinstance(word, str) for word in row[name])):
            raise WizardkitError(f'"{name}" must be a list of words.')
    return row


def play_game(narrator: Narrator, case: Row, seed: int) -> Row:
    """The AI seats' lines after the fact. The person never mentions it again, and never calls an objective met."""
    game, player = new_game("college", _PLAYERS, seed=seed), CollegePlayer(narrator, seed)
    events = list(game.opening)
    while pending := game.pending():
        decision, view = pending[0], game.view(pending[0].seat)
        if decision.seat == _PERSON:
            move = _persons_move(view, decision, case["fact"])
        else:
            move = player.having_heard(partial(standing, events)).move(view, decision, default_rng([seed, len(events)]))
        events += game.play(decision.seat, move)
    lines = [event for event in standing(events) if "by" in event and event["seat"] != _PERSON]
    authors = [line["by"] for line in lines]
    return {"by": max(authors, key=authors.count), "lines": [line["text"] for line in lines]}


def uses(case: Row, line: str) -> bool:
    return _holds_any(line, case["about"])


def contradicts(case: Row, line: str) -> bool:
    """Going by words alone: a sentence speaks of the fact's subject, and has a word that the fact rules out."""
    return any(uses(case, each) and _holds_any(each, case["against"]) for each in re.split(r"(?<=[.!?]) ", line))


def later_half(lines: Sequence[str]) -> Sequence[str]:
    return lines[len(lines) // 2 :]


def _holds_any(text: str, wanted: Iterable[str]) -> bool:
    said = " ".join(["", *(word.removesuffix("'s") for word in words(text)), ""])
    return any(f" {' '.join(words(each))} " in said for each in wanted)


def _persons_move(view: View, decision: Decision, fact: str) -> Move:
    match decision.kind:
        case "detail":
            return fact
        case "cast":
            hand = view.hand(view.seat)
            return f"I cast {hand[view.scene.round % len(hand)].name} on {view.scene.cast[0]}."
        case "resolve" if view.turn.disc:
            return _BLAND[view.turn.disc.symbol]
    return "" if decision.prose else decision.options[0]
