"""The Items that Minor Events give: to everyone, by a vote, or on the Resolver's word."""

from collections import Counter

from ..interface import Move
from .cards import Card
from .context import CollegeContext, Question, Work
from .state import Step


def close_minor_event(context: CollegeContext, _: int) -> None:
    award = _event(context).award
    if award == "vote":
        context.announce("ballot", question=_event(context).prize)
        context.then(*(Step("vote", seat) for seat in range(context.players)))
    elif award == "all":
        context.then(*(Step("award", seat) for seat in context.clockwise(context.left_of(context.state.reader))))


def candidates(context: CollegeContext, voter: int) -> list[int]:
    return [seat for seat in range(context.players) if seat != voter or context.players == 2]


def vote(context: CollegeContext, seat: int, move: Move) -> None:
    state = context.state
    state.ballots[seat] = move
    if len(state.ballots) == context.players:
        votes, state.ballots = [state.ballots[voter] for voter in range(context.players)], {}
        counts = Counter(votes)
        winners = sorted(seat for seat, count in counts.items() if count == max(counts.values()))
        context.announce("votes", votes=votes, winners=winners)
        context.then(*(Step("award", winner) for winner in winners))


def judge_earned(context: CollegeContext, seat: int, move: Move) -> None:
    context.announce("earned", seat=seat, caster=context.turn.caster, earned=move)
    if move:
        context.then(Step("award", context.turn.caster))


def offer_items(context: CollegeContext, seat: int) -> None:
    offer = context.state.offer = context.draw(context.state.items, _event(context).draws)
    if len(offer) == 1:
        keep_item(context, seat, context.cards[offer[0]].name)
    elif offer:
        context.then(Step("item", seat))


def keep_item(context: CollegeContext, seat: int, move: Move) -> None:
    state, kept = context.state, context.number_of(move)
    passed_over, state.offer = [number for number in state.offer if number != kept], []
    state.wizards[seat].items.append(kept)
    state.items.discards += passed_over
    context.announce("item", seat=seat, card=move, discarded=context.names(passed_over))


def _event(context: CollegeContext) -> Card:
    if context.scene.card is None:
        raise ValueError("the event has no card")
    return context.cards[context.scene.card]


WORK: dict[str, Work] = {"awards": close_minor_event, "award": offer_items}
QUESTIONS = {
    "vote": Question(vote, candidates, sealed=True),
    "earned": Question(judge_earned, lambda context, seat: (True, False)),
    "item": Question(keep_item, lambda context, seat: context.names(context.state.offer)),
}
