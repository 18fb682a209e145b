"""The state with all that one seat cannot know taken out, and a whole one made up from that."""

from dataclasses import replace

from ..interface import Snapshot
from .cards import Item, Prompt
from .context import SlapContext
from .duels import waiting_for
from .state import Duel, State


def as_seen(state: State, seat: int) -> State:
    """It shares lists with `state`. Rivals' sealed answers are left out altogether, so they will be asked afresh."""
    own = state.seats[seat]
    known = {*own.hand, *own.knows}
    seats = [
        each if each is own else replace(each, hand=sorted(known.intersection(each.hand)), knows=[])
        for each in state.seats
    ]
    discards = sorted(known.intersection(state.discards).union(set(state.discards).difference(state.face_down)))
    face_down, duel = sorted(known.intersection(state.face_down)), state.duel
    if duel:
        first, second = (side if side.seat == seat else replace(side, offered=[], sealed=None) for side in duel.sides)
        duel = Duel((first, second), duel.phase, {voter: each for voter, each in duel.ballots.items() if voter == seat})
    return replace(state, seats=seats, deck=[], discards=discards, face_down=face_down, duel=duel, shuffles=0)


def hidden_counts(state: State) -> Snapshot:
    """Anyone can count a hand or a pile."""
    return {"hands": [len(seat.hand) for seat in state.seats], "discards": len(state.discards)}


def fill_in(context: SlapContext, seat: int, counts: Snapshot) -> None:
    """Deal the unseen cards, so that each duellist can do what it is being asked to."""
    state, pile = context.state, context.cards.pile
    if any(each.wizard is None for each in state.seats):
        return
    rivals = [side for side in state.duel.sides if side.seat != seat] if state.duel else []
    unseen = context.deck_of(sorted(set(range(len(pile))).difference(state.cards())))[::-1]

    def deal(number: int, count: int, cards: list[int]) -> None:
        hand = state.seats[number].hand
        for card in cards[: max(0, min(count, counts["hands"][number] - len(hand)))]:
            hand.append(card)
            unseen.remove(card)

    def items(*, optional: bool) -> list[int]:
        return [number for number in unseen if isinstance(card := pile[number], Item) and card.optional == optional]

    phase = state.duel.phase if state.duel else ""
    for side in rivals if phase == "insult" else ():
        prompts = [card for card in unseen if isinstance(pile[card], Prompt)]
        deal(side.seat, side.needs - len(context.prompts(side.seat)), prompts)
    for side in context.shuffled(rivals) if phase == "items" and not waiting_for(context) else ():
        if not any(context.items(each.seat, optional=True) for each in rivals):
            deal(side.seat, 1, items(optional=True))
    for side in rivals if phase != "items" else ():  # It would have had to play such an item.
        forced = set(items(optional=False))
        deal(side.seat, len(pile), [card for card in unseen if card not in forced])
    for number in range(len(state.seats)):
        deal(number, len(pile), unseen)
    for side in rivals if phase == "items" else ():
        side.offered = None if context.items(side.seat, optional=True) else []
    if phase == "items" and not waiting_for(context):  # At a table, people are asked even if they hold none.
        rivals[0].offered = None
    lost = counts["discards"] - len(state.discards)
    state.discards, state.face_down = state.discards + unseen[:lost], state.face_down + unseen[:lost]
    state.deck = unseen[lost:][::-1]
