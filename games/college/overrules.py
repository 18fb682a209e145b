"""House rules: what the table may change at any moment, because fun comes first. A disc is not among them."""

from collections.abc import Callable
from typing import Any, get_args

from ...core.errors import IllegalMoveError
from .context import CollegeContext
from .mentions import gist
from .speech import read_speech
from .state import Scene, Standing
from .term_notes import mark_map
from .terms import add_detail
from .turns import mark_objective, stop_casting

_MOST_TYPED_SPELLS, _TYPED_SPELL_SIZE = 8, 60


def overrule(context: CollegeContext, seat: int, move: dict[str, Any]) -> None:
    """`move` is such as {"overrule": "objective", "number": 0, "met": True}."""
    rule = _RULES.get(move["overrule"]) if isinstance(move["overrule"], str) else None
    if rule is None:
        raise IllegalMoveError(f"The table can overrule these: {', '.join(_RULES)}.")
    rule(context, seat, move)


def _objective(context: CollegeContext, seat: int, move: dict[str, Any]) -> None:
    count = len(_scene(context).objectives)
    number = _number(move.get("number"), count, f"This event has {count or 'no'} objective{'s' * (count != 1)}.")
    mark_objective(context, seat, number, met=bool(move.get("met", True)))


def _detail(context: CollegeContext, seat: int, move: dict[str, Any]) -> None:
    _scene(context)
    add_detail(context, seat, read_speech(move.get("text"), needed="Say what to add to the scene.").model_dump())


def _end_event(context: CollegeContext, seat: int, _: dict[str, Any]) -> None:
    state = context.state
    if not _scene(context).major or all(step.kind != "wrap-up" for step in state.agenda):
        raise IllegalMoveError("Only a Major Event that is still being played can be ended.")
    if state.turn and state.turn.text:
        raise IllegalMoveError("Finish this turn first: a spell is in the air.")
    context.announce("called-off", seat=seat)
    stop_casting(context)


def _standing(context: CollegeContext, _: int, move: dict[str, Any]) -> None:
    seat = _wizard(context, move)
    if move.get("standing") not in get_args(Standing):
        raise IllegalMoveError(f"A wizard is one of: {', '.join(get_args(Standing))}.")
    context.state.wizards[seat].standing = move["standing"]
    context.announce("standing", seat=seat, standing=move["standing"])


def _spells(context: CollegeContext, _: int, move: dict[str, Any]) -> None:
    """The list replaces the one that the wizard had, which is how a misspelt Spell is put right."""
    seat = _wizard(context, move)
    typed = read_speech(move.get("text")).text.replace(";", ",").split(",")
    names = list(dict.fromkeys(gist(name.strip(), _TYPED_SPELL_SIZE) for name in typed if name.strip()))
    if not 0 < len(names) <= _MOST_TYPED_SPELLS:
        raise IllegalMoveError(f"Name 1 to {_MOST_TYPED_SPELLS} Spells, with commas between.")
    wizard = context.state.wizards[seat]
    before, wizard.typed_spells = wizard.typed_spells, names
    for name in before:
        if name not in names:
            context.announce("forgets", seat=seat, card=name)
    if new := [name for name in names if name not in before]:
        context.announce("learns", seat=seat, cards=new, discarded=[])


def _note(context: CollegeContext, seat: int, move: dict[str, Any]) -> None:
    when = (move.get("year"), move.get("term"))
    note = next((note for note in context.chronicle.notes if (note.year, note.term) == when), None)
    if note is None:
        raise IllegalMoveError("There is no note for that year and Term. Type notes to see them.")
    speech = read_speech(move.get("text"), needed="Write the new note. The old one stays until you do.")
    lists = {"characters": list(note.characters), "unsolved": list(note.unsolved)}
    context.announce("note", seat=seat, **note._replace(text=speech.text, by=speech.by)._asdict() | lists)


def _map(context: CollegeContext, seat: int, move: dict[str, Any]) -> None:
    if context.options.mode != "campaign":
        raise IllegalMoveError("Only a campaign has a map.")
    mark_map(context, seat, read_speech(move.get("text"), needed="Name a place."), visited=[])


def _scene(context: CollegeContext) -> Scene:
    if context.state.scene is None:
        raise IllegalMoveError("No event is being played just now.")
    return context.state.scene


def _wizard(context: CollegeContext, move: dict[str, Any]) -> int:
    return _number(
        move.get("seat"), context.players, f"There is no wizard in that seat. The last is seat {context.players}."
    )


def _number(value: object, count: int, message: str) -> int:
    if type(value) is not int or not 0 <= value < count:
        raise IllegalMoveError(message)
    return value


_RULES: dict[str, Callable[[CollegeContext, int, dict[str, Any]], None]] = {
    "objective": _objective,
    "detail": _detail,
    "end-event": _end_event,
    "standing": _standing,
    "spells": _spells,
    "note": _note,
    "map": _map,
}
