"""A seat's view as one flat float32 vector with named slices. Amounts are scaled to about 1."""

import numpy as np

from ..compiling import Record, compiled, floats, record
from ..processor import prefetch, spread_bits
from .actions import HAND, MAX_TARGETS
from .auction import lore_left
from .magic import break_target
from .outlook import Outlook, fate_unlocked, outlook
from .seats import fate_yield, heka_yield, is_barred, price, score
from .state import (
    ASK_BID,
    ASK_BREAK,
    COMMON_TRAITS,
    EVIL,
    GOOD,
    HAND_CAPACITY,
    HAND_LIMIT,
    INTERRUPT,
    MARKET_SIZE,
    MAX_PLAYERS,
    NO_CARD,
    NOBODY,
    PERMANENT,
    QUESTIONS,
    ROLE_COUNT,
    SCRY,
    SPELL,
    TIME,
    WIZARD_COUNT,
)

# A bot file records this. Change it whenever the observation or the actions change.
ENCODING_VERSION = 1
LIMIT = 64.0  # above any number on a card
LORE_UNIT = 10.0
POINT_UNIT = 5.0
_SHOWN_MARKS = (1 << COMMON_TRAITS) - 1


_PLAYER = floats(
    "present score to_go lore lore_income heka heka_income hand_size unseen_cards used_evil"
    " heka_in_reach fate_ready cost_ready fate_locked fate_affordable heka_spare can_finish",
    mean_bid_by_role=ROLE_COUNT,
)
_IDENTITY = floats("", wizard=WIZARD_COUNT, traits=COMMON_TRAITS)
_OFFER = floats(
    "present cost heka heka_each_turn fate lore lore_each_turn spell interrupt age my_bid fate_for_winning"
    " playable affordable_fate useful_heka unlocks new_traits replaces stronger_bid"
    " threat_fate threat_affordable_fate threat_useful_heka threat_unlocks threat_new_traits threat_stronger_bid"
)
_HELD = floats(
    "legal cost heka fate lore permanent spell interrupt scry time evil good within_reach affordable useful_heka"
    " wasted_heka unlocks new_traits replaces"
)

OBSERVATION = record(
    question=(np.float32, len(QUESTIONS)),
    clock=floats("turn players casting_order cards_over_limit"),
    bid=floats("lore_left raised cards_left richest_rival"),
    me=_PLAYER,
    threat=_PLAYER,
    spell=floats("mine negated fate heka permanent"),
    known_deck=floats("cards fate heka lore"),
    my_identity=_IDENTITY,
    threat_identity=_IDENTITY,
    others=floats("best_score lore can_finish"),
    hand_totals=floats("interrupts permanents"),
    hand_traits=floats("", within_reach=COMMON_TRAITS, wanted=COMMON_TRAITS),
    offer_traits=floats("", has=COMMON_TRAITS, requires=COMMON_TRAITS),
    market=(_OFFER, MARKET_SIZE),
    hand=(_HELD, HAND_CAPACITY),
    rivals=(_PLAYER, MAX_PLAYERS - 1),
    rival_identities=(_IDENTITY, MAX_PLAYERS - 1),
    rival_last_bids=(floats("", bids=MARKET_SIZE), MAX_PLAYERS - 1),
    targets=(floats("mine worth"), MAX_TARGETS),
)

_SIZE, _FETCHES = OBSERVATION.itemsize, 6


@compiled
def observe(table: Record, secrets: Record, rules: Record, out: Record) -> None:
    """Fill `out`, an OBSERVATION of zeros."""
    seat, players = secrets.seat, rules.players
    _fetch_next(out, 0)
    mine = outlook(table, rules, seat, secrets.hand)
    _describe_player(table, rules, seat, mine, secrets.known_hands[seat].count, out.me)
    _fetch_next(out, 1)
    _describe_identity(table.seats[seat], out.my_identity)

    # The threat is the rival who could soonest win with the cards that this seat knows of.
    threat, threat_place, theirs, danger, richest = NOBODY, 0, mine, -1, 0
    for place in range(players - 1):
        rival = (seat + 1 + place) % players
        known, player = secrets.known_hands[rival], table.seats[rival]
        prospects = outlook(table, rules, rival, known)
        _describe_player(table, rules, rival, prospects, known.count, out.rivals[place])
        _describe_identity(player, out.rival_identities[place])
        for slot in range(MARKET_SIZE):
            out.rival_last_bids[place].bids[slot] = _scaled(player.last_bids[slot], LORE_UNIT)
        richest = max(richest, player.lore)
        if score(player) + prospects.fate_affordable > danger:
            threat, threat_place, theirs, danger = rival, place, prospects, score(player) + prospects.fate_affordable
    _fetch_next(out, 2)
    out.threat, out.threat_identity = out.rivals[threat_place], out.rival_identities[threat_place]
    for place in range(players - 1):
        if place != threat_place:
            other = out.rivals[place]
            out.others.best_score = max(out.others.best_score, other.score)
            out.others.lore += other.lore / (players - 2)
            out.others.can_finish = max(out.others.can_finish, other.can_finish)
    spread_bits(out.hand_traits.within_reach, mine.reach)
    spread_bits(out.hand_traits.wanted, mine.wanted)

    out.clock.turn = _scaled(table.turn, 10.0)
    out.clock.players = (players - 2) / (MAX_PLAYERS - 2)
    out.clock.casting_order = (seat - table.first_caster) % players / (players - 1)
    out.clock.cards_over_limit = (secrets.hand.count - HAND_LIMIT) / POINT_UNIT
    out.bid.richest_rival = _scaled(richest, LORE_UNIT)
    if secrets.question:
        out.question[secrets.question - 1] = 1
    if secrets.question == ASK_BID:
        _describe_bid(table, secrets, rules, out)
    if secrets.question == ASK_BREAK:
        _describe_targets(table, rules, seat, out)
    _fetch_next(out, 3)
    _describe_market(table, secrets, rules, mine, threat, theirs, out)
    _fetch_next(out, 4)
    _describe_hand(table, secrets, rules, mine, out)
    _fetch_next(out, 5)
    _describe_spell(table, rules, seat, out.spell)
    if secrets.known_deck.count:
        _describe_known_deck(secrets.known_deck, rules, out.known_deck)


@compiled
def _fetch_next(out: Record, part: int) -> None:
    """In a batch, the next observation lies just past this one. Fetched bit by bit, it arrives while we work."""
    prefetch(out, _SIZE + part * _SIZE // _FETCHES, _SIZE // _FETCHES + 1)


@compiled
def _scaled(amount: float, unit: float) -> float:
    scaled = amount * (1 / unit)
    return scaled if scaled < LIMIT else LIMIT


@compiled
def _points(on_one_card: int) -> np.float32:
    return np.float32(on_one_card) * np.float32(1 / POINT_UNIT)


@compiled
def _describe_player(table: Record, rules: Record, seat: int, prospects: Outlook, seen: int, out: Record) -> None:
    player = table.seats[seat]
    to_go = max(0, rules.fate_to_win - score(player))
    out.present = 1
    out.score = _scaled(score(player), 10.0)
    out.to_go = min(to_go, 10) * 0.1
    out.lore = _scaled(player.lore, LORE_UNIT)
    out.lore_income = _scaled(player.lore_income, LORE_UNIT)
    out.heka = _scaled(player.heka, POINT_UNIT)
    out.heka_income = _scaled(player.heka_income, POINT_UNIT)
    out.hand_size = player.hand_size * 0.1
    out.unseen_cards = (player.hand_size - seen) * 0.1
    out.used_evil = player.used_evil
    out.heka_in_reach = _scaled(prospects.heka, 10.0)
    out.fate_ready = _scaled(prospects.fate_ready, POINT_UNIT)
    out.cost_ready = _scaled(prospects.cost_ready, POINT_UNIT)
    out.fate_locked = _scaled(prospects.fate_locked, POINT_UNIT)
    out.fate_affordable = _scaled(prospects.fate_affordable, POINT_UNIT)
    out.heka_spare = _scaled(prospects.heka - prospects.cost_affordable, POINT_UNIT)
    out.can_finish = prospects.fate_affordable >= to_go
    for role in range(ROLE_COUNT):
        out.mean_bid_by_role[role] = _scaled(player.total_bid_by_role[role] / max(1, table.offers_by_role[role]), 5.0)


@compiled
def _describe_identity(player: Record, out: Record) -> None:
    out.wizard[player.wizard] = 1
    spread_bits(out.traits, player.marks)


@compiled
def _describe_bid(table: Record, secrets: Record, rules: Record, out: Record) -> None:
    out.bid.lore_left = _scaled(lore_left(table, secrets), LORE_UNIT)
    out.bid.raised = _scaled(secrets.bids[secrets.bidding_on], LORE_UNIT)
    out.bid.cards_left = (MARKET_SIZE - 1 - secrets.bidding_on) / (MARKET_SIZE - 1)
    card = rules.cards[table.market[secrets.bidding_on]]
    spread_bits(out.offer_traits.has, card.marks)
    spread_bits(out.offer_traits.requires, card.requires)


@compiled
def _describe_market(
    table: Record, secrets: Record, rules: Record, mine: Outlook, threat: int, theirs: Outlook, out: Record
) -> None:
    """The card being bid on comes first, then those still to come, then those already bid on."""
    player, rival = table.seats[secrets.seat], table.seats[threat]
    powers, rival_powers = rules.wizards[player.wizard], rules.wizards[rival.wizard]
    spare, their_spare = mine.heka - mine.cost_affordable, theirs.heka - theirs.cost_affordable
    short, their_short = max(0, mine.cost_ready - mine.heka), max(0, theirs.cost_ready - theirs.heka)
    slot = secrets.bidding_on - 1
    for place in range(MARKET_SIZE):
        slot = slot + 1 if slot + 1 < MARKET_SIZE else 0
        if table.market[slot] == NO_CARD:
            continue
        card, offer = rules.cards[table.market[slot]], out.market[place]
        marks, lore, permanent = card.marks, card.lore, card.marks & PERMANENT != 0
        cost, heka, fate = price(card, powers), heka_yield(card, powers), fate_yield(card, powers)
        threat_fate = fate_yield(card, rival_powers) * _within_reach(rival, rival_powers, theirs, card)
        playable = _within_reach(player, powers, mine, card)
        offer.playable = playable
        offer.affordable_fate = _points(fate * (playable & (cost <= spare)))
        offer.threat_affordable_fate = _points(threat_fate * (card.cost <= their_spare))
        offer.useful_heka, offer.threat_useful_heka = _points(min(heka, short)), _points(min(card.heka, their_short))
        offer.present = 1
        offer.cost, offer.fate, offer.threat_fate = _points(cost), _points(fate), _points(threat_fate)
        offer.heka_each_turn, offer.heka = heka * permanent, _points(heka * (not permanent))
        offer.lore_each_turn, offer.lore = lore * permanent, _points(lore * (not permanent))
        offer.spell = marks & SPELL != 0
        offer.interrupt = marks & INTERRUPT != 0
        offer.age = table.time_tokens[slot] * 0.5
        offer.my_bid = _scaled(secrets.bids[slot], LORE_UNIT)
        offer.fate_for_winning = marks & powers.fate_for_winning != 0
        offer.new_traits = rules.demand[marks & ~mine.reach & _SHOWN_MARKS]
        offer.threat_new_traits = rules.demand[marks & ~theirs.reach & _SHOWN_MARKS]
        offer.replaces = player.filled_slots >> card.slot & 1
        offer.stronger_bid = marks & powers.stronger_bids_for != 0
        offer.threat_stronger_bid = marks & rival_powers.stronger_bids_for != 0
        if marks & mine.wanted:
            unlocked = fate_unlocked(rules, powers, secrets.hand, mine.reach, mine.reach | marks)
            offer.unlocks = _scaled(unlocked, POINT_UNIT)
        if marks & theirs.wanted:
            known = secrets.known_hands[threat]
            unlocked = fate_unlocked(rules, rival_powers, known, theirs.reach, theirs.reach | marks)
            offer.threat_unlocks = _scaled(unlocked, POINT_UNIT)


@compiled
def _describe_hand(table: Record, secrets: Record, rules: Record, mine: Outlook, out: Record) -> None:
    player, hand = table.seats[secrets.seat], secrets.hand
    powers, in_play, legal = rules.wizards[player.wizard], player.marks, secrets.legal >> HAND
    short, interrupts, permanents = max(0, mine.cost_affordable - player.heka), 0, 0
    for place in range(hand.count):
        card, held = rules.cards[hand.cards[place]], out.hand[place]
        marks, lore = card.marks, card.lore
        cost, heka, fate = price(card, powers), heka_yield(card, powers), fate_yield(card, powers)
        held.within_reach = _within_reach(player, powers, mine, card)
        held.legal = legal >> place & 1
        held.affordable = mine.affordable >> place & 1
        held.useful_heka, held.wasted_heka = _points(min(heka, short)), _points(max(0, heka - short))
        held.cost, held.heka, held.fate, held.lore = _points(cost), _points(heka), _points(fate), lore * 0.5
        held.permanent = marks & PERMANENT != 0
        held.spell = marks & SPELL != 0
        held.interrupt = marks & INTERRUPT != 0
        held.scry = marks & SCRY != 0
        held.time = marks & TIME != 0
        held.evil = marks & EVIL != 0
        held.good = marks & GOOD != 0
        held.new_traits = rules.demand[marks & ~in_play & _SHOWN_MARKS]
        held.replaces = player.filled_slots >> card.slot & 1
        interrupts, permanents = interrupts + (marks & INTERRUPT != 0), permanents + (marks & PERMANENT != 0)
        if marks & mine.awaited:
            held.unlocks = _scaled(fate_unlocked(rules, powers, hand, in_play, in_play | marks), POINT_UNIT)
    out.hand_totals.interrupts, out.hand_totals.permanents = interrupts, permanents


@compiled
def _within_reach(player: Record, powers: Record, prospects: Outlook, card: Record) -> bool:
    return bool((card.requires & ~prospects.reach == 0) & (not is_barred(player, card, powers)))


@compiled
def _describe_spell(table: Record, rules: Record, seat: int, out: Record) -> None:
    if table.spell != NO_CARD:
        card = rules.cards[table.spell]
        out.mine = table.caster == seat
        out.negated = table.spell_negated
        out.fate = _scaled(card.fate + card.worth, POINT_UNIT)
        out.heka = _scaled(card.heka, POINT_UNIT)
        out.permanent = card.marks & PERMANENT != 0


@compiled
def _describe_known_deck(known: Record, rules: Record, out: Record) -> None:
    fate = heka = lore = 0
    for place in range(known.count):
        card = rules.cards[known.cards[place]]
        fate, heka, lore = fate + card.fate + card.worth, heka + card.heka, lore + card.lore
    out.cards = known.count / POINT_UNIT
    out.fate, out.heka, out.lore = _scaled(fate, 10.0), _scaled(heka, 10.0), _scaled(lore, POINT_UNIT)


@compiled
def _describe_targets(table: Record, rules: Record, seat: int, out: Record) -> None:
    for target in range(MAX_TARGETS):
        owner, place = break_target(table, rules, seat, target)
        if owner != NOBODY:
            out.targets[target].mine = owner == seat
            out.targets[target].worth = _scaled(rules.cards[table.seats[owner].in_play.cards[place]].worth, POINT_UNIT)
