"""Moving cards between the deck, hands, play and the discards, while keeping what each seat knows in step."""

from ..compiling import Record, compiled
from ..piles import push, remove, shuffle, take
from .seats import recount
from .state import LOG_CAPACITY, NO_CARD, NOBODY, PERMANENT, RESHUFFLED


@compiled
def note(game: Record, kind: int, seat: int, card: int, detail: int) -> None:
    """Add to the log. Batches never read it, so for them it fills up and then costs nothing."""
    if game.log_size < LOG_CAPACITY:
        entry = game.log[game.log_size]
        entry.kind, entry.seat, entry.card, entry.detail = kind, seat, card, detail
        game.log_size += 1


@compiled
def draw(game: Record, rules: Record) -> int:
    """The top card of the deck, or NO_CARD when the discards have run out too."""
    deck, discards = game.deck, game.table.discards
    if deck.count == 0:
        if discards.count == 0:
            return NO_CARD
        while discards.count:
            push(deck, take(discards, discards.count - 1))
        shuffle(deck, game.dice)
        note(game, RESHUFFLED, NOBODY, NO_CARD, 0)
    card = take(deck, deck.count - 1)
    game.table.deck_size = deck.count
    for seat in range(rules.players):
        remove(game.secrets[seat].known_deck, card)
    return card


@compiled
def add_to_hand(game: Record, rules: Record, seat: int, card: int) -> None:
    hand = game.secrets[seat].hand
    place = hand.count
    while place > 0 and rules.cards[hand.cards[place - 1]].rank > rules.cards[card].rank:
        hand.cards[place] = hand.cards[place - 1]
        place -= 1
    hand.cards[place] = card
    hand.count += 1
    game.table.seats[seat].hand_size = hand.count


@compiled
def take_from_hand(game: Record, rules: Record, seat: int, place: int) -> int:
    card = take(game.secrets[seat].hand, place)
    game.table.seats[seat].hand_size -= 1
    for watcher in range(rules.players):
        remove(game.secrets[watcher].known_hands[seat], card)
    return card


@compiled
def put_in_play(table: Record, rules: Record, seat: int, card: int) -> None:
    owner, printed = table.seats[seat], rules.cards[card]
    turns = printed.uses if printed.marks & PERMANENT else 1
    owner.last_turns[owner.in_play.count] = max(1, table.turn) + turns - 1 if turns else 0
    push(owner.in_play, card)
    recount(owner, rules)


@compiled
def discard_from_play(table: Record, rules: Record, seat: int, place: int) -> None:
    owner = table.seats[seat]
    push(table.discards, take(owner.in_play, place))
    for later in range(place, owner.in_play.count):
        owner.last_turns[later] = owner.last_turns[later + 1]
    owner.last_turns[owner.in_play.count] = 0
    recount(owner, rules)
