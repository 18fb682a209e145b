"""The game's numbers, and the one rule that a table can change."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, field_validator

from ...core.errors import WizardkitError
from ..options import checked

FEWEST_PLAYERS, MOST_PLAYERS = 4, 10
HAND_SIZE, SMALLEST_HAND, MOST_IN_HAND = 6, 3, 10
PROMPTS_IN_AN_INSULT, MOST_IN_AN_INSULT = 3, 5
SLAP_LIMIT = 3
MOST_TIEBREAKS = 5
USUAL_TIMER, SHORTEST_TIMER, LONGEST_TIMER = 60, 5, 3600

_TIMER_WORDS = dict.fromkeys(("true", "on", "yes"), USUAL_TIMER) | dict.fromkeys(("false", "off", "no", "0"), 0)


class Options(BaseModel):
    timer: int = 0
    """The seconds that a person has for an insult, or 0 for as long as they like."""

    @field_validator("timer", mode="before")
    @classmethod
    def _seconds(cls, value: object) -> int:
        given = str(value).lower()
        if given in _TIMER_WORDS:
            return _TIMER_WORDS[given]
        if not (given.isdecimal() and len(given) < 5 and SHORTEST_TIMER <= int(given) <= LONGEST_TIMER):
            raise ValueError(f"it is on, off or {SHORTEST_TIMER} to {LONGEST_TIMER} seconds, not {given!r:.40}")
        return int(given)


def checked_timer(options: Mapping[str, Any], players: int) -> int:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise WizardkitError(
            f"Slap Fight takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {players}. Try --seats you,ai,ai,ai."
        )
    return checked(Options, options).timer
