"""The heuristic bot. It is given the public table and its own secrets, and nothing else."""

import math

from ...games.bidding.actions import BREAK, HAND, MAX_TARGETS, PASS, RAISE, SCRY_DECK, SCRY_RIVAL, is_legal
from ...games.bidding.auction import lore_left
from ...games.bidding.magic import break_target
from ...games.bidding.outlook import Outlook, fate_in_reach, outlook
from ...games.bidding.seats import score
from ...games.bidding.state import (
    ASK_BID,
    ASK_CAST,
    ASK_DISCARD,
    ASK_INTERRUPT,
    ASK_SCRY,
    HAND_LIMIT,
    MARKET_SIZE,
    NO_CARD,
    NOBODY,
    PERMANENT,
)
from ...games.compiling import Record, compiled
from ...games.dice import uniform
from .planning import next_card
from .valuing import card_value


@compiled
def heuristic_action(table: Record, secrets: Record, rules: Record, weights: Record, dice: Record) -> int:
    mine = outlook(table, rules, secrets.seat, secrets.hand)
    threat, theirs, danger = NOBODY, mine, -1.0
    for step in range(1, rules.players):
        rival = (secrets.seat + step) % rules.players
        prospects = outlook(table, rules, rival, secrets.known_hands[rival])
        unseen = table.seats[rival].hand_size - secrets.known_hands[rival].count
        rival_danger = score(table.seats[rival]) + fate_in_reach(prospects) + abs(weights.hidden_fate) * unseen
        if rival_danger > danger:
            threat, theirs, danger = rival, prospects, rival_danger
    leader = max(danger, score(table.seats[secrets.seat]) + fate_in_reach(mine))
    time_left = max(0.0, 1 - leader / rules.fate_to_win)

    if secrets.question == ASK_BID:
        return _bid(table, secrets, rules, weights, dice, mine, threat, theirs, time_left)
    if secrets.question == ASK_CAST:
        return next_card(table, secrets, rules, weights, time_left)
    if secrets.question == ASK_DISCARD:
        return _discard(table, secrets, rules, weights, mine, time_left)
    if secrets.question == ASK_INTERRUPT:
        return _interrupt(table, secrets, rules, weights, time_left)
    if secrets.question == ASK_SCRY:
        all_known = table.seats[threat].hand_size == secrets.known_hands[threat].count
        return SCRY_DECK if all_known else SCRY_RIVAL + int((threat - secrets.seat - 1) % rules.players)
    return _break(table, secrets, rules)


@compiled
def _bid(
    table: Record,
    secrets: Record,
    rules: Record,
    weights: Record,
    dice: Record,
    mine: Outlook,
    threat: int,
    theirs: Outlook,
    time_left: float,
) -> int:
    """Share out the Lore that is left between this card, the cards to come and a reserve, by value."""
    player, rival = table.seats[secrets.seat], table.seats[threat]
    powers, current = rules.wizards[player.wizard], rules.cards[table.market[secrets.bidding_on]]
    value, demand = 0.0, max(0.0, weights.reserve * min(1.0, 10 * time_left) + weights.early_reserve * time_left)
    behind = (score(rival) + fate_in_reach(theirs) - score(player) - fate_in_reach(mine)) / 10
    denial = max(0.0, weights.denial + weights.denial_when_behind * behind) / (rules.players - 1)
    for slot in range(MARKET_SIZE - 1, secrets.bidding_on - 1, -1):
        if table.market[slot] == NO_CARD:
            continue
        card = rules.cards[table.market[slot]]
        value = card_value(rules, weights, player, secrets.hand, mine, card, time_left)
        to_rival = card_value(rules, weights, rival, secrets.known_hands[threat], theirs, card, time_left)
        value += denial * to_rival
        value += weights.auction_fate if card.marks & powers.fate_for_winning else 0
        value -= 0 if card.marks & PERMANENT else weights.crowding * max(0, secrets.hand.count - HAND_LIMIT + 3)
        value = max(0.0, value) ** max(0.1, weights.focus)
        demand += value
    if value == 0:
        return PASS

    richest = 0
    for seat in range(rules.players):
        richest = max(richest, table.seats[seat].lore if seat != secrets.seat else 0)
    left, raised = lore_left(table, secrets), secrets.bids[secrets.bidding_on]
    bid = (left + raised) * value / demand * ((richest + 1) / (player.lore + 1)) ** weights.follow_wealth
    if table.offers_by_role[current.role]:
        habit = rival.total_bid_by_role[current.role] / table.offers_by_role[current.role]
        bid *= ((habit + 1) / (bid + 1)) ** weights.follow_habit
    # A bot that always bids the same is beaten by one Lore, and ties for ever with its twin.
    bid *= math.exp(weights.boldness + weights.noise * 3.5 * (uniform(dice) - 0.5))
    bid += weights.offset - (weights.bonus_saving if current.marks & powers.stronger_bids_for else 0)
    unbeatable = richest + 1 + (1 if current.marks & rules.wizards[rival.wizard].stronger_bids_for else 0)
    whole = max(int(min(bid, unbeatable) + uniform(dice)), 1 if value > weights.token_bid_above else 0)
    return int(max(0, min(whole - raised, left, RAISE)))


@compiled
def _discard(table: Record, secrets: Record, rules: Record, weights: Record, mine: Outlook, time_left: float) -> int:
    player, worst, least = table.seats[secrets.seat], 0, math.inf
    for place in range(secrets.hand.count):
        card = rules.cards[secrets.hand.cards[place]]
        value = card_value(rules, weights, player, secrets.hand, mine, card, time_left)
        if value < least:
            worst, least = place, value
    return HAND + worst


@compiled
def _interrupt(table: Record, secrets: Record, rules: Record, weights: Record, time_left: float) -> int:
    spell = rules.cards[table.spell]
    stake = spell.fate + spell.worth + weights.interrupt_heka * spell.heka
    wants_it_negated = table.caster != secrets.seat
    if (
        wants_it_negated != table.spell_negated
        and stake > weights.interrupt_above + weights.interrupt_early * time_left
    ):
        for place in range(secrets.hand.count):
            if is_legal(secrets, HAND + place):
                return HAND + place
    return PASS


@compiled
def _break(table: Record, secrets: Record, rules: Record) -> int:
    action, most = PASS, -1
    for target in range(MAX_TARGETS):
        owner, place = break_target(table, rules, secrets.seat, target)
        if owner != NOBODY and owner != secrets.seat:
            card = rules.cards[table.seats[owner].in_play.cards[place]]
            if card.worth + card.lore > most:
                action, most = BREAK + target, card.worth + card.lore
    return action
