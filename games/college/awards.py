"""The Items that Minor Events give: to everyone, by a vote, or on the Resolver's word."""

from collections import Counter

from ..interface import Move
from .cards import Card
from .referee import Question, Referee, Work
from .state import Step


def close_minor_event(referee: Referee, _: int) -> None:
    award = _event(referee).award
    if award == "vote":
        referee.announce("ballot", question=_event(referee).prize)
        referee.then(*(Step("vote", seat) for seat in range(referee.players)))
    elif award == "all":
        referee.then(*(Step("award", seat) for seat in referee.clockwise(referee.left_of(referee.state.reader))))


def candidates(referee: Referee, voter: int) -> list[int]:
    return [seat for seat in range(referee.players) if seat != voter or referee.players == 2]


def vote(referee: Referee, seat: int, move: Move) -> None:
    state = referee.state
    state.ballots[seat] = move
    if len(state.ballots) == referee.players:
        votes, state.ballots = [state.ballots[voter] for voter in range(referee.players)], {}
        counts = Counter(votes)
        winners = sorted(seat for seat, count in counts.items() if count == max(counts.values()))
        referee.announce("votes", votes=votes, winners=winners)
        referee.then(*(Step("award", winner) for winner in winners))


def judge_earned(referee: Referee, seat: int, move: Move) -> None:
    referee.announce("earned", seat=seat, caster=referee.turn.caster, earned=move)
    if move:
        referee.then(Step("award", referee.turn.caster))


def offer_items(referee: Referee, seat: int) -> None:
    offer = referee.state.offer = referee.draw(referee.state.items, _event(referee).draws)
    if len(offer) == 1:
        keep_item(referee, seat, referee.cards[offer[0]].name)
    elif offer:
        referee.then(Step("item", seat))


def keep_item(referee: Referee, seat: int, move: Move) -> None:
    state, kept = referee.state, referee.number_of(move)
    passed_over, state.offer = [number for number in state.offer if number != kept], []
    state.wizards[seat].items.append(kept)
    state.items.discards += passed_over
    referee.announce("item", seat=seat, card=move, discarded=referee.names(passed_over))


def _event(referee: Referee) -> Card:
    if referee.scene.card is None:
        raise ValueError("the event has no card")
    return referee.cards[referee.scene.card]


WORK: dict[str, Work] = {"awards": close_minor_event, "award": offer_items}
QUESTIONS = {
    "vote": Question(vote, candidates, sealed=True),
    "earned": Question(judge_earned, lambda referee, seat: (True, False)),
    "item": Question(keep_item, lambda referee, seat: referee.names(referee.state.offer)),
}
