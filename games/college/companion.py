"""Playing beside the boxed game. The cards, the bag and the count of rounds stay on the players' own table."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from ...core.errors import IllegalMoveError
from ..interface import Move
from ..moves import BY_PERSON, Label, read_move
from .cards import COLOURS, Symbol
from .mentions import gist, things_in
from .referee import Question, Referee, Work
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


def seat_roster(referee: Referee, _: int) -> None:
    roster = referee.options.roster
    free = [colour for colour in COLOURS if all(colour not in player.colours for player in roster)]
    referee.announce("start", mode="companion", players=len(roster))
    for seat, player in enumerate(roster):
        colours = list(player.colours) or [free.pop(0) if free else player.name.lower()]
        referee.state.wizards[seat] = Wizard(name=player.name, colours=colours, typed_spells=list(player.spells))
        referee.announce("character", seat=seat, name=player.name, colour=" and ".join(colours), text="")
        if player.spells:
            referee.announce("learns", seat=seat, cards=list(player.spells), discarded=[])
    referee.then(Step("event", 0))


def read_event(referee: Referee, seat: int, move: Move) -> None:
    """An empty line ends the session."""
    if text := gist(read_speech(move).text, _EVENT_SIZE):
        referee.state.scene = Scene(title=gist(text, _TITLE_SIZE).rstrip("."), text=text, rounds=0)
        referee.then(Step("goals", seat))


def read_objectives(referee: Referee, seat: int, move: Move) -> None:
    typed = [part.strip(" .") for part in read_speech(move).text.split(";")]
    goals = [gist(goal[0].upper() + goal[1:], _OBJECTIVE_SIZE) for goal in typed if goal][:_MOST_OBJECTIVES]
    scene = referee.scene
    scene.objectives = [Objective(text=goal) for goal in goals]
    named = things_in(". ".join([scene.text, *goals]))[:_MOST_IN_SCENE]
    scene.cast = list(dict.fromkeys([*named, *scene.newcomers]))  # A detail may have been added already.
    referee.state.term += 1
    referee.refill_bag()
    referee.announce(
        "major", reader=seat, title=scene.title, text=scene.text, place="", picture="", objectives=goals, prize=""
    )
    guests = (seat for seat, player in enumerate(referee.options.roster) if player.guest)
    referee.then(*(Step("detail", guest) for guest in guests), Step("turn", 0), Step("wrap-up"))


def begin_turn(referee: Referee, seat: int) -> None:
    if seat == 0:
        if referee.scene.round == _MOST_ROUNDS:
            return
        referee.scene.round += 1
        referee.announce("round", round=referee.scene.round, of=0)
    referee.state.turn = Turn(caster=seat)
    referee.then(Step("cast", seat))


def cast(referee: Referee, seat: int, move: Move) -> None:
    """Besides the spell, the move may hold the `disc` drawn, and a `caster` who is playing out of turn."""
    spell: Any = dict(move) if isinstance(move, dict) else {"text": move}
    caster, disc = spell.pop("caster", seat), spell.pop("disc", None)
    if type(caster) is not int or caster not in range(referee.players):
        raise IllegalMoveError(f"The wizards' seats are 0 to {referee.players - 1}.")
    if disc is not None:
        _checked_disc(disc)
    describe_spell(referee, caster, read_speech(spell, needed="Describe a spell."))
    if disc is None:
        referee.then(Step("disc", caster))
    else:
        show_disc(referee, caster, disc)


def show_disc(referee: Referee, caster: int, move: Move) -> None:
    state = referee.state
    if move != DRAW:
        disc = _checked_disc(move)
    else:
        if not state.bag:
            referee.refill_bag()
        disc = state.bag.pop()
    referee.turn.disc = disc
    owners = (seat for seat, wizard in enumerate(state.wizards) if seat != caster and disc.colour in wizard.colours)
    resolver = next(owners, referee.players)
    referee.announce("disc", seat=caster, colour=disc.colour, symbol=disc.symbol)
    referee.announce("resolver", seat=resolver)
    referee.then(Step("resolve", resolver), Step("turn", referee.left_of(caster)))


def resolve(referee: Referee, seat: int, move: Move) -> None:
    """A person may resolve aloud and type nothing, and ticks off objectives without being asked."""
    speech = read_speech(move)
    tell_result(referee, seat, speech)
    if speech.by != BY_PERSON and may_meet_objective(referee):
        referee.then(Step("objective", seat))


def wrap_up(referee: Referee, _: int) -> None:
    scene = referee.scene
    scene.spoken = 0
    referee.announce("outcome", objectives=[objective.model_dump() for objective in scene.objectives])
    guests = [seat for seat, player in enumerate(referee.options.roster) if player.guest]
    referee.then(*(Step("aftermath", seat) for seat in [referee.players, *guests]), Step("event", 0))


def _checked_disc(move: Move) -> Disc:
    disc = read_move(DrawnDisc, move, "That is not a disc")
    return Disc(disc.colour, disc.symbol)


WORK: dict[str, Work] = {"game": seat_roster, "turn": begin_turn, "wrap-up": wrap_up}
QUESTIONS = {
    "event": Question(read_event, free_form=True, shared=True),
    "goals": Question(read_objectives, free_form=True, shared=True),
    "cast": Question(cast, prose=True),
    "disc": Question(show_disc, lambda referee, seat: (DRAW,), free_form=True, shared=True),
    "resolve": Question(resolve, prose=True),
}
