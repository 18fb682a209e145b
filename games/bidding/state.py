"""The records that hold a game.

A game is a public `TABLE`, one `SECRETS` for each seat, and the parts that nobody sees. Code that acts for a seat is
given the table and that seat's secrets, so it cannot read anything hidden.
"""

import numpy as np

from ..compiling import record
from ..dice import DICE
from ..piles import pile_of

MIN_PLAYERS = 2
MAX_PLAYERS = 6
OPENING_HAND = 7
HAND_LIMIT = 12
MARKET_SIZE = 5
HAND_CAPACITY = HAND_LIMIT + MARKET_SIZE
BASE_INCOME = 7
OFFERS_PER_CARD = 3
SCRY_DEPTH = 7
WIZARD_COUNT = 14
MAX_CARDS = 3000
MAX_IN_PLAY = 128
NO_CARD = -1
NOBODY = -1

TRAITS = (
    *("fire", "earth", "air", "water", "spirit", "divination", "nature", "enchantment", "alchemy", "system", "book"),
    *("object", "permanent", "spell", "location", "event", "symbol", "organization", "time"),
)
COMMON_TRAITS = TRAITS.index("permanent")  # those that printed cards require come first
EFFECTS = ("scry", "interrupt", "only-against-evil", "breaks-spell", "wards-spirits", "medical", "faust-starts-with")
ALIGNMENTS = ("good", "evil")
SLOTS = ("wand", "blade", "location", "familiar", "body")

# A card's traits, effects and alignment are bits of one number, its marks.
MARK = {name: 1 << place for place, name in enumerate(TRAITS + EFFECTS + ALIGNMENTS)}
PERMANENT, SPELL, SPIRIT, TIME = (MARK[name] for name in ("permanent", "spell", "spirit", "time"))
SCRY, INTERRUPT, ONLY_AGAINST_EVIL, BREAKS_SPELL, WARDS_SPIRITS, *_ = (MARK[name] for name in EFFECTS)
GOOD, EVIL = (MARK[name] for name in ALIGNMENTS)

# What a card is mainly for. Past bids are remembered by role.
ROLES = ("fate", "heka", "lore", "other")
ROLE_COUNT = len(ROLES)

# Questions put to a seat. Zero is no question.
QUESTIONS = ("bid", "discard", "cast", "interrupt", "scry", "break")
ASK_BID, ASK_DISCARD, ASK_CAST, ASK_INTERRUPT, ASK_SCRY, ASK_BREAK = range(1, len(QUESTIONS) + 1)

# What the game does next, once no seat has a question.
START_TURN, REVEAL_BIDS, START_GO, KEEP_CASTING, SEEK_INTERRUPT, END_TURN, OVER = range(7)

# Entries in the log, from which events are written.
NEW_TURN, RESHUFFLED, SOLD, UNSOLD, TIED, EXPIRED, BONUS, DISCARDED, NEW_GO = range(9)
PLAYED, INTERRUPTED, NEGATED, TOOK_EFFECT, REPLACED, SCRIED, BROKEN, BURNT_OUT = range(9, 17)
LOG_CAPACITY = MAX_IN_PLAY

CARD = record(
    marks=np.int32,
    requires=np.int32,
    cost=np.int8,
    heka=np.int8,
    fate=np.int8,
    worth=np.int8,
    lore=np.int8,
    uses=np.int8,
    slot=np.int8,  # 0 for none
    role=np.int8,
    rank=np.int16,  # hands are kept in this order
    # For each wizard, with its powers applied.
    prices=(np.int8, WIZARD_COUNT),
    heka_yields=(np.int8, WIZARD_COUNT),
    fate_yields=(np.int8, WIZARD_COUNT),
)

POWERS = record(
    number=np.uint8,
    shuns=np.int32,
    starts_with=np.int32,
    innate=np.int32,
    stronger_bids_for=np.int32,
    fate_for_winning=np.int32,
    fate_for_playing=np.int32,
    discount_for=np.int32,  # 0 for every card
    discount=np.int32,
    extra_lore=np.int32,
    extra_heka=np.int32,
)

RULES = record(
    players=np.int16,
    fate_to_win=np.int16,
    turn_limit=np.int16,
    fate_every_turn=np.bool_,
    worth_at_end=np.bool_,
    instant_win=np.bool_,
    miniature=np.bool_,
    opening_hand=np.int16,
    offers=np.int16,
    wizards=(POWERS, WIZARD_COUNT),
    demand=(np.float32, 1 << COMMON_TRAITS),  # for each set of traits, how much of the deck requires one of them
    card_count=np.int16,
    cards=(CARD, MAX_CARDS),
)

SEAT = record(
    wizard=np.int16,
    hand_size=np.int16,
    lore=np.int32,
    heka=np.int32,
    fate=np.int32,
    used_evil=np.bool_,
    used_time=np.bool_,
    won=np.bool_,
    # These five follow from the cards in play. They are kept because every decision reads them.
    marks=np.int32,
    filled_slots=np.int32,
    worth=np.int32,
    lore_income=np.int32,
    heka_income=np.int32,
    last_bids=(np.int32, MARKET_SIZE),
    total_bid_by_role=(np.int32, ROLE_COUNT),
    in_play=pile_of(MAX_IN_PLAY),
    last_turns=(np.int16, MAX_IN_PLAY),  # beside `in_play`: the turn after which each card goes, or 0 for never
)

TABLE = record(
    phase=np.int16,
    turn=np.int16,
    starter=np.int16,
    first_caster=np.int16,
    caster=np.int16,
    capped=np.bool_,
    deck_size=np.int16,
    market=(np.int16, MARKET_SIZE),
    time_tokens=(np.int16, MARKET_SIZE),
    offers_by_role=(np.int16, ROLE_COUNT),
    # The Spell that waits to take effect, and the latest Spell played, which may be an Interrupt aimed at it.
    spell=np.int16,
    spell_negated=np.bool_,
    exposed_card=np.int16,
    exposed_seat=np.int16,
    seats=(SEAT, MAX_PLAYERS),
    discards=pile_of(MAX_CARDS),
)

SECRETS = record(
    seat=np.int16,
    question=np.int16,
    legal=np.int64,  # one bit for each action that answers the question
    bidding_on=np.int16,
    bids=(np.int32, MARKET_SIZE),
    hand=pile_of(HAND_CAPACITY),
    # Cards seen at auction or by Scry, and still held. The seat's own entry is what all have seen it buy.
    known_hands=(pile_of(HAND_CAPACITY), MAX_PLAYERS),
    known_deck=pile_of(SCRY_DEPTH),  # next card first
)

LOG_ENTRY = record(kind=np.int16, seat=np.int16, card=np.int16, detail=np.int32)

GAME = record(
    dice=DICE,
    last_asked=np.int16,  # hidden, because it would show who holds an Interrupt
    log_size=np.int16,
    secrets=(SECRETS, MAX_PLAYERS),
    table=TABLE,
    deck=pile_of(MAX_CARDS),
    log=(LOG_ENTRY, LOG_CAPACITY),
)
