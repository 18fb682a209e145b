"""Making up the hidden parts of a game, so that it agrees with all that one seat has seen."""

from ..compiling import Record, compiled
from ..dice import uniform
from ..piles import push, shuffle, take
from .auction import ask_for_bid, enforce_hand_limit
from .movement import add_to_hand
from .seats import refusals
from .state import ASK_BID, ASK_DISCARD, LOG_CAPACITY, MARKET_SIZE, NO_CARD, PERMANENT

# A free permanent that could be played is seldom held back, so it is seldom what a rival still hides.
_CHANCE_HELD_BACK = 0.1


@compiled
def imagine(game: Record, rules: Record, seat: int) -> None:
    """Fill in a GAME that holds only the table, the seat's secrets and seeded dice."""
    table, mine = game.table, game.secrets[seat]
    game.last_asked, game.log_size = seat, LOG_CAPACITY
    _gather_unseen(game, rules, seat)
    shuffle(game.deck, game.dice)
    for rival in range(rules.players):
        if rival != seat:
            theirs = game.secrets[rival]
            theirs.seat = rival
            for holder in range(rules.players):
                theirs.known_hands[holder] = mine.known_hands[holder]
            _make_up_hand(game, rules, seat, rival)
            if mine.question == ASK_BID:
                ask_for_bid(table, theirs)
            elif mine.question == ASK_DISCARD:
                enforce_hand_limit(theirs)
    shuffle(game.deck, game.dice)
    for depth in range(mine.known_deck.count - 1, -1, -1):
        push(game.deck, mine.known_deck.cards[depth])


@compiled
def _gather_unseen(game: Record, rules: Record, seat: int) -> None:
    """Into the deck. Until the last loop, its places are flags for the cards that have been seen."""
    table, mine, deck = game.table, game.secrets[seat], game.deck
    _flag(deck, table.discards)
    _flag(deck, mine.hand)
    _flag(deck, mine.known_deck)
    for other in range(rules.players):
        _flag(deck, table.seats[other].in_play)
        _flag(deck, mine.known_hands[other])
    for slot in range(MARKET_SIZE):
        if table.market[slot] != NO_CARD:
            deck.cards[table.market[slot]] = 1
    if table.spell != NO_CARD:
        deck.cards[table.spell] = 1
    for card in range(rules.card_count):
        seen, deck.cards[card] = deck.cards[card], 0
        if not seen:
            push(deck, card)


@compiled
def _flag(flags: Record, pile: Record) -> None:
    for place in range(pile.count):
        flags.cards[pile.cards[place]] = 1


@compiled
def _make_up_hand(game: Record, rules: Record, seat: int, rival: int) -> None:
    player, known, deck = game.table.seats[rival], game.secrets[seat].known_hands[rival], game.deck
    size = player.hand_size + 0
    for place in range(known.count):
        add_to_hand(game, rules, rival, known.cards[place])
    for place in range(deck.count - 1, -1, -1):
        missing = size - game.secrets[rival].hand.count
        if not missing:
            return
        card = rules.cards[deck.cards[place]]
        free = card.marks & PERMANENT != 0 and not (card.cost or card.slot)
        unlikely = game.table.turn > 1 and free and not refusals(player, card, rules.wizards[player.wizard])
        if not unlikely or missing > place or uniform(game.dice) < _CHANCE_HELD_BACK:
            add_to_hand(game, rules, rival, take(deck, place))
