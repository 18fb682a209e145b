"""Reading what a user has chosen for each seat of a new game, such as wizards and hands."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..core.errors import WizardkitError, unknown_name


def for_each_seat(given: Any, players: int, option: str) -> list[Any]:
    """From a list with an entry for each seat, or a dict by seat. None leaves that seat to chance."""
    if given is None:
        return [None] * players
    if isinstance(given, Mapping) and all(seat in range(players) for seat in given):
        return [given.get(seat) for seat in range(players)]
    if isinstance(given, list | tuple) and len(given) == players:
        return list(given)
    raise WizardkitError(
        f"{option} is a list with an entry for each of the {players} seats, or a dict by seat from 0 to {players - 1}. "
        f"It cannot be {given!r:.60}."
    )


def chosen_hands(given: Any, players: int, most: int, names: Sequence[Sequence[str]], what: str) -> list[list[int]]:
    """`names` holds all that each card can be called. A name that several cards share means the first one left."""
    hands, taken = [], set[int]()
    for seat, hand in enumerate(for_each_seat(given, players, "hands")):
        if not (isinstance(hand := [] if hand is None else hand, list | tuple) and len(hand) <= most):
            raise WizardkitError(f"hands[{seat}] is a list of up to {most} {what}s, not {hand!r:.60}.")
        hands.append([pick(name, names, taken, what) for name in hand])
    return hands


def pick(name: object, names: Sequence[Sequence[str]], taken: set[int], what: str) -> int:
    """The first of that name that is not yet `taken`, which it then is."""
    wanted = str(name).strip().casefold()
    found = [number for number, called in enumerate(names) if wanted in map(str.casefold, called)]
    if not found:
        raise unknown_name(what, str(name), [called[0] for called in names])
    if (number := next((number for number in found if number not in taken), None)) is None:
        raise WizardkitError(f"The {what} {name!r} is chosen too often: the game has {len(found)}.")
    taken.add(number)
    return number
