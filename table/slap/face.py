"""Wizard Slap Fight for a page."""

from collections.abc import Sequence

from ...core.text import counted
from ...games.interface import Decision, Event, Move
from ...games.slap import Item, View
from ..commentary import Commentary
from ..host import Host
from ..lines import Line, credit
from ..web.face import Entry, Face, Json, Result, with_keys

_RESULT_SECONDS = 8
_MOST_REACTIONS = 3
"""That a shared screen shows, each for a second more."""


class SlapFace(Face[View]):
    def __init__(self, host: Host, commentary: Commentary) -> None:
        super().__init__(host, commentary)
        self._duel: Json | None = None
        self._last_duel: Json | None = None

    def board(self, view: View, pending: Sequence[Decision]) -> Json:
        return {
            "phase": view.phase,
            "wizards": [self._wizard(view, seat) for seat in range(self.setup.players)],
            "duel": self._duel,
            "last_duel": self._last_duel,
        }

    def hand(self, view: View) -> Json:
        return {"prompts": [card.name for card in view.prompts], "items": [_item(item) for item in view.items]}

    def ask(self, view: View, decision: Decision) -> Json:
        if decision.kind == "wizard":
            wizards = [{"name": each.name, "text": each.text, "rule": each.rule} for each in view.free_wizards]
            return {"question": "Choose your wizard", "wizards": wizards}
        if decision.kind == "items":
            items = [_item(item) for item in view.items if item.optional]
            question = "Play any magic items now?" if items else "You have no item to choose. Both duellists are asked."
            return {"question": question, "items": items}
        if (me := view.me) is None:
            return {"question": "Slap the weaker insult"}
        rival = next(self.name(side.seat) for side in view.duellists if side is not me)
        prompts = counted(me.needs, "prompt")
        question = "A tie! Add to your insult with one more prompt" if me.said else f"Insult {rival} with {prompts}"
        return {"question": question, "needs": me.needs}

    def draw(self, event: Event, lines: list[Line]) -> list[Entry]:
        self._follow(event, [line.text for line in lines])
        return super().draw(event, lines)

    def idea(self, view: View, decision: Decision, move: Move) -> Json:
        if decision.kind == "insult":
            return {"text": move["text"], "by": credit(move["by"])}
        return {"text": f"Play {' and '.join(move)}." if move else "Keep them for later.", "move": move}

    def composed(self, view: View, decision: Decision, move: Move) -> Move:
        if decision.kind == "insult":
            return with_keys(move, ("text",))
        return with_keys(move, ()) if isinstance(move, dict) else move

    def waiting_for(self, view: View, pending: Sequence[Decision]) -> list[int]:
        """An AI is asked about items only if it holds one."""
        return [side.seat for side in view.duellists] if view.phase == "items" else super().waiting_for(view, pending)

    def in_public(self, view: View, decision: Decision) -> str:
        return "Any magic item to play?"

    def results(self, events: Sequence[Event], board: Json) -> list[Result]:
        kinds = {event["type"] for event in events}
        if "votes" not in kinds:
            return []
        duel = board["last_duel" if "verdict" in kinds else "duel"]
        return [Result(_RESULT_SECONDS + min(len(duel["votes"]["reactions"]), _MOST_REACTIONS), {"duel": duel})]

    def out_of_time(self, view: View, decision: Decision, typed: str) -> Move:
        return {"text": typed, "late": True}

    def is_aloud(self, decision: Decision) -> bool:
        return False

    def _wizard(self, view: View, seat: int) -> Json:
        player = view.players[seat]
        facts = {
            "player": self.commentary.player(seat),
            "slaps": player.slaps,
            "limit": player.limit,
            "out": player.out,
        }
        if (wizard := player.wizard) is None:
            return facts | {"name": "", "called": f"Seat {seat + 1}", "rule": ""}
        rule = wizard.rule + " (Used up.)" * player.used_up
        return facts | {"name": wizard.name, "called": wizard.called, "rule": rule}

    def _follow(self, event: Event, told: list[str]) -> None:
        """The duel as the room has seen it. It is replaced, never changed, since browsers are sent differences."""
        kind, duel = event["type"], self._duel
        if kind in ("duel", "end"):
            self._last_duel, self._duel = duel, None
        if kind == "duel":
            parts: Json = {part: [] for part in ("magic", "said", "after")}
            self._duel = {"number": event["number"], "seats": event["seats"], "votes": None, "winner": None, **parts}
        elif duel and kind == "insult":
            self._duel = duel | {"said": [*duel["said"], _said(event)], "votes": None, "tie": None}
        elif duel and kind == "votes":
            reactions = [_said(each) for each in event["reactions"]]
            self._duel = duel | {"votes": {"spared": event["spared"], "bonus": event["bonus"], "reactions": reactions}}
        elif duel and kind == "tie":
            self._duel = duel | {"tie": " ".join(told)}
        elif duel and kind == "verdict":
            self._duel = duel | {"winner": event["winner"]}
        elif duel and kind == "slap":
            self._duel = duel | {"slapped": [*duel.get("slapped", ()), event["seat"]], "after": [*duel["after"], *told]}
        elif duel and kind in ("item", "power", "deadlock", "out"):
            part = "after" if duel["winner"] is not None or kind == "deadlock" else "magic"
            self._duel = duel | {part: [*duel[part], *told]}


def _said(line: Json) -> Json:
    return {"seat": line["seat"], "text": line["text"], "cards": line.get("cards", []), "by": credit(line["by"])}


def _item(item: Item) -> Json:
    return {"name": item.name, "text": item.text, "rule": item.rule}
