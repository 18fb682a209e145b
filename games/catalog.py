"""The games by name, from the entry-point group `wizardkit.games`. Each is imported when first asked for."""

import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from os import PathLike
from pathlib import Path
from secrets import randbelow
from typing import Any

from ..core.errors import BrokenGameError, WizardkitError, unknown_name, warn_once
from .interface import Game, Setup
from .spec import ANY_SEATS, GameSpec, Part

GROUP = "wizardkit.games"
_CHECKOUT = Path(__file__).parent.parent / "pyproject.toml"
_SKIPPED_SHOWN = 5


@cache
def _registered() -> dict[str, dict[str, EntryPoint]]:
    """For each name, the packages that claim it. Our own games come first."""
    claims = [(entry.dist.name if entry.dist else entry.module, entry) for entry in entry_points(group=GROUP)]
    if _CHECKOUT.is_file():
        # A checkout may not be installed, or may have changed since it was.
        ours = tomllib.loads(_CHECKOUT.read_text(encoding="utf-8"))["project"]["entry-points"][GROUP]
        claims = [claim for claim in claims if claim[0] != "wizardkit"]
        claims += [("wizardkit", EntryPoint(name, value, GROUP)) for name, value in ours.items()]
    found: dict[str, dict[str, EntryPoint]] = {}
    for package, entry in sorted(claims, key=lambda claim: (claim[0] != "wizardkit", claim[1].name, claim[0])):
        found.setdefault(entry.name, {})[package] = entry
    return found


def game_names(package: str | None = None) -> list[str]:
    """All of them, or one package's. Nothing is imported, so a broken game is among them."""
    return [name for name, claims in _registered().items() if package is None or package in claims]


@cache
def game_spec(name: str) -> GameSpec:
    if name not in _registered():
        _registered.cache_clear()  # It may have been installed since this process began.
    if name not in _registered():
        raise unknown_name("game", str(name), game_names())
    (package, entry), *rivals = _registered()[name].items()
    if rivals:
        others = " and ".join(other for other, _ in rivals)
        if package != "wizardkit":
            raise BrokenGameError(name, f"{package} and {others} each add a game of that name")
        warn_once(f"The game {name!r} from {others} is left out, because wizardkit has one of that name.")
    try:
        found = entry.load()
    except (Exception, SystemExit) as error:
        raise BrokenGameError(name, f"importing {entry.value} raised {type(error).__name__}: {error}") from error
    if not isinstance(found, GameSpec):
        return _bare_spec(GameSpec(name=name, game=found))
    if found.name != name:
        raise BrokenGameError(name, f"its GameSpec is named {found.name!r}, and the two must agree")
    return found


def _bare_spec(spec: GameSpec) -> GameSpec:
    """A class does not say how many play it, so the usual table is the smallest that it deals, and solo is last."""
    kind = spec.game_class
    for players in (*ANY_SEATS[1:], 1):
        with suppress(Exception):
            kind(Setup(players, 0))
            return replace(spec, usual_seats=players)
    return spec


def game_specs(having: Part = "game") -> list[GameSpec]:
    """Every game that has that part. A broken one is left out, with a warning."""
    specs = []
    for name in game_names():
        try:
            specs.append(game_spec(name))
        except BrokenGameError as error:
            warn_once(str(error))
    return [spec for spec in specs if getattr(spec, having) is not None]


def new_game(
    name: str,
    players: int,
    *,
    seed: int | None = None,
    rules: Mapping[str, Any] | None = None,
    cards: str | PathLike[str] | None = None,
) -> Game[Any]:
    """Deal a game. `rules` holds its options, and `cards` names a card file to use in place of its own."""
    return game_spec(name).game_class(new_setup(name, players, seed, rules, cards))


def new_setup(
    name: str, players: int, seed: int | None, rules: Mapping[str, Any] | None, cards: str | PathLike[str] | None
) -> Setup:
    """With its options checked and spelt out, so that a save outlives changes to the defaults."""
    if seed is not None and seed < 0:
        raise WizardkitError(f"A seed is 0 or more, not {seed}.")
    # Too many to search for the one that deals a known hand, yet exact in any reader of JSON.
    seed = randbelow(2**53) if seed is None else seed
    spec = game_spec(name)
    offered = {each.name: each.default for each in spec.described_options() if each.default is not None}
    options = spec.checked_options(players, offered | dict(rules or {}))
    return Setup(players, seed, options.model_dump(mode="json"), load_cards(name, cards))


def load_cards(name: str, cards: str | PathLike[str] | None) -> Any:
    """A card file, in the form that `Setup.cards` takes. Whatever had to be inferred is logged as a warning."""
    if cards is None:
        return None
    from .card_format import as_json  # slow to import

    file = game_spec(name).card_format.read(Path(cards))
    for problem in file.skipped[:_SKIPPED_SHOWN]:
        warn_once(f"{Path(cards).name}: Skipped {problem}.")
    if (more := len(file.skipped) - _SKIPPED_SHOWN) > 0:
        warn_once(f"{Path(cards).name}: Skipped {more:,} more, which `wizardkit cards check {name}` lists.")
    for note in file.notes:
        warn_once(f"{Path(cards).name}: {note}")
    return as_json(file.cards)


def game_for_cards(path: Path) -> str | None:
    """The game with most of the file's columns, if there is just one. A plain list has none."""
    known, refusals = {}, []
    for spec in game_specs("cards"):
        try:
            known[spec.name] = len(spec.card_format.open(path).columns)
        except WizardkitError as error:  # One game may find its cards in a pack where the others cannot.
            refusals.append(error)
    if not known:
        raise refusals[0]
    best = [name for name, count in known.items() if count == max(known.values())]
    return best[0] if len(best) == 1 else None
