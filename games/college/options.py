"""The modes, and the numbers that follow from a mode and a head count."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from ...core.errors import WizardkitError, unknown_name
from ..cells import Name
from ..options import checked
from .cards import COLOURS, Several

Mode = Literal["standard", "standard-plus", "epic", "campaign", "companion"]
MODES = tuple(mode for mode in get_args(Mode) if mode != "companion")
FEWEST_PLAYERS, MOST_PLAYERS = 2, len(COLOURS)
CAMPAIGN_YEARS = 12


class Player(BaseModel):
    """Someone at a table with the boxed game."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Annotated[Name, Field(min_length=1)]
    colours: Annotated[tuple[Name, ...], Field(max_length=2)] = ()
    spells: Several = ()
    guest: bool = False
    """Played by the companion."""


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    mode: Mode = "standard"
    years: Annotated[int, Field(ge=1, le=CAMPAIGN_YEARS)] = CAMPAIGN_YEARS
    reader: Annotated[int, Field(ge=1)] = 1
    """The seat, counted from 1, of whoever last read the rules aloud."""
    volunteer: Annotated[int, Field(ge=1)] = 1
    """The seat that begins the introductions and the epilogues."""
    roster: tuple[Player, ...] = Field((), repr=False)
    """The companion's players, in the order of their turns."""

    @property
    def career(self) -> bool:
        """Whether a year is three Terms with classes, ending in graduation."""
        return self.mode in ("epic", "campaign")

    @property
    def years_played(self) -> int:
        return self.years if self.mode == "campaign" else 1


def checked_options(given: Mapping[str, Any], seats: int) -> Options:
    if given.get("mode", "standard") not in get_args(Mode):
        raise unknown_name("mode", str(given["mode"]), MODES)
    options = checked(Options, given)
    if options.mode == "companion":
        # The last seat is the companion's own, and stands for every empty chair.
        if not 1 <= len(options.roster) == seats - 1 <= MOST_PLAYERS:
            raise WizardkitError(
                f"The companion takes 1 to {MOST_PLAYERS} wizards. Start it with `wizardkit companion`."
            )
    elif not FEWEST_PLAYERS <= seats <= MOST_PLAYERS:
        raise WizardkitError(f"The College takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {seats}.")
    if max(options.reader, options.volunteer) > seats:
        raise WizardkitError(f"The reader and the volunteer are seats from 1 to {seats}.")
    return options


def rounds_in_a_major_event(players: int) -> int:
    return 4 if players == 2 else 3 if players <= 4 else 2


def laps_of_talk(players: int) -> int:
    """How often the details, and the Aftermath, go round the table."""
    return 2 if players == 2 else 1


def colours_each(players: int) -> int:
    return 2 if players in (3, 4) else 1
