"""House rules: what the table may change at any moment, because fun comes first. A disc is not among them."""

from collections.abc import Callable
from typing import Any, get_args

from ...core.errors import IllegalMoveError
from .mentions import gist
from .records import mark_map
from .referee import Referee
from .speech import read_speech
from .state import Scene, Standing
from .terms import add_detail
from .turns import mark_objective, stop_casting

_MOST_TYPED_SPELLS, _TYPED_SPELL_SIZE = 8, 60


def overrule(referee: Referee, seat: int, move: dict[str, Any]) -> None:
    """`move` is such as {"overrule": "objective", "number": 0, "met": True}."""
    rule = _RULES.get(move["overrule"]) if isinstance(move["overrule"], str) else None
    if rule is None:
        raise IllegalMoveError(f"The table can overrule these: {', '.join(_RULES)}.")
    rule(referee, seat, move)


def _objective(referee: Referee, seat: int, move: dict[str, Any]) -> None:
    count = len(_scene(referee).objectives)
    number = _number(move.get("number"), count, f"This event has {count} objectives. Type scene to see them.")
    mark_objective(referee, seat, number, met=bool(move.get("met", True)))


def _detail(referee: Referee, seat: int, move: dict[str, Any]) -> None:
    _scene(referee)
    add_detail(referee, seat, read_speech(move.get("text"), needed="Say what to add to the scene.").model_dump())


def _end_event(referee: Referee, seat: int, _: dict[str, Any]) -> None:
    state = referee.state
    if not _scene(referee).major or all(step.kind != "wrap-up" for step in state.agenda):
        raise IllegalMoveError("Only a Major Event that is still being played can be ended.")
    if state.turn and state.turn.text:
        raise IllegalMoveError("Finish this turn first: a spell is in the air.")
    referee.announce("called-off", seat=seat)
    stop_casting(referee)


def _standing(referee: Referee, _: int, move: dict[str, Any]) -> None:
    seat = _wizard(referee, move)
    if move.get("standing") not in get_args(Standing):
        raise IllegalMoveError(f"A wizard is one of: {', '.join(get_args(Standing))}.")
    referee.state.wizards[seat].standing = move["standing"]
    referee.announce("standing", seat=seat, standing=move["standing"])


def _spells(referee: Referee, _: int, move: dict[str, Any]) -> None:
    seat = _wizard(referee, move)
    typed = read_speech(move.get("text"), needed="Name the Spells, with commas between.").text
    names = [gist(name.strip(), _TYPED_SPELL_SIZE) for name in typed.replace(";", ",").split(",") if name.strip()]
    wizard = referee.state.wizards[seat]
    wizard.typed_spells = list(dict.fromkeys([*wizard.typed_spells, *names]))[-_MOST_TYPED_SPELLS:]
    referee.announce("learns", seat=seat, cards=names, discarded=[])


def _note(referee: Referee, seat: int, move: dict[str, Any]) -> None:
    when = (move.get("year"), move.get("term"))
    note = next((note for note in referee.chronicle.notes if (note.year, note.term) == when), None)
    if note is None:
        raise IllegalMoveError("There is no note for that year and Term. Type notes to see them.")
    speech = read_speech(move.get("text"))
    lists = {"characters": list(note.characters), "unsolved": list(note.unsolved)}
    referee.announce("note", seat=seat, **note._replace(text=speech.text, by=speech.by)._asdict() | lists)


def _map(referee: Referee, seat: int, move: dict[str, Any]) -> None:
    if referee.options.mode != "campaign":
        raise IllegalMoveError("Only a campaign has a map.")
    mark_map(referee, seat, read_speech(move.get("text"), needed="Name a place."), visited=[])


def _scene(referee: Referee) -> Scene:
    if referee.state.scene is None:
        raise IllegalMoveError("No event is being played just now.")
    return referee.state.scene


def _wizard(referee: Referee, move: dict[str, Any]) -> int:
    return _number(move.get("seat"), referee.players, f"The wizards' seats are 1 to {referee.players}.")


def _number(value: object, count: int, message: str) -> int:
    if type(value) is not int or not 0 <= value < count:
        raise IllegalMoveError(message)
    return value


_RULES: dict[str, Callable[[Referee, int, dict[str, Any]], None]] = {
    "objective": _objective,
    "detail": _detail,
    "end-event": _end_event,
    "standing": _standing,
    "spells": _spells,
    "note": _note,
    "map": _map,
}
