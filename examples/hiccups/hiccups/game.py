"""The rules of Hiccups, which has chance, secrets and options."""

from copy import deepcopy
from random import Random
from typing import Any

from wizardkit.games import Decision, Game, Setup

HICCUP = "Hiccup"


class HiccupsGame(Game[dict[str, Any]]):
    name, rules_version = "hiccups", 1

    def __init__(self, setup: Setup) -> None:
        self.setup, self.opening = setup, [{"type": "start"}]
        self.state: dict[str, Any] = {
            "seat": 0,
            "shelf": [HICCUP, HICCUP, *(1 + place % 3 for place in range(setup.options["bottles"] - 2))],
            "fizz": [0] * setup.players,
            "sniffs": [setup.options["sniffs"]] * setup.players,
        }
        self._rattle()

    def pending(self) -> list[Decision]:
        seat = self.state["seat"]
        verbs = ("drink", "sniff") if self.state["sniffs"][seat] else ("drink",)
        options = tuple(f"{verb} {place + 1}" for verb in verbs for place in self._full())
        return [Decision(seat, "turn", options)] if options else []

    def view(self, seat: int) -> dict[str, Any]:
        shelf, known = self.state["shelf"], self.state["known"][seat]
        return {
            "shelf": {f"bottle {place + 1}": shelf[place] if place in known else "?" for place in self._full()},
            "your_fizz": self.state["fizz"][seat],
            "your_sniffs": self.state["sniffs"][seat],
            "fizz_of_each_seat": list(self.state["fizz"]),
        }

    def snapshot(self) -> dict[str, Any]:
        return deepcopy(self.state)

    def restore(self, snapshot: dict[str, Any]) -> None:
        if snapshot.keys() != self.state.keys():
            raise ValueError("it is not a game of Hiccups")
        self.state = deepcopy(snapshot)

    def _apply(self, decision: Decision, move: str) -> list[dict[str, Any]]:
        state, seat, (verb, number) = self.state, decision.seat, move.split()
        place, state["seat"] = int(number) - 1, (seat + 1) % self.setup.players
        event, potion = {"type": verb, "seat": seat, "bottle": place + 1}, state["shelf"][place]
        if verb == "sniff":
            state["sniffs"][seat] -= 1
            state["known"][seat].append(place)
            return [event, {"type": "whiff", "potion": potion, "seen_by": [seat]}]
        state["shelf"][place] = None
        state["fizz"][seat] = 0 if potion == HICCUP else state["fizz"][seat] + potion
        if potion == HICCUP:
            self._rattle()
        winners = [each for each, fizz in enumerate(state["fizz"]) if fizz == max(state["fizz"])]
        return [event | {"potion": potion}, *([] if self._full() else [{"type": "end", "winners": winners}])]

    def _full(self) -> list[int]:
        return [place for place, potion in enumerate(self.state["shelf"]) if potion is not None]

    def _rattle(self) -> None:
        # Chance comes from the seed and the state, so a snapshot need not hold a random generator.
        Random(f"{self.setup.seed}/{len(self._full())}").shuffle(self.state["shelf"])
        self.state["known"] = [[] for _ in range(self.setup.players)]
