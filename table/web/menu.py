"""What the host can choose: the games, their options and the opponents' levels."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from typing import Any, ClassVar

from pydantic import BaseModel, SerializerFunctionWrapHandler, model_serializer

from ...agents.names import LEVELS
from ...core.errors import BrokenGameError, WizardkitError, unknown_name, warn_once
from ...games.catalog import game_specs
from ...games.spec import GameSpec
from ..host import DEFAULT_AI

HOST = "host"
_SHOWN = ("title", "about", "icon", "colour", "levels", "communal", "takes_cards")


class Place(BaseModel):
    name: str = ""
    owner: str = ""
    """HOST, or the digest of a browser's token."""
    free: bool = True
    """Whether anyone at the table may take it."""
    away: bool = False
    """Whether it is its owner's again as soon as they return. The AI may have it meanwhile."""
    covered: bool = False
    """Whether its device may be in the hands of somebody who has just given up another seat on it."""

    @property
    def is_taken(self) -> bool:
        return bool(self.owner) and not self.free

    @model_serializer(mode="wrap")
    def _stored(self, fields: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """The passing states are written only while they hold."""
        return {name: value for name, value in fields(self).items() if value or name not in ("away", "covered")}


class Offer:
    """An entry on the home page. Each game has one, and its spec may name a subclass for another."""

    communal: ClassVar[bool] = False
    """Every browser at the table acts for all of its people."""

    def __init__(self, spec: GameSpec) -> None:
        self.spec, self.name, self.title, self.about = spec, spec.name, spec.title, spec.about
        self.icon, self.colour, self.seats, self.usual = spec.icon, spec.colour, spec.seats, spec.usual_seats
        self.options = spec.described_options()
        self.levels = tuple(LEVELS) if spec.ai else ()
        """Easiest first, which is the default. A browser can name no other bot."""

    @property
    def takes_cards(self) -> bool:
        """People who share every seat have a boxed game, with its own."""
        return bool(self.spec.cards) and not self.communal

    def as_json(self) -> dict[str, Any]:
        words = {name: getattr(self, name) for name in _SHOWN}
        seats = {"fewest": self.seats[0], "most": self.seats[-1], "usual": self.usual}
        options = [asdict(option) for option in self.options]
        return {"game": self.spec.name, "narrated": self.spec.narrated, "options": options, **words, **seats}

    def covers(self, options: Mapping[str, Any]) -> bool:
        """Whether a saved game with these options belongs to this entry."""
        return True

    def arrange(self, given: Mapping[str, Any], seats: int | None, name: str) -> tuple[dict[str, Any], list[Place]]:
        """The rules options and the places of a new table, from what its host chose."""
        self.check_options(given)
        self.check_seats(seats := self.usual if seats is None else seats)
        self.spec.checked_options(seats, given)
        return dict(given), [Place(name=name, owner=HOST, free=False), *(Place() for _ in range(seats - 1))]

    def bot(self, level: str) -> str:
        return level if level in self.levels else DEFAULT_AI

    def checked_level(self, level: str | None) -> str:
        if level and level not in self.levels:
            raise unknown_name("level", level, self.levels or ["none, in this game"])
        return level or next(iter(self.levels), "")

    def check_options(self, given: Mapping[str, Any]) -> None:
        """A browser may choose only from what it was shown."""
        options = {option.name: option for option in self.options}
        for name, value in given.items():
            if name not in options:
                raise unknown_name("option", name, options)
            option = options[name]
            if option.choices and value not in dict(option.choices):
                raise WizardkitError(f"{option.label} cannot be {value!r:.40}.")
            if option.bounds and not (type(value) in (int, float) and option.bounds[0] <= value <= option.bounds[1]):
                raise WizardkitError(f"{option.label} goes from {option.values}.")

    def check_seats(self, count: int) -> None:
        if count not in self.seats:
            raise WizardkitError(f"{self.title} has {self.spec.seats_in_words} seats.")


@cache
def offers() -> dict[str, Offer]:
    """By name. A broken game is left out, with a warning."""
    first, second = [], []
    for spec in game_specs():
        try:
            first.append(Offer(spec))
            second += [spec.subclass("offer", Offer)(spec)] if spec.offer else []
        except BrokenGameError as error:
            warn_once(str(error))
    return {offer.name: offer for offer in first} | {offer.name: offer for offer in second}


def offer_of(game: str, options: Mapping[str, Any]) -> str | None:
    """The entry that a saved game belongs to, if the game is installed."""
    fitting = (name for name, each in reversed(offers().items()) if each.spec.name == game and each.covers(options))
    return next(fitting, None)
