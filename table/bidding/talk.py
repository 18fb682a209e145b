"""What the bidding game's wizards remark on."""

from collections.abc import Iterator

from ...games.bidding.rulebook import Rulebook
from ...games.interface import Event, Setup
from ...prompts import Prompts
from ..talk import Moment, Talk

_SERIOUS_BID = 4
_BIG_SCORE = 3
_NEARLY_THERE = 0.8


class BiddingTalk(Talk):
    lines_file = "talk_bidding"

    def __init__(self, setup: Setup, prompts: Prompts) -> None:
        super().__init__(setup, prompts)
        self._rulebook = Rulebook(setup.players, setup.options, setup.cards)

    def moments(self, event: Event) -> Iterator[Moment]:
        match event["type"]:
            case "auction":
                for lot in sorted(event["lots"], key=lambda lot: -max(lot["bids"]))[:2]:
                    yield from self._about_lot(lot)
            case "effect" if (card := self._rulebook.card(event["card"])).fate + card.worth >= _BIG_SCORE:
                yield Moment(event["seat"], "scored", 0.6)
            case "negated":
                yield Moment(event["seat"], "foiled")
            case "turn" if max(scores := event["scores"]) >= _NEARLY_THERE * self._rulebook.options.fate_to_win:
                yield from (Moment(seat, "worried", 0.5) for seat, score in enumerate(scores) if score < max(scores))

    def _about_lot(self, lot: Event) -> Iterator[Moment]:
        title, bids = self._rulebook.card(lot["card"]).title, lot["bids"]
        for seat in (seat for seat, bid in enumerate(bids) if bid >= _SERIOUS_BID):
            if lot["winner"] is not None:
                yield Moment(seat, "bought" if seat == lot["winner"] else "outbid", 0.35, title)
            elif bids[seat] == max(bids):
                yield Moment(seat, "tied", 0.7, title)
