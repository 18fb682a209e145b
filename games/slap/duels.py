"""One duel: items, insults, the vote, any tie-breakers, and the slap."""

from ..interface import Move
from .cards import Prompt
from .context import SlapContext
from .magic import play_items, use_powers
from .moves import read_ballot, read_insult
from .options import MOST_TIEBREAKS
from .rounds import next_duel
from .state import Remark, Side

STAMMER = "er… um…"


def waiting_for(context: SlapContext) -> list[int]:
    duel = context.duel
    if duel.phase == "vote":
        return [seat for seat in context.jury if seat not in duel.ballots]
    return [side.seat for side in duel.sides if (side.offered if duel.phase == "items" else side.sealed) is None]


def offer_items(context: SlapContext, seat: int, names: list[str]) -> None:
    held = context.items(seat, optional=True)
    context.duel.side(seat).offered = [card for card in held if context.item(card).name in names]


def seal_insult(context: SlapContext, seat: int, move: Move) -> None:
    side, held = context.duel.side(seat), context.prompts(seat)
    hand = dict(zip(context.names(held), held, strict=True))
    insult = read_insult(move, list(hand), side.needs, " ".join(remark.text for remark in side.said))
    text, cards = insult.text, [hand[name] for name in insult.cards]
    if missing := side.needs - len(cards):
        blurted = context.shuffled(card for card in held if card not in cards)[:missing]
        text, cards = f"{text}… {STAMMER} {'… '.join(context.names(blurted))}!".lstrip("… "), cards + blurted
    side.sealed = Remark(text, cards, insult.by, insult.late)


def seal_ballot(context: SlapContext, seat: int, move: Move) -> None:
    context.duel.ballots[seat] = read_ballot(move, context.duel.seats)


def run_on(context: SlapContext) -> None:
    """Play on until somebody has to decide something."""
    while context.state.duel and not waiting_for(context):
        {"items": _open, "insult": _reveal, "vote": _count}[context.duel.phase](context)


def _open(context: SlapContext) -> None:
    play_items(context)
    _call_for_insults(context)


def _call_for_insults(context: SlapContext) -> None:
    for side in context.duel.sides:
        if drawn := context.draw(side.seat, side.needs - len(context.prompts(side.seat)), Prompt):
            context.announce("short", seat=side.seat, count=drawn)
        side.needs = min(side.needs, len(context.prompts(side.seat)))
    context.duel.phase = "insult"


def _reveal(context: SlapContext) -> None:
    for side in context.duel.sides:
        if remark := side.sealed:
            facts = {"text": remark.text, "by": remark.by, "late": remark.late, "tiebreak": len(side.said)}
            context.announce("insult", seat=side.seat, cards=context.names(remark.cards), **facts)
            context.take(side.seat, remark.cards)
            side.said, side.sealed = [*side.said, remark], None
    context.duel.phase = "vote"


def _count(context: SlapContext) -> None:
    duel = context.duel
    ballots, duel.ballots = dict(sorted(duel.ballots.items())), {}
    # A "slap" for one duellist is a "don't slap" for the other.
    spared = [sum(ballot.slap != seat for ballot in ballots.values()) for seat in duel.seats]
    reactions = [
        {"seat": seat, "text": each.reaction, "by": each.by} for seat, each in ballots.items() if each.reaction
    ]
    bonus = [side.bonus for side in duel.sides]
    context.announce("votes", seats=duel.seats, spared=spared, bonus=bonus, reactions=reactions)

    def lead() -> int:
        return spared[0] + duel.sides[0].bonus - spared[1] - duel.sides[1].bonus

    for side in () if lead() else duel.sides:
        use_powers(context, side, ("tie",))
    if lead():
        loser = duel.sides[lead() > 0]
    elif len(duel.sides[0].said) <= MOST_TIEBREAKS and _prompts_for_a_tiebreak(context):
        context.announce("tie", tiebreak=len(duel.sides[0].said))
        for side in duel.sides:
            side.needs = 1
        _call_for_insults(context)
        return
    else:
        context.announce("deadlock")
        loser = duel.side(context.shuffled(ballots.values())[0].slap)
    _settle(context, loser, rout=not spared[duel.seats.index(loser.seat)])
    next_duel(context)


def _prompts_for_a_tiebreak(context: SlapContext) -> bool:
    left = sum(isinstance(context.cards.pile[card], Prompt) for card in context.state.deck + context.state.discards)
    return left >= sum(not context.prompts(seat) for seat in context.duel.seats)


def _settle(context: SlapContext, loser: Side, *, rout: bool) -> None:
    state, duel = context.state, context.duel
    winner = duel.rival(loser)
    context.announce("verdict", winner=winner.seat, loser=loser.seat)
    for side in duel.sides:
        state.discards += [card for remark in side.said for card in remark.cards]
        context.draw(side.seat, state.seats[side.seat].hand_size - len(state.seats[side.seat].hand))
    loser.due = 1
    use_powers(context, winner, ("win", "rout") if rout else ("win",))
    use_powers(context, loser, ("loss",))
    for side in (loser, winner):
        seat = state.seats[side.seat]
        for card in side.items:
            (state.spent if context.item(card).single_use else state.discards).append(card)
        if side.due:
            seat.slaps += side.due
            context.announce("slap", seat=side.seat, count=side.due, slaps=seat.slaps, limit=seat.limit)
        if seat.out:
            context.discard_unseen(context.lose(side.seat, seat.hand))
            context.announce("out", seat=side.seat, left=len(context.standing))
