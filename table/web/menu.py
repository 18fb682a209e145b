"""What the host can choose: the games, their options and the opponents' levels."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ...agents.names import LEVELS
from ...core.errors import WizardkitError, unknown_name
from ..host import DEFAULT_AI


@dataclass(frozen=True)
class Option:
    """A switch, a number, a line of text or one of `choices`, going by its default. The game checks the value."""

    name: str
    label: str
    default: bool | int | str
    choices: tuple[tuple[str, str], ...] = ()
    bounds: tuple[int, int] | None = None
    example: str = ""
    main: bool = False
    """Shown without opening the house rules."""


@dataclass(frozen=True)
class Offer:
    game: str
    title: str
    about: str
    fewest: int
    most: int
    usual: int
    levels: tuple[str, ...] = ()
    """Easiest first, which is the default. A browser can name no other bot."""
    options: tuple[Option, ...] = ()
    communal: bool = False
    """Every browser at the table acts for all of its people."""

    def bot(self, level: str) -> str:
        return level if level in self.levels else DEFAULT_AI

    def checked_level(self, level: str | None) -> str:
        if level and level not in self.levels:
            raise unknown_name("level", level, self.levels or ["none, in this game"])
        return level or next(iter(self.levels), "")

    def checked_options(self, given: Mapping[str, Any]) -> dict[str, Any]:
        options = {option.name: option for option in self.options}
        for name, value in given.items():
            if name not in options:
                raise unknown_name("option", name, options)
            option = options[name]
            if type(value) is not type(option.default) or (option.choices and value not in dict(option.choices)):
                raise WizardkitError(f"{option.label} cannot be {value!r:.40}.")
            if option.bounds and not option.bounds[0] <= int(value) <= option.bounds[1]:
                raise WizardkitError(f"{option.label} goes from {option.bounds[0]} to {option.bounds[1]}.")
        return dict(given)

    def check_seats(self, count: int) -> None:
        if not self.fewest <= count <= self.most:
            raise WizardkitError(f"{self.title} has {self.fewest} to {self.most} seats.")


_MODES = (
    ("standard", "Standard: one crisis"),
    ("standard-plus", "Standard+: a warm-up, then a crisis"),
    ("epic", "Epic: three Terms and graduation"),
    ("campaign", "Campaign: up to twelve years, with a map"),
)
_JUDGES = (
    ("narrator", "The narrator: allows what makes sense"),
    ("grammar", "The grammar: strict, and needs no model"),
    ("people", "The players: as in the printed game"),
)

OFFERS = {
    "bidding": Offer(
        "bidding",
        "Wizards Game",
        "Bid in secret for cards, then cast them. First to 25 Fate wins.",
        fewest=2,
        most=6,
        usual=2,
        levels=tuple(LEVELS),
        options=(
            Option("fate_to_win", "Fate to win", 25, bounds=(1, 1000)),
            Option("turn_limit", "Turn limit", 100, bounds=(1, 1000)),
            Option("instant_win", "Win the moment the goal is reached", False),
            Option("fate_every_turn", "Permanent cards pay their Fate every turn", False),
            Option("worth_at_end", "Count cards' worth only at the end", False),
            Option("misprints_give_heka", "Play the six misprinted cards as printed", False),
        ),
    ),
    "duel": Offer(
        "duel",
        "Word Duel",
        "Build spells from ten words. Block, counter or dodge what comes back.",
        fewest=2,
        most=2,
        usual=2,
        levels=tuple(LEVELS),
        options=(
            Option("judge", "Who rules on spells", "narrator", _JUDGES, main=True),
            Option("spell_words", "Most words in a spell", 6, bounds=(2, 10)),
            Option("opening_words", "Words to cast in the first turn", 6, bounds=(2, 20)),
            Option("breather_words", "Words from Breathers, in all", 10, bounds=(0, 50)),
        ),
    ),
    "college": Offer(
        "college",
        "Wizard Community College",
        "Save the campus with spells you can barely control. Nobody wins but the story.",
        fewest=2,
        most=8,
        usual=3,
        options=(
            Option("mode", "Length", "standard", _MODES, main=True),
            Option("years", "Years in a campaign", 12, bounds=(1, 12)),
        ),
    ),
    "slap": Offer(
        "slap",
        "Wizard Slap Fight",
        "Trade insults before the Council. The weaker one gets the slap.",
        fewest=4,
        most=10,
        usual=6,
        options=(Option("timer", "A minute for each insult", False),),
    ),
    "companion": Offer(
        "college",
        "College companion",
        "Own the boxed College game? The storyteller fills the empty chairs.",
        fewest=2,
        most=9,
        usual=2,
        options=(
            Option("players", "Who is playing, in turn order", "", example="Ann red, Bob blue", main=True),
            Option("guest", "A guest wizard for the AI (optional)", "", example="Mungo: Fireball, Shrink", main=True),
        ),
        communal=True,
    ),
}


def offer_of(game: str, options: Mapping[str, Any]) -> str:
    """The entry that a saved game belongs to."""
    name = "companion" if game == "college" and options.get("mode") == "companion" else game
    if name not in OFFERS:
        raise unknown_name("game", name, OFFERS)
    return name
