"""Going over a saved game: one seat's chances as it went, and the decisions that cost it most."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..agents.competitions import competition
from ..agents.names import for_rules
from ..agents.plans import Plan, move_of, plan_of
from ..agents.search import Budget, Search
from ..core.errors import IllegalMoveError, WizardkitError
from ..core.statistics import Z_95
from ..core.text import one_line
from ..games.interface import Decision, Event, Game, Move
from .audience import is_over, looking_on
from .commentary import Player
from .host import PERSON, Host, people_in
from .saves import Save, read_history
from .table import restored

COSTLIEST = 3
_FIRST_LOOK = Budget(playouts=700)
_WORLDS_FOR_FIRST_LOOK = 60
_SECOND_LOOKS = 6
_SHARE_OF_FIRST_LOOKS = 0.6
_WORLDS_FOR_SECOND_LOOK = 600


@dataclass(frozen=True)
class Point:
    turn: float
    """A turn's decisions are spread out between its number and the next."""
    chance: float


@dataclass(frozen=True)
class Mistake:
    turn: int
    point: int
    """Its place in the review's `chances`."""
    situation: str
    played: str
    better: str
    why: str
    cost: float
    """In the chance of winning, by what the seat could see at the time."""
    margin: float


@dataclass(frozen=True)
class Review:
    game: str
    seat: int
    wizard: str
    result: str
    """One of won, lost, drew and unfinished."""
    chances: list[Point]
    mistakes: list[Mistake]
    """Costliest first. A cost that is within its margin does not count."""
    unjudged: int
    """Moves that no bot could make, such as resigning or a spell outside the grammar."""
    delegated: int
    """Moves that an AI made in the person's place, which are not held against them."""


class _Choice(NamedTuple):
    view: Any
    decision: Decision
    move: Move


class _Doubt(NamedTuple):
    cost: float
    margin: float
    place: int
    played: Plan
    better: Plan


def review(
    path: Path,
    seat: int | None = None,
    progress: Callable[[float], None] = lambda _: None,
    player: Player = lambda seat: "",
) -> Review:
    """`seat` counts from 0, and is by default the first person's. Only that seat's own views are used."""
    history = _without_undone(whole := read_history(path))
    header, last = history[-1].header, history[-1]
    spec = header.spec(path)
    if (coach_type := spec.subclass("host", Host).coach) is None:
        raise WizardkitError(f"{path} cannot be reviewed, because {spec.title} has no coach.")
    seat = _seat_to_review(whole, seat, path)
    game = restored(last, path)
    wizards, result = _wizards(history[0].events, len(header.seats)), _result(last.events, seat)
    choices = _choices(game, history, seat, path)
    if not choices:
        raise WizardkitError(f"Seat {seat + 1} has made no move yet in {path}, so there is nothing to review.")
    champion, coach, rng = (
        competition(header.game).champion(for_rules(header.game, "champion", game.setup.options)),
        coach_type(lambda seat: player(seat) or wizards[seat]),
        np.random.default_rng(0),
    )
    chances = [float(champion.weigh(*choice.view.encode())[1][0]) for choice, _ in choices]  # type: ignore[index]
    plans = {place: _plan(choice) for place, (choice, own) in enumerate(choices) if own}
    judged = {place: played for place, played in plans.items() if played is not None}
    searches = {place: Search(header.game, champion, choices[place][0].view, rng) for place in judged}

    suspects = []
    for done, (place, played) in enumerate(judged.items(), 1):
        if (better := searches[place].best_plan(_FIRST_LOOK)) != played:
            suspects.append(_weigh(searches[place], place, played, better, _WORLDS_FOR_FIRST_LOOK))
        progress(_SHARE_OF_FIRST_LOOKS * done / len(judged))
    # The worst by a first look are partly just the unluckiest, so they are weighed again on fresh games.
    worst, doubts = sorted(suspects, reverse=True)[:_SECOND_LOOKS], []
    for done, each in enumerate(worst, 1):
        doubts.append(_weigh(searches[each.place], *each[2:], _WORLDS_FOR_SECOND_LOOK))
        progress(_SHARE_OF_FIRST_LOOKS + (1 - _SHARE_OF_FIRST_LOOKS) * done / len(worst))

    mistakes = []
    for doubt in sorted((each for each in doubts if each.cost > each.margin), reverse=True)[:COSTLIEST]:
        view, decision, move = choices[doubt.place][0]
        better_move = move_of(view, doubt.better)
        told = (coach.say(view, decision, move), coach.say(view, decision, better_move))
        where = (int(view.table.turn), doubt.place, coach.situation(view, decision))
        why = coach.why_rather(view, decision, better_move, move)
        mistakes.append(Mistake(*where, *told, why, doubt.cost, doubt.margin))
    points = _spread([int(choice.view.table.turn) for choice, _ in choices], chances)
    if result != "unfinished":
        drawn = competition(header.game).engine.for_view(choices[0][0].view).draw_reward
        reward = {"won": 1.0, "lost": -1.0, "drew": drawn}[result]
        points.append(Point(int(points[-1].turn) + 1, round((reward + 1) / 2, 4)))
    unjudged, delegated = list(plans.values()).count(None), len(choices) - len(plans)
    return Review(header.game, seat, wizards[seat], result, points, mistakes, unjudged, delegated)


def _seat_to_review(history: list[Save], seat: int | None, path: Path) -> int:
    """A review shows a seat's cards and bids, so until the end it is only for a person who plays alone."""
    save = replace(history[-1], events=[event for point in history for event in point.events])
    allowed, seats = None if is_over(save.events) else looking_on(save), range(len(save.header.seats))
    if seat is None:
        seat = next(iter(allowed or people_in(save.header.seats) or people_in(save.seats)), 0)
    if seat not in seats:
        raise WizardkitError(f"The seats in {path} are numbered 1 to {len(seats)}.")
    if allowed is not None and seat not in allowed:
        raise WizardkitError(f"{path} is not over, and a review would show seat {seat + 1}'s secrets. Finish it first.")
    return seat


def _without_undone(history: list[Save]) -> list[Save]:
    """Going back returns to an earlier snapshot, and what came after that no longer counts."""
    kept: list[Save] = []
    for point in history:
        same = (
            [place for place, each in enumerate(kept) if each.snapshot == point.snapshot] if _goes_back(point) else []
        )
        if same:
            del kept[same[-1] + 1 :]
        else:
            kept.append(point)
    return kept


def _goes_back(point: Save) -> bool:
    return any(event["type"] in ("retracted", "cancelled") for event in point.events)


def _choices(game: Game[Any], history: list[Save], seat: int, path: Path) -> list[tuple[_Choice, bool]]:
    """Each of the seat's decisions, and whether it is theirs to answer for: not made by an AI standing in."""
    ever_a_person = any(point.seats[seat : seat + 1] == [PERSON] for point in history)
    found: list[tuple[_Choice, bool]] = []
    made_before_rulings: list[int] = []
    for before, after in pairwise(history):
        if appeal := next((event for event in after.events if event["type"] == "overruled"), None):
            for _ in made_before_rulings[-appeal.get("rulings", 1) :]:  # It goes back over so many rulings.
                del found[made_before_rulings.pop() :]
            continue
        for event in (each for each in after.events if each["type"] == "move" and each.get("seat") == seat):
            try:
                game.restore(before.snapshot)
            except ValueError as error:
                raise WizardkitError(f"{path} is damaged at move {before.moves}: {error}.") from error
            for decision in (each for each in game.pending() if each.seat == seat):
                own = (before.seats[seat : seat + 1] == [PERSON] and not event.get("stand_in")) or not ever_a_person
                found.append((_Choice(game.view(seat), decision, event.get("move")), own))
        made_before_rulings += [len(found) for event in after.events if event["type"] == "ruling"]
    return found


def _plan(choice: _Choice) -> Plan | None:
    try:
        return plan_of(choice.view, choice.move)
    except IllegalMoveError:  # such as resigning
        return None


def _weigh(search: Search, place: int, played: Plan, better: Plan, worlds: int) -> _Doubt:
    gains = np.diff(search.chances([played, better], worlds))
    return _Doubt(float(gains.mean()), Z_95 * float(gains.std()) / worlds**0.5, place, played, better)


def _spread(turns: list[int], chances: list[float]) -> list[Point]:
    return [
        Point(round(turn + turns[:place].count(turn) / turns.count(turn), 3), round(chance, 4))
        for place, (turn, chance) in enumerate(zip(turns, chances, strict=True))
    ]


def _wizards(opening: list[Event], players: int) -> list[str]:
    named = next((event.get("wizards") for event in opening if event["type"] == "start"), None)
    is_whole = isinstance(named, list) and len(named) == players
    return [one_line(str(named[seat])) if named and is_whole else f"Seat {seat + 1}" for seat in range(players)]


def _result(events: list[Event], seat: int) -> str:
    winners = next((event.get("winners") for event in events if event["type"] == "end"), None)
    if not isinstance(winners, list):
        return "unfinished"
    return "won" if winners == [seat] else "drew" if seat in winners or not winners else "lost"
