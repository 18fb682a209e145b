"""How a language model is offered its moves in the bidding game, and how its answer is read."""

import re

from ...core.errors import IllegalMoveError
from ...games.bidding.state import MARKET_SIZE
from ...games.bidding.view import View
from ...games.interface import Decision, Move
from ...games.piles import cards_in

_VERBS = {"cast": "play", "interrupt": "interrupt with", "discard": "discard", "break": "destroy", "scry": "look at"}


def choices(view: View, decision: Decision) -> list[str]:
    if decision.kind == "bid":
        limit = f"adding up to {view.me.lore} or less"
        return [f"bid and {MARKET_SIZE} whole numbers, one for each card of the market in order, {limit}"]
    return list(_listed(view, decision))


def read(answer: str, view: View, decision: Decision) -> Move:
    if decision.kind == "bid":
        if not re.fullmatch(r"(?i)(bids?:?)?[\s,\[(]*([0-9]{1,9}\b[\s,\])]*)+", answer):
            raise IllegalMoveError(f"Answer with bid and {MARKET_SIZE} whole numbers.")
        return [int(number) for number in re.findall("[0-9]+", answer)]
    for words, move in _listed(view, decision).items():
        if answer.lower() in (words.lower(), words.lower().removeprefix(f"{_VERBS[decision.kind]} ")):
            return move
    raise IllegalMoveError("Answer with one of the listed moves, word for word.")


def default(view: View, decision: Decision) -> Move:
    return [0] * MARKET_SIZE if decision.kind == "bid" else decision.options[0]


def _listed(view: View, decision: Decision) -> dict[str, Move]:
    def words(move: Move) -> str:
        if decision.kind == "scry":
            return "the deck" if move == "deck" else f"seat {move}"
        mine = decision.kind == "break" and view.rulebook.numbers[move] in cards_in(view.me.in_play)
        return "your own " * mine + view.rulebook.card(move).title

    return {move if move == "pass" else f"{_VERBS[decision.kind]} {words(move)}": move for move in decision.options}
