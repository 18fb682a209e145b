"""The game's numbers, and the one rule that a table can change."""

from collections.abc import Mapping
from typing import Any

from ...core.errors import WizardkitError, unknown_name

FEWEST_PLAYERS, MOST_PLAYERS = 4, 10
HAND_SIZE, SMALLEST_HAND, MOST_IN_HAND = 6, 3, 10
PROMPTS_IN_AN_INSULT, MOST_IN_AN_INSULT = 3, 5
SLAP_LIMIT = 3
MOST_TIEBREAKS = 5
USUAL_TIMER, SHORTEST_TIMER, LONGEST_TIMER = 60, 5, 3600

_TIMER_WORDS = dict.fromkeys(("true", "on", "yes"), USUAL_TIMER) | dict.fromkeys(("false", "off", "no", "0"), 0)


def checked_timer(options: Mapping[str, Any], players: int) -> int:
    """The seconds that a person has for an insult, or 0 for as long as they like."""
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise WizardkitError(
            f"Slap Fight takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {players}. Try --seats you,ai,ai,ai."
        )
    for name in options.keys() - {"timer"}:
        raise unknown_name("rule", name, ("timer",))
    given = str(options.get("timer", 0)).lower()
    if given in _TIMER_WORDS:
        return _TIMER_WORDS[given]
    if not (given.isdecimal() and len(given) < 5 and SHORTEST_TIMER <= int(given) <= LONGEST_TIMER):
        raise WizardkitError(f"The timer is on, off or {SHORTEST_TIMER} to {LONGEST_TIMER} seconds, not {given!r:.40}.")
    return int(given)
