"""One duel: items, insults, the vote, any tie-breakers, and the slap."""

from ..interface import Move
from .cards import Prompt
from .council import Council
from .magic import play_items, use_powers
from .moves import read_ballot, read_insult
from .options import MOST_TIEBREAKS
from .rounds import next_duel
from .state import Remark, Side

STAMMER = "er… um…"


def waiting_for(council: Council) -> list[int]:
    duel = council.duel
    if duel.phase == "vote":
        return [seat for seat in council.jury if seat not in duel.ballots]
    return [side.seat for side in duel.sides if (side.offered if duel.phase == "items" else side.sealed) is None]


def offer_items(council: Council, seat: int, names: list[str]) -> None:
    held = council.items(seat, optional=True)
    council.duel.side(seat).offered = [card for card in held if council.item(card).name in names]


def seal_insult(council: Council, seat: int, move: Move) -> None:
    side, held = council.duel.side(seat), council.prompts(seat)
    hand = dict(zip(council.names(held), held, strict=True))
    insult = read_insult(move, list(hand), side.needs, " ".join(remark.text for remark in side.said))
    text, cards = insult.text, [hand[name] for name in insult.cards]
    if missing := side.needs - len(cards):
        blurted = council.shuffled(card for card in held if card not in cards)[:missing]
        text, cards = f"{text}… {STAMMER} {'… '.join(council.names(blurted))}!".lstrip("… "), cards + blurted
    side.sealed = Remark(text, cards, insult.by, insult.late)


def seal_ballot(council: Council, seat: int, move: Move) -> None:
    council.duel.ballots[seat] = read_ballot(move, council.duel.seats)


def run_on(council: Council) -> None:
    """Play on until somebody has to decide something."""
    while council.state.duel and not waiting_for(council):
        {"items": _open, "insult": _reveal, "vote": _count}[council.duel.phase](council)


def _open(council: Council) -> None:
    play_items(council)
    _call_for_insults(council)


def _call_for_insults(council: Council) -> None:
    for side in council.duel.sides:
        if drawn := council.draw(side.seat, side.needs - len(council.prompts(side.seat)), Prompt):
            council.announce("short", seat=side.seat, count=drawn)
        side.needs = min(side.needs, len(council.prompts(side.seat)))
    council.duel.phase = "insult"


def _reveal(council: Council) -> None:
    for side in council.duel.sides:
        if remark := side.sealed:
            facts = {"text": remark.text, "by": remark.by, "late": remark.late, "tiebreak": len(side.said)}
            council.announce("insult", seat=side.seat, cards=council.names(remark.cards), **facts)
            council.take(side.seat, remark.cards)
            side.said, side.sealed = [*side.said, remark], None
    council.duel.phase = "vote"


def _count(council: Council) -> None:
    duel = council.duel
    ballots, duel.ballots = dict(sorted(duel.ballots.items())), {}
    # A "slap" for one duellist is a "don't slap" for the other.
    spared = [sum(ballot.slap != seat for ballot in ballots.values()) for seat in duel.seats]
    reactions = [
        {"seat": seat, "text": each.reaction, "by": each.by} for seat, each in ballots.items() if each.reaction
    ]
    bonus = [side.bonus for side in duel.sides]
    council.announce("votes", seats=duel.seats, spared=spared, bonus=bonus, reactions=reactions)

    def lead() -> int:
        return spared[0] + duel.sides[0].bonus - spared[1] - duel.sides[1].bonus

    for side in () if lead() else duel.sides:
        use_powers(council, side, ("tie",))
    if lead():
        loser = duel.sides[lead() > 0]
    elif len(duel.sides[0].said) <= MOST_TIEBREAKS and _prompts_for_a_tiebreak(council):
        council.announce("tie", tiebreak=len(duel.sides[0].said))
        for side in duel.sides:
            side.needs = 1
        _call_for_insults(council)
        return
    else:
        council.announce("deadlock")
        loser = duel.side(council.shuffled(ballots.values())[0].slap)
    _settle(council, loser, rout=not spared[duel.seats.index(loser.seat)])
    next_duel(council)


def _prompts_for_a_tiebreak(council: Council) -> bool:
    left = sum(isinstance(council.cards.pile[card], Prompt) for card in council.state.deck + council.state.discards)
    return left >= sum(not council.prompts(seat) for seat in council.duel.seats)


def _settle(council: Council, loser: Side, *, rout: bool) -> None:
    state, duel = council.state, council.duel
    winner = duel.rival(loser)
    council.announce("verdict", winner=winner.seat, loser=loser.seat)
    for side in duel.sides:
        state.discards += [card for remark in side.said for card in remark.cards]
        council.draw(side.seat, state.seats[side.seat].hand_size - len(state.seats[side.seat].hand))
    loser.due = 1
    use_powers(council, winner, ("win", "rout") if rout else ("win",))
    use_powers(council, loser, ("loss",))
    for side in (loser, winner):
        seat = state.seats[side.seat]
        for card in side.items:
            (state.spent if council.item(card).single_use else state.discards).append(card)
        if side.due:
            seat.slaps += side.due
            council.announce("slap", seat=side.seat, count=side.due, slaps=seat.slaps, limit=seat.limit)
        if seat.out:
            state.discards += council.take(side.seat, seat.hand)
            council.announce("out", seat=side.seat, left=len(council.standing))
