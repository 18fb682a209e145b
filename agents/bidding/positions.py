"""A position with every hand face up, as the critic reads it. In play, only imagined games are read so."""

import numpy as np

from ...games.bidding.auction import lore_left
from ...games.bidding.seats import fate_yield, heka_yield, is_barred, price, score
from ...games.bidding.state import (
    ASK_BID,
    COMMON_TRAITS,
    HAND_CAPACITY,
    HAND_LIMIT,
    INTERRUPT,
    MARKET_SIZE,
    MAX_PLAYERS,
    NO_CARD,
    OFFERS_PER_CARD,
    PERMANENT,
    SPELL,
    TIME,
    WIZARD_COUNT,
)
from ...games.compiling import Record, Records, compiled, floats, record
from ...games.engine import Integers, as_records
from ...games.piles import pile_of
from ..experience import Floats

NO_SLOT = -1
MOST_HEKA = 40  # More than this buys a whole hand.
_HEKA_IN_PROSPECT = 3

HOLDING = record(
    wizard=np.int16,
    used_evil=np.bool_,
    **dict.fromkeys(("score", "lore", "lore_income", "heka_income", "marks", "filled_slots", "unseen"), np.int32),
    last_bids=(np.int32, MARKET_SIZE),
    hand=pile_of(HAND_CAPACITY + MARKET_SIZE),
)
POSITION = record(
    **dict.fromkeys(("players", "turn", "casting_order", "slot", "raised", "lore_left"), np.int32),
    rule_based_rivals=np.bool_,
    market=(np.int16, MARKET_SIZE),
    time_tokens=(np.int16, MARKET_SIZE),
    sold=(np.int8, MARKET_SIZE),
    seats=(HOLDING, MAX_PLAYERS),  # clockwise from the seat that decides
)

_PROSPECTS = floats(
    "score to_go lore log_lore lore_income heka_income hand_size over_limit used_evil unseen interrupts"
    " heka heka_locked heka_income_held lore_held lore_income_held fate_ready cost_ready fate_locked spell_fate"
    " fate_now fate_with_more_heka fate_from_income heka_spare reaches short_by can_finish surely_finishes",
    wizard=WIZARD_COUNT,
    in_play=COMMON_TRAITS,
    within_reach=COMMON_TRAITS,
    wanted=COMMON_TRAITS,
)
FEATURES = record(
    table=floats("auction_over turn casts_first casting_order players"),
    others=floats("reaches lore lore_income can_finish"),
    left_over=floats("cards fate heka lore"),
    me=_PROSPECTS,
    threat=_PROSPECTS,
    rule_based_rivals=np.float32,
)
FEATURE_COUNT = FEATURES.itemsize // 4
SCRATCH = record(seats=(_PROSPECTS, MAX_PLAYERS), blank=_PROSPECTS, fate_for_heka=(np.int32, MOST_HEKA + 1))


def features_of(positions: Records, packed: Records) -> Floats:
    """For positions at the start of a turn."""
    features = np.empty((len(positions), FEATURE_COUNT), np.float32)
    _describe_all(positions, packed, np.zeros(1, SCRATCH), as_records(features, FEATURES)[:, 0])
    return features


@compiled
def _describe_all(positions: Records, packed: Records, scratch: Records, out: Records) -> None:
    for index in range(len(positions)):
        describe(positions[index], packed[0], False, scratch[0], out[index])


@compiled
def note_positions(states: Records, packed: Records, rows: Integers, seats: Integers, out: Records) -> None:
    players = packed[0].players
    for index, row in enumerate(rows):
        game, position = states[row], out[index]
        table, secrets = game.table, game.secrets[seats[index]]
        position.players, position.turn = players, table.turn
        position.casting_order = (secrets.seat - table.first_caster) % players
        position.slot = secrets.bidding_on if secrets.question == ASK_BID else NO_SLOT
        position.raised, position.lore_left = secrets.bids[secrets.bidding_on], lore_left(table, secrets)
        for slot in range(MARKET_SIZE):
            position.market[slot], position.time_tokens[slot] = table.market[slot], table.time_tokens[slot]
            position.sold[slot] = False
        for place in range(players):
            seat = (secrets.seat + place) % players
            player, hand, holding = table.seats[seat], game.secrets[seat].hand, position.seats[place]
            holding.wizard, holding.used_evil, holding.score = player.wizard, player.used_evil, score(player)
            holding.lore, holding.lore_income, holding.heka_income = player.lore, player.lore_income, player.heka_income
            holding.marks, holding.filled_slots = player.marks, player.filled_slots
            holding.unseen, holding.hand.count = hand.count - secrets.known_hands[seat].count, hand.count
            for slot in range(MARKET_SIZE):
                holding.last_bids[slot] = player.last_bids[slot]
            for held in range(hand.count):
                holding.hand.cards[held] = hand.cards[held]


@compiled
def describe(position: Record, rules: Record, auction_over: bool, scratch: Record, out: Record) -> None:
    """Fill in FEATURES. New cards in the market are left out, so that their luck is no part of a turn's result."""
    players, threat = position.players, 1
    for place in range(players):
        scratch.seats[place] = scratch.blank
        _describe_holding(position.seats[place], rules, scratch.fate_for_heka, scratch.seats[place])
        if place and scratch.seats[place].reaches > scratch.seats[threat].reaches:
            threat = place
    out.rule_based_rivals = position.rule_based_rivals
    out.me, out.threat = scratch.seats[0], scratch.seats[threat]
    out.table.auction_over, out.table.turn = auction_over, min(position.turn, 40) * 0.1
    out.table.casts_first, out.table.casting_order = not position.casting_order, position.casting_order / (players - 1)
    out.table.players = (players - 2) / (MAX_PLAYERS - 2)
    _describe_left_over(position, rules, auction_over, out.left_over)
    others = out.others
    others.reaches = others.lore = others.lore_income = others.can_finish = 0
    for place in range(1, players):
        if place != threat:
            other = scratch.seats[place]
            others.reaches, others.can_finish = max(others.reaches, other.reaches), others.can_finish + other.can_finish
            others.lore += other.lore / (players - 2)
            others.lore_income += other.lore_income / (players - 2)


@compiled
def _describe_left_over(position: Record, rules: Record, auction_over: bool, out: Record) -> None:
    out.cards = out.fate = out.heka = out.lore = 0
    for slot in range(MARKET_SIZE):
        unsold = position.time_tokens[slot] + auction_over
        if position.market[slot] != NO_CARD and not position.sold[slot] and 0 < unsold < OFFERS_PER_CARD:
            card = rules.cards[position.market[slot]]
            out.cards, out.fate = out.cards + 0.3, out.fate + (card.fate + card.worth) * 0.2
            out.heka, out.lore = out.heka + card.heka * 0.1, out.lore + card.lore * 0.3


@compiled
def _describe_holding(holding: Record, rules: Record, fate_for_heka: Integers, out: Record) -> None:
    """Amounts are scaled to about 1."""
    powers, hand, reach = rules.wizards[holding.wizard], holding.hand, _traits_within_reach(holding, rules)
    heka, best_time, biggest_spell = holding.heka_income + 0, 0, 0
    for spent in range(MOST_HEKA + 1):
        fate_for_heka[spent] = 0
    for place in range(hand.count):
        card = rules.cards[hand.cards[place]]
        if is_barred(holding, card, powers):
            continue
        if card.marks & INTERRUPT:
            out.interrupts += 1
            continue
        cost, gives, fate = price(card, powers), heka_yield(card, powers), fate_yield(card, powers)
        missing = card.requires & ~reach
        if missing:
            out.fate_locked, out.heka_locked = out.fate_locked + fate * 0.2, out.heka_locked + gives * 0.2
            for trait in range(COMMON_TRAITS):
                out.wanted[trait] += (missing >> trait & 1) * (fate + gives / 2) * 0.2
            continue
        if card.marks & PERMANENT:
            out.lore_income_held += card.lore * 0.5
            out.heka_income_held += gives * 0.5 * (1 - (holding.filled_slots >> card.slot & 1))
        else:
            out.lore_held += card.lore * 0.2
        if card.marks & TIME:
            best_time = max(best_time, gives)
        else:
            heka += gives
        out.heka += gives * 0.1
        if fate:
            out.fate_ready, out.cost_ready = out.fate_ready + fate * 0.1, out.cost_ready + cost * 0.1
            if card.marks & SPELL:
                out.spell_fate, biggest_spell = out.spell_fate + fate * 0.1, max(biggest_spell, fate)
            for spent in range(MOST_HEKA, cost - 1, -1):
                fate_for_heka[spent] = max(fate_for_heka[spent], fate_for_heka[spent - cost] + fate)
    _describe_scoring(holding, rules, fate_for_heka, min(heka + best_time, MOST_HEKA), biggest_spell, out)
    out.lore, out.log_lore = min(holding.lore, 100) * 0.1, np.log1p(np.float32(max(0, holding.lore))) * 0.5
    out.lore_income, out.heka_income = holding.lore_income * 0.25 - 2, holding.heka_income * 0.25
    out.hand_size, out.over_limit = hand.count * 0.1, max(0, hand.count - HAND_LIMIT + 2) * 0.3
    out.used_evil, out.unseen, out.wizard[holding.wizard] = holding.used_evil, holding.unseen * 0.2, 1
    for trait in range(COMMON_TRAITS):
        out.in_play[trait], out.within_reach[trait] = holding.marks >> trait & 1, reach >> trait & 1


@compiled
def _describe_scoring(
    holding: Record, rules: Record, fate_for_heka: Integers, heka: int, biggest_spell: int, out: Record
) -> None:
    """`fate_for_heka` is the most Fate that the hand gives for each amount."""
    fate, needed, to_go = fate_for_heka[heka], heka, max(0, rules.fate_to_win - holding.score)
    while needed and fate_for_heka[needed - 1] == fate:
        needed -= 1
    out.score, out.to_go = min(holding.score, 100) * 0.1 - 1, min(to_go, 10) * 0.1
    out.fate_now, out.heka_spare = fate * 0.2, (heka - needed) * 0.2
    out.fate_with_more_heka = (fate_for_heka[min(heka + _HEKA_IN_PROSPECT, MOST_HEKA)] - fate) * 0.3
    out.fate_from_income = fate_for_heka[min(holding.heka_income, MOST_HEKA)] * 0.2
    out.reaches, out.short_by = max(-3.0, (fate - to_go) * 0.1) + 1, min(max(to_go - fate, 0), 6) * 0.3 - 1.8
    out.can_finish, out.surely_finishes = fate >= to_go, fate - biggest_spell >= to_go


@compiled
def _traits_within_reach(holding: Record, rules: Record) -> int:
    """Those in play, those of cards that could be played now, and those of cards that these would allow."""
    reach: int = holding.marks + 0
    for _ in range(2):
        for place in range(holding.hand.count):
            card = rules.cards[holding.hand.cards[place]]
            usable = not is_barred(holding, card, rules.wizards[holding.wizard])
            reach |= card.marks * (usable & (card.marks & INTERRUPT == 0) & (card.requires & ~reach == 0))
    return reach
