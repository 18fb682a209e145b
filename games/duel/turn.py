"""The order of play: who is asked what, and what each whole move does."""

from ..compiling import Record, compiled
from ..dice import below
from ..piles import push, take
from .actions import ACCEPT, CAST, DODGE, OFFER, PASS, PLACE, SPEND, compose, legal_actions
from .answers import answering_places
from .grammar import counters, kind_of, parse
from .log import note
from .spells import apply_ruling, dodge, land, open_window, spend
from .state import (
    ASK_ANSWER,
    ASK_BREATHER,
    ASK_TURN,
    CHOOSING,
    DODGING,
    JUDGE,
    NEW_TURN,
    NOBODY,
    OFFERED,
    OPENING_HAND,
    PASSED,
    PLAYERS,
    REFUSED,
    RESIGNED,
    RESTED,
)
from .threats import stalemate_winner


@compiled
def deal(game: Record, rules: Record) -> None:
    """Start a duel in a GAME of zeros whose dice are seeded."""
    table = game.table
    table.winner, table.starter = NOBODY, below(game.dice, PLAYERS)
    for seat in range(PLAYERS):
        game.secrets[seat].seat = seat
        draw(game, rules, seat, OPENING_HAND)
    _start_turn(game, table.starter)
    ask(game, rules)


@compiled
def duellist(table: Record) -> int:
    """The wizard whose turn it is, or who must answer a spell."""
    seat: int = table.active if table.casting else table.queue[0].target
    return seat


@compiled
def waiting_seat(table: Record) -> int:
    if table.over:
        return NOBODY
    if table.proposal.words.count:
        return JUDGE
    return 1 - duellist(table) if table.offer else duellist(table)


@compiled
def answer(game: Record, rules: Record, seat: int, action: int) -> None:
    """Take a legal action, and if it completes a move, play that and ask the next question."""
    table, secrets = game.table, game.secrets[seat]
    if not compose(table, secrets, rules, action):
        return
    game.log_size = 0
    if secrets.question == ASK_BREATHER:
        _settle_offer(game, rules, seat, action == ACCEPT)
    elif secrets.step == DODGING:
        dodge(game, seat, secrets.picked)
    elif action == CAST:
        table.proposal.caster, table.swapped = seat, -1
        for place in range(secrets.picked.count):
            push(table.proposal.words, secrets.picked.cards[place])
    elif PLACE <= action < DODGE:
        table.proposal, table.swapped = table.queue[0], action - PLACE
        table.proposal.words.cards[table.swapped] = secrets.picked.cards[0]
    elif SPEND <= action < OFFER:
        spend(game, seat, action - SPEND)
    elif action != PASS:
        table.offer, table.has_offered = action - OFFER + 1, True
        note(game, OFFERED, seat, table.offer)
    elif table.casting:
        _end_volley(game, rules, seat)
    else:
        land(game, rules)
    ask(game, rules)


@compiled
def rule(game: Record, rules: Record, kind: int, effect: int, rebounds: bool, exact: bool) -> None:
    """Take the judge's ruling on the proposal, and ask the next question."""
    game.log_size = 0
    apply_ruling(game, rules, duellist(game.table), kind, effect, rebounds, exact)
    ask(game, rules)


@compiled
def resign(game: Record, rules: Record, seat: int) -> None:
    game.log_size = 0
    game.table.over, game.table.winner = True, 1 - seat
    note(game, RESIGNED, seat, 0)
    ask(game, rules)


@compiled
def settle(game: Record, rules: Record) -> None:
    """Play on until a seat has a real choice, or a judge other than the grammar is needed."""
    table = game.table
    while True:
        seat = waiting_seat(table)
        if seat == NOBODY or (seat == JUDGE and not rules.by_grammar):
            return
        if seat == JUDGE:
            phrase = parse(rules, table.proposal.words)
            exact = counters(
                rules, phrase, table.queue[0], answering_places(rules, table.proposal.words, table.queue[0])
            )
            rule(game, rules, kind_of(phrase), phrase.effect, phrase.rebounds, exact)
            continue
        legal, action = game.secrets[seat].legal, 0
        if legal & (legal - 1):
            return
        while legal >> action > 1:
            action += 1
        answer(game, rules, seat, action)


@compiled
def ask(game: Record, rules: Record) -> None:
    table = game.table
    for seat in range(PLAYERS):
        secrets = game.secrets[seat]
        secrets.question, secrets.step, secrets.legal, secrets.picked_places = 0, CHOOSING, 0, 0
        while secrets.picked.count:
            take(secrets.picked, secrets.picked.count - 1)
    if not (table.over or table.casting or table.queue_length):
        _start_turn(game, 1 - table.active)
    seat = waiting_seat(table)
    if seat not in (NOBODY, JUDGE):
        secrets = game.secrets[seat]
        secrets.question = ASK_BREATHER if table.offer else ASK_TURN if table.casting else ASK_ANSWER
        secrets.legal = legal_actions(table, secrets, rules, rules.by_grammar)


@compiled
def _start_turn(game: Record, seat: int) -> None:
    table, wizard = game.table, game.table.wizards[seat]
    table.turn += 1
    table.active, table.casting, table.has_cast = seat, True, False
    for place in range(wizard.standing_count):
        wizard.standing[place].ready = True
    open_window(table)
    note(game, NEW_TURN, seat, 0)


@compiled
def _end_volley(game: Record, rules: Record, seat: int) -> None:
    table = game.table
    table.casting = False
    table.passes = 0 if table.has_cast else table.passes + 1
    if table.passes == PLAYERS:
        table.over, table.winner = True, stalemate_winner(table, rules)
    open_window(table)
    if not table.has_cast:
        note(game, PASSED, seat, 0)


@compiled
def _settle_offer(game: Record, rules: Record, seat: int, accepted: bool) -> None:
    table = game.table
    note(game, RESTED if accepted else REFUSED, seat, table.offer)
    if accepted:
        table.passes = 0
        table.extra_words += table.offer
        for each in range(PLAYERS):
            draw(game, rules, each, table.offer)
    table.offer = 0


@compiled
def draw(game: Record, rules: Record, seat: int, count: int) -> None:
    hand, drawn = game.secrets[seat].hand, game.drawn
    game.table.wizards[seat].hand_size += count
    share = _share_of_own_words(drawn, rules, PLAYERS - seat if count else 1)
    while hand.count < game.table.wizards[seat].hand_size:
        word = below(game.dice, rules.word_count)
        taken = rules.own_words > 0 and rules.words[word].padding == (share > 0)
        for place in range(drawn.count):
            taken |= drawn.cards[place] == word
        if taken:
            continue
        push(drawn, word)
        add_to_hand(hand, rules, word)
        share -= 1


@compiled
def _share_of_own_words(drawn: Record, rules: Record, seats: int) -> int:
    """A short list's own words come before its padding, shared between the seats that have yet to draw."""
    if not rules.own_words:
        return 0
    left: int = rules.own_words
    for place in range(drawn.count):
        left -= not rules.words[drawn.cards[place]].padding
    return (left + seats - 1) // seats


@compiled
def add_to_hand(hand: Record, rules: Record, word: int) -> None:
    place = hand.count
    while place and rules.words[hand.cards[place - 1]].rank > rules.words[word].rank:
        hand.cards[place] = hand.cards[place - 1]
        place -= 1
    hand.cards[place] = word
    hand.count += 1
