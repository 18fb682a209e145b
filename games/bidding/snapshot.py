"""A game's state as JSON and back. Compiled code checks no bounds, so a snapshot is checked before it is used."""

from ..compiling import Record, Records
from ..interface import Snapshot
from ..piles import cards_in
from ..snapshots import pack, unpack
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
    piles = [game.deck, table.discards, *(seat.in_play for seat in seats), *(each.hand for each in secrets)]
    loose = [int(card) for card in (*table.market, table.spell) if card != state.NO_CARD]
    if sorted(loose + [card for pile in piles for card in cards_in(pile)]) != every_card:
        raise ValueError("cards are missing or repeated")
    window_open = table.phase == state.SEEK_INTERRUPT
    sound = (
        0 <= table.phase <= state.OVER
        and all(seat in players for seat in (table.starter, table.first_caster, table.caster, game.last_asked))
        and not game.secrets[len(players) :]["question"].any()
        and window_open == (table.spell != state.NO_CARD)
        and (not window_open or (table.exposed_seat in players and table.exposed_card in every_card))
        and all(0 <= seat.wizard < state.WIZARD_COUNT and min(seat.lore, seat.heka, seat.fate) >= 0 for seat in seats)
        and all(_secrets_are_sound(game, seat, len(players)) for seat in players)
    )
    if not sound:
        raise ValueError("its state is one that the rules cannot reach")


def _secrets_are_sound(game: Record, seat: int, players: int) -> bool:
    secrets, table = game.secrets[seat], game.table
    casting = table.phase == state.KEEP_CASTING and table.caster == seat
    askable = {
        0: True,
        state.ASK_BID: table.phase == state.REVEAL_BIDS,
        state.ASK_DISCARD: table.phase == state.START_GO,
        state.ASK_INTERRUPT: table.phase == state.SEEK_INTERRUPT,
        **dict.fromkeys((state.ASK_CAST, state.ASK_SCRY, state.ASK_BREAK), casting),
    }
    first_on_offer = (table.market != state.NO_CARD).argmax()
    known = [(secrets.known_hands[rival], game.secrets[rival].hand) for rival in range(players)]
    return bool(
        secrets.seat == seat
        and askable.get(int(secrets.question))
        and secrets.bidding_on in (0, first_on_offer if secrets.question == state.ASK_BID else 0)
        and secrets.bids.min() >= 0
        and secrets.bids.sum() <= table.seats[seat].lore
        and (secrets.hand.count <= state.HAND_LIMIT or secrets.question == state.ASK_DISCARD)
        and all(
            len(set(cards_in(part)) & set(cards_in(whole))) == part.count
            for part, whole in [*known, (secrets.known_deck, game.deck)]
        )
    )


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
