"""The heuristic's weights, and what it thinks a card is worth, in Fate."""

import numpy as np

from ...games.bidding.outlook import Outlook, fate_funded, fate_in_reach, fate_unlocked
from ...games.bidding.seats import fate_yield, heka_yield, is_barred, price, score
from ...games.bidding.state import INTERRUPT, MARK, PERMANENT, SPELL
from ...games.compiling import Record, compiled, record
from ...games.dice import count_bits

# Where tuning starts, and the size of its first steps. The tuned values are in weights/.
FIRST_GUESS = {
    # A card's value
    "chance_with_hand": (0.9, 0.1),
    "chance_when_locked": (0.6, 0.2),
    "late_fate": (0.15, 0.3),
    "fate_card": (0.0, 0.4),
    "cost": (0.08, 0.08),
    "cost_unfunded": (0.17, 0.08),
    "spell_risk": (0.06, 0.05),
    "finishing": (14.0, 4.0),
    "heka_needed": (0.5, 0.12),
    "heka_spare": (0.03, 0.08),
    "heka_glut": (0.3, 0.15),
    "heka_income": (0.5, 0.5),
    "lore": (0.4, 0.15),
    "lore_income": (3.0, 0.6),
    "early_income": (0.0, 0.6),
    "unlocking": (0.55, 0.15),
    "lasting_trait": (1.1, 0.4),
    "passing_trait": (0.3, 0.3),
    "interrupt": (3.0, 0.7),
    "auction_fate": (1.0, 0.3),
    "hidden_fate": (0.6, 0.2),
    # Bidding
    "denial": (0.6, 0.15),
    "denial_when_behind": (0.0, 0.3),
    "crowding": (0.3, 0.15),
    "focus": (1.4, 0.15),
    "reserve": (9.0, 3.0),
    "early_reserve": (5.0, 4.0),
    "boldness": (0.3, 0.12),
    "follow_wealth": (0.2, 0.12),
    "follow_habit": (0.1, 0.08),
    "bonus_saving": (0.4, 0.3),
    "offset": (0.7, 0.3),
    "token_bid_above": (-0.3, 0.3),
    "noise": (0.05, 0.05),
    # Casting
    "keep_fate": (0.6, 0.2),
    "keep_heka": (0.7, 0.2),
    "keep_traits": (0.7, 0.3),
    "full_hand": (0.1, 0.5),
    "interrupt_above": (0.5, 1.0),
    "interrupt_early": (4.0, 1.5),
    "interrupt_heka": (0.0, 0.2),
}
WEIGHTS = record(**dict.fromkeys(FIRST_GUESS, np.float64))

_OFTEN_REQUIRED = sum(MARK[trait] for trait in ("air", "spirit", "divination", "nature", "enchantment", "alchemy"))


@compiled
def lasting_value(rules: Record, weights: Record, player: Record, card: Record, time_left: float) -> float:
    """What a permanent card will bring in over the rest of the game."""
    replaced = _heka_replaced(rules, player, card)
    heka = heka_yield(card, rules.wizards[player.wizard]) if replaced <= 0 else card.heka - replaced
    span = min(time_left, 0.1 * card.uses) if card.uses else time_left
    traits = count_bits(card.marks & ~player.marks & _OFTEN_REQUIRED)
    lore = (weights.lore_income + weights.early_income * (2 * time_left - 1)) * card.lore
    value: float = span * (weights.heka_income * heka + lore + weights.lasting_trait * traits)
    return value


@compiled
def card_value(
    rules: Record, weights: Record, player: Record, hand: Record, prospects: Outlook, card: Record, time_left: float
) -> float:
    """What `card` would add to `hand`. `time_left` falls from 1 to 0 as the game nears its end."""
    powers = rules.wizards[player.wizard]
    if is_barred(player, card, powers):
        return 0.0
    if card.marks & INTERRUPT:
        return float(weights.interrupt)
    cost, heka, fate = price(card, powers), heka_yield(card, powers), fate_yield(card, powers)
    spare, short = max(0, prospects.heka - prospects.cost_ready), max(0, prospects.cost_ready - prospects.heka)

    value: float = fate * (1 + weights.late_fate * (1 - time_left)) + (weights.fate_card if fate else 0.0)
    value -= weights.cost * cost + weights.cost_unfunded * max(0, cost - spare)
    value += weights.heka_needed * min(heka, short)
    if card.marks & PERMANENT:
        value += lasting_value(rules, weights, player, card, time_left)
    else:
        value += weights.heka_spare * heka / (1 + abs(weights.heka_glut) * spare)
        value += weights.lore * card.lore * time_left
        value += weights.passing_trait * count_bits(card.marks & ~prospects.reach & _OFTEN_REQUIRED) * time_left
    unlocked = 0
    if card.marks & prospects.wanted:
        unlocked = fate_unlocked(rules, powers, hand, prospects.reach, prospects.reach | card.marks)
        value += weights.unlocking * unlocked

    missing = count_bits(card.requires & ~prospects.reach)
    if missing:
        value *= max(0.0, weights.chance_when_locked * time_left) ** missing
        return max(0.0, value)
    with_card = fate_funded(
        prospects.fate_ready + fate + unlocked, prospects.cost_ready + cost + unlocked, prospects.heka + heka
    )
    if fate_in_reach(prospects) < rules.fate_to_win - score(player) <= with_card:
        value += weights.finishing
    if card.requires & ~player.marks:
        value *= weights.chance_with_hand
    if card.marks & SPELL:
        value *= 1 - weights.spell_risk
    return max(0.0, value)


@compiled
def _heka_replaced(rules: Record, player: Record, card: Record) -> int:
    """The Heka of the card that `card` would replace, or -1 if it would replace none."""
    if card.slot:
        for place in range(player.in_play.count):
            other = rules.cards[player.in_play.cards[place]]
            if other.slot == card.slot:
                return int(other.heka)
    return -1
