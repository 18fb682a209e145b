"""A character's life: being chosen, learning Spells, and leaving."""

from itertools import combinations

from ..interface import Move
from .cards import COLOURS, MOST_SPELLS
from .context import CollegeContext, Question, Work
from .options import colours_each
from .speech import read_speech
from .state import Step, Wizard

_NUMERALS = ("", " II", " III", " IV", " V", " VI", " VII", " VIII", " IX", " X", " XI", " XII")


def free_colours(context: CollegeContext) -> list[str]:
    return [colour for colour in COLOURS if all(colour not in wizard.colours for wizard in context.state.wizards)]


def free_faces(context: CollegeContext, _: int) -> list[str]:
    free = free_colours(context)
    return [card.name for card in context.cards if card.kind == "character" and card.colour in free]


def choose_character(context: CollegeContext, seat: int, move: Move) -> None:
    number = context.number_of(move)
    card = context.cards[number]
    # A face that comes round again belongs to a relative.
    elders = sum(student.face == card.name for student in context.chronicle.old_students)
    name = card.name + _NUMERALS[elders]
    context.state.wizards[seat] = Wizard(name=name, face=number, colours=[card.colour])
    context.announce("character", seat=seat, name=name, colour=card.colour, text=card.text)


def deal_second_colours(context: CollegeContext, _: int) -> None:
    for seat, wizard in enumerate(context.state.wizards):
        if len(wizard.colours) < colours_each(context.players):
            wizard.colours.append(free_colours(context)[0])
            context.announce("colours", seat=seat, colours=list(wizard.colours))


def first_offer(context: CollegeContext) -> int:
    """How many Spells a new character chooses from."""
    return 3 if context.options.career else 5


def offer_first_spells(context: CollegeContext, seat: int) -> None:
    context.state.offer = context.draw(context.state.spells, first_offer(context))
    context.then(Step("spells", seat))


def attend_class(context: CollegeContext, seat: int) -> None:
    context.state.offer = context.draw(context.state.spells, 3)
    context.then(Step("spells", seat))


def spell_choices(context: CollegeContext, _: int) -> list[list[str]]:
    kept = 1 if context.options.career else 3
    return [list(names) for names in combinations(context.names(context.state.offer), kept)]


def keep_spells(context: CollegeContext, seat: int, move: Move) -> None:
    state = context.state
    kept = [number for number in state.offer if context.cards[number].name in move]
    passed_over = [number for number in state.offer if number not in kept]
    state.offer = []
    state.spells.discards += passed_over
    _learn(context, seat, kept, passed_over)


def give_extra_spell(context: CollegeContext, seat: int) -> None:
    _learn(context, seat, context.draw(context.state.spells, 1), [])


def old_spells(context: CollegeContext, seat: int) -> list[str]:
    return context.names(context.state.wizards[seat].spells[:-1])


def forget_spell(context: CollegeContext, seat: int, move: Move) -> None:
    context.state.wizards[seat].spells.remove(number := context.number_of(move))
    context.state.spells.discards.append(number)
    context.announce("forgets", seat=seat, card=move)


def introduce(context: CollegeContext, seat: int, move: Move) -> None:
    context.say("introduction", seat, read_speech(move))


def graduate(context: CollegeContext, _: int) -> None:
    state = context.state
    graduates = [seat for seat, wizard in enumerate(state.wizards) if wizard.standing == "enrolled"]
    context.announce("graduation", year=state.year, graduates=graduates)
    for wizard in state.wizards:
        wizard.staying = False
    more_years = state.year < context.options.years_played
    context.then(
        *(Step("stay", seat) for seat in range(context.players) if more_years),
        *(Step("epilogue", seat) for seat in context.clockwise(context.options.volunteer - 1)),
        *([Step("vacation")] if context.options.mode == "campaign" else []),
    )


def stay_or_leave(context: CollegeContext, seat: int, move: Move) -> None:
    context.state.wizards[seat].staying = move
    context.announce("stays", seat=seat, staying=move)


def tell_epilogue(context: CollegeContext, seat: int, move: Move) -> None:
    about = "vacation" if context.state.wizards[seat].staying else "fate"
    context.say("epilogue", seat, read_speech(move), about=about)


def break_up(context: CollegeContext, _: int) -> None:
    state = context.state
    state.scene = None
    for seat, wizard in enumerate(state.wizards):
        if wizard.staying:
            wizard.standing = "enrolled"
        elif wizard.face is not None:
            face, spell = context.names([wizard.face, wizard.spells[0]])
            context.announce(
                "leaves", seat=seat, name=wizard.name, face=face, year=state.year, standing=wizard.standing, spell=spell
            )
            state.spells.discards += wizard.spells
            state.items.discards += wizard.items
            state.wizards[seat] = Wizard(discs=wizard.discs)
    if state.year < context.options.years:
        context.then(Step("year"))


def _learn(context: CollegeContext, seat: int, kept: list[int], passed_over: list[int]) -> None:
    wizard = context.state.wizards[seat]
    wizard.spells += kept
    context.announce("learns", seat=seat, cards=context.names(kept), discarded=context.names(passed_over))
    if len(wizard.spells) > MOST_SPELLS:
        context.then(Step("forget", seat))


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
    "stay": Question(stay_or_leave, lambda context, seat: (False, True)),
    "epilogue": Question(tell_epilogue, prose=True),
}
