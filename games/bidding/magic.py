"""The Magic phase: casting, Interrupts, Scry and Break Enchantment."""

from ..compiling import Record, compiled
from ..piles import push, take
from .actions import BREAK, HAND, MAX_TARGETS, PASS, SCRY_DECK, SCRY_RIVAL, ask, span
from .movement import discard_from_play, note, put_in_play, take_from_hand
from .seats import heka_yield, is_barred, price, refusals
from .state import (
    ASK_BREAK,
    ASK_CAST,
    ASK_INTERRUPT,
    ASK_SCRY,
    BONUS,
    BREAKS_SPELL,
    BROKEN,
    END_TURN,
    EVIL,
    INTERRUPT,
    INTERRUPTED,
    KEEP_CASTING,
    NEGATED,
    NEW_GO,
    NO_CARD,
    NOBODY,
    ONLY_AGAINST_EVIL,
    PERMANENT,
    PLAYED,
    REPLACED,
    SCRIED,
    SCRY,
    SCRY_DEPTH,
    SEEK_INTERRUPT,
    SPELL,
    SPIRIT,
    START_GO,
    TIME,
    TOOK_EFFECT,
    WARDS_SPIRITS,
)


@compiled
def start_go(game: Record, rules: Record) -> None:
    table, caster = game.table, game.table.seats[game.table.caster]
    caster.heka += caster.heka_income
    fate = 0
    if rules.fate_every_turn:
        for place in range(caster.in_play.count):
            fate += rules.cards[caster.in_play.cards[place]].fate
    caster.fate += fate
    note(game, NEW_GO, table.caster, NO_CARD, fate)
    table.phase = KEEP_CASTING


@compiled
def ask_for_card(game: Record, rules: Record) -> None:
    table = game.table
    caster, secrets = table.seats[table.caster], game.secrets[table.caster]
    legal = 0
    for place in range(secrets.hand.count):
        playable = refusals(caster, rules.cards[secrets.hand.cards[place]], rules.wizards[caster.wizard]) == 0
        legal |= playable << (HAND + place)
    if legal:
        ask(secrets, ASK_CAST, legal | 1 << PASS)
    else:
        end_go(table, rules)


@compiled
def end_go(table: Record, rules: Record) -> None:
    table.caster = (table.caster + 1) % rules.players
    table.phase = END_TURN if table.caster == table.first_caster else START_GO


@compiled
def cast(game: Record, rules: Record, seat: int, place: int) -> None:
    caster = game.table.seats[seat]
    card = take_from_hand(game, rules, seat, place)
    cost = price(rules.cards[card], rules.wizards[caster.wizard])
    caster.heka -= cost
    note(game, PLAYED, seat, card, cost)
    _count_as_played(game, rules, seat, card)
    if rules.cards[card].marks & SPELL:
        game.table.spell = card
        _expose(game, seat, card)
    else:
        _take_effect(game, rules, seat, card)


@compiled
def seek_interrupt(game: Record, rules: Record) -> None:
    """Ask the next rival who could interrupt. When none is left, the Spell takes effect or is negated."""
    table = game.table
    rival = (game.last_asked + 1) % rules.players
    while rival != table.exposed_seat:
        ask_to_interrupt(table, game.secrets[rival], rules)
        if game.secrets[rival].question:
            game.last_asked = rival
            return
        rival = (rival + 1) % rules.players
    _close_window(game, rules)


@compiled
def interrupt(game: Record, rules: Record, seat: int, place: int) -> None:
    table = game.table
    card = take_from_hand(game, rules, seat, place)
    push(table.discards, card)
    note(game, INTERRUPTED, seat, card, table.exposed_card)
    _count_as_played(game, rules, seat, card)
    # Each Interrupt in a chain undoes the one before it.
    table.spell_negated = not table.spell_negated
    if rules.cards[card].marks & SPELL:
        _expose(game, seat, card)
    else:
        _close_window(game, rules)


@compiled
def scry(game: Record, rules: Record, seat: int, action: int) -> None:
    secrets = game.secrets[seat]
    if action == SCRY_DECK:
        _forget(secrets.known_deck)
        for depth in range(min(SCRY_DEPTH, game.deck.count)):
            push(secrets.known_deck, game.deck.cards[game.deck.count - 1 - depth])
        note(game, SCRIED, seat, NO_CARD, NOBODY)
    else:
        rival = (seat + 1 + action - SCRY_RIVAL) % rules.players
        hand = game.secrets[rival].hand
        _forget(secrets.known_hands[rival])
        for place in range(hand.count):
            push(secrets.known_hands[rival], hand.cards[place])
        note(game, SCRIED, seat, NO_CARD, rival)


@compiled
def break_target(table: Record, rules: Record, seat: int, target: int) -> tuple[int, int]:
    """The owner and place of a permanent Spell in play, counting clockwise from `seat`'s left. NOBODY past the last."""
    for step in range(1, rules.players + 1):
        owner = (seat + step) % rules.players
        in_play = table.seats[owner].in_play
        for place in range(in_play.count):
            marks = rules.cards[in_play.cards[place]].marks
            if marks & PERMANENT and marks & SPELL:
                if target == 0:
                    return owner, place
                target -= 1
    return NOBODY, 0


@compiled
def break_spell(game: Record, rules: Record, seat: int, target: int) -> None:
    owner, place = break_target(game.table, rules, seat, target)
    note(game, BROKEN, seat, game.table.seats[owner].in_play.cards[place], owner)
    discard_from_play(game.table, rules, owner, place)


@compiled
def _count_as_played(game: Record, rules: Record, seat: int, card: int) -> None:
    """What stands even if the card is then negated."""
    player, marks = game.table.seats[seat], rules.cards[card].marks
    player.used_evil |= marks & EVIL != 0
    player.used_time |= marks & TIME != 0
    if marks & rules.wizards[player.wizard].fate_for_playing:
        player.fate += 1
        note(game, BONUS, seat, card, 0)


@compiled
def _expose(game: Record, seat: int, card: int) -> None:
    game.table.exposed_seat, game.table.exposed_card, game.last_asked = seat, card, seat
    game.table.phase = SEEK_INTERRUPT


@compiled
def ask_to_interrupt(table: Record, secrets: Record, rules: Record) -> None:
    """Asks only a seat that could."""
    holder, victim = table.seats[secrets.seat], table.seats[table.exposed_seat]
    legal = 0
    for place in range(secrets.hand.count):
        card = rules.cards[secrets.hand.cards[place]]
        if card.marks & INTERRUPT and not is_barred(holder, card, rules.wizards[holder.wizard]):
            blameless = card.marks & ONLY_AGAINST_EVIL != 0 and not victim.used_evil
            warded = card.marks & SPIRIT != 0 and victim.marks & WARDS_SPIRITS != 0
            if not blameless and not warded:
                legal |= 1 << (HAND + place)
    if legal:
        ask(secrets, ASK_INTERRUPT, legal | 1 << PASS)


@compiled
def _close_window(game: Record, rules: Record) -> None:
    table = game.table
    card, negated = table.spell, table.spell_negated
    table.spell, table.spell_negated, table.exposed_card, table.exposed_seat = NO_CARD, False, NO_CARD, NOBODY
    table.phase = KEEP_CASTING
    if negated:
        push(table.discards, card)
        note(game, NEGATED, table.caster, card, 0)
    else:
        _take_effect(game, rules, table.caster, card)


@compiled
def _take_effect(game: Record, rules: Record, seat: int, card: int) -> None:
    table, caster, printed = game.table, game.table.seats[seat], rules.cards[card]
    if printed.slot:
        for place in range(caster.in_play.count):
            if rules.cards[caster.in_play.cards[place]].slot == printed.slot:
                note(game, REPLACED, seat, caster.in_play.cards[place], card)
                discard_from_play(table, rules, seat, place)
                break
    put_in_play(table, rules, seat, card)
    caster.heka += heka_yield(printed, rules.wizards[caster.wizard])
    caster.fate += printed.fate
    if not printed.marks & PERMANENT:
        caster.lore += printed.lore
    note(game, TOOK_EFFECT, seat, card, 0)
    ask_about_effect(table, game.secrets[seat], rules, printed.marks)


@compiled
def ask_about_effect(table: Record, secrets: Record, rules: Record, marks: int) -> None:
    if marks & SCRY:
        ask(secrets, ASK_SCRY, span(SCRY_DECK, rules.players) | 1 << PASS)
    elif marks & BREAKS_SPELL:
        targets = 0
        while targets < MAX_TARGETS and break_target(table, rules, secrets.seat, targets)[0] != NOBODY:
            targets += 1
        if targets:
            ask(secrets, ASK_BREAK, span(BREAK, targets) | 1 << PASS)


@compiled
def _forget(known: Record) -> None:
    while known.count:
        take(known, known.count - 1)
