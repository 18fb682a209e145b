"""The course of a game: the deal, the order of the phases, and the end."""

from ..compiling import Record, compiled
from ..dice import below
from ..piles import push, shuffle, take
from .actions import BREAK, HAND, PASS, stop_asking
from .auction import ask_for_bid, discard, place_bid, reveal_bids
from .magic import ask_for_card, break_spell, cast, end_go, interrupt, scry, seek_interrupt, start_go
from .movement import add_to_hand, discard_from_play, draw, note, put_in_play
from .seats import recount, score
from .state import (
    ASK_BID,
    ASK_BREAK,
    ASK_CAST,
    ASK_DISCARD,
    ASK_INTERRUPT,
    ASK_SCRY,
    BURNT_OUT,
    END_TURN,
    EVIL,
    KEEP_CASTING,
    MARKET_SIZE,
    NEW_TURN,
    NO_CARD,
    NOBODY,
    OVER,
    PERMANENT,
    REVEAL_BIDS,
    SEEK_INTERRUPT,
    START_GO,
    START_TURN,
    WIZARD_COUNT,
)

_PLAIN_WIZARD = 4  # It and the next have powers that touch no card of the miniature's.


@compiled
def deal(game: Record, rules: Record) -> None:
    """Set up a game whose record is all zeros apart from its dice."""
    table = game.table
    table.spell, table.exposed_card, table.exposed_seat = NO_CARD, NO_CARD, NOBODY
    table.starter = table.first_caster = table.caster = below(game.dice, rules.players)
    for card in range(rules.card_count):
        push(game.deck, card)
    taken = 0
    for seat in range(rules.players):
        wizard = _PLAIN_WIZARD + (seat != table.starter) if rules.miniature else below(game.dice, WIZARD_COUNT)
        while taken >> wizard & 1:
            wizard = below(game.dice, WIZARD_COUNT)
        taken |= 1 << wizard
        _take_seat(game, rules, seat, wizard)
    shuffle(game.deck, game.dice)
    for seat in range(rules.players):
        for _ in range(rules.opening_hand):
            add_to_hand(game, rules, seat, draw(game, rules))
    for slot in range(MARKET_SIZE):
        table.market[slot] = draw(game, rules) if slot < rules.offers else NO_CARD


@compiled
def waiting_seat(game: Record, rules: Record) -> int:
    """The first seat that has a question, or NOBODY."""
    for seat in range(rules.players):
        if game.secrets[seat].question:
            return seat
    return NOBODY


@compiled
def answer(game: Record, rules: Record, seat: int, action: int) -> None:
    """Carry out a legal action."""
    secrets = game.secrets[seat]
    question = secrets.question
    stop_asking(secrets)
    if question == ASK_BID:
        place_bid(game.table, secrets, action)
    elif action == PASS:
        if question == ASK_CAST:
            end_go(game.table, rules)
    elif question == ASK_CAST:
        cast(game, rules, seat, action - HAND)
    elif question == ASK_DISCARD:
        discard(game, rules, seat, action - HAND)
    elif question == ASK_INTERRUPT:
        interrupt(game, rules, seat, action - HAND)
    elif question == ASK_SCRY:
        scry(game, rules, seat, action)
    elif question == ASK_BREAK:
        break_spell(game, rules, seat, action - BREAK)


@compiled
def proceed(game: Record, rules: Record) -> bool:
    """Take the next step that needs no decision. False if there is none: a seat must answer, or the game is over."""
    table = game.table
    if table.phase == OVER or waiting_seat(game, rules) != NOBODY:
        return False
    if table.phase == START_TURN:
        _start_turn(game, rules)
    elif table.phase == REVEAL_BIDS:
        reveal_bids(game, rules)
        table.phase = END_TURN if rules.miniature else START_GO
    elif table.phase == SEEK_INTERRUPT:
        seek_interrupt(game, rules)
    elif rules.instant_win and _goal_reached(table, rules):
        _finish(table, rules)
    elif table.phase == START_GO:
        start_go(game, rules)
    elif table.phase == KEEP_CASTING:
        ask_for_card(game, rules)
    elif table.phase == END_TURN:
        _end_turn(game, rules)
    return True


@compiled
def settle(game: Record, rules: Record) -> None:
    """Run on to the next question or the end."""
    while proceed(game, rules):
        pass


@compiled
def _take_seat(game: Record, rules: Record, seat: int, wizard: int) -> None:
    player = game.table.seats[seat]
    game.secrets[seat].seat, player.wizard = seat, wizard
    recount(player, rules)
    if not rules.wizards[wizard].starts_with:
        return
    for place in range(game.deck.count):
        card = rules.cards[game.deck.cards[place]]
        if card.marks & rules.wizards[wizard].starts_with:
            put_in_play(game.table, rules, seat, take(game.deck, place))
            player.used_evil = card.marks & EVIL != 0
            player.fate = 0 if rules.fate_every_turn else card.fate
            return


@compiled
def _start_turn(game: Record, rules: Record) -> None:
    table = game.table
    table.turn += 1
    for seat in range(rules.players):
        table.seats[seat].lore += table.seats[seat].lore_income
    for slot in range(rules.offers):
        if table.market[slot] == NO_CARD:
            table.market[slot] = draw(game, rules)
    note(game, NEW_TURN, NOBODY, NO_CARD, 0)
    for seat in range(rules.players):
        ask_for_bid(table, game.secrets[seat])
    table.phase = REVEAL_BIDS


@compiled
def _end_turn(game: Record, rules: Record) -> None:
    table = game.table
    for seat in range(rules.players):
        player = table.seats[seat]
        player.heka, player.used_time = 0, False
        for place in range(player.in_play.count - 1, -1, -1):
            if player.last_turns[place] == table.turn:
                if rules.cards[player.in_play.cards[place]].marks & PERMANENT:
                    note(game, BURNT_OUT, seat, player.in_play.cards[place], 0)
                discard_from_play(table, rules, seat, place)
    if _goal_reached(table, rules):
        _finish(table, rules)
    elif table.turn >= rules.turn_limit:
        table.capped = not rules.miniature
        if rules.miniature:
            _score_hands(game, rules)
        _finish(table, rules)
    else:
        table.first_caster = table.caster = (table.first_caster + 1) % rules.players
        table.phase = START_TURN


@compiled
def _score_hands(game: Record, rules: Record) -> None:
    for seat in range(rules.players):
        hand = game.secrets[seat].hand
        for place in range(hand.count):
            game.table.seats[seat].fate += rules.cards[hand.cards[place]].fate


@compiled
def _goal_reached(table: Record, rules: Record) -> bool:
    for seat in range(rules.players):
        player = table.seats[seat]
        if player.fate + (0 if rules.worth_at_end else player.worth) >= rules.fate_to_win:
            return True
    return False


@compiled
def _finish(table: Record, rules: Record) -> None:
    """The highest score wins, then the most Lore. Seats still level share the win."""
    for seat in range(rules.players):
        player = table.seats[seat]
        player.won = True
        for rival in range(rules.players):
            lead = score(table.seats[rival]) - score(player)
            if lead > 0 or (lead == 0 and table.seats[rival].lore > player.lore):
                player.won = False
    table.phase = OVER
