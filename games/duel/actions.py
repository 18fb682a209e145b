"""The numbered actions that make up a move, and which of them are legal. Only the seat's own secrets change here."""

from ..compiling import Record, compiled
from ..piles import push
from .grammar import can_end, fitting_roles, kind_of, next_stage, parse
from .state import (
    ASK_ANSWER,
    ASK_BREATHER,
    ASK_TURN,
    BUILDING,
    CHOOSING,
    DEFENCE,
    DODGING,
    FORM,
    HAND_CAPACITY,
    LONGEST_BREATHER,
    NONSENSE,
    OPENING_HAND,
    PLACING,
    PLAYERS,
    QUEUE_CAPACITY,
    SHORTEST_SPELL,
    SPELL_CAPACITY,
    STANDING_CAPACITY,
    STUFF,
    SWAPPING,
    TRIES,
)
from .threats import can_attack_later, can_block, dodge_cost, strength

PASS = 0  # end the turn, take the spell, or refuse the Breather
WORD = 1  # plus the word's place in the hand: add it to a spell, swap it in, or discard it
CAST = WORD + HAND_CAPACITY
DEFLECT = CAST + 1
PLACE = DEFLECT + 1  # plus the place in the incoming spell
DODGE = PLACE + SPELL_CAPACITY
SPEND = DODGE + 1  # plus the standing spell's place
OFFER = SPEND + STANDING_CAPACITY  # plus the number of words, less one
ACCEPT = OFFER + LONGEST_BREATHER
ACTION_COUNT = ACCEPT + 1

ACTION_SLICES = {
    "pass": slice(PASS, WORD),
    "word": slice(WORD, CAST),
    "cast": slice(CAST, DEFLECT),
    "deflect": slice(DEFLECT, PLACE),
    "place": slice(PLACE, DODGE),
    "dodge": slice(DODGE, SPEND),
    "spend": slice(SPEND, OFFER),
    "offer": slice(OFFER, ACCEPT),
    "accept": slice(ACCEPT, ACTION_COUNT),
}


@compiled
def is_legal(secrets: Record, action: int) -> bool:
    return 0 <= action < ACTION_COUNT and bool(secrets.legal >> action & 1)


@compiled
def compose(table: Record, secrets: Record, rules: Record, action: int) -> bool:
    """Take one legal action towards a move. Returns whether it completes the move."""
    if action == DEFLECT:
        secrets.step = SWAPPING
    elif action == DODGE:
        secrets.step = DODGING
        if dodge_due(table, secrets.seat) == secrets.hand.count:
            for place in range(secrets.hand.count):
                _pick(secrets, place)
            return True
    elif WORD <= action < CAST:
        _pick(secrets, action - WORD)
        if secrets.step == DODGING and secrets.picked.count == dodge_due(table, secrets.seat):
            return True
        secrets.step = BUILDING if secrets.step == CHOOSING else PLACING if secrets.step == SWAPPING else secrets.step
    else:
        return True
    secrets.legal = legal_actions(table, secrets, rules, rules.by_grammar)
    return False


@compiled
def _pick(secrets: Record, place: int) -> None:
    push(secrets.picked, secrets.hand.cards[place])
    secrets.picked_places |= 1 << place


@compiled
def dodge_due(table: Record, seat: int) -> int:
    return dodge_cost(table.wizards[seat], strength(table, table.queue[0]))


@compiled
def longest_spell(table: Record, secrets: Record, rules: Record) -> int:
    if table.rejections >= TRIES or (secrets.question == ASK_TURN and table.queue_length == QUEUE_CAPACITY):
        return 0
    longest: int = rules.spell_words
    return min(longest, rules.opening_words - table.opening_spent) if table.turn == 1 and table.casting else longest


@compiled
def longest_breather(table: Record, rules: Record) -> int:
    in_pile = rules.word_count // PLAYERS - OPENING_HAND
    room = HAND_CAPACITY - max(table.wizards[0].hand_size, table.wizards[1].hand_size)
    longest: int = min(LONGEST_BREATHER, room, min(rules.breather_words, in_pile) - table.extra_words)
    return 0 if table.has_offered else longest


@compiled
def may_deflect(table: Record, rules: Record, seat: int) -> bool:
    spell = table.queue[0]
    fixed = spell.standing and not rules.deflect_kept
    return not (fixed or spell.blocked or spell.deflected_by >> seat & 1 or table.rejections >= TRIES)


@compiled
def legal_actions(table: Record, secrets: Record, rules: Record, by_grammar: bool) -> int:
    """One bit for each. `by_grammar` leaves out the words that cannot lead to a spell that parses."""
    if secrets.question == ASK_BREATHER:
        return 1 << PASS | 1 << ACCEPT
    if secrets.step == BUILDING:
        draft = secrets.picked
        whole = kind_of(parse(rules, draft)) != NONSENSE if by_grammar else draft.count >= SHORTEST_SPELL
        return int(whole) << CAST | _next_words(table, secrets, rules, by_grammar) << WORD
    if secrets.step == SWAPPING:
        return _swaps(table, secrets, rules, by_grammar) << WORD
    if secrets.step == PLACING:
        return _places(table, secrets, rules, by_grammar) << PLACE
    if secrets.step == DODGING:
        return _unpicked(secrets) << WORD
    legal = 1 << PASS | _next_words(table, secrets, rules, by_grammar) << WORD
    legal |= _spendable(table, secrets, rules) << SPEND | ((1 << longest_breather(table, rules)) - 1) << OFFER
    if secrets.question == ASK_ANSWER:
        legal |= (dodge_due(table, secrets.seat) <= secrets.hand.count) << DODGE
        legal |= (may_deflect(table, rules, secrets.seat) and _swaps(table, secrets, rules, by_grammar) != 0) << DEFLECT
    return legal


@compiled
def _unpicked(secrets: Record) -> int:
    places: int = ((1 << secrets.hand.count) - 1) & ~secrets.picked_places
    return places


@compiled
def _with_roles(secrets: Record, rules: Record, roles: int) -> int:
    places = 0
    for place in range(secrets.hand.count):
        places |= (roles >> rules.words[secrets.hand.cards[place]].role & 1) << place
    return places & ~int(secrets.picked_places)


@compiled
def _next_words(table: Record, secrets: Record, rules: Record, by_grammar: bool) -> int:
    room, length = longest_spell(table, secrets, rules), secrets.picked.count + 1
    if min(room, secrets.hand.count) < max(length, SHORTEST_SPELL):
        return 0
    if not by_grammar:
        return _unpicked(secrets)
    stuffs = forms = roles = 0
    for place in range(secrets.hand.count):
        role, free = rules.words[secrets.hand.cards[place]].role, not secrets.picked_places >> place & 1
        stuffs += free & (role == STUFF)
        forms += free & (role == FORM)
    stage = parse(rules, secrets.picked).stage
    for role in range(FORM + 1):
        roles |= (
            can_end(next_stage(stage, role), length, room, stuffs - (role == STUFF), forms - (role == FORM)) << role
        )
    return _with_roles(secrets, rules, roles)


@compiled
def _swaps(table: Record, secrets: Record, rules: Record, by_grammar: bool) -> int:
    if not by_grammar:
        return _unpicked(secrets)
    words, roles = table.queue[0].words, 0
    for place in range(words.count):
        roles |= fitting_roles(rules, words, place)
    return _with_roles(secrets, rules, roles)


@compiled
def _places(table: Record, secrets: Record, rules: Record, by_grammar: bool) -> int:
    words, role, places = table.queue[0].words, rules.words[secrets.picked.cards[0]].role, 0
    for place in range(words.count):
        places |= (fitting_roles(rules, words, place) >> role & 1 if by_grammar else 1) << place
    return places


@compiled
def _spendable(table: Record, secrets: Record, rules: Record) -> int:
    wizard, places = table.wizards[secrets.seat], 0
    for place in range(wizard.standing_count):
        spell = wizard.standing[place]
        if secrets.question == ASK_TURN:
            usable = spell.ready and can_attack_later(rules, spell.kind) and table.queue_length < QUEUE_CAPACITY
        else:
            fits = can_block(table.queue[0], spell.elements, parse(rules, spell.words).beats)
            usable = fits and (spell.ready or spell.kind == DEFENCE)
        places |= usable << place
    return places
