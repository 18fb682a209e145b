"""Cards and positions in plain words."""

from ...core.text import counted, listed
from ..piles import cards_in
from . import seats
from .cards import Card
from .state import MARK, NO_CARD, OFFERS_PER_CARD, QUESTIONS
from .view import View

_EFFECTS = {
    "scry": "a look at hidden cards",
    "interrupt": "cancel a rival's Spell",
    "only-against-evil": "only if they have played evil",
    "breaks-spell": "destroy a permanent Spell",
    "wards-spirits": "Spirits cannot interrupt you",
}
_EFFECTS_IN_BRIEF = _EFFECTS | {"scry": "Scry", "interrupt": "cancel a Spell", "only-against-evil": "against evil"}
_SLOTS = {
    "wand": "Wand",
    "blade": "Knife or Sword",
    "location": "Location",
    "familiar": "Familiar",
    "body": "Body Type",
}


def gives(card: Card, *, heka: int | None = None, fate_every_turn: bool = False, brief: bool = False) -> str:
    """What playing the card does. `heka` is its yield for one wizard, if that differs."""
    heka = card.heka if heka is None else heka
    every_turn = "/turn" if brief else " a turn"
    each_turn = (f" for {counted(card.uses, 'turn')}" if card.uses else every_turn) if card.permanent else ""
    parts = [
        f"{card.fate} Fate{each_turn if fate_every_turn else ''}" if card.fate else "",
        f"worth {card.worth} Fate" if card.worth else "",
        f"{heka} Heka{each_turn}" if heka else "",
        f"{card.lore} Lore{each_turn}" if card.lore else "",
        *((_EFFECTS_IN_BRIEF if brief else _EFFECTS).get(effect, "") for effect in card.effects),
    ]
    if brief and not any(parts):
        return "lasting traits" if card.permanent else "traits this turn"
    return ", ".join(filter(None, parts)) or (
        "its traits, while in play" if card.permanent else "its traits, this turn"
    )


def needs(card: Card, *, cost: int | None = None) -> str:
    """What it takes to play the card. `cost` is its price for one wizard, if that differs."""
    cost = card.cost if cost is None else cost
    return " + ".join([f"{cost} Heka"] * (cost > 0) + [trait.title() for trait in card.requires])


def traits(card: Card) -> list[str]:
    words = [trait.title() for trait in card.traits if trait != "permanent"]
    words += [_SLOTS[card.slot]] if card.slot and card.slot != "location" else []
    return words + ["medical"] * ("medical" in card.effects) + ([card.alignment] if card.alignment else [])


def card_text(card: Card) -> str:
    price, kinds = needs(card), ", ".join(traits(card))
    return (
        f"{card.title}: gives {gives(card)}" + (f"; needs {price}" if price else "") + (f" ({kinds})" if kinds else "")
    )


def why_not(view: View, number: int) -> str:
    """Why the seat cannot cast this card now, or "" if it can."""
    rules, card, me = view.rulebook.rules, view.rulebook.cards[number], view.me
    packed, powers = rules["cards"][number], view.powers
    reasons = seats.refusals(me, packed, powers)
    match reasons & -reasons:  # the first of them
        case seats.BARRED if packed.marks & powers.shuns:
            return f"{view.wizard(view.seat).name} never plays evil"
        case seats.BARRED:
            return "barred: you have played evil"
        case seats.NEEDS_TARGET:
            return "waits for a rival's Spell"
        case seats.MISSING_TRAIT:
            return f"needs {listed([trait.title() for trait in card.requires if not me.marks & MARK[trait]])} in play"
        case seats.TIME_USED:
            return "one Time card a turn"
        case seats.TOO_COSTLY:
            return f"needs {seats.price(packed, powers)} Heka"
        case seats.NO_ROOM:
            return "no room on the table"
    return ""


def describe_view(view: View) -> str:
    """Everything the seat knows, as plain text."""
    table, secrets, cards = view.table, view.secrets, view.rulebook.cards

    def titles(numbers: list[int]) -> str:
        return ", ".join(cards[number].title for number in numbers) or "nothing"

    lines = [f"Turn {table.turn}. First to {view.rulebook.options.fate_to_win} Fate wins."]
    for seat in range(view.rulebook.players):
        player, wizard = table.seats[seat], view.wizard(seat)
        lines.append(
            f"Seat {seat}{' (you)' * (seat == view.seat)}, {wizard.name} ({wizard.power}): {seats.score(player)} Fate, "
            f"{player.lore} Lore, {player.heka} Heka, {counted(player.hand_size, 'card')}"
        )
        lines.append(f"  In play: {titles(cards_in(player.in_play))}")
        if known := view.known_hand(seat):
            lines.append(f"  Known to hold: {titles(known)}")
    lines.append("Market:")
    for slot, number in enumerate(table.market):
        if number != NO_CARD:
            offers_left = OFFERS_PER_CARD - table.time_tokens[slot]
            lines.append(
                f"  {slot}. {card_text(cards[number])} [offers left: {offers_left}, bid: {secrets.bids[slot]}]"
            )
    lines += ["Hand:", *(f"  {place}. {card_text(cards[number])}" for place, number in enumerate(view.hand))]
    if known := cards_in(secrets.known_deck):
        lines.append(f"Top of the deck: {titles(known)}")
    if table.spell != NO_CARD:
        lines.append(f"Seat {table.exposed_seat} has just played {cards[table.exposed_card].title}.")
    if secrets.question:
        question = QUESTIONS[secrets.question - 1]
        about = f", starting with {cards[table.market[secrets.bidding_on]].title}" if question == "bid" else ""
        lines.append(f"To decide: {question}{about}")
    return "\n".join(lines)
