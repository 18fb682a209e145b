"""The state with all that one seat cannot know taken out, and a whole one made up from that."""

from collections.abc import Collection
from itertools import takewhile

from .cards import TERMS
from .context import CollegeContext
from .state import Pile, State, Step


def as_seen(state: State, seat: int, sealed: Collection[str]) -> State:
    """It shares lists with `state`. Which cards and discs are left follows from those seen, but not their order."""
    agenda, ballots = state.agenda, state.ballots
    if agenda and (kind := agenda[0].kind) in sealed:
        # Others' sealed answers will be asked for afresh. Whoever proposed to end the event has agreed aloud.
        known = (seat, state.turn.caster if kind == "agree" and state.turn else seat)
        waiting = list(takewhile(lambda step: step.kind == kind, agenda))
        agenda = sorted([*waiting, *(Step(kind, voter) for voter in ballots if voter not in known)])
        agenda += state.agenda[len(waiting) :]
        ballots = {voter: int(ballots[voter]) for voter in sorted(ballots) if voter in known}
    spells, items = (Pile(deck=sorted(pile.deck), discards=pile.discards) for pile in (state.spells, state.items))
    hidden = {"majors": [0] * len(state.majors), "minors": [0] * len(state.minors), "shuffles": 0}
    changes = {"agenda": agenda, "ballots": ballots, "spells": spells, "items": items, "bag": sorted(state.bag)}
    return state.model_copy(update=changes | hidden)


def fill_in(context: CollegeContext) -> None:
    state = context.state
    state.bag = context.shuffled(state.bag)
    for pile in (state.spells, state.items):
        pile.deck = context.deck_of(pile.deck)
    state.majors = _events_to_come(context, "major", (1, 2, 3), len(state.majors))
    state.minors = _events_to_come(context, "minor", (1, 1, 3), len(state.minors))


def _events_to_come(context: CollegeContext, kind: str, backs: tuple[int, ...], count: int) -> list[int]:
    """As in the timetable, the least played come first, and a year's Major Events have different pictures."""
    cards, order = context.cards, context.shuffled(context.numbers(kind))
    played = [number for number in context.state.played if cards[number].kind == kind]
    for place in range(-count, 0):
        this_year = played[len(played) - place % TERMS :] if kind == "major" else []
        pictures = {cards[number].picture for number in this_year}
        pile = (number for number in order if cards[number].term == backs[place % TERMS])
        played.append(min(pile, key=lambda number: (played.count(number), cards[number].picture in pictures)))
    return played[len(played) - count :]
