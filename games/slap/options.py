"""The game's numbers, and the one rule that a table can change."""

from collections.abc import Iterator

from pydantic import field_validator

from ..options import Amendment, RulesOptions, option
from .spec import SPEC

MOST_PLAYERS = SPEC.seats[-1]
HAND_SIZE, SMALLEST_HAND, MOST_IN_HAND = 6, 3, 10
PROMPTS_IN_AN_INSULT, MOST_IN_AN_INSULT = 3, 5
SLAP_LIMIT = 3
MOST_TIEBREAKS = 5
USUAL_TIMER, SHORTEST_TIMER, LONGEST_TIMER = 60, 5, 3600

_TIMER_WORDS = dict.fromkeys(("true", "on", "yes"), USUAL_TIMER) | dict.fromkeys(("false", "off", "no", "0"), 0)


class Options(RulesOptions):
    timer: int = option(
        0,
        "A minute for each insult",
        f"On gives a person {USUAL_TIMER} seconds for an insult. "
        f"It also takes the seconds, from {SHORTEST_TIMER} to {LONGEST_TIMER}.",
        kind="switch",
        offered=False,
    )

    @field_validator("timer", mode="before")
    @classmethod
    def _seconds(cls, value: object) -> int:
        given = str(value).lower()
        if given in _TIMER_WORDS:
            return _TIMER_WORDS[given]
        if not (given.isdecimal() and len(given) < 5 and SHORTEST_TIMER <= int(given) <= LONGEST_TIMER):
            raise ValueError(f"it is on, off or {SHORTEST_TIMER} to {LONGEST_TIMER} seconds, not {given!r:.40}")
        return int(given)

    def amendments(self) -> Iterator[Amendment]:
        timed = f"After {self.timer} seconds, a slow wizard blurts out random prompts."
        yield (
            "With the timer on, a slow wizard blurts out random prompts.",
            timed if self.timer else "There is no timer.",
        )
