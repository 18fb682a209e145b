"""Playing beside the boxed game. The cards, the bag and the count of rounds stay on the players' own table."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from ...core.errors import IllegalMoveError
from ..interface import Move
from ..moves import BY_PERSON, Label, read_move
from .cards import COLOURS, Symbol
from .context import CollegeContext, Question, Work
from .mentions import gist, things_in
from .speech import read_speech
from .state import Disc, Objective, Scene, Step, Turn, Wizard
from .turns import describe_spell, may_meet_objective, tell_result

DRAW = "draw"
# People end an event long before this. It stops one whose every seat has been handed to the AI.
_MOST_ROUNDS = 50
_EVENT_SIZE, _TITLE_SIZE, _OBJECTIVE_SIZE, _MOST_OBJECTIVES, _MOST_IN_SCENE = 1000, 50, 160, 8, 10


class DrawnDisc(BaseModel):
    """A disc from the real bag. One with no colour falls to the companion."""

    model_config = ConfigDict(extra="forbid")

    colour: Annotated[Label, Field(max_length=60)] = ""
    symbol: Symbol


def seat_roster(context: CollegeContext, _: int) -> None:
    roster = context.options.roster
    free = [colour for colour in COLOURS if all(colour not in player.colours for player in roster)]
    context.announce("start", mode="companion", players=len(roster))
    for seat, player in enumerate(roster):
        colours = list(player.colours) or [free.pop(0) if free else player.name.lower()]
        context.state.wizards[seat] = Wizard(name=player.name, colours=colours, typed_spells=list(player.spells))
        context.announce("character", seat=seat, name=player.name, colour=" and ".join(colours), text="")
        if player.spells:
            context.announce("learns", seat=seat, cards=list(player.spells), discarded=[])
    context.then(Step("event", 0))


def read_event(context: CollegeContext, seat: int, move: Move) -> None:
    """An empty line ends the session."""
    if text := gist(read_speech(move).text, _EVENT_SIZE):
        context.state.scene = Scene(title=gist(text, _TITLE_SIZE).rstrip("."), text=text, rounds=0)
        context.then(Step("goals", seat))


def read_objectives(context: CollegeContext, seat: int, move: Move) -> None:
    typed = [part.strip(" .") for part in read_speech(move).text.split(";")]
    goals = [gist(goal[0].upper() + goal[1:], _OBJECTIVE_SIZE) for goal in typed if goal][:_MOST_OBJECTIVES]
    scene = context.scene
    scene.objectives = [Objective(text=goal) for goal in goals]
    named = things_in(". ".join([scene.text, *goals]))[:_MOST_IN_SCENE]
    scene.cast = list(dict.fromkeys([*named, *scene.newcomers]))  # A detail may have been added already.
    context.state.term += 1
    context.refill_bag()
    context.announce(
        "major", reader=seat, title=scene.title, text=scene.text, place="", picture="", objectives=goals, prize=""
    )
    guests = (seat for seat, player in enumerate(context.options.roster) if player.guest)
    context.then(*(Step("detail", guest) for guest in guests), Step("turn", 0), Step("wrap-up"))


def begin_turn(context: CollegeContext, seat: int) -> None:
    if seat == 0:
        if context.scene.round == _MOST_ROUNDS:
            return
        context.scene.round += 1
        context.announce("round", round=context.scene.round, of=0)
    context.state.turn = Turn(caster=seat)
    context.then(Step("cast", seat))


def cast(context: CollegeContext, seat: int, move: Move) -> None:
    """Besides the spell, the move may hold the `disc` drawn, and a `caster` who is playing out of turn."""
    spell: Any = dict(move) if isinstance(move, dict) else {"text": move}
    caster, disc = spell.pop("caster", seat), spell.pop("disc", None)
    if type(caster) is not int or caster not in range(context.players):
        raise IllegalMoveError(f"The wizards' seats are 0 to {context.players - 1}.")
    if disc is not None:
        _checked_disc(disc)
    describe_spell(context, caster, read_speech(spell, needed="Describe a spell."))
    if disc is None:
        context.then(Step("disc", caster))
    else:
        show_disc(context, caster, disc)


def show_disc(context: CollegeContext, caster: int, move: Move) -> None:
    state = context.state
    if move != DRAW:
        disc = _checked_disc(move)
    else:
        if not state.bag:
            context.refill_bag()
        disc = state.bag.pop()
    context.turn.disc = disc
    owners = (seat for seat, wizard in enumerate(state.wizards) if seat != caster and disc.colour in wizard.colours)
    resolver = next(owners, context.players)
    context.announce("disc", seat=caster, colour=disc.colour, symbol=disc.symbol)
    context.announce("resolver", seat=resolver)
    context.then(Step("resolve", resolver), Step("turn", context.left_of(caster)))


def resolve(context: CollegeContext, seat: int, move: Move) -> None:
    """A person may resolve aloud and type nothing, and ticks off objectives without being asked."""
    speech = read_speech(move)
    tell_result(context, seat, speech)
    if speech.by != BY_PERSON and may_meet_objective(context):
        context.then(Step("objective", seat))


def wrap_up(context: CollegeContext, _: int) -> None:
    scene = context.scene
    scene.spoken = 0
    context.announce("outcome", objectives=[objective.model_dump() for objective in scene.objectives])
    guests = [seat for seat, player in enumerate(context.options.roster) if player.guest]
    context.then(*(Step("aftermath", seat) for seat in [context.players, *guests]), Step("event", 0))


def _checked_disc(move: Move) -> Disc:
    disc = read_move(DrawnDisc, move, "That is not a disc")
    return Disc(disc.colour, disc.symbol)


WORK: dict[str, Work] = {"game": seat_roster, "turn": begin_turn, "wrap-up": wrap_up}
QUESTIONS = {
    "event": Question(read_event, free_form=True, shared=True),
    "goals": Question(read_objectives, free_form=True, shared=True),
    "cast": Question(cast, prose=True),
    "disc": Question(show_disc, lambda context, seat: (DRAW,), free_form=True, shared=True),
    "resolve": Question(resolve, prose=True),
}
