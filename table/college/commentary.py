"""Each event of a game in words."""

from collections.abc import Sequence
from typing import Any

from ...core.text import listed
from ...games.college.view import short_name
from ...games.college.wording import SYMBOL_NAMES, round_title
from ...games.interface import Event, Setup
from ..commentary import Commentary, Player
from ..lines import Line, Span, Told

_ERASED = {"mark": "its last mark is rubbed out", "place": "taken off the map"}


class CollegeCommentary(Commentary):
    def __init__(self, setup: Setup, seats: Sequence[str], player: Player) -> None:
        super().__init__(setup, seats, player)
        self.is_companion = setup.options.get("mode") == "companion"
        self._names: list[str] = []
        self._colours: dict[int, str] = {}

    def name(self, seat: int) -> str:
        return short_name(self._names, seat)

    def otherwise(self, event: Event) -> None:
        return None

    def _who(self, seat: int) -> Span:
        return self.name(seat), f"strong {self._colours.get(seat, '')}"

    def _does(self, event: Event, what: str, **layout: Any) -> Line:
        return Line(self._who(event["seat"]), f" {what}", **layout)

    def _says(self, event: Event, verb: str = "", **layout: Any) -> Line:
        if not event["text"]:
            return self._does(event, "resolves it aloud." if event["type"] == "resolution" else "passes.", **layout)
        facts = self._spoken(event, self.name(event["seat"]), event["text"])
        return Line(self._who(event["seat"]), f"{verb}: {event['text']}", **facts, **layout)

    def _spoken(self, event: Event, speaker: str, text: str) -> dict[str, Any]:
        said = {"kind": "line", "part": event["type"], "text": text, "by": event["by"]}
        return said | {"who": speaker, "colour": self._colours.get(event["seat"], "")}

    def on_start(self, event: Event) -> None:
        self._names = [""] * min(event["players"], 8)

    def on_year(self, event: Event) -> Told:
        back = [Line(f"Back for another year: {listed(event['returning'])}.")] if event["returning"] else []
        return [Line(f"Year {event['year']}", role="part", gap=True), *back]

    def on_term(self, event: Event) -> Told:
        return Line(f"Term {event['term']}", role="chapter", gap=True)

    def on_character(self, event: Event) -> Told:
        seat = event["seat"]
        self._names[seat], self._colours[seat] = event["name"], event["colour"]
        name = event["name"], f"strong {event['colour']}"
        return Line(f"Seat {seat + 1} is ", name, f" ({event['colour']}). {event['text']}".rstrip())

    def on_colours(self, event: Event) -> Told:
        return self._does(event, f"is {event['colours'][-1]} too, and tells what happens when that disc is drawn.")

    def on_learns(self, event: Event) -> Told:
        return self._does(event, f"learns {listed(event['cards'])}.")

    def on_forgets(self, event: Event) -> Told:
        return self._does(event, f"forgets {event['card']}{'' if self.is_companion else ' to make room'}.")

    def on_detail(self, event: Event) -> Told:
        return self._says(event)

    on_introduction = on_epilogue = on_aftermath = on_detail

    def on_major(self, event: Event) -> Told:
        return Line(event["text"], kind="event", title="" if self.is_companion else event["title"])

    on_minor = on_major

    def on_round(self, event: Event) -> Told:
        return Line(title, role="title", gap=True) if (title := round_title(event)) else None

    def on_incantation(self, event: Event) -> Told:
        return self._does(event, f"shouts a random incantation, and out comes {event['card']}!", gap=True)

    def on_cast(self, event: Event) -> Told:
        return self._says(event, gap=True)

    def on_disc(self, event: Event) -> Told:
        name, colour = SYMBOL_NAMES[event["symbol"]], event["colour"]
        facts = {"kind": "disc", "text": f"{name}!", "colour": colour, "symbol": event["symbol"]}
        return Line((f"● {name}" + f" ({colour})" * bool(colour), colour), indent=2, **facts)

    def on_resolution(self, event: Event) -> Told:
        return self._says(event, " resolves", indent=2)

    def on_objective(self, event: Event) -> Told:
        words, role = ("✓ Objective met", "green") if event["met"] else ("✗ Not met after all", "yellow")
        return Line(f"{words}: {event['text']}", role=role, indent=2)

    def on_used_up(self, event: Event) -> Told:
        return Line(f"{event['card']} is used up.", indent=2)

    def on_proposal(self, event: Event) -> Told:
        return self._does(event, "asks whether the objectives are met.")

    def on_agreement(self, event: Event) -> Told:
        if not event["against"]:
            return Line("Everyone agrees that the objectives are met.", role="green")
        return f"Not yet, according to {listed([self.name(seat) for seat in event['against']])}. Play goes on."

    def on_called_off(self, event: Event) -> Told:
        return "The table ends the event."

    def on_outcome(self, event: Event) -> Told:
        failed = (Line(f"✗ {aim['text']}", role="yellow") for aim in event["objectives"] if not aim["met"])
        return [Line("Aftermath", role="title", gap=True), *failed]

    def on_ballot(self, event: Event) -> Told:
        return Line(f"Vote: {event['question']}", role="strong magenta", gap=True)

    def on_votes(self, event: Event) -> Told:
        votes = (f"{self.name(voter)} points at {self.name(seat)}" for voter, seat in enumerate(event["votes"]))
        return f"One, two, three: {', '.join(votes)}."

    def on_earned(self, event: Event) -> Told:
        return None if event["earned"] else Line(f"No Item for {self.name(event['caster'])}.", role="quiet", indent=2)

    def on_item(self, event: Event) -> Told:
        return self._does(event, f"gets an Item: {event['card']}.", indent=2)

    def on_standing(self, event: Event) -> Told:
        return self._does(event, f"is now {event['standing']}, and plays on.")

    def on_note(self, event: Event) -> Told:
        when, text = f"Chronicle, Year {event['year']}, Term {event['term']}: ", event["text"] or event["title"]
        return Line((when, "strong magenta"), text, gap=True, **self._spoken(event, "The chronicle", text))

    def on_map(self, event: Event) -> Told:
        marks = {change["name"]: _ERASED.get(change.get("erases"), change["mark"]) for change in event["changes"]}
        changes = "; ".join(f"{name}: {mark}" if mark else name for name, mark in marks.items()) or "no change"
        return Line(("Map: ", "strong magenta"), f"{changes}.", by=event["by"])

    def on_graduation(self, event: Event) -> Told:
        names = listed([self.name(seat) for seat in event["graduates"]])
        degrees = "are degrees" if len(event["graduates"]) > 1 else "is a degree"
        return [
            Line("Graduation", role="chapter", gap=True),
            Line(f"There {degrees} for {names}." if names else "Nobody gets a degree."),
        ]

    def on_stays(self, event: Event) -> Told:
        return self._does(event, "is coming back next year.") if event["staying"] else None

    def on_end(self, event: Event) -> Told:
        return Line("The End.", role="title", gap=True, text="The End")
