"""The bidding game as a language model is told it, and how its answer is read."""

import re
from collections.abc import Iterator, Sequence

from numpy.random import Generator

from ...core.errors import IllegalMoveError
from ...games.bidding.rulebook import Rulebook
from ...games.bidding.state import MARKET_SIZE
from ...games.bidding.view import View
from ...games.bidding.words import describe_view
from ...games.interface import Decision, Event, Move
from ...games.piles import cards_in
from ...narrator.transcript import Entry, Transcript, Weight
from ..listening import Heard
from ..wording import EngineWording

_VERBS = {"cast": "play", "interrupt": "interrupt with", "discard": "discard", "break": "destroy", "scry": "look at"}
_HAPPENINGS = {
    "play": "Seat {seat} plays {card}.",
    "discard": "Seat {seat} discards {card}.",
    "interrupt": "Seat {seat} interrupts with {card}.",
    "negated": "{card} is cancelled.",
    "replaced": "Seat {seat} gives up {card}.",
    "broken": "Seat {owner} loses {card}.",
    "burnt-out": "Seat {seat} has used up {card}.",
    "expired": "{card} leaves the market unsold.",
    "reshuffle": "The discards are shuffled into a new deck.",
}
_UNSOLD = {"tied": "Tied, so nobody gets it.", "unsold": "Unsold."}


class BiddingWording(EngineWording[View]):
    def history(self, view: View, heard: Heard) -> Transcript:
        return Transcript(lambda: (entry for event in heard() for entry in _entries(event, view.rulebook)))

    def position(self, view: View, decision: Decision) -> str:
        return describe_view(view)

    def label(self, view: View, decision: Decision, move: Move) -> str:
        if move == "pass":
            return "pass"
        if decision.kind == "scry":
            return f"look at {_place(move)}"
        mine = decision.kind == "break" and view.rulebook.numbers[move] in cards_in(view.me.in_play)
        return f"{_VERBS[decision.kind]} {'your own ' * mine}{view.rulebook.card(move).title}"

    def choices(self, view: View, decision: Decision) -> list[str]:
        if decision.kind == "bid":
            limit = f"adding up to {view.me.lore} or less"
            return [f"bid and {MARKET_SIZE} whole numbers, one for each card of the market in order, {limit}"]
        return list(dict.fromkeys(super().choices(view, decision)))

    def read(self, answer: str, view: View, decision: Decision) -> Move:
        if decision.kind == "bid":
            if not re.fullmatch(r"(?i)(bids?:?)?[\s,\[(]*([0-9]{1,9}\b[\s,\])]*)+", answer):
                raise IllegalMoveError(f"Answer with bid and {MARKET_SIZE} whole numbers.")
            view.actions_for(bids := [int(number) for number in re.findall("[0-9]+", answer)])
            return bids
        for move in decision.options:
            words = self.label(view, decision, move).lower()
            if answer.lower() in (words, words.removeprefix(f"{_VERBS[decision.kind]} ")):
                return move
        raise IllegalMoveError("Answer with one of the listed moves, word for word.")

    def default(self, view: View, decision: Decision, rng: Generator) -> Move:
        return [0] * MARKET_SIZE if decision.kind == "bid" else decision.options[0]


def _entries(event: Event, rulebook: Rulebook) -> Iterator[Entry]:
    match event["type"]:
        case "turn":
            totals = f"By seat, Fate is {_numbers(event['scores'])} and Lore is {_numbers(event['lore'])}."
            yield Entry(f"TURN {event['turn']}. {totals}", weight=Weight.LANDMARK, opens_chapter=True)
        case "auction":
            for lot in event["lots"]:
                result = _UNSOLD.get(lot["result"], f"Seat {lot['winner']} gets it.")
                bids = f"Bids for {rulebook.card(lot['card']).title}: {_numbers(lot['bids'])}. {result}"
                yield Entry(bids, weight=Weight.STORY if lot["result"] == "sold" else Weight.PASSING)
        case "scry":
            yield Entry(f"Seat {event['seat']} looks at {_place(event['target'])}.")
        case "vision":
            seen = "; ".join(rulebook.card(each).title for each in event["cards"])
            yield Entry(f"You see: {seen or 'nothing'}.")
        case kind if kind in _HAPPENINGS:
            card = rulebook.card(event["card"]).title if "card" in event else ""
            yield Entry(_HAPPENINGS[kind].format(**event | {"card": card}))


def _numbers(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


def _place(target: Move) -> str:
    return "the deck" if target == "deck" else f"seat {target}"
