"""A character's life: being chosen, learning Spells, and leaving."""

from itertools import combinations

from ..interface import Move
from .cards import COLOURS, MOST_SPELLS
from .options import colours_each
from .referee import Question, Referee, Work
from .speech import read_speech
from .state import Step, Wizard

_NUMERALS = ("", " II", " III", " IV", " V", " VI", " VII", " VIII", " IX", " X", " XI", " XII")


def free_colours(referee: Referee) -> list[str]:
    return [colour for colour in COLOURS if all(colour not in wizard.colours for wizard in referee.state.wizards)]


def free_faces(referee: Referee, _: int) -> list[str]:
    free = free_colours(referee)
    return [card.name for card in referee.cards if card.kind == "character" and card.colour in free]


def choose_character(referee: Referee, seat: int, move: Move) -> None:
    number = referee.number_of(move)
    card = referee.cards[number]
    # A face that comes round again belongs to a relative.
    elders = sum(student.face == card.name for student in referee.chronicle.old_students)
    name = card.name + _NUMERALS[elders]
    referee.state.wizards[seat] = Wizard(name=name, face=number, colours=[card.colour])
    referee.announce("character", seat=seat, name=name, colour=card.colour, text=card.text)


def deal_second_colours(referee: Referee, _: int) -> None:
    for seat, wizard in enumerate(referee.state.wizards):
        if len(wizard.colours) < colours_each(referee.players):
            wizard.colours.append(free_colours(referee)[0])
            referee.announce("colours", seat=seat, colours=list(wizard.colours))


def first_offer(referee: Referee) -> int:
    """How many Spells a new character chooses from."""
    return 3 if referee.options.career else 5


def offer_first_spells(referee: Referee, seat: int) -> None:
    referee.state.offer = referee.draw(referee.state.spells, first_offer(referee))
    referee.then(Step("spells", seat))


def attend_class(referee: Referee, seat: int) -> None:
    referee.state.offer = referee.draw(referee.state.spells, 3)
    referee.then(Step("spells", seat))


def spell_choices(referee: Referee, _: int) -> list[list[str]]:
    kept = 1 if referee.options.career else 3
    return [list(names) for names in combinations(referee.names(referee.state.offer), kept)]


def keep_spells(referee: Referee, seat: int, move: Move) -> None:
    state = referee.state
    kept = [number for number in state.offer if referee.cards[number].name in move]
    passed_over = [number for number in state.offer if number not in kept]
    state.offer = []
    state.spells.discards += passed_over
    _learn(referee, seat, kept, passed_over)


def give_extra_spell(referee: Referee, seat: int) -> None:
    _learn(referee, seat, referee.draw(referee.state.spells, 1), [])


def old_spells(referee: Referee, seat: int) -> list[str]:
    return referee.names(referee.state.wizards[seat].spells[:-1])


def forget_spell(referee: Referee, seat: int, move: Move) -> None:
    referee.state.wizards[seat].spells.remove(number := referee.number_of(move))
    referee.state.spells.discards.append(number)
    referee.announce("forgets", seat=seat, card=move)


def introduce(referee: Referee, seat: int, move: Move) -> None:
    referee.say("introduction", seat, read_speech(move))


def graduate(referee: Referee, _: int) -> None:
    state = referee.state
    graduates = [seat for seat, wizard in enumerate(state.wizards) if wizard.standing == "enrolled"]
    referee.announce("graduation", year=state.year, graduates=graduates)
    for wizard in state.wizards:
        wizard.staying = False
    more_years = state.year < referee.options.years_played
    referee.then(
        *(Step("stay", seat) for seat in range(referee.players) if more_years),
        *(Step("epilogue", seat) for seat in referee.clockwise(referee.options.volunteer - 1)),
        *([Step("vacation")] if referee.options.mode == "campaign" else []),
    )


def stay_or_leave(referee: Referee, seat: int, move: Move) -> None:
    referee.state.wizards[seat].staying = move
    referee.announce("stays", seat=seat, staying=move)


def tell_epilogue(referee: Referee, seat: int, move: Move) -> None:
    about = "vacation" if referee.state.wizards[seat].staying else "fate"
    referee.say("epilogue", seat, read_speech(move), about=about)


def break_up(referee: Referee, _: int) -> None:
    state = referee.state
    state.scene = None
    for seat, wizard in enumerate(state.wizards):
        if wizard.staying:
            wizard.standing = "enrolled"
        elif wizard.face is not None:
            face, spell = referee.names([wizard.face, wizard.spells[0]])
            referee.announce(
                "leaves", seat=seat, name=wizard.name, face=face, year=state.year, standing=wizard.standing, spell=spell
            )
            state.spells.discards += wizard.spells
            state.items.discards += wizard.items
            state.wizards[seat] = Wizard(discs=wizard.discs)
    if state.year < referee.options.years:
        referee.then(Step("year"))


def _learn(referee: Referee, seat: int, kept: list[int], passed_over: list[int]) -> None:
    wizard = referee.state.wizards[seat]
    wizard.spells += kept
    referee.announce("learns", seat=seat, cards=referee.names(kept), discarded=referee.names(passed_over))
    if len(wizard.spells) > MOST_SPELLS:
        referee.then(Step("forget", seat))


WORK: dict[str, Work] = {
    "second-colours": deal_second_colours,
    "first-spells": offer_first_spells,
    "class": attend_class,
    "extra-spell": give_extra_spell,
    "graduation": graduate,
    "vacation": break_up,
}
QUESTIONS = {
    "character": Question(choose_character, free_faces),
    "spells": Question(keep_spells, spell_choices),
    "forget": Question(forget_spell, old_spells),
    "introduce": Question(introduce, prose=True),
    "stay": Question(stay_or_leave, lambda referee, seat: (False, True)),
    "epilogue": Question(tell_epilogue, prose=True),
}
