"""A game's state as JSON and back. Compiled code checks no bounds, so a snapshot is checked before it is used."""

from collections import Counter

from ..compiling import Record, Records
from ..interface import Snapshot
from ..piles import cards_in
from ..snapshots import pack, require, unpack
from . import state
from .auction import ask_for_bid, enforce_hand_limit
from .formalities import ask_about_interrupt
from .magic import ask_about_effect, ask_for_card
from .rulebook import Rulebook
from .seats import recount

# Worked out again on loading, so that a save does not depend on how actions are numbered or totals are kept.
_DERIVED = {
    *("log", "log_size", "legal", "hand_size", "deck_size"),
    *("marks", "filled_slots", "worth", "lore_income", "heka_income"),
}


def take_snapshot(game: Record) -> Snapshot:
    snapshot: Snapshot = pack(game, _DERIVED)
    return snapshot


def load_snapshot(snapshot: Snapshot, rulebook: Rulebook) -> Records:
    states = unpack(snapshot, state.GAME, _DERIVED)
    _check(states[0], rulebook)
    _derive(states[0], rulebook)
    return states


def _check(game: Record, rulebook: Rulebook) -> None:
    table, players, every_card = game.table, range(rulebook.players), list(range(len(rulebook.cards)))
    seats, secrets = table.seats[: len(players)], game.secrets[: len(players)]
    spare = game.secrets[len(players) :]
    require(
        not (spare["seat"].any() or spare["question"].any()), "secrets", f"are for more than {len(players)} players"
    )
    piles = [game.deck, table.discards, *(seat.in_play for seat in seats), *(each.hand for each in secrets)]
    loose = [int(card) for card in (*table.market, table.spell) if card != state.NO_CARD]
    counts = Counter(loose + [card for pile in piles for card in cards_in(pile)])
    for card in sorted({*every_card, *counts}):
        if counts[card] != (card in range(len(every_card))):
            where = "deck, table.market, table.discards, in_play and hand fields"
            require(False, where, f"hold card {card} {counts[card]} times, in a set of {len(every_card)}")
    require(0 <= table.phase <= state.OVER, "table.phase")
    for name in ("starter", "first_caster", "caster"):
        require(table[name] in players, f"table.{name}", "is no seat")
    require(game.last_asked in players, "last_asked", "is no seat")
    window_open = table.phase == state.SEEK_INTERRUPT
    require(window_open == (table.spell != state.NO_CARD), "table.spell", "does not go with its table.phase")
    require(table.exposed_seat in (players if window_open else [state.NOBODY]), "table.exposed_seat")
    require(not window_open or table.exposed_card in every_card, "table.exposed_card")
    for number, seat in enumerate(seats):
        require(0 <= seat.wizard < state.WIZARD_COUNT, f"table.seats[{number}].wizard")
        for name in ("lore", "heka", "fate"):
            require(seat[name] >= 0, f"table.seats[{number}].{name}", "is negative")
        _check_secrets(game, number, len(players))


def _check_secrets(game: Record, seat: int, players: int) -> None:
    secrets, table, field = game.secrets[seat], game.table, f"secrets[{seat}]"
    casting = table.phase == state.KEEP_CASTING and table.caster == seat
    askable = {
        0: True,
        state.ASK_BID: table.phase == state.REVEAL_BIDS,
        state.ASK_DISCARD: table.phase == state.START_GO,
        state.ASK_INTERRUPT: table.phase == state.SEEK_INTERRUPT,
        **dict.fromkeys((state.ASK_CAST, state.ASK_SCRY, state.ASK_BREAK), casting),
    }
    first_on_offer = (table.market != state.NO_CARD).argmax() if secrets.question == state.ASK_BID else 0
    require(secrets.seat == seat, f"{field}.seat", f"is not {seat}, as in a game for {players}")
    require(askable.get(int(secrets.question)), f"{field}.question", "does not go with its table.phase")
    require(secrets.bidding_on in (0, first_on_offer), f"{field}.bidding_on")
    affordable = secrets.bids.min() >= 0 and secrets.bids.sum() <= table.seats[seat].lore
    require(affordable, f"{field}.bids", f"cannot be paid from table.seats[{seat}].lore")
    within_limit = secrets.hand.count <= state.HAND_LIMIT or secrets.question == state.ASK_DISCARD
    require(within_limit, f"{field}.hand", f"has more than {state.HAND_LIMIT} cards")
    known = {f"known_hands[{each}]": (secrets.known_hands[each], game.secrets[each].hand) for each in range(players)}
    for name, (part, whole) in (known | {"known_deck": (secrets.known_deck, game.deck)}).items():
        is_there = len(set(cards_in(part)) & set(cards_in(whole))) == part.count
        require(is_there, f"{field}.{name}", "has a card that is not there")


def _derive(game: Record, rulebook: Rulebook) -> None:
    table, rules = game.table, rulebook.rules
    table.deck_size = game.deck.count
    for seat in range(rulebook.players):
        table.seats[seat].hand_size = game.secrets[seat].hand.count
        recount(table.seats[seat], rules)
    for seat in range(rulebook.players):
        secrets = game.secrets[seat]
        question, secrets.question = secrets.question, 0
        match question:
            case state.ASK_BID:
                ask_for_bid(table, secrets)
            case state.ASK_DISCARD:
                enforce_hand_limit(secrets)
            case state.ASK_CAST:
                ask_for_card(game, rules)
            case state.ASK_INTERRUPT:
                ask_about_interrupt(table, secrets, rulebook, regardless=True)
            case state.ASK_SCRY | state.ASK_BREAK:
                ask_about_effect(
                    table, secrets, rules, state.SCRY if question == state.ASK_SCRY else state.BREAKS_SPELL
                )
