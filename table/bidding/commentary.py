"""Events in words. They are in the past tense, which reads the same after "You" and after a name."""

from collections.abc import Sequence
from functools import partial

from ...games.bidding.cards import Card
from ...games.bidding.rulebook import Rulebook
from ...games.bidding.words import card_text
from ...games.interface import Event, Setup
from ..commentary import Commentary, Player
from ..lines import Line, Told

coloured = partial(Line, marks={r"[+-]?\d+ Fate": "yellow", r"[+-]?\d+ Heka": "red", r"[+-]?\d+ Lore": "blue"})
"""A line with each amount of Fate, Heka or Lore in its token's colour."""


class BiddingCommentary(Commentary):
    def __init__(self, setup: Setup, seats: Sequence[str], player: Player) -> None:
        super().__init__(setup, seats, player)
        self.rulebook = Rulebook(setup.players, setup.options, setup.cards)
        self._play: Event | None = None

    def tell(self, event: Event) -> Told:
        who = self.name(event["seat"]) if "seat" in event else ""
        card = self._title(event["card"]) if "card" in event else ""
        match event["type"]:
            case "start":
                self.wizards = {seat: str(event["wizards"][seat]) for seat in range(self.setup.players)}
            case "turn":
                return Line(f"Turn {event['turn']}", role="chapter", gap=True)
            case "auction":
                return [Line(self._sale(lot), seat=lot["winner"]) for lot in event["lots"]]
            case "expired":
                return Line(f"{card} went unsold three times and was discarded.", role="quiet")
            case "reshuffle":
                return Line("The discards were shuffled into a new deck.", role="quiet")
            case "bonus":
                return coloured(f"{who} gained 1 Fate from {card} (wizard's power).")
            case "discard":
                return Line(f"{who} discarded {card}.")
            case "go" if event["fate"]:
                return coloured(f"{who} gained {event['fate']} Fate from cards in play.")
            case "play":
                self._play = event
                # A Spell is announced at once, since a rival may be asked about it before it has any effect.
                return self._announcement(event) if "spell" in self.rulebook.card(event["card"]).traits else None
            case "effect":
                return self._effect(event)
            case "interrupt":
                return Line(f"  {who} interrupted {self._title(event['target'])} with {card}!", role="strong")
            case "negated":
                return Line(f"  {card} fizzled out.", role="strong")
            case "replaced":
                return Line(f"{who} gave up {card} to make room for {self._title(event['by'])}.")
            case "broken":
                return Line(f"  It destroyed {card}, played by {self.whom(event['owner'])}!", role="strong")
            case "burnt-out":
                return Line(f"{who} used up {card}.", role="quiet")
            case "scry":
                at = "the deck" if event["target"] == "deck" else self._hand_of(event["target"])
                return Line(f"  {who} looked at {at}.")
            case "vision":
                seen = [card_text(self.rulebook.card(each)) for each in event["cards"]]
                return [coloured(words, indent=4) for words in seen or ["Nothing there."]]
            case "end":
                verdict = f"{self.who_won(event['winners'])} on turn {event['turns']}!"
                return Line(verdict, role="strong", gap=True, kind="heading")
        return None

    def _title(self, card_id: str) -> str:
        return self.rulebook.card(card_id).title

    def _hand_of(self, seat: int) -> str:
        return "your hand" if self.is_you(seat) else f"{self.name(seat)}'s hand"

    def _announcement(self, play: Event, result: str = "") -> Line:
        price = f" for {play['cost']} Heka" if play["cost"] else ""
        verb = "cast" if "spell" in self.rulebook.card(play["card"]).traits else "played"
        return coloured(f"{self.name(play['seat'])} {verb} {self._title(play['card'])}{price}{result}.")

    def _effect(self, event: Event) -> Line | None:
        card = self.rulebook.card(event["card"])
        each_turn = " a turn" if card.permanent else ""
        gains = [
            f"+{event['heka']} Heka{each_turn}" if event["heka"] else "",
            f"{card.lore:+} Lore{each_turn}" if card.lore else "",
            self._fate_gained(card, event["score"]),
        ]
        result = ", ".join(filter(None, gains))
        if "spell" in card.traits or self._play is None:
            return coloured(f"  It worked: {result}.") if result else None
        return self._announcement(self._play, f": {result}" if result else "")

    def _fate_gained(self, card: Card, score: int) -> str:
        if self.rulebook.options.worth_at_end:  # The event's score includes the worth that has yet to count.
            gains = [f"+{card.fate} Fate"] * bool(card.fate) + [f"worth {card.worth} Fate at the end"] * bool(
                card.worth
            )
            return ", ".join(gains)
        return f"+{card.fate + card.worth} Fate, making {score}" if card.fate or card.worth else ""

    def _sale(self, lot: Event) -> str:
        title, winner = self._title(lot["card"]), lot["winner"]
        if winner is not None:
            return f"{self.name(winner)} won {title} for {lot['bids'][winner]} Lore."
        return f"{'The top bids tied for' if lot['result'] == 'tied' else 'Nobody bid for'} {title}."
