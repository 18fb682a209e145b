"""What becomes of a spell, from the judge's ruling to the discard pile."""

from ..compiling import Record, compiled
from ..piles import push, remove, take
from .answers import answering_places
from .grammar import parse
from .log import note, note_spell
from .state import (
    AIMED,
    ATTACK,
    BACKFIRED,
    BACKFIRES,
    BLOCKED,
    CONJURED,
    COUNTERED,
    DEFENCE,
    DEFLECTED,
    DODGED,
    EXCHANGED,
    EXPOSED,
    FIZZLES,
    FREED,
    HEXED,
    HINDRANCE,
    LANDED,
    MAKES_NO_SENSE,
    NO_ROOM,
    NONSENSE,
    PARTICULAR,
    QUEUE_CAPACITY,
    RAISED,
    REJECTED,
    SLAIN,
    STANDING_CAPACITY,
    STUCK,
    TRICK,
    UNLEASHED,
)
from .threats import can_block, kind_once_deflected, strength


@compiled
def open_window(table: Record) -> None:
    table.rejections, table.has_offered = 0, False


@compiled
def wipe(spell: Record) -> None:
    """Equal games then have equal bytes."""
    while spell.words.count:
        take(spell.words, spell.words.count - 1)
    spell.caster = spell.target = spell.kind = spell.effect = spell.elements = spell.deflected_by = spell.blocked = 0
    spell.standing = spell.ready = False


@compiled
def apply_ruling(game: Record, rules: Record, seat: int, kind: int, effect: int, rebounds: bool, exact: bool) -> None:
    """Settle the proposal that `seat` made. `exact` says that it Counters the incoming spell."""
    table, spell = game.table, game.table.proposal
    spell.kind, spell.effect = kind, effect if kind == HINDRANCE else 0
    spell.elements = parse(rules, spell.words).elements
    backfires = kind != NONSENSE and spell.elements & table.wizards[spell.caster].jinxed != 0
    if backfires:
        spell.kind, spell.effect = ATTACK, 0
    spell.target = spell.caster if rebounds or backfires else 1 - spell.caster
    if kind == NONSENSE:
        _reject(game, seat, MAKES_NO_SENSE)
    elif table.swapped >= 0:
        _deflect(game, rules, seat, backfires)
    elif table.casting or backfires or not _answer(game, rules, seat, exact):
        _cast(game, seat, backfires)
    wipe(spell)


@compiled
def _reject(game: Record, seat: int, why: int) -> None:
    table, words, shown = game.table, game.table.proposal.words, game.table.wizards[seat].shown
    for place in range(words.count):
        if table.swapped < 0 or table.swapped == place:
            remove(shown, words.cards[place])
            push(shown, words.cards[place])
    table.rejections += 1
    note(game, REJECTED, seat, why)


@compiled
def _answer(game: Record, rules: Record, seat: int, exact: bool) -> bool:
    """Counter or Block with the proposal, if it can."""
    table, spell = game.table, game.table.proposal
    blocks = spell.kind == DEFENCE and can_block(table.queue[0], spell.elements, parse(rules, spell.words).beats)
    if not (exact or blocks):
        return False
    _leave_hand(game, seat, spell.words)
    table.counts[PARTICULAR] += exact and answering_places(rules, spell.words, table.queue[0]) != 0
    strikes_back = exact and spell.kind == ATTACK
    if not strikes_back:
        _discard(table, spell.words)
    if exact:
        note(game, COUNTERED, seat, strikes_back)
        _finish(game)
        if strikes_back:
            _aim(game, spell, AIMED)
    else:
        _block(game, seat, spell)
    return True


@compiled
def _cast(game: Record, seat: int, backfires: bool) -> None:
    """A spell that answers nothing."""
    table, spell, wizard = game.table, game.table.proposal, game.table.wizards[seat]
    flies = spell.kind in (ATTACK, HINDRANCE)
    frees = spell.kind == DEFENCE and table.casting and (wizard.stuck or wizard.exposed or wizard.jinxed != 0)
    full = table.queue_length == QUEUE_CAPACITY if flies else not frees and wizard.standing_count == STANDING_CAPACITY
    if full:
        _reject(game, seat, NO_ROOM)
        return
    table.opening_spent += spell.words.count * (table.turn == 1 and table.casting)
    table.has_cast = True
    _leave_hand(game, seat, spell.words)
    if flies:
        _aim(game, spell, BACKFIRED if backfires else HEXED if spell.kind == HINDRANCE else AIMED)
        return
    _discard(table, spell.words)
    note(game, FREED if frees else CONJURED if spell.kind == TRICK else RAISED, seat, 0)
    if frees:
        wizard.stuck, wizard.exposed, wizard.jinxed = False, False, 0
    else:
        _stand(wizard, spell)


@compiled
def _deflect(game: Record, rules: Record, seat: int, backfires: bool) -> None:
    """The incoming spell becomes the proposal, as if its caster had said that."""
    table, spell = game.table, game.table.proposal
    _give_up(game, seat, spell.words.cards[table.swapped])
    # A kept spell's words were discarded when it was cast, so its new word joins them.
    push(table.discards, (spell if spell.standing else table.queue[0]).words.cards[table.swapped])
    spell.kind = kind_once_deflected(rules, table.queue[0], spell.kind)
    spell.deflected_by |= 1 << seat
    caster, harmless = table.wizards[spell.caster], spell.kind in (DEFENCE, TRICK)
    note(
        game,
        DEFLECTED,
        seat,
        FIZZLES if harmless and caster.standing_count == STANDING_CAPACITY else BACKFIRES * backfires,
    )
    table.queue[0] = spell
    if harmless:
        _finish(game)
        if caster.standing_count < STANDING_CAPACITY:
            _stand(caster, spell)
    elif spell.target != seat:
        open_window(table)


@compiled
def spend(game: Record, seat: int, place: int) -> None:
    """A standing spell Attacks on its owner's turn, and Blocks at any other time."""
    table, wizard = game.table, game.table.wizards[seat]
    spell = wizard.standing[place]
    if table.casting:
        spell.kind, spell.target, table.has_cast = ATTACK, 1 - seat, True
        _aim(game, spell, UNLEASHED)
    else:
        _block(game, seat, spell)
    wizard.standing_count -= 1
    for later in range(place, wizard.standing_count):
        wizard.standing[later] = wizard.standing[later + 1]
    wipe(wizard.standing[wizard.standing_count])


@compiled
def dodge(game: Record, seat: int, words: Record) -> None:
    note(game, DODGED, seat, words.count)
    _leave_hand(game, seat, words)
    _discard(game.table, words)
    _finish(game)


@compiled
def land(game: Record, rules: Record) -> None:
    table, spell = game.table, game.table.queue[0]
    victim = table.wizards[spell.target]
    note(game, LANDED, spell.target, 0)
    if spell.kind == ATTACK:
        table.over, table.winner = True, 1 - spell.target
        table.counts[SLAIN] += not spell.standing
    elif spell.effect == STUCK:
        victim.stuck = True
    elif spell.effect == EXPOSED:
        victim.exposed = True
    else:
        victim.jinxed = unsafe_elements(rules, spell.words)
    _finish(game)


@compiled
def unsafe_elements(rules: Record, words: Record) -> int:
    """Whatever would destroy a trap is no safer for the wizard inside it."""
    elements = 0
    for place in range(words.count):
        elements |= rules.words[words.cards[place]].beaten_by
    return elements


@compiled
def _block(game: Record, seat: int, spell: Record) -> None:
    incoming = game.table.queue[0]
    incoming.blocked = spell.words.count
    left = max(0, strength(game.table, incoming))
    note_spell(game, BLOCKED, seat, left, spell)
    if left == 0:
        _finish(game)


@compiled
def _aim(game: Record, spell: Record, how: int) -> None:
    table = game.table
    table.queue[table.queue_length] = spell
    table.queue_length += 1
    if how == AIMED and spell.target != spell.caster:
        table.attacked[spell.caster] += spell.words.count
        table.last_attacker = spell.caster
    note_spell(game, how, spell.caster, 0, spell)


@compiled
def _stand(wizard: Record, spell: Record) -> None:
    wizard.standing[wizard.standing_count] = spell
    stood = wizard.standing[wizard.standing_count]
    stood.standing, stood.ready, stood.deflected_by = True, False, 0
    wizard.standing_count += 1


@compiled
def _finish(game: Record) -> None:
    """The first spell in the queue is done with."""
    table = game.table
    table.counts[EXCHANGED] += 1
    if not table.queue[0].standing:
        _discard(table, table.queue[0].words)
    table.queue_length -= 1
    for place in range(table.queue_length):
        table.queue[place] = table.queue[place + 1]
    wipe(table.queue[table.queue_length])
    open_window(table)


@compiled
def _leave_hand(game: Record, seat: int, words: Record) -> None:
    for place in range(words.count):
        _give_up(game, seat, words.cards[place])


@compiled
def _give_up(game: Record, seat: int, word: int) -> None:
    remove(game.secrets[seat].hand, word)
    remove(game.table.wizards[seat].shown, word)
    game.table.wizards[seat].hand_size -= 1


@compiled
def _discard(table: Record, words: Record) -> None:
    for place in range(words.count):
        push(table.discards, words.cards[place])
