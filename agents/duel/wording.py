"""Word Duel as a language model is told it, and how its answer is read."""

import re

from numpy.random import Generator

from ...core.errors import IllegalMoveError
from ...games.duel import actions
from ...games.duel.phrases import find_words
from ...games.duel.state import PLAYERS, SHORTEST_SPELL
from ...games.duel.view import View
from ...games.duel.wording import describe_view, result_of_passing
from ...games.interface import Decision, Move
from ...narrator.duel import transcript
from ...narrator.transcript import Transcript
from ..listening import Heard
from ..plans import plan_of
from ..wording import EngineWording
from .umpire import DuelUmpire

_PASSING = {"turn": "end your turn", "answer": "let the spell hit you", "breather": "refuse"}


class DuelWording(EngineWording[View]):
    umpire = DuelUmpire

    def history(self, view: View, heard: Heard) -> Transcript:
        """Without the commentary, and with the wizards named as the position names them."""
        seats = [f"Seat {seat}" for seat in range(PLAYERS)]
        return transcript(lambda: (event for event in heard() if event["type"] != "narration"), seats)

    def position(self, view: View, decision: Decision) -> str:
        return describe_view(view)

    def choices(self, view: View, decision: Decision) -> list[str]:
        passing = f"{result} the duel" if (result := result_of_passing(view)) else _PASSING[decision.kind]
        offered = [f"pass, to {passing}", *(words for words in _listed(decision) if words != "pass")]
        if decision.kind == "breather":
            return offered
        longest = view.longest_spell()
        offered += [f"cast and {SHORTEST_SPELL} to {longest} of your words, in order"] * (longest >= SHORTEST_SPELL)
        offered += ["swap OLD for NEW, to Deflect"] * view.allows(actions.DEFLECT)
        if view.allows(actions.DODGE):
            offered.append(f"dodge and the {actions.dodge_due(view.table, view.seat)} words that you discard")
        return offered

    def read(self, answer: str, view: View, decision: Decision) -> Move:
        move = _parse(answer.lower(), decision)
        if isinstance(move, dict) and "cast" in move:
            find_words(move["cast"], view.hand)  # No flourishes, or a remark about the move could pass for some.
        if view.rulebook.options.judge == "grammar" and plan_of(view, move) is None:
            raise IllegalMoveError("Those words make no spell in that order.")
        view.actions_for(move)
        return move

    def default(self, view: View, decision: Decision, rng: Generator) -> Move:
        return "pass"


def _parse(answer: str, decision: Decision) -> Move:
    if (short := answer.partition(",")[0]) in _listed(decision):
        return _listed(decision)[short]
    if decision.kind != "breather":
        if swap := re.fullmatch(r"swap (.+) for (.+)", short):
            return {"deflect": swap[1], "with": swap[2]}
        if words := re.fullmatch(r"(cast|dodge)\b:?(.+)", answer):
            return {words[1]: words[2].strip()}
    raise IllegalMoveError("Answer in one of the listed forms.")


def _listed(decision: Decision) -> dict[str, Move]:
    listed = {}
    for move in decision.options:
        match move:
            case "pass" | "accept":
                listed[move] = move
            case {"spend": place}:
                listed[f"use kept spell {place + 1}"] = move
            case {"offer": count}:
                listed[f"offer breather {count}"] = move
    return listed
