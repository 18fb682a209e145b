"""The calendar: years, Terms, and the Minor and Major Events in them."""

from ..interface import Move
from ..moves import BY_PERSON
from .cards import TERMS
from .mentions import gist, targets_in, things_in
from .options import laps_of_talk, rounds_in_a_major_event
from .referee import Question, Referee, Work
from .speech import Speech, read_speech
from .state import Objective, Pile, Scene, Step
from .students import first_offer
from .timetable import major_events, minor_events

_DETAIL_SIZE, _MOST_DETAILS, _MOST_NEWCOMERS = 200, 8, 8


def begin_game(referee: Referee, _: int) -> None:
    state, options = referee.state, referee.options
    state.reader = options.reader - 1
    state.majors = major_events(referee.cards, options.years_played, referee.random())
    if options.mode != "standard":
        state.minors = minor_events(referee.cards, options.years_played, referee.random())
    referee.announce("start", mode=options.mode, players=referee.players)
    referee.then(Step("year"))


def begin_year(referee: Referee, _: int) -> None:
    state = referee.state
    state.year, state.term = state.year + 1, 0
    new = [seat for seat, wizard in enumerate(state.wizards) if wizard.face is None]
    offers = [first_offer(referee)] * len(new)
    held = {number for wizard in state.wizards for number in wizard.spells + wizard.items}
    state.spells, state.items = (
        Pile(deck=referee.deck_of((number for number in referee.numbers(kind) if number not in held), offers))
        for kind in ("spell", "item")
    )
    if referee.options.mode == "campaign":
        referee.announce("year", year=state.year, returning=[wizard.name for wizard in state.wizards if wizard.name])
    speakers = [seat for seat in referee.clockwise(referee.options.volunteer - 1) if seat in new]
    referee.then(
        *(Step("character", seat) for seat in new),
        Step("second-colours"),
        *(Step("first-spells", seat) for seat in new),
        *(Step("introduce", seat) for seat in speakers if referee.options.career),
        Step("term"),
    )


def begin_term(referee: Referee, _: int) -> None:
    state, options = referee.state, referee.options
    if (state.year, state.term) != (1, 0):
        state.reader = referee.left_of(state.reader)
    state.term, state.scene, state.visited = state.term + 1, None, []
    referee.refill_bag()
    referee.announce("term", year=state.year, term=state.term)
    seats = range(referee.players)
    if options.career:
        referee.then(Step("minor"), Step("major"), Step("end-term"))
        referee.then(*(Step("class", seat) for seat in seats))
    else:
        referee.then(*([Step("minor")] if options.mode == "standard-plus" else []), Step("major"), Step("end-term"))
        referee.then(*(Step("extra-spell", seat) for seat in seats if state.term > 1))


def begin_minor_event(referee: Referee, _: int) -> None:
    _read_event(referee, referee.state.minors.pop(0), rounds=1)
    referee.then(Step("round"), Step("awards"))


def begin_major_event(referee: Referee, _: int) -> None:
    state = referee.state
    if referee.options.mode != "standard":
        state.reader = referee.left_of(state.reader)
    _read_event(referee, state.majors.pop(0), rounds_in_a_major_event(referee.players))
    speakers = referee.clockwise(referee.left_of(state.reader)) * laps_of_talk(referee.players)
    referee.then(*(Step("detail", seat) for seat in speakers), Step("round"), Step("wrap-up"))


def add_detail(referee: Referee, seat: int, move: Move) -> None:
    speech, scene = read_speech(move), referee.scene
    if speech.text:
        scene.details = [*scene.details, gist(speech.text, _DETAIL_SIZE)][-_MOST_DETAILS:]
        welcome(referee, speech)
    scene.spoken += 1
    referee.say("detail", seat, speech)


def welcome(referee: Referee, speech: Speech) -> None:
    """Add to the scene whoever a line brings in. The longest-serving newcomers make room."""
    scene = referee.scene
    for name in things_in(speech.text, only_new=True)[:2] if speech.by == BY_PERSON else speech.arrivals:
        if not targets_in(name, scene.cast):
            scene.cast.append(name)
            scene.newcomers.append(name)
    while len(scene.newcomers) > _MOST_NEWCOMERS:
        scene.cast.remove(scene.newcomers.pop(0))


def begin_round(referee: Referee, _: int) -> None:
    scene = referee.scene
    if scene.round < scene.rounds:
        scene.round += 1
        referee.announce("round", round=scene.round, of=scene.rounds)
        casters = referee.clockwise(referee.left_of(referee.state.reader))
        referee.then(*(Step("turn", seat) for seat in casters), Step("round"))


def begin_aftermath(referee: Referee, _: int) -> None:
    scene = referee.scene
    referee.state.turn, scene.spoken = None, 0
    referee.announce("outcome", objectives=[objective.model_dump() for objective in scene.objectives])
    last = scene.last_resolver if scene.last_resolver >= 0 else referee.state.reader
    speakers = referee.clockwise(referee.left_of(last)) * laps_of_talk(referee.players)
    referee.then(*(Step("aftermath", seat) for seat in speakers))


def add_aftermath(referee: Referee, seat: int, move: Move) -> None:
    referee.say("aftermath", seat, read_speech(move))
    referee.scene.spoken += 1


def end_term(referee: Referee, _: int) -> None:
    state, options = referee.state, referee.options
    if options.career:
        referee.then(Step("term" if state.term < TERMS else "graduation"))
    elif state.term < TERMS:
        referee.then(Step("play-on", state.reader))
    if options.mode == "campaign":
        referee.then(Step("note", state.reader), Step("map", state.reader))


def play_on(referee: Referee, _: int, move: Move) -> None:
    if move:
        referee.then(Step("term"))


def _read_event(referee: Referee, number: int, rounds: int) -> None:
    card = referee.cards[number]
    named = [*card.people, *card.things] or things_in(" ".join([card.text, *card.objectives]))
    referee.state.turn = None
    referee.state.visited.append(card.place)
    referee.state.scene = Scene(
        card=number,
        major=card.kind == "major",
        title=card.name,
        text=card.text,
        place=card.place,
        objectives=[Objective(text=text) for text in card.objectives],
        cast=named,
        rounds=rounds,
    )
    referee.announce(
        card.kind,
        reader=referee.state.reader,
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
    "play-on": Question(play_on, lambda referee, seat: (False, True), shared=True),
}
