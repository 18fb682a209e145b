"""The records that hold a duel.

A duel is a public `TABLE`, one `SECRETS` for each seat, and the dice. Code that acts for a seat is given the table and
that seat's secrets, so it cannot read anything hidden.
"""

import numpy as np

from ..compiling import record
from ..dice import DICE
from ..piles import pile_of

PLAYERS = 2
JUDGE = 2  # the seat that is asked for rulings and narration
NOBODY = -1
OPENING_HAND = 10
HAND_CAPACITY = 20
SHORTEST_SPELL = 2
SPELL_CAPACITY = 10
STANDING_CAPACITY = 4
QUEUE_CAPACITY = 24
LONGEST_BREATHER = 5
MOST_BREATHER_WORDS = 50
MOST_DRAWN = PLAYERS * (OPENING_HAND + MOST_BREATHER_WORDS)
MAX_WORDS = 4096
MOST_ANSWERS = 32
TRIES = 3
DODGE_COST = 2

ROLES = ("action", "modifier", "stuff", "form")
ACTION, MODIFIER, STUFF, FORM = range(len(ROLES))

# A word's purpose, or a spell's kind. Zero is a word with no purpose, or a spell that makes no sense.
KINDS = ("attack", "hindrance", "defence", "trick")
NONSENSE = 0
ATTACK, HINDRANCE, DEFENCE, TRICK = range(1, len(KINDS) + 1)

EFFECTS = ("stuck", "exposed", "jinxed")
STUCK, EXPOSED, JINXED = range(1, len(EFFECTS) + 1)

BEATS = {
    "fire": ("ice", "plant"),
    "water": ("fire", "food"),
    "ice": ("water", "plant"),
    "storm": ("spook", "stone"),
    "stone": ("fire", "storm"),
    "plant": ("water", "storm"),
    "beast": ("plant", "food"),
    "food": ("beast", "ice"),
    "spook": ("beast", "stone"),
}
ELEMENTS = tuple(BEATS)

# Questions put to a seat. Zero is no question.
QUESTIONS = ("turn", "answer", "breather")
ASK_TURN, ASK_ANSWER, ASK_BREATHER = range(1, len(QUESTIONS) + 1)

# How far a seat has got with its move.
STEPS = ("choosing", "building", "swapping", "placing", "dodging")
CHOOSING, BUILDING, SWAPPING, PLACING, DODGING = range(len(STEPS))

# What can happen. The table counts each kind, and events are written from the log of them.
HAPPENINGS = (
    *("turn", "pass", "offer", "breather", "refusal", "rejected", "aimed", "hindrance", "trick", "barrier", "freed"),
    *("backfire", "unleashed", "deflect", "block", "counter", "dodge", "landed", "exchange", "resigned"),
    *("particular", "slain"),
)
NEW_TURN, PASSED, OFFERED, RESTED, REFUSED, REJECTED, AIMED, HEXED, CONJURED, RAISED, FREED = range(11)
BACKFIRED, UNLEASHED, DEFLECTED, BLOCKED, COUNTERED, DODGED, LANDED, EXCHANGED, RESIGNED = range(11, 20)
# Counted, but not logged: a Counter by a particular answer, and a kill by a spell that was never kept on the table.
PARTICULAR, SLAIN = range(20, len(HAPPENINGS))
LOG_CAPACITY = 8

REJECTIONS = ("nonsense", "no-room")
MAKES_NO_SENSE, NO_ROOM = range(len(REJECTIONS))
# What else a Deflect may do.
BACKFIRES, FIZZLES = 1, 2

WORD_FEATURES = len(ROLES) + len(KINDS) + len(EFFECTS) + 1 + len(ELEMENTS)
WORD = record(
    role=np.int8,
    purpose=np.int8,
    effect=np.int8,
    rebounds=np.bool_,
    padding=np.bool_,
    elements=np.int16,  # one bit for each
    beats=np.int16,
    beaten_by=np.int16,
    answers=pile_of(MOST_ANSWERS),  # the words that it is the particular answer to
    answered_by=np.int16,  # how many words are the particular answer to it
    rank=np.int16,  # hands are kept in this order
    features=(np.float32, WORD_FEATURES),
)

RULES = record(
    spell_words=np.int16,
    opening_words=np.int16,
    breather_words=np.int16,
    defences_attack=np.bool_,
    deflect_kept=np.bool_,
    deflect_disarms=np.bool_,
    any_spell_counters=np.bool_,
    bolder_wins=np.bool_,  # a stalemate
    particular_answers=np.bool_,
    by_grammar=np.bool_,
    word_count=np.int16,
    own_words=np.int16,  # of a short list, which are drawn before its padding; 0 if there is none
    words=(WORD, MAX_WORDS),
)

SPELL = record(
    words=pile_of(SPELL_CAPACITY),
    caster=np.int8,
    target=np.int8,
    kind=np.int8,
    effect=np.int8,
    elements=np.int16,
    standing=np.bool_,  # it has stood on the table, so its words are already discarded
    ready=np.bool_,  # its owner has begun a turn since then
    deflected_by=np.int8,  # one bit for each seat
    blocked=np.int8,
)

WIZARD = record(
    hand_size=np.int16,
    stuck=np.bool_,
    exposed=np.bool_,
    jinxed=np.int16,  # the elements that backfire
    shown=pile_of(HAND_CAPACITY),  # words of rejected spells, still in the hand
    standing_count=np.int16,
    standing=(SPELL, STANDING_CAPACITY),
)

TABLE = record(
    over=np.bool_,
    winner=np.int8,
    starter=np.int8,
    active=np.int8,
    turn=np.int16,
    casting=np.bool_,  # the active wizard may still add to the volley
    has_cast=np.bool_,
    opening_spent=np.int8,  # words cast in the first turn
    passes=np.int8,
    attacked=(np.int16, PLAYERS),  # the words that each wizard has cast as Attacks
    last_attacker=np.int8,
    # These two start afresh with each turn and each spell to be answered.
    rejections=np.int8,
    has_offered=np.bool_,
    offer=np.int8,
    extra_words=np.int16,
    # The spell before the judge, if it has words, and for a Deflect the place of the new one.
    proposal=SPELL,
    swapped=np.int8,
    wizards=(WIZARD, PLAYERS),
    counts=(np.int16, len(HAPPENINGS)),
    queue_length=np.int16,
    queue=(SPELL, QUEUE_CAPACITY),
    discards=pile_of(MOST_DRAWN),
)

SECRETS = record(
    seat=np.int8,
    question=np.int8,
    step=np.int8,
    legal=np.int64,  # one bit for each action that answers the question
    picked_places=np.int32,  # one bit for each
    picked=pile_of(HAND_CAPACITY),  # the same words, in the order picked
    hand=pile_of(HAND_CAPACITY),
)

LOG_ENTRY = record(kind=np.int8, seat=np.int8, detail=np.int8, spell=SPELL, incoming=SPELL)

GAME = record(
    dice=DICE,
    log_size=np.int16,
    secrets=(SECRETS, PLAYERS),
    table=TABLE,
    drawn=pile_of(MOST_DRAWN),  # the pile is every other word, so it needs no shuffle
    log=(LOG_ENTRY, LOG_CAPACITY),
)
