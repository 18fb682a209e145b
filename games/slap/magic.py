"""Abilities and items at work: the Magic Item Phase, and what each effect does."""

from collections.abc import Collection, Iterator

from .cards import Item, Prompt
from .context import SlapContext
from .options import MOST_IN_AN_INSULT, MOST_IN_HAND, SMALLEST_HAND
from .powers import LASTING, Power, in_words
from .state import Seat, Side


def play_items(context: SlapContext) -> None:
    """Both duellists lay down their items at once. Destroyers act first, and at the same moment."""
    duel = context.duel
    for side in duel.sides:
        side.items = context.take(side.seat, context.items(side.seat, optional=False) + (side.offered or []))
    whens = {side.seat: _situation(context, side) for side in duel.sides}
    smashed: dict[int, str] = {}
    for side in duel.sides:
        fragile = [card for card in duel.rival(side).items if not context.item(card).protected]
        for source, power, place in _powers(context, side, whens[side.seat]):
            if fragile and power.effect == "destroy":
                smashed |= dict.fromkeys(fragile, source)
                _count_use(context, side, place)
                break
    for side in duel.sides:
        for card in side.items:
            item, by = context.item(card), smashed.get(card, "")
            rule = in_words(item.powers, every_duel=False)
            context.announce("item", seat=side.seat, card=item.name, text=item.text, rule=rule, destroyed_by=by)
        context.state.discards += [card for card in side.items if card in smashed]
        side.items = [card for card in side.items if card not in smashed]
    for side in duel.sides:
        use_powers(context, side, whens[side.seat])


def use_powers(context: SlapContext, side: Side, whens: Collection[str]) -> None:
    """A power that finds nothing to do is not used up."""
    for source, power, place in _powers(context, side, whens):
        if amount := _act(context, side, power):
            _count_use(context, side, place)
            context.announce("power", seat=side.seat, source=source, effect=power.effect, amount=amount)


def endow(seat: Seat, power: Power) -> int:
    """Apply a power that lasts for the rest of the game, and say how much it changed."""
    if power.effect == "limit":
        seat.limit += power.amount
        return power.amount
    before, seat.hand_size = seat.hand_size, min(max(seat.hand_size + power.amount, SMALLEST_HAND), MOST_IN_HAND)
    return seat.hand_size - before


def _situation(context: SlapContext, side: Side) -> set[str]:
    own, other = (context.state.seats[each.seat] for each in (side, context.duel.rival(side)))
    holds = {"behind": own.slaps > other.slaps, "ahead": own.slaps < other.slaps, "brink": own.slaps == own.limit - 1}
    return {"", *(when for when, true in holds.items() if true)}


def _powers(context: SlapContext, side: Side, whens: Collection[str]) -> Iterator[tuple[str, Power, int | None]]:
    """Each with its card's name and, if it is the wizard's, its place there. Items go first, to spare abilities."""
    for item in map(context.item, side.items):
        yield from ((item.name, power, None) for power in item.powers if power.when in whens)
    wizard, uses = context.wizard(side.seat), context.state.seats[side.seat].uses
    for place, power in enumerate(wizard.powers):
        if power.when in whens and power.effect not in LASTING and not 0 < power.uses <= uses[place]:
            yield wizard.name, power, place


def _count_use(context: SlapContext, side: Side, place: int | None) -> None:
    if place is not None:
        context.state.seats[side.seat].uses[place] += 1


def _act(context: SlapContext, side: Side, power: Power) -> int:
    """Carry out one effect, and say by how much it changed anything."""
    rival, amount = context.duel.rival(side), power.amount
    own, other = context.state.seats[side.seat], context.state.seats[rival.seat]
    room = max(MOST_IN_HAND - len(own.hand), 0)
    match power.effect:
        case "hand" | "limit":
            return endow(own, power)
        case "draw" | "rummage":
            return context.draw(side.seat, min(amount, room), Prompt if power.effect == "draw" else Item)
        case "steal":
            context.give(side.seat, cards := _snatch(context, rival.seat, min(amount, room)))
            return len(cards)
        case "discard":
            context.discard_unseen(cards := _snatch(context, rival.seat, amount))
            return len(cards)
        case "swap":
            mine, theirs = (context.lose(seat, context.prompts(seat)) for seat in (side.seat, rival.seat))
            context.give(side.seat, theirs)
            context.give(rival.seat, mine)
            return int(bool(mine or theirs))
        case "burden":
            amount = min(amount, MOST_IN_AN_INSULT - rival.needs)
            rival.needs += amount
        case "votes":
            (side if amount > 0 else rival).bonus += abs(amount)
        case "sting":
            # A winner is never put out, so there is always a last wizard standing.
            most = other.limit - other.slaps - rival.due - (power.when == "loss")
            amount = max(min(amount, most), 0)
            rival.due += amount
        case "dodge":
            amount = min(amount, side.due)
            side.due -= amount
        case "heal":
            amount = min(amount, own.slaps)
            own.slaps -= amount
        case _:
            return 0
    return amount


def _snatch(context: SlapContext, seat: int, count: int) -> list[int]:
    """Prompts picked blind from a hand."""
    context.forget(context.prompts(seat))
    cards = context.lose(seat, context.shuffled(context.prompts(seat))[:count])
    if cards:
        context.announce("lost", seat=seat, cards=context.names(cards), seen_by=[seat])
    return cards
