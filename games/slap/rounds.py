"""The course of a game: choosing wizards, drawing each round's duels, and the end."""

from .cards import Item
from .context import SlapContext
from .magic import endow
from .powers import LASTING
from .state import Duel, Side


def choose_wizard(context: SlapContext, seat: int, name: str) -> None:
    state = context.state
    chooser = state.seats[seat]
    chooser.wizard = [wizard.name for wizard in context.cards.wizards].index(name)
    wizard = context.wizard(seat)
    chooser.uses = [0] * len(wizard.powers)
    for power in wizard.powers:
        if power.effect in LASTING:
            endow(chooser, power)
    context.announce("wizard", seat=seat, name=name, called=wizard.called, text=wizard.text, rule=wizard.rule)
    if seat == len(state.seats) - 1:
        state.deck = context.deck_of(range(len(context.cards.pile)), [each.hand_size for each in state.seats])
        for number, each in enumerate(state.seats):
            context.draw(number, each.hand_size)
        next_duel(context)


def next_duel(context: SlapContext) -> None:
    state = context.state
    state.duel = None
    if len(context.standing) == 1:
        slaps = [seat.slaps for seat in state.seats]
        context.announce("end", winners=context.standing, rounds=state.round, duels=state.duels, slaps=slaps)
        return
    if not state.pairs:
        _draw_round(context)
    first, second = state.pairs.pop(0)
    state.duels, state.duel = state.duels + 1, Duel((Side(first), Side(second)))
    any_optional = any(isinstance(card, Item) and card.optional for card in context.cards.pile)
    for side in state.duel.sides:
        is_asked = (any_optional and side.seat in context.guarded) or context.items(side.seat, optional=True)
        side.offered = None if is_asked else []
    pair = state.seats[first], state.seats[second]
    slaps, limits = [seat.slaps for seat in pair], [seat.limit for seat in pair]
    context.announce("duel", number=state.duels, seats=[first, second], slaps=slaps, limits=limits)


def _draw_round(context: SlapContext) -> None:
    state = context.state
    order = sorted(context.shuffled(context.standing), key=lambda seat: seat != state.sits_out)
    state.round += 1
    state.pairs = list(zip(order[::2], order[1::2], strict=False))
    state.sits_out = order[-1] if len(order) % 2 else None
    context.announce("round", round=state.round, duels=[list(pair) for pair in state.pairs], sits_out=state.sits_out)
