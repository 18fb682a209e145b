"""The heuristic: it values every spell that its hand can make and every other way out, and takes the best."""

from ...games.compiling import Record, compiled
from ...games.duel.actions import (
    ACCEPT,
    CAST,
    DEFLECT,
    DODGE,
    OFFER,
    PASS,
    PLACE,
    SPEND,
    WORD,
    is_legal,
    longest_breather,
    longest_spell,
)
from ...games.duel.answers import answers_held
from ...games.duel.grammar import BROKEN, Phrase, extend, kind_of, next_stage, parse, parse_swapped
from ...games.duel.state import (
    ASK_BREATHER,
    ASK_TURN,
    BUILDING,
    DEFENCE,
    DODGING,
    FORM,
    NONSENSE,
    PLACING,
    SWAPPING,
)
from ...games.duel.threats import stalemate_winner
from .valuing import (
    DEFEAT,
    NEVER,
    attack_value,
    block_value,
    breather_value,
    deflect_value,
    landing_value,
    passing_value,
    spell_value,
    word_value,
)

# A row of places in the hand is kept in one number, with the last place in the lowest bits.
_BITS = 5
_LAST = (1 << _BITS) - 1
_FULL_DEPTH = 2


@compiled
def heuristic_action(table: Record, secrets: Record, rules: Record, weights: Record, dice: Record) -> int:
    """It plans afresh for every action, so it can also finish a move that someone else began."""
    if secrets.question == ASK_BREATHER:
        return ACCEPT if breather_value(table, secrets.seat, rules, weights) > 0 else PASS
    if secrets.step == BUILDING:
        action = _best_spell(table, secrets, rules, weights)[1]
    elif secrets.step in (SWAPPING, PLACING):
        action = _best_swap(table, secrets, rules, weights)[1]
    elif secrets.step == DODGING:
        action = _cheapest_word(secrets, rules, weights)
    else:
        action = _best_move(table, secrets, rules, weights)
    if secrets.legal and not is_legal(secrets, action):  # The move that was begun leads nowhere that it knows.
        action = ACCEPT
        while not is_legal(secrets, action):
            action -= 1
    return action


@compiled
def _best_move(table: Record, secrets: Record, rules: Record, weights: Record) -> int:
    seat, me, incoming = secrets.seat, table.wizards[secrets.seat], table.queue[0]
    my_turn = secrets.question == ASK_TURN
    passing = (
        passing_value(table, seat, rules, weights)
        if my_turn
        else landing_value(me, weights, incoming.kind, incoming.effect)
    )
    best = (passing, PASS)
    best = _better(best, _best_spell(table, secrets, rules, weights))
    if is_legal(secrets, DEFLECT):
        best = _better(best, (_best_swap(table, secrets, rules, weights)[0], DEFLECT))
    if is_legal(secrets, DODGE):
        best = _better(best, (block_value(table, seat, weights, 0, me.hand_size), DODGE))
    for place in range(me.standing_count):
        if is_legal(secrets, SPEND + place):
            kept = parse(rules, me.standing[place].words)
            length = kept.length
            gain = (
                attack_value(table, seat, weights, length, kept.elements, kept.answered_by) + weights.unleashing
                if my_turn
                else block_value(table, seat, weights, length, me.hand_size)
            )
            best = _better(best, (gain - weights.standing_word * length, SPEND + place))
    longest = longest_breather(table, rules)
    if longest and best[0] <= DEFEAT:
        return OFFER + longest - 1
    if longest and my_turn and best[1] == PASS and not table.has_cast and stalemate_winner(table, rules) != seat:
        return OFFER + max(1, min(longest, round(float(weights.offer_words)))) - 1
    return best[1]


@compiled
def _better(one: tuple[float, int], other: tuple[float, int]) -> tuple[float, int]:
    return other if other[0] > one[0] else one


@compiled
def _best_spell(table: Record, secrets: Record, rules: Record, weights: Record) -> tuple[float, int]:
    """The best value among the spells that begin with the words already picked, and the next action towards it."""
    hand, room, draft = secrets.hand, longest_spell(table, secrets, rules), parse(rules, secrets.picked)
    defences, padding = _defences(hand, rules), _padding(secrets, rules, weights)
    phrase, used, path, depth, place, spent = draft, secrets.picked_places + 0, 0, 0, 0, 0.0
    best, answering = (NEVER * 2, PASS), answers_held(table, secrets, rules)
    if kind_of(draft) != NONSENSE:
        gain = spell_value(table, secrets, rules, weights, draft, answering & used)
        best = (gain - _defenceless(weights, defences, used), CAST)
    while depth or (place < hand.count and phrase.length < room):
        if place == hand.count or phrase.length >= room:
            place, path, depth = path & _LAST, path >> _BITS, depth - 1
            used, phrase = used & ~(1 << place), _spelt(draft, hand, rules, path, depth)
            spent -= word_value(rules.words[hand.cards[place]], weights)
            place += 1
            continue
        word, barred = rules.words[hand.cards[place]], used if depth < _FULL_DEPTH else used | ~padding
        if barred >> place & 1 or next_stage(phrase.stage, word.role) == BROKEN:
            place += 1
            continue
        phrase, spent = extend(phrase, word), spent + word_value(word, weights)
        used, path, depth, place = used | 1 << place, path << _BITS | place, depth + 1, 0
        if kind_of(phrase) != NONSENSE:
            gain = spell_value(table, secrets, rules, weights, phrase, answering & used)
            value = gain - spent - _defenceless(weights, defences, used)
            best = _better(best, (value, WORD + (path >> _BITS * (depth - 1))))
    return best


@compiled
def _spelt(draft: Phrase, hand: Record, rules: Record, path: int, depth: int) -> Phrase:
    for behind in range(depth - 1, -1, -1):
        draft = extend(draft, rules.words[hand.cards[path >> _BITS * behind & _LAST]])
    return draft


@compiled
def _defences(hand: Record, rules: Record) -> int:
    places = 0
    for place in range(hand.count):
        places |= (rules.words[hand.cards[place]].purpose == DEFENCE) << place
    return places


@compiled
def _defenceless(weights: Record, defences: int, used: int) -> float:
    return float(weights.last_defence * (defences != 0 and defences & ~used == 0))


@compiled
def _padding(secrets: Record, rules: Record, weights: Record) -> int:
    """The two cheapest words of each role, which are all that it tries deep in a long spell."""
    places = 0
    for role in range(FORM + 1):
        for _ in range(2):
            cheapest = (NEVER, -1)
            for place in range(secrets.hand.count):
                word = rules.words[secrets.hand.cards[place]]
                if word.role == role and not (places | secrets.picked_places) >> place & 1:
                    cheapest = _better(cheapest, (-word_value(word, weights), place))
            places |= 1 << cheapest[1] if cheapest[1] >= 0 else 0
    return places


@compiled
def _best_swap(table: Record, secrets: Record, rules: Record, weights: Record) -> tuple[float, int]:
    words, defences, best = table.queue[0].words, _defences(secrets.hand, rules), (NEVER * 2, PASS)
    for held in range(secrets.hand.count):
        if secrets.step == PLACING and not secrets.picked_places >> held & 1:
            continue
        cost = word_value(rules.words[secrets.hand.cards[held]], weights) + _defenceless(weights, defences, 1 << held)
        for place in range(words.count):
            phrase = parse_swapped(rules, words, place, secrets.hand.cards[held])
            if kind_of(phrase) != NONSENSE:
                action = PLACE + place if secrets.step == PLACING else WORD + held
                best = _better(best, (deflect_value(table, secrets.seat, rules, weights, phrase) - cost, action))
    return best


@compiled
def _cheapest_word(secrets: Record, rules: Record, weights: Record) -> int:
    best = (NEVER, PASS)
    for place in range(secrets.hand.count):
        if is_legal(secrets, WORD + place):
            best = _better(best, (-word_value(rules.words[secrets.hand.cards[place]], weights), WORD + place))
    return best[1]
