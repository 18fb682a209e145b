"""The heuristic's weights as a newcomer would set them. Those not listed stay as tuned."""

NOVICE = {
    # Wants any card with Fate on it, whether or not it can be paid for or played.
    "fate_card": 2.5,
    "cost": 0.0,
    "cost_unfunded": 0.0,
    "chance_when_locked": 1.0,
    # Sees little in income, or in cards that unlock others.
    "lore_income": 0.5,
    "heka_needed": 0.15,
    "unlocking": 0.0,
    "lasting_trait": 0.0,
    "interrupt": 0.5,
    # Never looks at what a rival needs, or notices that the game is about to end.
    "denial": 0.0,
    "follow_wealth": 0.0,
    "follow_habit": 0.0,
    "finishing": 0.0,
    # Spends everything on a favourite card or two, by feel.
    "reserve": 0.5,
    "early_reserve": 0.0,
    "focus": 2.0,
    "noise": 0.35,
    "token_bid_above": 0.5,
    "offset": 0.0,
    # Plays cards as soon as they can be played, and interrupts the first Spell that comes.
    "keep_fate": 0.0,
    "keep_heka": 0.0,
    "keep_traits": 0.0,
    "interrupt_above": 0.0,
    "interrupt_early": 0.0,
}
