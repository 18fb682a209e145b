"""The course of a game: choosing wizards, drawing each round's duels, and the end."""

from .council import Council
from .magic import endow
from .powers import LASTING
from .state import Duel, Side


def choose_wizard(council: Council, seat: int, name: str) -> None:
    state = council.state
    chooser = state.seats[seat]
    chooser.wizard = [wizard.name for wizard in council.cards.wizards].index(name)
    wizard = council.wizard(seat)
    chooser.uses = [0] * len(wizard.powers)
    for power in wizard.powers:
        if power.effect in LASTING:
            endow(chooser, power)
    council.announce("wizard", seat=seat, name=name, called=wizard.called, text=wizard.text, rule=wizard.rule)
    if seat == len(state.seats) - 1:
        state.deck = council.deck_of(range(len(council.cards.pile)), [each.hand_size for each in state.seats])
        for number, each in enumerate(state.seats):
            council.draw(number, each.hand_size)
        next_duel(council)


def next_duel(council: Council) -> None:
    state = council.state
    state.duel = None
    if len(council.standing) == 1:
        slaps = [seat.slaps for seat in state.seats]
        council.announce("end", winners=council.standing, rounds=state.round, duels=state.duels, slaps=slaps)
        return
    if not state.pairs:
        _draw_round(council)
    first, second = state.pairs.pop(0)
    state.duels, state.duel = state.duels + 1, Duel((Side(first), Side(second)))
    for side in state.duel.sides:
        side.offered = None if council.items(side.seat, optional=True) else []
    pair = state.seats[first], state.seats[second]
    slaps, limits = [seat.slaps for seat in pair], [seat.limit for seat in pair]
    council.announce("duel", number=state.duels, seats=[first, second], slaps=slaps, limits=limits)


def _draw_round(council: Council) -> None:
    state = council.state
    order = sorted(council.shuffled(council.standing), key=lambda seat: seat != state.sits_out)
    state.round += 1
    state.pairs = list(zip(order[::2], order[1::2], strict=False))
    state.sits_out = order[-1] if len(order) % 2 else None
    council.announce("round", round=state.round, duels=[list(pair) for pair in state.pairs], sits_out=state.sits_out)
