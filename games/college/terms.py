"""The calendar: years, Terms, and the Minor and Major Events in them."""

from ..interface import Move
from ..moves import BY_PERSON
from .cards import TERMS
from .context import CollegeContext, Question, Work
from .mentions import gist, targets_in, things_in
from .options import laps_of_talk, rounds_in_a_major_event
from .speech import Speech, read_speech
from .state import Objective, Pile, Scene, Step
from .students import first_offer
from .timetable import major_events, minor_events

_DETAIL_SIZE, _MOST_DETAILS, _MOST_NEWCOMERS = 200, 8, 8


def begin_game(context: CollegeContext, _: int) -> None:
    state, options = context.state, context.options
    state.reader = options.reader - 1
    state.majors = major_events(context.cards, options.years_played, context.random())
    if options.mode != "standard":
        state.minors = minor_events(context.cards, options.years_played, context.random())
    context.announce("start", mode=options.mode, players=context.players)
    context.then(Step("year"))


def begin_year(context: CollegeContext, _: int) -> None:
    state = context.state
    state.year, state.term = state.year + 1, 0
    new = [seat for seat, wizard in enumerate(state.wizards) if wizard.face is None]
    offers = [first_offer(context)] * len(new)
    held = {number for wizard in state.wizards for number in wizard.spells + wizard.items}
    state.spells, state.items = (
        Pile(deck=context.deck_of((number for number in context.numbers(kind) if number not in held), offers))
        for kind in ("spell", "item")
    )
    if context.options.mode == "campaign":
        context.announce("year", year=state.year, returning=[wizard.name for wizard in state.wizards if wizard.name])
    speakers = [seat for seat in context.clockwise(context.options.volunteer - 1) if seat in new]
    context.then(
        *(Step("character", seat) for seat in new),
        Step("second-colours"),
        *(Step("first-spells", seat) for seat in new),
        *(Step("introduce", seat) for seat in speakers if context.options.career),
        Step("term"),
    )


def begin_term(context: CollegeContext, _: int) -> None:
    state, options = context.state, context.options
    if (state.year, state.term) != (1, 0):
        state.reader = context.left_of(state.reader)
    state.term, state.scene, state.visited = state.term + 1, None, []
    context.refill_bag()
    context.announce("term", year=state.year, term=state.term)
    seats = range(context.players)
    if options.career:
        context.then(Step("minor"), Step("major"), Step("end-term"))
        context.then(*(Step("class", seat) for seat in seats))
    else:
        context.then(*([Step("minor")] if options.mode == "standard-plus" else []), Step("major"), Step("end-term"))
        context.then(*(Step("extra-spell", seat) for seat in seats if state.term > 1))


def begin_minor_event(context: CollegeContext, _: int) -> None:
    _read_event(context, context.state.minors.pop(0), rounds=1)
    context.then(Step("round"), Step("awards"))


def begin_major_event(context: CollegeContext, _: int) -> None:
    state = context.state
    if context.options.mode != "standard":
        state.reader = context.left_of(state.reader)
    _read_event(context, state.majors.pop(0), rounds_in_a_major_event(context.players))
    speakers = context.clockwise(context.left_of(state.reader)) * laps_of_talk(context.players)
    context.then(*(Step("detail", seat) for seat in speakers), Step("round"), Step("wrap-up"))


def add_detail(context: CollegeContext, seat: int, move: Move) -> None:
    speech, scene = read_speech(move), context.scene
    if speech.text:
        scene.details = [*scene.details, gist(speech.text, _DETAIL_SIZE)][-_MOST_DETAILS:]
        welcome(context, speech)
    scene.spoken += 1
    context.say("detail", seat, speech)


def welcome(context: CollegeContext, speech: Speech) -> None:
    """Add to the scene whoever a line brings in. The longest-serving newcomers make room."""
    scene = context.scene
    for name in things_in(speech.text, only_new=True)[:2] if speech.by == BY_PERSON else speech.arrivals:
        if not targets_in(name, scene.cast):
            scene.cast.append(name)
            scene.newcomers.append(name)
    while len(scene.newcomers) > _MOST_NEWCOMERS:
        scene.cast.remove(scene.newcomers.pop(0))


def begin_round(context: CollegeContext, _: int) -> None:
    scene = context.scene
    if scene.round < scene.rounds:
        scene.round += 1
        context.announce("round", round=scene.round, of=scene.rounds)
        casters = context.clockwise(context.left_of(context.state.reader))
        context.then(*(Step("turn", seat) for seat in casters), Step("round"))


def begin_aftermath(context: CollegeContext, _: int) -> None:
    scene = context.scene
    context.state.turn, scene.spoken = None, 0
    context.announce("outcome", objectives=[objective.model_dump() for objective in scene.objectives])
    last = scene.last_resolver if scene.last_resolver >= 0 else context.state.reader
    speakers = context.clockwise(context.left_of(last)) * laps_of_talk(context.players)
    context.then(*(Step("aftermath", seat) for seat in speakers))


def add_aftermath(context: CollegeContext, seat: int, move: Move) -> None:
    context.say("aftermath", seat, read_speech(move))
    context.scene.spoken += 1


def end_term(context: CollegeContext, _: int) -> None:
    state, options = context.state, context.options
    if options.career:
        context.then(Step("term" if state.term < TERMS else "graduation"))
    elif state.term < TERMS:
        context.then(Step("play-on", state.reader))
    if options.mode == "campaign":
        context.then(Step("note", state.reader), Step("map", state.reader))


def play_on(context: CollegeContext, _: int, move: Move) -> None:
    if move:
        context.then(Step("term"))


def _read_event(context: CollegeContext, number: int, rounds: int) -> None:
    card = context.cards[number]
    named = [*card.people, *card.things] or things_in(" ".join([card.text, *card.objectives]))
    context.state.turn = None
    context.state.played.append(number)
    context.state.visited.append(card.place)
    context.state.scene = Scene(
        card=number,
        major=card.kind == "major",
        title=card.name,
        text=card.text,
        place=card.place,
        objectives=[Objective(text=text) for text in card.objectives],
        cast=named,
        rounds=rounds,
    )
    context.announce(
        card.kind,
        reader=context.state.reader,
        title=card.name,
        text=card.text,
        place=card.place,
        picture=card.picture,
        objectives=list(card.objectives),
        prize=card.prize if card.award else "",
    )


WORK: dict[str, Work] = {
    "game": begin_game,
    "year": begin_year,
    "term": begin_term,
    "minor": begin_minor_event,
    "major": begin_major_event,
    "round": begin_round,
    "wrap-up": begin_aftermath,
    "end-term": end_term,
}
QUESTIONS = {
    "detail": Question(add_detail, prose=True),
    "aftermath": Question(add_aftermath, prose=True),
    "play-on": Question(play_on, lambda context, seat: (False, True), shared=True),
}
