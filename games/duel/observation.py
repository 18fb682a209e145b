"""A seat's view as one flat float32 vector with named slices. Words are seen as features, so any list will do."""

from typing import Any

import numpy as np

from ..compiling import Record, compiled, floats, record
from .actions import DEFLECT, PLACE, WORD, dodge_due, longest_spell
from .answers import answers_held
from .grammar import BROKEN, LONGEST_PARSED, Phrase, counters, extend, fitting_roles, kind_of, parse, parse_swapped
from .state import (
    ASK_ANSWER,
    ATTACK,
    BUILDING,
    CHOOSING,
    DEFENCE,
    DODGING,
    EFFECTS,
    ELEMENTS,
    HAND_CAPACITY,
    HINDRANCE,
    KINDS,
    NONSENSE,
    PLACING,
    QUESTIONS,
    STANDING_CAPACITY,
    STEPS,
    SWAPPING,
    TRICK,
    TRIES,
    WORD_FEATURES,
)
from .threats import (
    boldness_lead,
    can_block,
    dodge_cost,
    kind_once_deflected,
    pass_ends_duel,
    stalemate_winner,
    standing_words,
    strength,
    threat_to,
)

# A bot file records this. Change it whenever the observation or the actions change.
ENCODING_VERSION = 1
LIMIT = 64.0
_HAND_UNIT = 0.1
_SPELL_UNIT = 0.25
_ANSWER_UNIT = 0.05
_ELEMENT_COUNT = len(ELEMENTS)


def _outcome(more: str = "", **arrays: int) -> np.dtype[Any]:
    """What the grammar would make of a spell."""
    return floats(f"{more} counters blocks returns ungrammatical", kind=len(KINDS), **arrays)


_WIZARD = floats("words stuck exposed jinxed standing_words threat can_dodge_threat outnumbered")
_SWAP = floats("to_attack to_hindrance to_defence to_trick to_caster")

OBSERVATION = record(
    question=(np.float32, len(QUESTIONS)),
    step=(np.float32, len(STEPS)),
    clock=floats("turn started my_turn has_cast passes tries_used offer offer_made extra_words_left word_lead"),
    me=_WIZARD,
    rival=_WIZARD,
    incoming=floats(
        "mine strength dodge_cost blocked standing spells_behind",
        kind=2,
        effect=len(EFFECTS),
        elements=_ELEMENT_COUNT,
    ),
    draft=_outcome("length room short_of_incoming", elements=_ELEMENT_COUNT),
    rival_shown=(np.float32, WORD_FEATURES),
    my_standing=(floats("length trick ready enough"), STANDING_CAPACITY),
    rival_standing=(floats("length trick ready enough"), STANDING_CAPACITY),
    places=(_SWAP, LONGEST_PARSED),
    # These are zeros without their rules options. They fill what were four more places, so older bots still fit.
    stalemate=floats("my_words rival_words lead winning losing pass_wins pass_loses draft_leads"),
    answers=floats("held picked to_draft to_hand in_hand"),
    spare=(np.float32, 7),
    hand=(
        record(
            state=floats("held legal picked shown beats_incoming unsafe"),
            word=(np.float32, WORD_FEATURES),
            if_added=_outcome(),
            if_swapped=_SWAP,
        ),
        HAND_CAPACITY,
    ),
)


@compiled
def observe(table: Record, secrets: Record, rules: Record, out: Record) -> None:
    """Fill `out`, an OBSERVATION of zeros."""
    seat = secrets.seat
    if secrets.question:
        out.question[secrets.question - 1] = out.step[secrets.step] = 1
    _describe_clock(table, rules, seat, out.clock)
    _describe_wizard(table, seat, out.me, out.my_standing)
    _describe_wizard(table, 1 - seat, out.rival, out.rival_standing)
    shown = table.wizards[1 - seat].shown
    for place in range(shown.count):
        for feature in range(WORD_FEATURES):
            out.rival_shown[feature] += rules.words[shown.cards[place]].features[feature]
    if table.queue_length and not table.casting:
        _describe_incoming(table, seat, out.incoming)
    _describe_hand(table, secrets, rules, out)
    if rules.bolder_wins:
        _describe_stalemate(table, secrets, rules, out.stalemate)
    if rules.particular_answers:
        _describe_answers(table, secrets, rules, out)
    if secrets.step in (CHOOSING, BUILDING):
        _describe_draft(table, secrets, rules, out)
    if secrets.step == DODGING:
        out.draft.room = (dodge_due(table, seat) - secrets.picked.count) * _SPELL_UNIT
    if secrets.legal >> DEFLECT & 1 or secrets.step in (SWAPPING, PLACING):
        _describe_swaps(table, secrets, rules, out)


@compiled
def _describe_clock(table: Record, rules: Record, seat: int, out: Record) -> None:
    out.turn = min(table.turn * 0.1, LIMIT)
    out.started, out.my_turn, out.has_cast = table.starter == seat, table.active == seat, table.has_cast
    out.passes, out.tries_used = table.passes, table.rejections / TRIES
    out.offer, out.offer_made = table.offer * _SPELL_UNIT, table.has_offered
    out.extra_words_left = (rules.breather_words - table.extra_words) * _HAND_UNIT
    out.word_lead = (table.wizards[seat].hand_size - table.wizards[1 - seat].hand_size) * _SPELL_UNIT


@compiled
def _describe_stalemate(table: Record, secrets: Record, rules: Record, out: Record) -> None:
    seat, winner, lead = secrets.seat, stalemate_winner(table, rules), boldness_lead(table, secrets.seat)
    out.my_words, out.rival_words = table.attacked[seat] * _HAND_UNIT, table.attacked[1 - seat] * _HAND_UNIT
    out.lead, out.winning, out.losing = lead * _SPELL_UNIT, winner == seat, winner == 1 - seat
    if pass_ends_duel(table):
        out.pass_wins, out.pass_loses = out.winning, out.losing
    out.draft_leads = secrets.step == BUILDING and lead + secrets.picked.count > 0


@compiled
def _describe_answers(table: Record, secrets: Record, rules: Record, out: Record) -> None:
    answering, hand = answers_held(table, secrets, rules), secrets.hand
    for place in range(hand.count):
        out.answers.in_hand += rules.words[hand.cards[place]].answers.count * _ANSWER_UNIT
        if answering >> place & 1:
            out.hand[place].state.beats_incoming = 1
    out.answers.held, out.answers.picked = answering != 0, answering & secrets.picked_places != 0
    out.answers.to_hand = min(parse(rules, hand).answered_by * _ANSWER_UNIT, LIMIT)
    if secrets.step == BUILDING:
        out.answers.to_draft = min(parse(rules, secrets.picked).answered_by * _SPELL_UNIT, LIMIT)


@compiled
def _describe_wizard(table: Record, seat: int, out: Record, standing: Record) -> None:
    wizard, threat = table.wizards[seat], threat_to(table, seat)
    out.words = wizard.hand_size * _HAND_UNIT
    out.stuck, out.exposed, out.jinxed = wizard.stuck, wizard.exposed, wizard.jinxed != 0
    out.standing_words, out.threat = standing_words(wizard) * _SPELL_UNIT, min(threat * _SPELL_UNIT, LIMIT)
    out.can_dodge_threat = dodge_cost(wizard, threat) <= wizard.hand_size
    out.outnumbered = threat > wizard.hand_size + standing_words(wizard)
    for place in range(wizard.standing_count):
        spell = wizard.standing[place]
        standing[place].length = spell.words.count * _SPELL_UNIT
        standing[place].trick, standing[place].ready = spell.kind == TRICK, spell.ready
        standing[place].enough = table.queue_length and spell.words.count >= strength(table, table.queue[0])


@compiled
def _describe_incoming(table: Record, seat: int, out: Record) -> None:
    spell = table.queue[0]
    out.mine, out.blocked, out.standing = spell.caster == seat, spell.blocked != 0, spell.standing
    out.strength, out.dodge_cost = strength(table, spell) * _SPELL_UNIT, dodge_due(table, spell.target) * _HAND_UNIT
    out.spells_behind = table.queue_length - 1
    out.kind[spell.kind - 1] = 1
    if spell.effect:
        out.effect[spell.effect - 1] = 1
    for element in range(_ELEMENT_COUNT):
        out.elements[element] = spell.elements >> element & 1


@compiled
def _describe_hand(table: Record, secrets: Record, rules: Record, out: Record) -> None:
    wizard, hand = table.wizards[secrets.seat], secrets.hand
    incoming = table.queue[0].elements if secrets.question == ASK_ANSWER else 0
    for place in range(hand.count):
        word, held = rules.words[hand.cards[place]], out.hand[place]
        for feature in range(WORD_FEATURES):
            held.word[feature] = word.features[feature]
        state = held.state
        state.held, state.legal, state.picked = 1, secrets.legal >> WORD + place & 1, secrets.picked_places >> place & 1
        state.beats_incoming, state.unsafe = word.beats & incoming != 0, word.elements & wizard.jinxed != 0
        for other in range(wizard.shown.count):
            state.shown += wizard.shown.cards[other] == hand.cards[place]


@compiled
def _describe_draft(table: Record, secrets: Record, rules: Record, out: Record) -> None:
    draft, answering = parse(rules, secrets.picked), answers_held(table, secrets, rules)
    out.draft.length = draft.length * _SPELL_UNIT
    out.draft.room = (longest_spell(table, secrets, rules) - draft.length) * _SPELL_UNIT
    if secrets.question == ASK_ANSWER:
        out.draft.short_of_incoming = max(0, strength(table, table.queue[0]) - draft.length) * _SPELL_UNIT
    for element in range(_ELEMENT_COUNT):
        out.draft.elements[element] = draft.elements >> element & 1
    _describe_outcome(table, secrets, rules, draft, answering & secrets.picked_places, out.draft)
    out.draft.ungrammatical = kind_of(draft) == NONSENSE
    for place in range(secrets.hand.count):
        if secrets.legal >> WORD + place & 1:
            longer = extend(draft, rules.words[secrets.hand.cards[place]])
            used = secrets.picked_places | 1 << place
            _describe_outcome(table, secrets, rules, longer, answering & used, out.hand[place].if_added)


@compiled
def _describe_outcome(
    table: Record, secrets: Record, rules: Record, phrase: Phrase, answering: int, out: Record
) -> None:
    """A phrase that is not yet whole is described by the kind that it is heading for."""
    if phrase.stage == BROKEN:
        out.ungrammatical = 1
        return
    if phrase.purpose:
        out.kind[phrase.purpose - 1] = 1
    out.returns = phrase.rebounds | (phrase.elements & table.wizards[secrets.seat].jinxed != 0)
    if secrets.question == ASK_ANSWER:
        out.counters = counters(rules, phrase, table.queue[0], answering)
        out.blocks = phrase.purpose == DEFENCE and can_block(table.queue[0], phrase.elements, phrase.beats)


@compiled
def _describe_swaps(table: Record, secrets: Record, rules: Record, out: Record) -> None:
    spell, hand = table.queue[0], secrets.hand
    jinxed = table.wizards[spell.caster].jinxed
    for place in range(spell.words.count):
        roles = fitting_roles(rules, spell.words, place)
        for held in range(hand.count):
            chosen = secrets.picked_places >> held & 1
            if roles >> rules.words[hand.cards[held]].role & 1 and (chosen or secrets.step != PLACING):
                phrase = parse_swapped(rules, spell.words, place, hand.cards[held])
                backfires = phrase.elements & jinxed != 0
                kind = ATTACK if backfires else kind_once_deflected(rules, spell, phrase.purpose)
                returns = backfires or phrase.rebounds
                _describe_swap(kind, returns, out.hand[held].if_swapped)
                if secrets.legal >> PLACE + place & 1:
                    _describe_swap(kind, returns, out.places[place])


@compiled
def _describe_swap(kind: int, returns: bool, out: Record) -> None:
    if kind == DEFENCE:
        out.to_defence = 1
    elif kind == TRICK:
        out.to_trick = 1
    elif returns:
        out.to_caster = 1
    elif kind == HINDRANCE:
        out.to_hindrance = 1
    else:
        out.to_attack = 1
