"""Slap Fight as a language model is told it, and how its answer is read."""

from collections.abc import Mapping
from typing import Any

from numpy.random import Generator

from ...core.text import listed
from ...games.interface import Decision, Move, Setup
from ...games.slap import View
from ...games.slap.moves import read_insult
from ...narrator.slap import transcript
from ...narrator.transcript import Transcript
from ..listening import Heard
from ..wording import Wording
from .umpire import SlapUmpire


class SlapWording(Wording[View]):
    goal = (
        "You play for the jury's votes in each of your duels. An insult scores as if it had won none "
        "if it hardly adds to its prompts, begs, or speaks of insults, slaps, the jury or its votes."
    )
    umpire = SlapUmpire

    def settings(self, view: View, setup: Setup | None) -> Mapping[str, Any]:
        return {}

    def history(self, view: View, heard: Heard) -> Transcript:
        return transcript(heard)

    def names(self, view: View) -> list[str]:
        return [name for each in view.players if each.wizard for name in (each.wizard.name, each.wizard.called)]

    def position(self, view: View, decision: Decision) -> str:
        if decision.kind == "wizard":
            return "\n".join([*(f"{each.name}: {each.rule}" for each in view.free_wizards), "Choose your wizard."])
        me = view.wizard(view.seat)
        slaps = (
            f"{view.wizard(seat).called} {'is out' if each.out else f'{each.slaps} of {each.limit}'}"
            for seat, each in enumerate(view.players)
        )
        lines = [f"You are {me.name}, called {me.called}. {me.rule}", f"Slaps taken: {'; '.join(slaps)}."]
        lines += [
            f"{view.wizard(side.seat).called} has said: {' '.join(said.text for said in side.said)}"
            for side in view.duellists
            if side.said
        ]
        if not view.me:
            return "\n".join([*lines, "You are on the jury. Slap the wizard whose insult is the weaker."])
        rival = next(view.wizard(side.seat) for side in view.duellists if side.seat != view.seat)
        lines.append(f"Your rival is {rival.name}, called {rival.called}. {rival.text} {rival.rule}")
        lines += [f"You hold the item {item.name}: {item.rule}" for item in view.items]
        lines.append(f"Your prompts: {'; '.join(card.name for card in view.prompts)}")
        if decision.kind == "items":
            return "\n".join([*lines, "Which items do you play now?"])
        task = "The vote is tied, so add to your insult." if view.me.said else f"Insult {rival.called}."
        return "\n".join([*lines, task])

    def label(self, view: View, decision: Decision, move: Move) -> str:
        if decision.kind == "vote":
            called = [view.wizard(side.seat).called for side in view.duellists]
            return f"slap {view.wizard(move).called if len(set(called)) == 2 else view.wizard(move).name}"
        return f"play {listed(move) or 'nothing'}" if decision.kind == "items" else str(move)

    def choices(self, view: View, decision: Decision) -> list[str]:
        if view.me and decision.kind == "insult":
            return [f"a line of your own that holds exactly {view.me.needs} of your prompts"]
        return super().choices(view, decision)

    def read(self, answer: str, view: View, decision: Decision) -> Move:
        verb = {"vote": "slap ", "items": "play "}.get(decision.kind, "")
        move = super().read(answer if answer.lower().startswith(verb) else verb + answer, view, decision)
        if view.me and decision.kind == "insult":
            earlier = " ".join(said.text for said in view.me.said)
            read_insult(move, [card.name for card in view.prompts], view.me.needs, earlier)
        return move

    def default(self, view: View, decision: Decision, rng: Generator) -> Move:
        return {"text": "", "late": True} if decision.kind == "insult" else decision.options[0]
