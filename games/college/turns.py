"""A turn: describe a spell, draw a disc, hear what happened. And agreeing that the event is over."""

from ...core.errors import IllegalMoveError
from ..interface import Move
from .mentions import closest, gist, names_in, targets_in
from .referee import Question, Referee, Work
from .speech import Speech, read_speech
from .state import Change, Disc, Step, Turn
from .terms import welcome

INCANTATION = {"action": "incantation"}
PROPOSE_END = {"action": "propose-end"}
_CHANGE_SIZE, _CHANGES_KEPT, _CARDS_REMEMBERED = 200, 6, 6


def begin_turn(referee: Referee, seat: int) -> None:
    referee.state.turn = Turn(caster=seat)
    referee.then(Step("cast", seat))


def casting_options(referee: Referee, _: int) -> list[Move]:
    turn, scene, spells = referee.turn, referee.scene, referee.state.spells
    if turn.wild is not None:
        return []
    may_propose = scene.major and scene.changes and not turn.proposed
    return [*([INCANTATION] if spells.deck or spells.discards else []), *([PROPOSE_END] if may_propose else [])]


def cast(referee: Referee, seat: int, move: Move) -> None:
    if move not in casting_options(referee, seat):
        describe_spell(referee, seat, read_speech(move, needed="A turn cannot be skipped. Describe a spell."))
        referee.then(Step("draw", seat))
    elif move == INCANTATION:
        (referee.turn.wild,) = referee.draw(referee.state.spells, 1)
        referee.announce("incantation", seat=seat, card=referee.cards[referee.turn.wild].name)
        referee.then(Step("cast", seat))
    else:
        referee.turn.proposed = True
        referee.announce("proposal", seat=seat)
        referee.state.ballots = {seat: True}
        referee.then(*(Step("agree", other) for other in range(referee.players) if other != seat), Step("cast", seat))


def describe_spell(referee: Referee, seat: int, speech: Speech) -> None:
    turn, scene, wizard = referee.turn, referee.scene, referee.state.wizards[seat]
    wild = referee.names([] if turn.wild is None else [turn.wild])
    held = [*wild, *referee.names(wizard.spells + wizard.items), *wizard.typed_spells]
    for name in set(speech.cards) - set(held):
        raise IllegalMoveError(f"{wizard.name} does not have {name!r}. Choose from: {', '.join(held)}.")
    if speech.objective is not None and speech.objective not in range(len(scene.objectives)):
        raise IllegalMoveError(f"This event has no objective number {speech.objective}.")
    turn.caster, turn.text, turn.plain, turn.groundwork = seat, speech.text, speech.plain, speech.groundwork
    turn.cards = list(dict.fromkeys([*(speech.cards or names_in(speech.text, held)), *wild]))
    turn.target = speech.target or next(iter(targets_in(speech.text, scene.cast)), "")
    turn.objective = speech.objective
    if turn.objective is None:
        nearest = closest(speech.text, [scene.objectives[number].text for number in scene.standing])
        turn.objective = None if nearest is None else scene.standing[nearest]
    wizard.lately = [*(name for name in wizard.lately if name not in turn.cards), *turn.cards][-_CARDS_REMEMBERED:]
    referee.say("cast", seat, speech, counted_as="spell", cards=list(turn.cards))


def draw_disc(referee: Referee, caster: int) -> None:
    disc = referee.turn.disc = referee.state.bag.pop()
    referee.announce("disc", seat=caster, colour=disc.colour, symbol=disc.symbol)
    seats = possible_resolvers(referee, caster)
    if len(seats) == 1:
        give_disc(referee, caster, seats[0])
    else:
        referee.then(Step("give", caster))


def possible_resolvers(referee: Referee, caster: int) -> list[int]:
    others = {seat: wizard for seat, wizard in enumerate(referee.state.wizards) if seat != caster}
    owners = [seat for seat, wizard in others.items() if _disc(referee).colour in wizard.colours]
    fewest = min(len(wizard.discs) for wizard in others.values())
    return owners or [seat for seat, wizard in others.items() if len(wizard.discs) == fewest]


def give_disc(referee: Referee, _: int, resolver: Move) -> None:
    referee.state.wizards[resolver].discs.append(_disc(referee))
    referee.announce("resolver", seat=resolver)
    referee.then(Step("resolve", resolver))


def resolve(referee: Referee, seat: int, move: Move) -> None:
    tell_result(referee, seat, read_speech(move, needed="Say what happens, even in a few words."))
    scene = referee.scene
    referee.then(Step("end-turn", referee.turn.caster))
    if scene.card is not None and referee.cards[scene.card].award == "earned":
        referee.then(Step("earned", seat))
    elif may_meet_objective(referee):
        referee.then(Step("objective", seat))


def may_meet_objective(referee: Referee) -> bool:
    return referee.scene.major and bool(referee.scene.standing) and _disc(referee).symbol in ("cast", "overcast")


def tell_result(referee: Referee, seat: int, speech: Speech) -> None:
    turn, scene, symbol = referee.turn, referee.scene, _disc(referee).symbol
    hit = speech.target or turn.target
    turn.told, turn.verdict, text = speech.text, speech.verdict, gist(speech.text, _CHANGE_SIZE)
    change = Change(caster=turn.caster, symbol=symbol, cards=turn.cards, target=hit, text=text)
    scene.changes, scene.last_resolver = [*scene.changes, change][-_CHANGES_KEPT:], seat
    if turn.cards and symbol in ("miscast", "overcast"):
        wizard = referee.state.wizards[turn.caster]
        wizard.mishaps = [*wizard.mishaps, (turn.cards[0], symbol)][-_CARDS_REMEMBERED:]
    welcome(referee, speech)
    referee.say("resolution", seat, speech, counted_as=symbol, caster=turn.caster, symbol=symbol)


def judge_objective(referee: Referee, seat: int, move: Move) -> None:
    if move != "none":
        mark_objective(referee, seat, move, met=True)


def mark_objective(referee: Referee, seat: int, number: int, *, met: bool) -> None:
    objective = referee.scene.objectives[number]
    objective.met = met
    referee.announce("objective", seat=seat, number=number, text=objective.text, met=met)


def end_turn(referee: Referee, caster: int) -> None:
    state, turn, scene = referee.state, referee.turn, referee.scene
    if turn.wild is not None:
        state.spells.discards.append(turn.wild)
    items = state.wizards[caster].items
    for number in [
        number for number in items if referee.cards[number].once and referee.cards[number].name in turn.cards
    ]:
        items.remove(number)
        state.items.discards.append(number)
        referee.announce("used-up", seat=caster, card=referee.cards[number].name)
    state.turn = None
    turns_remain = state.agenda[0].kind == "turn" or scene.round < scene.rounds
    if scene.major and not scene.standing and turns_remain:
        referee.then(*(Step("agree", seat) for seat in range(referee.players)))


def agree(referee: Referee, seat: int, move: Move) -> None:
    state = referee.state
    state.ballots[seat] = move
    if len(state.ballots) == referee.players:
        against = sorted(seat for seat, agrees in state.ballots.items() if not agrees)
        state.ballots = {}
        referee.announce("agreement", against=against)
        if not against:
            for number in referee.scene.standing:
                mark_objective(referee, seat, number, met=True)
            stop_casting(referee)


def stop_casting(referee: Referee) -> None:
    """Drop the turns that are left in the event."""
    state = referee.state
    if state.turn and state.turn.wild is not None:
        state.spells.discards.append(state.turn.wild)
    state.turn, state.ballots = None, {}
    while state.agenda[0].kind != "wrap-up":
        del state.agenda[0]


def _disc(referee: Referee) -> Disc:
    if referee.turn.disc is None:
        raise ValueError("no disc has been drawn")
    return referee.turn.disc


WORK: dict[str, Work] = {"turn": begin_turn, "draw": draw_disc, "end-turn": end_turn}
QUESTIONS = {
    "cast": Question(cast, casting_options, prose=True),
    "give": Question(give_disc, possible_resolvers),
    "resolve": Question(resolve, prose=True),
    "objective": Question(judge_objective, lambda referee, seat: ("none", *referee.scene.standing)),
    "agree": Question(agree, lambda referee, seat: (True, False), sealed=True),
}
