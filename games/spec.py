"""A game as one record: all that shared code needs to know of it."""

import inspect
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from pydantic import BaseModel

from ..core.errors import BrokenGameError, WizardkitError
from .interface import Game
from .options import Option, RulesOptions, checked, described

if TYPE_CHECKING:
    from .card_format import CardFormat

ANY_SEATS = range(1, 11)
Base = TypeVar("Base")

Part = Literal["game", "options", "cards", "ai", "host", "commentary", "text", "terminal", "web", "offer", "study"]
_WITHOUT = {
    "cards": "takes no card files",
    "ai": "has no compiled engine, which environments, trained bots and their measurements need",
    "study": "has no balance study",
}


@dataclass(frozen=True)
class Edition:
    """A game's defaults under an earlier `rules_version`, so that whatever was stored then goes on as it was."""

    rules: Mapping[str, Any] = field(default_factory=dict)
    """The options that have been added or changed since, with the values that they then had."""


@dataclass(frozen=True, kw_only=True, eq=False)
class GameSpec:
    """Each `Part` is the thing itself, or "package.module:name" to have it imported on first use."""

    name: str
    game: "type[Game[Any]] | str"
    title: str = ""
    """By default, the name with capitals."""
    about: str = ""
    """One line for a menu."""
    seats: range = ANY_SEATS
    usual_seats: int = 0
    """By default, two if the game takes two, and otherwise the fewest."""
    rules: str = ""
    """A Markdown file, as "package:rules.md". By default, the rules are the game class's docstring."""
    options: type[BaseModel] | str = RulesOptions
    cards: "CardFormat[Any] | str | None" = None
    ai: Any = None
    """A `Competition`: the compiled engine and its bots."""
    host: Any = None
    """A `Host`: the game's own AI seats and pace, with its coach and table talk."""
    commentary: Any = None
    """A `Commentary`: its events, views and moves in words, for the terminal and the browser alike."""
    text: Any = None
    """A `Wording`: its decisions as a language model is asked them, and its rewards in a text environment."""
    terminal: Any = None
    """A `Presenter`, for a terminal screen of its own."""
    web: Any = None
    """A `Face`, which makes the JSON that its page draws."""
    page: str = ""
    """The folder of its own browser screen, as "package:folder", which holds screen.js and screen.css."""
    offer: Any = None
    """An `Offer`, for a second entry on the home page."""
    icon: str = "magic-hat"
    """An id in table/web/static/vendor/icons.svg."""
    colour: str = "#c9b0ff"
    """A light one, for its pages."""
    narrated: bool = False
    """Whether it has a storyteller, which takes lore and a language."""
    study: Any = None
    """A `Study` for `balance`."""
    bots: Mapping[str, int] = field(default_factory=dict)
    """The latest version of each shipped bot, which its plain name means. Every earlier version is kept."""
    environments: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Each Gymnasium id, with the keywords that it stands for, such as `rules` and `opponents`."""
    commands: Mapping[str, Any] = field(default_factory=dict)
    """The game's own `wizardkit` commands, each a Typer function or the place to import it from."""
    prompts: Mapping[str, str] = field(default_factory=dict)
    """What each of the game's own prompt files is for."""
    editions: Mapping[int, Edition] = field(default_factory=dict)
    """By `rules_version`. The shipped bots of the same version were made for it."""

    def __post_init__(self) -> None:
        if not (isinstance(self.seats, range) and self.seats and self.seats[0] > 0):
            raise TypeError(f"seats is a range from 1 up, such as range(2, 5), not {self.seats!r}")
        object.__setattr__(self, "title", self.title or self.name.replace("_", " ").replace("-", " ").title())
        object.__setattr__(self, "usual_seats", self.usual_seats or (2 if 2 in self.seats else self.seats[0]))

    def load(self, part: Part) -> Any:
        """The part itself. If the game lacks it, the error says what the game cannot do."""
        given = getattr(self, part)
        if given is None:
            raise WizardkitError(f"{self.title} {_WITHOUT.get(part, f'has no {part} part')}.")
        return self.imported(given)

    def imported(self, given: object) -> Any:
        try:
            return resolve_name(given) if isinstance(given, str) else given
        except Exception as error:
            raise BrokenGameError(self.name, f"importing {given} raised {type(error).__name__}: {error}") from error

    def subclass(self, part: Part, base: type[Base]) -> type[Base]:
        """A part that is a subclass of `base`. A game that lacks it gets `base` itself."""
        found = base if getattr(self, part) is None else self.load(part)
        if not (isinstance(found, type) and issubclass(found, base)):
            raise BrokenGameError(self.name, f"its {part}, {found!r:.80}, is not a subclass of {base.__name__}")
        return found

    @property
    def game_class(self) -> type[Game[Any]]:
        found: type[Game[Any]] = self.load("game")
        if not (isinstance(found, type) and issubclass(found, Game)):
            raise BrokenGameError(self.name, f"{found!r:.80} is not a subclass of Game")
        if missing := sorted(found.__abstractmethods__) + [key for key in ("name",) if not hasattr(found, key)]:
            raise BrokenGameError(self.name, f"{found.__name__} lacks {', '.join(missing)}")
        if found.name != self.name:
            raise BrokenGameError(self.name, f"{found.__name__}.name is {found.name!r}, and the two must agree")
        return found

    @property
    def card_format(self) -> "CardFormat[Any]":
        found: CardFormat[Any] = self.load("cards")
        return found

    @property
    def seats_in_words(self) -> str:
        if len(self.seats) > 2 and self.seats.step == 1:
            return f"{self.seats[0]} to {self.seats[-1]}"
        return " or ".join(map(str, self.seats))

    def bot_versions(self) -> dict[str, str]:
        """Each name of a shipped bot, with the versioned name that it means."""
        latest = {"random": 1, **self.bots}
        versions = [f"{bot}-v{number}" for bot, last in latest.items() for number in range(1, last + 1)]
        return {bot: f"{bot}-v{last}" for bot, last in latest.items()} | dict(zip(versions, versions, strict=True))

    def options_from(self, rules_version: int, stored: Mapping[str, Any]) -> dict[str, Any]:
        """Options that were stored under `rules_version`, with what it took for granted written in."""
        return {**self.editions.get(rules_version, Edition()).rules, **stored}

    def edition_of(self, options: Mapping[str, Any]) -> int | None:
        """The earlier `rules_version` whose rules these options ask for, if any."""
        return next((version for version, old in self.editions.items() if old.rules.items() <= options.items()), None)

    def rules_text(self, options: Mapping[str, Any] | None = None) -> str:
        """In Markdown, amended to agree with a setup's `options`. It is empty if the game gives none."""
        text = self._written_rules()
        if options is not None and issubclass(model := self.load("options"), RulesOptions):
            for passage, instead in model.model_construct(**options).amendments():
                # The file may wrap its lines anywhere.
                text = instead.join(re.split(r"\s+".join(map(re.escape, passage.split())), text))
        return text

    def _written_rules(self) -> str:
        if not self.rules:
            return inspect.cleandoc(self.game_class.__doc__ or "")
        package, _, name = self.rules.partition(":")
        try:
            return files(package).joinpath(name).read_text(encoding="utf-8")
        except (ImportError, OSError, TypeError, ValueError) as error:
            raise BrokenGameError(self.name, f"its rules, {self.rules}, cannot be read: {error}") from error

    def described_options(self) -> tuple[Option, ...]:
        """The options that users may set, as plain data."""
        model = self.load("options")
        try:
            return described(model)
        except (AttributeError, LookupError, TypeError, RuntimeError) as error:
            raise BrokenGameError(self.name, f"its options are no model of plain values ({error})") from error

    def checked_options(self, players: int, given: Mapping[str, Any] | None) -> Any:
        """An instance of the options model, if the game can be played with these options by so many."""
        options = checked(self.load("options"), given)
        if not getattr(options, "counts_its_own_seats", False) and players not in self.seats:
            example = ",".join(["you", *["ai"] * (self.seats[0] - 1)])
            cure = f" Try --seats {example}." if self.seats[0] > 2 and players in range(self.seats[0]) else ""
            raise WizardkitError(f"{self.title} takes {self.seats_in_words} players, not {players!r}.{cure}")
        return options
