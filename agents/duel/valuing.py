"""What the heuristic thinks that words and spells are worth, measured in words."""

import numpy as np

from ...games.compiling import Record, compiled, record
from ...games.duel.grammar import ACTIONS_SAY, Phrase, counters, kind_of
from ...games.duel.state import (
    ASK_TURN,
    ATTACK,
    DEFENCE,
    EXPOSED,
    HINDRANCE,
    NOBODY,
    STANDING_CAPACITY,
    STUCK,
    STUFF,
    TRICK,
)
from ...games.duel.threats import (
    boldness_lead,
    can_block,
    dodge_cost,
    kind_once_deflected,
    length_against,
    pass_ends_duel,
    stalemate_winner,
    standing_words,
    strength,
    threat_to,
)

# For each weight: where tuning starts, and its first step.
FIRST_GUESS = {
    "attack_word": (0.2, 0.15),
    "hindrance_word": (0.0, 0.15),
    "defence_word": (0.6, 0.2),
    "rebounding_word": (1.0, 0.4),
    "element_word": (0.2, 0.15),
    "noun_word": (0.1, 0.15),
    "last_defence": (1.0, 0.5),
    "attack": (1.0, 0.5),
    "attack_length": (1.2, 0.2),
    "undodgeable": (0.5, 0.5),
    "lethal": (6.0, 1.5),
    "counterable": (-0.5, 0.5),
    "undeflectable": (0.3, 0.4),
    "attack_lead": (0.1, 0.1),
    "piling_on": (0.3, 0.4),
    "breaking_a_stalemate": (0.5, 0.5),
    "unleashing": (0.0, 0.5),
    "left_bare": (-1.0, 0.6),
    "sticking": (2.0, 0.6),
    "exposing": (2.5, 0.6),
    "jinxing": (1.5, 0.6),
    "hindering_early": (0.05, 0.08),
    "trick": (0.3, 0.5),
    "standing_word": (1.1, 0.2),
    "barrier": (-0.5, 0.5),
    "freeing": (2.5, 0.8),
    "being_stuck": (1.0, 0.5),
    "being_exposed": (2.0, 0.6),
    "being_jinxed": (1.0, 0.5),
    "striking_back": (1.2, 0.3),
    "dodged_word": (1.1, 0.2),
    "redirecting": (1.2, 0.3),
    "giving_a_trick": (1.0, 0.3),
    "giving_a_barrier": (0.7, 0.3),
    "offer_words": (3.0, 1.0),
    "accepting": (0.0, 0.5),
    "accepting_lead": (-0.5, 0.2),
    "accepting_under_attack": (1.0, 0.6),
    "accepting_while_attacking": (-3.0, 0.8),
    "accepting_a_stalemate": (1.5, 0.6),
    "answering_word": (0.05, 0.05),
    "answerable": (-0.2, 0.1),
    "attack_when_bolder": (-1.0, 0.8),
    "overtaking": (1.0, 0.6),
    "accepting_when_bolder": (-2.0, 1.0),
    "accepting_when_meeker": (1.0, 1.0),
}
WEIGHTS = record(**dict.fromkeys(FIRST_GUESS, np.float64))
DEFEAT = -100.0
NEVER = -1000.0


@compiled
def word_value(word: Record, weights: Record) -> float:
    value = 1 + weights.rebounding_word * word.rebounds + weights.element_word * (word.elements != 0)
    value += weights.noun_word * (word.role >= STUFF) + weights.attack_word * (word.purpose == ATTACK)
    value += weights.hindrance_word * (word.purpose == HINDRANCE) + weights.defence_word * (word.purpose == DEFENCE)
    return float(value + weights.answering_word * word.answers.count)


@compiled
def spell_value(
    table: Record, secrets: Record, rules: Record, weights: Record, phrase: Phrase, answering: int
) -> float:
    """What casting a whole phrase now would gain, apart from the words that it costs."""
    me, kind = table.wizards[secrets.seat], kind_of(phrase)
    if phrase.elements & me.jinxed or (phrase.rebounds and kind in (ATTACK, HINDRANCE)):
        return NEVER
    if secrets.question == ASK_TURN:
        return _opening_value(table, secrets.seat, rules, weights, phrase)
    if counters(rules, phrase, table.queue[0], answering):
        return float(weights.striking_back * phrase.length * (kind == ATTACK))
    if kind == DEFENCE and can_block(table.queue[0], phrase.elements, phrase.beats):
        return block_value(table, secrets.seat, weights, phrase.length, me.hand_size - phrase.length)
    return NEVER


@compiled
def _opening_value(table: Record, seat: int, rules: Record, weights: Record, phrase: Phrase) -> float:
    me, rival, kind = table.wizards[seat], table.wizards[1 - seat], kind_of(phrase)
    if kind == ATTACK:
        value = attack_value(table, seat, weights, phrase.length, phrase.elements, phrase.answered_by)
        value += weights.left_bare * (me.hand_size - phrase.length + standing_words(me) < rival.hand_size / 2)
        if stalemate_winner(table, rules) == seat:
            value += weights.attack_when_bolder
        elif rules.bolder_wins and boldness_lead(table, seat) + phrase.length > 0:
            value += weights.overtaking
        return float(value + weights.undeflectable * (phrase.say == ACTIONS_SAY))
    if kind == HINDRANCE:
        gain = (
            weights.sticking
            if phrase.effect == STUCK
            else weights.exposing
            if phrase.effect == EXPOSED
            else weights.jinxing
        )
        return NEVER if _suffers(rival, phrase.effect) else gain + weights.hindering_early * rival.hand_size
    if kind == DEFENCE and (me.stuck or me.exposed or me.jinxed):
        return float(weights.freeing)
    if me.standing_count == STANDING_CAPACITY:
        return NEVER
    return float((weights.trick if kind == TRICK else weights.barrier) + weights.standing_word * phrase.length)


@compiled
def attack_value(table: Record, seat: int, weights: Record, length: int, elements: int, answered_by: int) -> float:
    rival = table.wizards[1 - seat]
    length = length_against(ATTACK, length, rival)
    sent = threat_to(table, 1 - seat)
    total, lead = sent + length, word_lead(table, seat) + sent
    value = weights.attack + weights.attack_length * length + weights.attack_lead * lead
    value += weights.piling_on * (sent > 0) + weights.breaking_a_stalemate * table.passes
    value += weights.undodgeable * (dodge_cost(rival, total) > rival.hand_size)
    value += weights.lethal * (total > rival.hand_size + standing_words(rival))
    value += weights.counterable * (elements != 0 and elements & (elements - 1) == 0) + weights.answerable * answered_by
    return float(value)


@compiled
def block_value(table: Record, seat: int, weights: Record, length: int, words_left: int) -> float:
    """What the rest of the incoming spell costs after a Block of `length`, which is 0 for a plain Dodge."""
    spell = table.queue[0]
    cost = dodge_cost(table.wizards[seat], max(0, strength(table, spell) - length))
    taking = landing_value(table.wizards[seat], weights, spell.kind, spell.effect)
    return float(-weights.dodged_word * cost if cost <= words_left else taking)


@compiled
def landing_value(wizard: Record, weights: Record, kind: int, effect: int) -> float:
    if kind == ATTACK:
        return DEFEAT
    loss = (
        weights.being_stuck if effect == STUCK else weights.being_exposed if effect == EXPOSED else weights.being_jinxed
    )
    return 0.0 if _suffers(wizard, effect) else -abs(loss)


@compiled
def deflect_value(table: Record, seat: int, rules: Record, weights: Record, phrase: Phrase) -> float:
    caster, kind = table.queue[0].caster, kind_once_deflected(rules, table.queue[0], kind_of(phrase))
    backfires = phrase.elements & table.wizards[caster].jinxed != 0
    if kind in (DEFENCE, TRICK) and not backfires:
        gift = phrase.length * (weights.giving_a_trick if kind == TRICK else weights.giving_a_barrier)
        return float(gift if caster == seat else -gift)
    if (backfires or phrase.rebounds) != (caster == seat):
        return float(weights.redirecting * phrase.length)
    return NEVER if backfires or kind == ATTACK else landing_value(table.wizards[seat], weights, kind, phrase.effect)


@compiled
def breather_value(table: Record, seat: int, rules: Record, weights: Record) -> float:
    lead = word_lead(table, seat)
    value = weights.accepting + weights.accepting_lead * lead + weights.accepting_a_stalemate * table.passes
    value += weights.accepting_under_attack * (threat_to(table, seat) > 0)
    value += weights.accepting_while_attacking * (threat_to(table, 1 - seat) > 0)
    winner = stalemate_winner(table, rules)
    value += weights.accepting_when_bolder * (winner == seat) + weights.accepting_when_meeker * (winner == 1 - seat)
    return float(value)


@compiled
def passing_value(table: Record, seat: int, rules: Record, weights: Record) -> float:
    """Of ending the turn."""
    winner = stalemate_winner(table, rules) if pass_ends_duel(table) else NOBODY
    return 0.0 if winner == NOBODY else -DEFEAT if winner == seat else DEFEAT


@compiled
def word_lead(table: Record, seat: int) -> int:
    me, rival = table.wizards[seat], table.wizards[1 - seat]
    lead: int = me.hand_size + standing_words(me) - rival.hand_size - standing_words(rival)
    return lead


@compiled
def _suffers(wizard: Record, effect: int) -> bool:
    return bool(wizard.stuck if effect == STUCK else wizard.exposed if effect == EXPOSED else wizard.jinxed != 0)
