"""Events in words. They are in the past tense, which reads the same after "You" and after a name."""

import re
from collections.abc import Callable

from rich import box
from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from ...core.text import listed
from ...games.bidding.rulebook import Rulebook
from ...games.bidding.words import card_text
from ...games.interface import Event
from .board import coloured
from .facts import bids_stronger

_OUTCOMES = {"tied": "tied, so nobody", "unsold": "no bids"}


class Commentary:
    def __init__(self, rulebook: Rulebook, name: Callable[[int], str]) -> None:
        self._wizards = [""] * rulebook.players
        self._rulebook, self._name = rulebook, name
        self._play: Event | None = None

    def tell(self, event: Event) -> RenderableType | None:
        who = self._name(event["seat"]) if "seat" in event else ""
        card = self._title(event["card"]) if "card" in event else ""
        match event["type"]:
            case "start":
                self._wizards = [str(name) for name in event["wizards"]]
            case "turn":
                return Group("", Rule(Text(f"Turn {event['turn']}", "bold"), style="magenta"))
            case "auction":
                return self._auction(event)
            case "expired":
                return Text(f"{card} went unsold three times and was discarded.", "dim")
            case "reshuffle":
                return Text("The discards were shuffled into a new deck.", "dim")
            case "bonus":
                return coloured(f"{who} gained 1 Fate from {card} (wizard's power).")
            case "discard":
                return Text(f"{who} discarded {card}.")
            case "go" if event["fate"]:
                return coloured(f"{who} gained {event['fate']} Fate from cards in play.")
            case "play":
                self._play = event
                # A Spell is announced at once, since a rival may be asked about it before it has any effect.
                return self._announcement(event) if "spell" in self._rulebook.card(event["card"]).traits else None
            case "effect":
                return self._effect(event)
            case "interrupt":
                return Text(f"  {who} interrupted {self._title(event['target'])} with {card}!", "bold")
            case "negated":
                return Text(f"  {card} fizzled out.", "bold")
            case "replaced":
                return Text(f"{who} gave up {card} to make room for {self._title(event['by'])}.")
            case "broken":
                return Text(f"  It destroyed {card}, played by {self._object(event['owner'])}!", "bold")
            case "burnt-out":
                return Text(f"{who} used up {card}.", "dim")
            case "scry":
                at = "the deck" if event["target"] == "deck" else self._hand_of(event["target"])
                return Text(f"  {who} looked at {at}.")
            case "vision":
                seen = [coloured(card_text(self._rulebook.card(each))) for each in event["cards"]]
                return Padding(Group(*seen or [Text("Nothing there.")]), (0, 4), expand=False)
            case "end":
                return self._ending(event)
        return None

    def _title(self, card_id: str) -> str:
        return self._rulebook.card(card_id).title

    def _object(self, seat: int) -> str:
        return "you" if self._name(seat) == "You" else self._name(seat)

    def _hand_of(self, seat: int) -> str:
        return "your hand" if self._name(seat) == "You" else f"{self._name(seat)}'s hand"

    def _announcement(self, play: Event, result: str = "") -> Text:
        price = f" for {play['cost']} Heka" if play["cost"] else ""
        verb = "cast" if "spell" in self._rulebook.card(play["card"]).traits else "played"
        return coloured(f"{self._name(play['seat'])} {verb} {self._title(play['card'])}{price}{result}.")

    def _effect(self, event: Event) -> Text | None:
        card = self._rulebook.card(event["card"])
        each_turn = " a turn" if card.permanent else ""
        gains = [
            f"+{event['heka']} Heka{each_turn}" if event["heka"] else "",
            f"{card.lore:+} Lore{each_turn}" if card.lore else "",
            f"+{card.fate + card.worth} Fate, making {event['score']}" if card.fate or card.worth else "",
        ]
        result = ", ".join(filter(None, gains))
        if "spell" in card.traits or self._play is None:
            return coloured(f"  It worked: {result}.") if result else None
        return self._announcement(self._play, f": {result}" if result else "")

    def _auction(self, event: Event) -> Table:
        players = range(self._rulebook.players)
        table = Table("The bids", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=len(players) > 3)
        for seat in players:
            table.add_column(Text(self._short_name(seat)), justify="right")
        table.add_column("Won by")
        for lot in event["lots"]:
            bids = [
                Text(self._bid(seat, bid, lot["card"]), "bold green" if seat == lot["winner"] else "")
                for seat, bid in enumerate(lot["bids"])
            ]
            sold = lot["result"] == "sold"
            winner = Text(self._short_name(lot["winner"])) if sold else Text(_OUTCOMES[lot["result"]], "dim")
            table.add_row(Text(self._title(lot["card"])), *bids, winner)
        return table

    def _bid(self, seat: int, bid: int, card_id: str) -> str:
        stronger = bids_stronger(self._wizards[seat], self._rulebook.card(card_id))
        return f"{bid}{'+1' if stronger else ''}" if bid else "-"

    def _short_name(self, seat: int) -> str:
        return re.split("[ -]", self._name(seat))[-1]

    def _ending(self, event: Event) -> Group:
        winners = listed([self._name(seat) for seat in event["winners"]])
        verdict = f"{winners} {'won' if len(event['winners']) == 1 else 'shared the win'} on turn {event['turns']}"
        ranking = sorted(zip(event["scores"], event["lore"], range(self._rulebook.players), strict=True), reverse=True)
        lines = [coloured(f"{fate:3} Fate  {lore:3} Lore  {self._name(seat)}") for fate, lore, seat in ranking]
        if event["capped"]:
            lines.append(Text("The turn limit ended the game.", "dim"))
        return Group("", Text(f"{verdict}!", "bold"), Panel(Group(*lines), expand=False, border_style="yellow"))
