"""A turn: describe a spell, draw a disc, hear what happened. And agreeing that the event is over."""

from ...core.errors import IllegalMoveError
from ..interface import Move
from .context import CollegeContext, Question, Work
from .mentions import closest, gist, names_in, targets_in
from .speech import Speech, read_speech
from .state import Change, Disc, Step, Turn
from .terms import welcome

INCANTATION = {"action": "incantation"}
PROPOSE_END = {"action": "propose-end"}
_CHANGE_SIZE, _CHANGES_KEPT, _CARDS_REMEMBERED = 200, 6, 6


def begin_turn(context: CollegeContext, seat: int) -> None:
    context.state.turn = Turn(caster=seat)
    context.then(Step("cast", seat))


def casting_options(context: CollegeContext, _: int) -> list[Move]:
    turn, scene, spells = context.turn, context.scene, context.state.spells
    if turn.wild is not None:
        return []
    may_propose = scene.major and scene.changes and not turn.proposed
    return [*([INCANTATION] if spells.deck or spells.discards else []), *([PROPOSE_END] if may_propose else [])]


def cast(context: CollegeContext, seat: int, move: Move) -> None:
    if move not in casting_options(context, seat):
        describe_spell(context, seat, read_speech(move, needed="A turn cannot be skipped. Describe a spell."))
        context.then(Step("draw", seat))
    elif move == INCANTATION:
        (context.turn.wild,) = context.draw(context.state.spells, 1)
        context.announce("incantation", seat=seat, card=context.cards[context.turn.wild].name)
        context.then(Step("cast", seat))
    else:
        context.turn.proposed = True
        context.announce("proposal", seat=seat)
        context.state.ballots = {seat: True}
        context.then(*(Step("agree", other) for other in range(context.players) if other != seat), Step("cast", seat))


def describe_spell(context: CollegeContext, seat: int, speech: Speech) -> None:
    turn, scene, wizard = context.turn, context.scene, context.state.wizards[seat]
    wild = context.names([] if turn.wild is None else [turn.wild])
    held = [*wild, *context.names(wizard.spells + wizard.items), *wizard.typed_spells]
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
    context.say("cast", seat, speech, counted_as="spell", cards=list(turn.cards))


def draw_disc(context: CollegeContext, caster: int) -> None:
    disc = context.turn.disc = context.state.bag.pop()
    context.announce("disc", seat=caster, colour=disc.colour, symbol=disc.symbol)
    seats = possible_resolvers(context, caster)
    if len(seats) == 1:
        give_disc(context, caster, seats[0])
    else:
        context.then(Step("give", caster))


def possible_resolvers(context: CollegeContext, caster: int) -> list[int]:
    others = {seat: wizard for seat, wizard in enumerate(context.state.wizards) if seat != caster}
    owners = [seat for seat, wizard in others.items() if _disc(context).colour in wizard.colours]
    fewest = min(len(wizard.discs) for wizard in others.values())
    return owners or [seat for seat, wizard in others.items() if len(wizard.discs) == fewest]


def give_disc(context: CollegeContext, _: int, resolver: Move) -> None:
    context.state.wizards[resolver].discs.append(_disc(context))
    context.announce("resolver", seat=resolver)
    context.then(Step("resolve", resolver))


def resolve(context: CollegeContext, seat: int, move: Move) -> None:
    tell_result(context, seat, read_speech(move, needed="Say what happens, even in a few words."))
    scene = context.scene
    context.then(Step("end-turn", context.turn.caster))
    if scene.card is not None and context.cards[scene.card].award == "earned":
        context.then(Step("earned", seat))
    elif may_meet_objective(context):
        context.then(Step("objective", seat))


def may_meet_objective(context: CollegeContext) -> bool:
    return context.scene.major and bool(context.scene.standing) and _disc(context).symbol in ("cast", "overcast")


def tell_result(context: CollegeContext, seat: int, speech: Speech) -> None:
    turn, scene, symbol = context.turn, context.scene, _disc(context).symbol
    hit = speech.target or turn.target
    turn.told, turn.verdict, text = speech.text, speech.verdict, gist(speech.text, _CHANGE_SIZE)
    change = Change(caster=turn.caster, symbol=symbol, cards=turn.cards, target=hit, text=text)
    scene.changes, scene.last_resolver = [*scene.changes, change][-_CHANGES_KEPT:], seat
    if turn.cards and symbol in ("miscast", "overcast"):
        wizard = context.state.wizards[turn.caster]
        wizard.mishaps = [*wizard.mishaps, (turn.cards[0], symbol)][-_CARDS_REMEMBERED:]
    welcome(context, speech)
    context.say("resolution", seat, speech, counted_as=symbol, caster=turn.caster, symbol=symbol)


def judge_objective(context: CollegeContext, seat: int, move: Move) -> None:
    if move != "none":
        mark_objective(context, seat, move, met=True)


def mark_objective(context: CollegeContext, seat: int, number: int, *, met: bool) -> None:
    objective = context.scene.objectives[number]
    objective.met = met
    context.announce("objective", seat=seat, number=number, text=objective.text, met=met)


def end_turn(context: CollegeContext, caster: int) -> None:
    state, turn, scene = context.state, context.turn, context.scene
    if turn.wild is not None:
        state.spells.discards.append(turn.wild)
    items = state.wizards[caster].items
    for number in [
        number for number in items if context.cards[number].once and context.cards[number].name in turn.cards
    ]:
        items.remove(number)
        state.items.discards.append(number)
        context.announce("used-up", seat=caster, card=context.cards[number].name)
    state.turn = None
    turns_remain = state.agenda[0].kind == "turn" or scene.round < scene.rounds
    if scene.major and not scene.standing and turns_remain:
        context.then(*(Step("agree", seat) for seat in range(context.players)))


def agree(context: CollegeContext, seat: int, move: Move) -> None:
    state = context.state
    state.ballots[seat] = move
    if len(state.ballots) == context.players:
        against = sorted(seat for seat, agrees in state.ballots.items() if not agrees)
        state.ballots = {}
        context.announce("agreement", against=against)
        if not against:
            for number in context.scene.standing:
                mark_objective(context, seat, number, met=True)
            stop_casting(context)


def stop_casting(context: CollegeContext) -> None:
    """Drop the turns that are left in the event."""
    state = context.state
    if state.turn and state.turn.wild is not None:
        state.spells.discards.append(state.turn.wild)
    state.turn, state.ballots = None, {}
    while state.agenda[0].kind != "wrap-up":
        del state.agenda[0]


def _disc(context: CollegeContext) -> Disc:
    if context.turn.disc is None:
        raise ValueError("no disc has been drawn")
    return context.turn.disc


WORK: dict[str, Work] = {"turn": begin_turn, "draw": draw_disc, "end-turn": end_turn}
QUESTIONS = {
    "cast": Question(cast, casting_options, prose=True),
    "give": Question(give_disc, possible_resolvers),
    "resolve": Question(resolve, prose=True),
    "objective": Question(judge_objective, lambda context, seat: ("none", *context.scene.standing)),
    "agree": Question(agree, lambda context, seat: (True, False), sealed=True),
}
