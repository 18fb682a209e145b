"""What a campaign writes down after each Term: a note for the chronicle, and changes to the map."""

from ..interface import Move
from .campus import read_changes
from .context import CollegeContext, Question
from .speech import Speech, read_speech


def file_note(context: CollegeContext, seat: int, move: Move) -> None:
    speech, state, scene = read_speech(move), context.state, context.scene
    card_people = () if scene.card is None else context.cards[scene.card].people[:1]
    students = [wizard.name for wizard in state.wizards]
    known = {name for note in context.chronicle.notes for name in note.characters}
    context.say(
        "note",
        seat,
        speech,
        year=state.year,
        term=state.term,
        title=scene.title,
        place=scene.place,
        characters=[name for name in dict.fromkeys([*students, *card_people, *scene.newcomers]) if name not in known],
        unsolved=[scene.objectives[number].text for number in scene.standing],
    )


def update_map(context: CollegeContext, seat: int, move: Move) -> None:
    """Wherever this Term's events took place goes on the map, whether or not the line names it."""
    mark_map(context, seat, read_speech(move), visited=context.state.visited)


def mark_map(context: CollegeContext, seat: int, speech: Speech, visited: list[str]) -> None:
    changes = read_changes(speech.text, context.chronicle.places, visited, [card.place for card in context.cards])
    context.say("map", seat, speech, year=context.state.year, changes=[change._asdict() for change in changes])


QUESTIONS = {
    "note": Question(file_note, prose=True, shared=True),
    "map": Question(update_map, prose=True, shared=True),
}
