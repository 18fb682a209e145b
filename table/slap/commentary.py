"""Each event of a game in words."""

import re
from collections.abc import Iterable, Sequence

from ...core.text import counted
from ...games.interface import Event, Setup
from ..commentary import Commentary, Player
from ..lines import Line, Span, Told, credit

_COLOURS = ("cyan", "yellow", "green", "magenta", "blue", "red", "orange", "pink", "tan", "mint")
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


class SlapCommentary(Commentary):
    def __init__(self, setup: Setup, seats: Sequence[str], player: Player) -> None:
        super().__init__(setup, seats, player)
        self._full_names: dict[int, str] = {}
        self._duellists: list[int] = []
        self._items: set[str] = set()
        self._slaps = 0

    def name(self, seat: int) -> str:
        """Never "You", since the story is told to the room."""
        return self.player(seat) or self.wizards[seat]

    def who(self, seat: int) -> tuple[Span, str]:
        return (self.name(seat), seat_role(seat)), " (you)" * self.is_you(seat)

    def otherwise(self, event: Event) -> None:
        return None

    def on_wizard(self, event: Event) -> Told:
        seat = event["seat"]
        self.wizards[seat], self._full_names[seat] = event["called"], event["name"]
        entrance = Line(
            f"{self.player(seat) or f'Seat {seat + 1}'} is ", (event["name"], seat_role(seat)), f". {event['text']}"
        )
        return [entrance, Line(event["rule"], role="quiet", indent=2)]

    def on_round(self, event: Event) -> Told:
        draw = ", ".join(f"{self.name(first)} v {self.name(second)}" for first, second in event["duels"])
        rests = "" if event["sits_out"] is None else f" {self.name(event['sits_out'])} sits this one out."
        title = Line(f"Round {event['round']}", role="chapter", gap=True)
        return [title, *[Line(f"{draw}.{rests}", role="quiet")] * (len(event["duels"]) > 1 or bool(rests))]

    def on_duel(self, event: Event) -> Told:
        self._duellists, self._items = event["seats"], set()
        first, second = (
            (*self.who(seat), f" {tally(slaps, limit)}")
            for seat, slaps, limit in zip(event["seats"], event["slaps"], event["limits"], strict=True)
        )
        number, bill = (f"Duel {event['number']}: ", "strong"), " versus ".join(map(self.name, event["seats"]))
        return Line(number, *first, "  v  ", *second, gap=True, kind="heading", text=bill)

    def on_item(self, event: Event) -> Told:
        self._items.add(event["card"])
        fate = f"It is destroyed by {event['destroyed_by']}!" if event["destroyed_by"] else event["rule"]
        played = f"{self.name(event['seat'])} plays ", (event["card"], "strong"), ". "
        return Line(*played, (event["text"], "quote"), " " * bool(event["text"]), fate, indent=2)

    def on_power(self, event: Event) -> Told:
        seat, amount = event["seat"], event["amount"]
        me, rival = self.name(seat), self.name(self._duellists[self._duellists[0] == seat])
        facts = {"me": me, "rival": rival, "gainer": me if amount > 0 else rival, "s": "s" * (abs(amount) > 1)}
        source = event["source"] if event["source"] in self._items else f"{me}'s ability"
        does = _EFFECTS[event["effect"]].format(amount=amount, n=abs(amount), **facts)
        source = "ability" if does.startswith(me) and source not in self._items else source
        return Line(f"{does} ({source}).", indent=2)

    def on_lost(self, event: Event) -> Told:
        return Line(f"Gone from your hand: {', '.join(event['cards'])}.", role="quiet", indent=2)

    def on_short(self, event: Event) -> Told:
        short = f"{self.name(event['seat'])} is short of prompts, and draws {event['count']}."
        return Line(short, role="quiet", indent=2)

    def on_insult(self, event: Event) -> Told:
        seat, verb = event["seat"], ", out of time" if event["late"] else " adds" if event["tiebreak"] else ""
        facts = {"kind": "line", "who": self.name(seat), "text": event["text"], "cards": event["cards"]}
        words = insult(event["text"], event["cards"])
        return Line(*self.who(seat), f"{verb}: ", *words, by=event["by"], gap=True, **facts)

    def on_votes(self, event: Event) -> Told:
        reactions = event["reactions"]
        credits = " ".join(dict.fromkeys(credit(each["by"]) for each in reactions))
        murmurs = [Line(f"From the jury {credits}".rstrip(), role="quiet", gap=True)] if reactions else []
        murmurs += [Line(*self.who(each["seat"]), f": {each['text']}", indent=2) for each in reactions]
        counts = (
            f"{self.name(seat)} {spared}" + f" + {bonus} by magic" * bool(bonus)
            for seat, spared, bonus in zip(event["seats"], event["spared"], event["bonus"], strict=True)
        )
        return [*murmurs, Line(f'"Don\'t slap" votes: {", ".join(counts)}.', gap=not reactions)]

    def on_tie(self, event: Event) -> Told:
        return Line("A tie! Each must add one more prompt.", role="strong")

    def on_deadlock(self, event: Event) -> Told:
        return Line("Still a tie. The Council wants its lunch, and pulls one ballot out of a hat.", role="strong")

    def on_verdict(self, event: Event) -> Told:
        return Line(*self.who(event["winner"]), " wins the duel.")

    def on_slap(self, event: Event) -> Told:
        noises = [_NOISES[(self._slaps + each) % len(_NOISES)] for each in range(min(event["count"], len(_NOISES)))]
        self._slaps += len(noises)
        count = f" has taken {min(event['slaps'], event['limit'])} of {counted(event['limit'], 'slap')}."
        return Line(("! ".join(noises) + "! ", "strong red"), *self.who(event["seat"]), count)

    def on_out(self, event: Event) -> Told:
        stays = ", and joins the jury for good." if event["left"] > 1 else "."
        return Line(*self.who(event["seat"]), (f" is out{stays}", "strong"))

    def on_end(self, event: Event) -> Told:
        seat = event["winners"][0]
        wizard, duels = self._full_names[seat], counted(event["duels"], "duel")
        person = "You" if self.is_you(seat) else self.player(seat) or f"Seat {seat + 1}" * (seat in self.people)
        winner = f"{person}, as {wizard}, {'are' if self.is_you(seat) else 'is'}" if person else f"{wizard} is"
        return Line(f"{winner} the last wizard standing, after {duels}.", role="title", gap=True)


def seat_role(seat: int) -> str:
    return f"strong {_COLOURS[seat % len(_COLOURS)]}"


def tally(slaps: int, limit: int) -> str:
    return "●" * min(slaps, limit, 99) + "○" * min(limit - slaps, 99)


def insult(text: str, cards: Iterable[str]) -> list[Span]:
    """With its prompts picked out."""
    prompts = "|".join(re.escape(re.sub(r"(?i)^(?:an?|the) ", "", card)) for card in cards)
    parts = re.split(f"(?i)({prompts})", text) if prompts else [text]
    return [(part, "strong underlined" * (place % 2)) for place, part in enumerate(parts)]
