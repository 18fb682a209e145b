"""Each event of a game as lines on the screen."""

from collections.abc import Callable

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.text import Text

from ...core.text import listed
from ...games.college.view import short_name
from ...games.interface import Event
from ..layout import credited, indented
from . import board
from .wording import MODE_NAMES, SYMBOL_NAMES, TITLE, round_title

_HEADINGS = {"introduction": "Introductions", "detail": "Details", "epilogue": "Epilogue"}


class Commentary:
    def __init__(self, *, with_player_aid: bool) -> None:
        self._player_aid: list[RenderableType] = [board.player_aid()] if with_player_aid else []
        self._names: list[str] = []
        self._colours: dict[int, str] = {}
        self._heading = ""
        self._due: list[RenderableType] = []
        self._boxed = False

    def name(self, seat: int) -> str:
        return short_name(self._names, seat)

    def tell(self, event: Event) -> RenderableType | None:
        teller: Callable[[Event], RenderableType | None] | None
        teller = getattr(self, f"_on_{event['type'].replace('-', '_')}", None)
        return teller(event) if teller else None

    def heading(self, kind: str) -> list[RenderableType]:
        """The title of a part of the game. It waits for its first line or question, so a pause comes before it."""
        due, self._due, title = self._due, [], _HEADINGS.get(kind, "")
        if title in ("", self._heading) or self._boxed:
            return due
        self._heading = title
        return [*due, "", Text(title, "bold magenta")]

    def _who(self, seat: int) -> Text:
        return Text(self.name(seat), f"bold {board.colour_style(self._colours.get(seat, ''))}")

    def _does(self, event: Event, what: str) -> Text:
        return Text.assemble(self._who(event["seat"]), f" {what}")

    def _says(self, event: Event, verb: str = "") -> Text:
        if not event["text"]:
            return self._does(event, "resolves it aloud." if event["type"] == "resolution" else "passes.")
        return credited(self._who(event["seat"]), f"{verb}: {event['text']}", by=event["by"])

    def _on_start(self, event: Event) -> RenderableType:
        self._names, self._boxed = [""] * min(event["players"], 8), event["mode"] == "companion"
        return Text(f"{TITLE}: {MODE_NAMES[event['mode']]}", "bold magenta")

    def _on_year(self, event: Event) -> RenderableType:
        back = [f"Back for another year: {listed(event['returning'])}."] if event["returning"] else []
        return Group("", Rule(Text(f"Year {event['year']}", "bold"), characters="="), *map(Text, back))

    def _on_term(self, event: Event) -> RenderableType:
        self._heading = ""
        return Group("", Rule(Text(f"Term {event['term']}", "bold"), style="magenta"))

    def _on_character(self, event: Event) -> RenderableType:
        seat = event["seat"]
        self._names[seat], self._colours[seat] = event["name"], event["colour"]
        name = Text(event["name"], f"bold {board.colour_style(event['colour'])}")
        return Text.assemble(f"Seat {seat + 1} is ", name, f" ({event['colour']}). {event['text']}".rstrip())

    def _on_colours(self, event: Event) -> RenderableType:
        return self._does(event, f"is {event['colours'][-1]} too, and tells what happens when that disc is drawn.")

    def _on_learns(self, event: Event) -> RenderableType:
        return self._does(event, f"learns {listed(event['cards'])}.")

    def _on_forgets(self, event: Event) -> RenderableType:
        return self._does(event, f"forgets {event['card']} to make room.")

    def _on_detail(self, event: Event) -> RenderableType:
        return Group(*self.heading(event["type"]), self._says(event))

    _on_introduction = _on_epilogue = _on_aftermath = _on_detail

    def _on_major(self, event: Event) -> RenderableType:
        self._heading = ""
        heading = "The event" if self._boxed else f"{event['type'].title()} Event: {event['title']}"
        return Group("", board.event_card(heading, event["text"], event["objectives"], event["prize"]))

    _on_minor = _on_major

    def _on_round(self, event: Event) -> None:
        self._due = ["", *self._player_aid] if self._player_aid else []
        self._due += ["", Text(title, "bold magenta")] if (title := round_title(event)) else []
        self._player_aid = []

    def _on_retracted(self, event: Event) -> None:
        self._due = []

    def _on_incantation(self, event: Event) -> RenderableType:
        shout = self._does(event, f"shouts a random incantation, and out comes {event['card']}!")
        return Group(*self.heading("cast"), "", shout)

    def _on_cast(self, event: Event) -> RenderableType:
        return Group(*self.heading("cast"), "", self._says(event))

    def _on_disc(self, event: Event) -> RenderableType:
        colour = f" ({event['colour']})" if event["colour"] else ""
        return indented(Text(f"● {SYMBOL_NAMES[event['symbol']]}{colour}", board.colour_style(event["colour"])))

    def _on_resolution(self, event: Event) -> RenderableType:
        return indented(self._says(event, " resolves"))

    def _on_objective(self, event: Event) -> RenderableType:
        words, style = ("✓ Objective met", "green") if event["met"] else ("✗ Not met after all", "yellow")
        return indented(Text(f"{words}: {event['text']}", style))

    def _on_used_up(self, event: Event) -> RenderableType:
        return indented(Text(f"{event['card']} is used up."))

    def _on_proposal(self, event: Event) -> RenderableType:
        return self._does(event, "asks whether the objectives are met.")

    def _on_agreement(self, event: Event) -> RenderableType:
        if not event["against"]:
            return Text("Everyone agrees that the objectives are met.", "green")
        return Text(f"Not yet, according to {listed([self.name(seat) for seat in event['against']])}. Play goes on.")

    def _on_called_off(self, event: Event) -> RenderableType:
        return Text("The table ends the event.")

    def _on_outcome(self, event: Event) -> None:
        failed = (Text(f"✗ {aim['text']}", "yellow") for aim in event["objectives"] if not aim["met"])
        self._due = ["", Text("Aftermath", "bold magenta"), *failed]

    def _on_ballot(self, event: Event) -> RenderableType:
        return Group("", Text(f"Vote: {event['question']}", "bold magenta"))

    def _on_votes(self, event: Event) -> RenderableType:
        votes = (f"{self.name(voter)} points at {self.name(seat)}" for voter, seat in enumerate(event["votes"]))
        return Text(f"One, two, three: {', '.join(votes)}.")

    def _on_earned(self, event: Event) -> RenderableType | None:
        return None if event["earned"] else indented(Text(f"No Item for {self.name(event['caster'])}.", "dim"))

    def _on_item(self, event: Event) -> RenderableType:
        return indented(self._does(event, f"gets an Item: {event['card']}."))

    def _on_standing(self, event: Event) -> RenderableType:
        return self._does(event, f"is now {event['standing']}, and plays on.")

    def _on_note(self, event: Event) -> RenderableType:
        when = (f"Chronicle, Year {event['year']}, Term {event['term']}: ", "bold magenta")
        return Group("", credited(when, event["text"] or event["title"], by=event["by"]))

    def _on_map(self, event: Event) -> RenderableType:
        marks = {change["name"]: change["mark"] for change in event["changes"]}
        changes = "; ".join(f"{name}: {mark}" if mark else name for name, mark in marks.items()) or "no change"
        return credited(("Map: ", "bold magenta"), f"{changes}.", by=event["by"])

    def _on_graduation(self, event: Event) -> RenderableType:
        names = listed([self.name(seat) for seat in event["graduates"]]) or "nobody"
        return Group("", Rule(Text("Graduation", "bold"), style="magenta"), Text(f"There are degrees for {names}."))

    def _on_stays(self, event: Event) -> RenderableType | None:
        return self._does(event, "is coming back next year.") if event["staying"] else None

    def _on_end(self, event: Event) -> RenderableType:
        return Group("", Text("The End.", "bold magenta"))
