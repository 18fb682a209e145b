"""Events, written from the compiled rules' log. Each says enough to be told again without the game."""

from ..compiling import Record
from ..interface import Event
from ..piles import cards_in
from . import state
from .rulebook import Rulebook
from .seats import heka_yield, score
from .wizards import WIZARDS

_CARD_EVENTS = {
    state.BONUS: "bonus",
    state.DISCARDED: "discard",
    state.NEGATED: "negated",
    state.BURNT_OUT: "burnt-out",
}
_LOT_RESULTS = {state.SOLD: "sold", state.TIED: "tied", state.UNSOLD: "unsold"}


def opening_events(game: Record, rulebook: Rulebook) -> list[Event]:
    wizards = [WIZARDS[seat.wizard].name for seat in game.table.seats[: rulebook.players]]
    hands = [_ids(game.secrets[seat].hand, rulebook) for seat in range(rulebook.players)]
    return [
        {"type": "start", "wizards": wizards},
        *({"type": "deal", "seat": seat, "cards": hand, "seen_by": [seat]} for seat, hand in enumerate(hands)),
    ]


def drain_log(game: Record, rulebook: Rulebook) -> list[Event]:
    """Empty the log into events. It reads the state too, so call it after every step of the rules."""
    entries = game.log[: game.log_size].tolist()
    game.log_size = 0
    lots = [entry for entry in entries if entry[0] in _LOT_RESULTS]
    events = [_auction(game, rulebook, lots)] if lots else []
    for entry in entries:
        if entry not in lots:
            events += _events(game, rulebook, *entry)
    return events


def end_event(game: Record, rulebook: Rulebook) -> Event:
    table = game.table
    winners = [seat for seat in range(rulebook.players) if table.seats[seat].won]
    summary = {"winners": winners, "turns": int(table.turn), "capped": bool(table.capped)}
    return {"type": "end", **summary, **_totals(game, rulebook)}


def _auction(game: Record, rulebook: Rulebook, lots: list[tuple[int, int, int, int]]) -> Event:
    seats = game.table.seats[: rulebook.players]
    return {
        "type": "auction",
        "lots": [
            {
                "card": rulebook.ids[card],
                "bids": [int(seat.last_bids[slot]) for seat in seats],
                "result": _LOT_RESULTS[kind],
                "winner": winner if kind == state.SOLD else None,
            }
            for kind, winner, card, slot in lots
        ],
    }


def _events(game: Record, rulebook: Rulebook, kind: int, seat: int, card: int, detail: int) -> list[Event]:
    table, ids = game.table, rulebook.ids
    about = {"seat": seat, "card": ids[card]}
    match kind:
        case state.NEW_TURN:
            market = [None if card == state.NO_CARD else ids[card] for card in table.market]
            turn = {"turn": int(table.turn), "first": int(table.first_caster), "market": market}
            return [{"type": "turn", **turn, **_totals(game, rulebook)}]
        case state.RESHUFFLED:
            return [{"type": "reshuffle"}]
        case state.EXPIRED:
            return [{"type": "expired", "card": ids[card]}]
        case state.NEW_GO:
            return [{"type": "go", "seat": seat, "heka": int(table.seats[seat].heka_income), "fate": detail}]
        case state.PLAYED:
            return [{"type": "play", **about, "cost": detail}]
        case state.TOOK_EFFECT:
            heka = heka_yield(rulebook.rules.cards[card], rulebook.rules.wizards[table.seats[seat].wizard])
            return [{"type": "effect", **about, "heka": heka, "score": score(table.seats[seat])}]
        case state.INTERRUPTED:
            return [{"type": "interrupt", **about, "target": ids[detail]}]
        case state.REPLACED:
            return [{"type": "replaced", **about, "by": ids[detail]}]
        case state.BROKEN:
            return [{"type": "broken", **about, "owner": detail}]
        case state.SCRIED:
            secrets, at_deck = game.secrets[seat], detail == state.NOBODY
            look = {"seat": seat, "target": "deck" if at_deck else detail}
            seen = _ids(secrets.known_deck if at_deck else secrets.known_hands[detail], rulebook)
            return [{"type": "scry", **look}, {"type": "vision", **look, "cards": seen, "seen_by": [seat]}]
    return [{"type": _CARD_EVENTS[kind], **about}]


def _totals(game: Record, rulebook: Rulebook) -> dict[str, list[int]]:
    seats = game.table.seats[: rulebook.players]
    return {"scores": [score(seat) for seat in seats], "lore": [int(seat.lore) for seat in seats]}


def _ids(pile: Record, rulebook: Rulebook) -> list[str]:
    return [rulebook.ids[card] for card in cards_in(pile)]
