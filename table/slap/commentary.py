"""Each event of a game as lines on the screen."""

from collections.abc import Callable, Collection

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.text import Text

from ...games.interface import Event
from ..credit import credit
from ..layout import indented
from . import board

_EFFECTS = {
    "hand": "{me}'s hand size changes by {amount:+}",
    "limit": "{me} can take {n} more slap{s}",
    "draw": "{me} draws {n} extra prompt{s}",
    "rummage": "{me} digs out {n} magic item{s}",
    "steal": "{me} steals {n} of {rival}'s prompts",
    "discard": "{rival} loses {n} prompt{s}",
    "swap": "{me} and {rival} swap prompts",
    "burden": "{rival} must use {n} more prompt{s}",
    "votes": "{gainer} gains {n} vote{s}",
    "sting": "{rival} is in for {n} slap{s} more",
    "dodge": "{me} dodges {n} slap{s}",
    "heal": "{me} shakes off {n} slap{s}",
}
_NOISES = ("SLAP", "THWACK", "SMACK", "WHAP", "KER-SPLAT", "BIFF", "WALLOP")


class Commentary:
    def __init__(self, people: Callable[[], Collection[int]]) -> None:
        self._people = people
        self._names: dict[int, str] = {}
        self._full_names: dict[int, str] = {}
        self._duellists: list[int] = []
        self._items: set[str] = set()
        self._slaps = 0

    def name(self, seat: int) -> str:
        return self._names.get(seat, f"Seat {seat + 1}")

    def who(self, seat: int) -> Text:
        return Text.assemble((self.name(seat), board.seat_style(seat)), " (you)" * (list(self._people()) == [seat]))

    def tell(self, event: Event) -> RenderableType | None:
        teller: Callable[[Event], RenderableType | None] | None = getattr(self, f"_on_{event['type']}", None)
        return teller(event) if teller else None

    def _on_start(self, event: Event) -> RenderableType:
        timer = f" You have {event['timer']} seconds for each insult." if event["timer"] else ""
        welcome = "Your cards are prompts: work three into an insult, and the others vote. Three slaps and you are out."
        advice = [Text(f"{welcome}{timer} Type help or rules at any time.")] if self._people() else []
        return Group(Text("Wizard Slap Fight", "bold magenta"), *advice, "")

    def _on_wizard(self, event: Event) -> RenderableType:
        seat = event["seat"]
        self._names[seat], self._full_names[seat] = event["called"], event["name"]
        name = (event["name"], board.seat_style(seat))
        return Group(
            Text.assemble(f"Seat {seat + 1} is ", name, f". {event['text']}"), indented(Text(event["rule"], "dim"))
        )

    def _on_round(self, event: Event) -> RenderableType:
        draw = ", ".join(f"{self.name(first)} v {self.name(second)}" for first, second in event["duels"])
        rests = "" if event["sits_out"] is None else f" {self.name(event['sits_out'])} sits this one out."
        title = Rule(Text(f"Round {event['round']}", "bold"), style="magenta")
        return Group("", title, *[Text(f"{draw}.{rests}", "dim")] * (len(event["duels"]) > 1 or bool(rests)))

    def _on_duel(self, event: Event) -> RenderableType:
        self._duellists, self._items = event["seats"], set()
        first, second = (
            Text.assemble(self.who(seat), f" {board.marks(slaps, limit)}")
            for seat, slaps, limit in zip(event["seats"], event["slaps"], event["limits"], strict=True)
        )
        return Group("", Text.assemble((f"Duel {event['number']}: ", "bold"), first, "  v  ", second))

    def _on_item(self, event: Event) -> RenderableType:
        self._items.add(event["card"])
        fate = f"It is destroyed by {event['destroyed_by']}!" if event["destroyed_by"] else event["rule"]
        played = Text.assemble(f"{self.name(event['seat'])} plays ", (event["card"], "bold"), ". ")
        return indented(Text.assemble(played, (event["text"], "italic"), " " * bool(event["text"]), fate))

    def _on_power(self, event: Event) -> RenderableType:
        seat, amount = event["seat"], event["amount"]
        me, rival = self.name(seat), self.name(self._duellists[self._duellists[0] == seat])
        facts = {"me": me, "rival": rival, "gainer": me if amount > 0 else rival, "s": "s" * (abs(amount) > 1)}
        source = event["source"] if event["source"] in self._items else f"{me}'s ability"
        does = _EFFECTS[event["effect"]].format(amount=amount, n=abs(amount), **facts)
        source = "ability" if does.startswith(me) and source not in self._items else source
        return indented(Text(f"{does} ({source})."))

    def _on_lost(self, event: Event) -> RenderableType | None:
        return indented(Text(f"Gone from your hand: {', '.join(event['cards'])}.", "dim")) if self._people() else None

    def _on_short(self, event: Event) -> RenderableType:
        return indented(Text(f"{self.name(event['seat'])} is short of prompts, and draws {event['count']}.", "dim"))

    def _on_insult(self, event: Event) -> RenderableType:
        verb = ", out of time" if event["late"] else " adds" if event["tiebreak"] else ""
        line = board.insult(event["text"], event["cards"], event["by"])
        return Group("", Text.assemble(self.who(event["seat"]), f"{verb}: ", line))

    def _on_votes(self, event: Event) -> RenderableType:
        reactions = event["reactions"]
        credits = " ".join(dict.fromkeys(credit(each["by"]) for each in reactions))
        murmurs: list[RenderableType] = [Text(f"From the jury {credits}".rstrip(), "dim")] if reactions else []
        murmurs += [indented(Text.assemble(self.who(each["seat"]), f": {each['text']}")) for each in reactions]
        counts = (
            f"{self.name(seat)} {spared}" + f" + {bonus} by magic" * bool(bonus)
            for seat, spared, bonus in zip(event["seats"], event["spared"], event["bonus"], strict=True)
        )
        return Group("", *murmurs, Text(f'"Don\'t slap" votes: {", ".join(counts)}.'))

    def _on_tie(self, event: Event) -> RenderableType:
        return Text("A tie! Each must add one more prompt.", "bold")

    def _on_deadlock(self, event: Event) -> RenderableType:
        return Text("Still a tie. The Council wants its lunch, and pulls one ballot out of a hat.", "bold")

    def _on_verdict(self, event: Event) -> RenderableType:
        return Text.assemble(self.who(event["winner"]), " wins the duel.")

    def _on_slap(self, event: Event) -> RenderableType:
        noises = [_NOISES[(self._slaps + each) % len(_NOISES)] for each in range(min(event["count"], len(_NOISES)))]
        self._slaps += len(noises)
        count = f" has taken {min(event['slaps'], event['limit'])} of {event['limit']} slaps."
        return Text.assemble(("! ".join(noises) + "! ", "bold red"), self.who(event["seat"]), count)

    def _on_out(self, event: Event) -> RenderableType:
        stays = ", and joins the jury for good." if event["left"] > 1 else "."
        return Text.assemble(self.who(event["seat"]), (f" is out{stays}", "bold"))

    def _on_end(self, event: Event) -> RenderableType:
        winner = self._full_names[event["winners"][0]]
        return Group("", Text(f"{winner} is the last wizard standing, after {event['duels']} duels.", "bold magenta"))
