"""The bidding game for a page."""

from collections.abc import Callable, Sequence

from ...games.bidding import seats, words
from ...games.bidding.cards import Card
from ...games.bidding.state import HAND_LIMIT, NO_CARD, OFFERS_PER_CARD, REVEAL_BIDS
from ...games.bidding.view import View
from ...games.interface import Decision, Event, Move
from ...games.piles import cards_in
from ..host import Host
from ..lines import Line
from ..web.face import Entry, Face, Json, Result
from . import facts
from .commentary import BiddingCommentary

_REVEAL_SECONDS = 7


class BiddingFace(Face[View]):
    def __init__(self, host: Host, commentary: BiddingCommentary) -> None:
        super().__init__(host, commentary)
        self._rulebook = commentary.rulebook
        self._turn, self._caster = 0, 0
        self._auction: Json | None = None
        self._moved: set[int] = set()
        """The seats that have been asked anything since the latest auction, and so have seen its result."""
        self._useful_traits = facts.useful_traits(self._rulebook)
        self._cards: dict[tuple[int, int | None], Json] = {}
        self._latest: dict[tuple[str, int], tuple[bytes, Json]] = {}

    def board(self, view: View, pending: Sequence[Decision]) -> Json:
        offers = zip(view.table["market"].tolist(), view.table["time_tokens"].tolist(), strict=True)
        market = [
            None if number == NO_CARD else self._card(number) | {"last": offered == OFFERS_PER_CARD - 1}
            for number, offered in offers
        ]
        players, over = enumerate(view.table["seats"][: self.setup.players]), bytes([not pending])
        wizards = [self._unless_same(self._wizard, view, seat, player.tobytes() + over) for seat, player in players]
        return {
            "turn": self._turn,
            "caster": self._caster,
            "goal": self._rulebook.options.fate_to_win,
            "bidding": any(decision.kind == "bid" for decision in pending),
            "market": market,
            "auction": self._auction,
            "wizards": wizards,
            "capped": bool(view.table["capped"]),
        }

    def hand(self, view: View) -> Json:
        secrets, me, market = view.secrets, view.me, view.table["market"]
        contents = b"".join(each.tobytes() for each in (secrets["hand"], me["marks"], me["used_evil"], market))
        return self._unless_same(self._cards_for, view, view.seat, contents) | {
            "bids": secrets["bids"].tolist(),
            "idle": bool(view.table["phase"] == REVEAL_BIDS) and view.seat not in self._moved,
            "deck": self._titles(cards_in(secrets["known_deck"])),
            "known": [self._titles(view.known_hand(seat)) for seat in range(self.setup.players)],
        }

    def ask(self, view: View, decision: Decision) -> Json:
        if decision.kind == "bid":
            return {"question": "Place your secret bids", "lore": int(view.me.lore)}
        if decision.kind == "cast":
            obstacles = {self._rulebook.ids[number]: words.why_not(view, number) for number in view.hand}
            return {"question": "Play your cards", "heka": int(view.me.heka), "obstacles": obstacles}
        if decision.kind == "discard":
            return {"question": f"Discard {len(view.hand) - HAND_LIMIT}: you may keep {HAND_LIMIT} cards"}
        question = facts.QUESTIONS.get(decision.kind)
        if decision.kind == "interrupt":
            cannot = " You cannot, but everyone is asked." if len(decision.options) == 1 else ""
            question = self.in_public(view, decision) + cannot
        moves = sorted(decision.options, key=lambda move: move == "pass")
        return {
            "question": question,
            "choices": [{"label": self.coach.say(view, decision, m), "move": m} for m in moves],
        }

    def draw(self, event: Event, lines: list[Line]) -> list[Entry]:
        match event["type"]:
            case "turn":
                self._turn = event["turn"]
            case "go":
                self._caster = event["seat"]
            case "move":
                self._moved.add(event["seat"])
            case "auction":
                self._moved = set()
                self._auction = {"turn": self._turn, "lots": list(map(self._lot, event["lots"], lines))}
        return super().draw(event, lines)

    def composed(self, view: View, decision: Decision, move: Move) -> Move:
        return move

    def waiting_for(self, view: View, pending: Sequence[Decision]) -> list[int]:
        """An AI is asked about an Interrupt only if it holds one, so the wait is put down to whoever is casting."""
        return [self._caster if decision.kind == "interrupt" else decision.seat for decision in pending]

    def in_public(self, view: View, decision: Decision) -> str:
        spell = self._rulebook.cards[view.table.exposed_card]
        return f"{self.name(view.table.exposed_seat)} cast {spell.title} ({words.gives(spell)}). Cancel it?"

    def results(self, events: Sequence[Event], board: Json) -> list[Result]:
        return [Result(_REVEAL_SECONDS, {"auction": board["auction"]}) for each in events if each["type"] == "auction"]

    def _unless_same(self, draw: Callable[[View, int], Json], view: View, seat: int, contents: bytes) -> Json:
        """A move changes one seat or two, and reading a record's fields is most of what it costs to serve."""
        key = draw.__name__, seat
        if key not in self._latest or self._latest[key][0] != contents:
            self._latest[key] = contents, draw(view, seat)
        return self._latest[key][1]

    def _titles(self, numbers: list[int]) -> list[str]:
        return [self._rulebook.cards[number].title for number in numbers]

    def _card(self, number: int, view: View | None = None) -> Json:
        """As printed, or with the price and yield that it has for the view's wizard."""
        key = number, None if view is None else view.seat
        if key not in self._cards:
            card, packed = self._rulebook.cards[number], self._rulebook.rules.cards[number]
            heka = seats.heka_yield(packed, view.powers) if view else card.heka
            self._cards[key] = {
                "id": self._rulebook.ids[number],
                "title": card.title,
                "gives": words.gives(card, heka=heka, fate_every_turn=self._rulebook.options.fate_every_turn),
                "cost": seats.price(packed, view.powers) if view else card.cost,
                "requires": [trait.title() for trait in card.requires],
                "traits": words.traits(card),
                "permanent": card.permanent,
                "role": _role(card),
            }
        return self._cards[key]

    def _cards_for(self, view: View, seat: int) -> Json:
        """The hand and the market, as they stand for this seat."""
        me, powers, reach, packed = view.me, view.powers, facts.reach_of(view), self._rulebook.rules["cards"]

        def mine(number: int) -> Json:
            lacking = facts.lacking(self._rulebook.cards[number], reach)
            barred = seats.is_barred(me, packed[number], powers)
            return self._card(number, view) | {"lacking": lacking, "barred": barred}

        market = [None if number == NO_CARD else mine(number) for number in view.table["market"].tolist()]
        return {"cards": [mine(number) for number in view.hand], "market": market}

    def _wizard(self, view: View, seat: int) -> Json:
        player, wizard = view.table.seats[seat], view.wizard(seat)
        return {
            "name": self.name(seat),
            "wizard": wizard.name,
            "power": wizard.power,
            "fate": facts.fate_so_far(view, seat),
            "worth_to_come": seats.score(player) - facts.fate_so_far(view, seat),
            "lore": int(player.lore),
            "lore_income": int(player.lore_income),
            "heka_income": int(player.heka_income),
            "cards": int(player.hand_size),
            "traits": facts.traits_in_play(view, seat, self._useful_traits),
            "in_play": [[card["title"], card["gives"]] for card in map(self._card, cards_in(player.in_play))],
        }

    def _lot(self, lot: Json, sale: Line) -> Json:
        number = self._rulebook.numbers[lot["card"]]
        card = self._rulebook.cards[number]
        stronger = [facts.bids_stronger(wizard, card) for wizard in self.commentary.wizards.values()]
        return {**lot, "card": self._card(number), "stronger": stronger, "text": sale.text}


def _role(card: Card) -> str:
    if "interrupt" in card.effects:
        return "interrupt"
    return "fate" if card.fate or card.worth else "heka" if card.heka else "lore" if card.lore else "other"
