"""The modes, and the numbers that follow from a mode and a head count."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from ...core.errors import WizardkitError
from ...core.text import counted
from ..cells import Name
from ..options import Amendment, RulesOptions, option
from .cards import COLOURS, Several
from .spec import SPEC

Mode = Literal["standard", "standard-plus", "epic", "campaign", "companion"]
MOST_PLAYERS = len(COLOURS)
CAMPAIGN_YEARS = 12


class Player(BaseModel):
    """Someone at a table with the boxed game."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: Annotated[Name, Field(min_length=1)]
    colours: Annotated[tuple[Name, ...], Field(max_length=2)] = ()
    spells: Several = ()
    guest: bool = False
    """Played by the companion."""


class Options(RulesOptions):
    mode: Mode = option(
        "standard",
        "Length",
        "How long a game it is.",
        choices={
            "standard": "Standard: one crisis",
            "standard-plus": "Standard+: a warm-up, then a crisis",
            "epic": "Epic: three Terms and graduation",
            "campaign": "Campaign: up to twelve years, with a map",
        },
        main=True,
    )
    years: int = option(CAMPAIGN_YEARS, "Years in a campaign", "The years in a campaign.", bounds=(1, CAMPAIGN_YEARS))
    reader: int = option(1, "The first Reader's seat", "The seat of the first Reader.", bounds=(1, MOST_PLAYERS))
    volunteer: int = option(
        1, "The volunteer's seat", "The seat that begins the introductions and the epilogues.", bounds=(1, MOST_PLAYERS)
    )
    roster: tuple[Player, ...] = Field((), repr=False)
    """The companion's players, in the order of their turns."""

    @field_validator("mode", mode="before")
    @classmethod
    def _as_printed(cls, mode: object) -> object:
        return "standard-plus" if str(mode).strip().lower() == "standard+" else mode

    @property
    def counts_its_own_seats(self) -> bool:
        return self.mode == "companion"

    @property
    def career(self) -> bool:
        """Whether a year is three Terms with classes, ending in graduation."""
        return self.mode in ("epic", "campaign")

    @property
    def years_played(self) -> int:
        return self.years if self.mode == "campaign" else 1

    def amendments(self) -> Iterator[Amendment]:
        if self.mode != "companion":
            mode = f"**{self.mode.replace('-plus', '+').capitalize()}**"
            yield f"{mode}:", f"{mode} (this game):"
        if self.years != CAMPAIGN_YEARS:
            yield "twelve Epic Games", counted(self.years, "Epic Game")


def checked_options(given: Mapping[str, Any], seats: int) -> Options:
    options: Options = SPEC.checked_options(seats, given)
    # The last seat is the companion's own, and stands for every empty chair.
    if options.mode == "companion" and not 1 <= len(options.roster) == seats - 1 <= MOST_PLAYERS:
        raise WizardkitError(f"The companion takes 1 to {MOST_PLAYERS} wizards. Start it with `wizardkit companion`.")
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
