"""The heuristic's weights as a newcomer would set them. Those not listed stay as tuned."""

NOVICE = {
    # Attacks at once with everything, and keeps nothing back.
    "attack": 3.0,
    "attack_length": 1.2,
    "left_bare": 0.0,
    "last_defence": 0.0,
    "defence_word": 0.0,
    "rebounding_word": 0.0,
    "element_word": 0.0,
    # Does not count the rival's words, or think of what could Counter.
    "undodgeable": 0.0,
    "lethal": 0.0,
    "counterable": 0.0,
    "undeflectable": 0.0,
    "answering_word": 0.0,
    "answerable": 0.0,
    # Forgets who would win a stalemate, until the last pass.
    "attack_when_bolder": 0.0,
    "overtaking": 0.0,
    "accepting_when_bolder": 0.0,
    "accepting_when_meeker": 0.0,
    # Dodges because it is simple, and overlooks the chance to strike back.
    "dodged_word": 0.3,
    "striking_back": 0.0,
    "redirecting": 0.0,
    # Shrugs off Hindrances.
    "being_stuck": 0.0,
    "being_exposed": 0.0,
    "being_jinxed": 0.0,
    "freeing": 0.0,
    # Agrees to any Breather, even with the rival cornered.
    "accepting": 3.0,
    "accepting_lead": 0.0,
    "accepting_while_attacking": 0.0,
}
