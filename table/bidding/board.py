"""The wizards, the market and the hand at a glance."""

import re
from collections.abc import Callable, Mapping

from rich import box
from rich.console import Group
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from ...games.bidding import seats, words
from ...games.bidding.rulebook import Rulebook
from ...games.bidding.state import NO_CARD, OFFERS_PER_CARD
from ...games.bidding.view import View
from ...games.interface import Event
from ...games.piles import cards_in
from ..drawing import as_text
from . import commentary, facts

_OUTCOMES = {"tied": "tied, so nobody", "unsold": "no bids"}


def coloured(text: str, role: str = "") -> Text:
    return as_text(commentary.coloured(text, role=role))


def auction(event: Event, rulebook: Rulebook, wizards: Mapping[int, str], name: Callable[[int], str]) -> Table:
    names = [re.split("[ -]", name(seat))[-1] for seat in range(rulebook.players)]
    table = Table("The bids", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=len(names) > 3)
    for each in names:
        table.add_column(Text(each), justify="right")
    table.add_column("Won by")
    for lot in event["lots"]:
        card, bids = rulebook.card(lot["card"]), []
        for seat, bid in enumerate(lot["bids"]):
            shown = f"{bid}{'+1' * facts.bids_stronger(wizards[seat], card)}" if bid else "-"
            bids.append(Text(shown, "bold green" if seat == lot["winner"] else ""))
        winner = Text(names[lot["winner"]]) if lot["result"] == "sold" else Text(_OUTCOMES[lot["result"]], "dim")
        table.add_row(Text(card.title), *bids, winner)
    return table


def ranking(end: Event, players: int, name: Callable[[int], str]) -> Panel:
    places = sorted(zip(end["scores"], end["lore"], range(players), strict=True), reverse=True)
    lines = [coloured(f"{fate:3} Fate  {lore:3} Lore  {name(seat)}") for fate, lore, seat in places]
    lines += [Text("The turn limit ended the game.", "dim")] * bool(end["capped"])
    return Panel(Group(*lines), expand=False, border_style="yellow")


def wizards(view: View, name: Callable[[int], str]) -> Table:
    table = _table("Wizard")
    for heading, style in (("Fate", "bold yellow"), ("Lore", "bright_blue"), ("Heka", "red"), ("Cards", "")):
        table.add_column(heading, justify="right", style=style, no_wrap=True)
    table.add_column("Traits in play")
    for seat in range(view.rulebook.players):
        player, wizard = view.table.seats[seat], view.wizard(seat).name
        table.add_row(
            Text(f"You ({wizard})", "bold") if seat == view.seat else Text(name(seat)),
            _fate(view, seat),
            f"{player.lore} (+{player.lore_income})",
            f"+{player.heka_income}",
            str(player.hand_size),
            Text(", ".join(facts.traits_in_play(view, seat, facts.useful_traits(view.rulebook))) or "-"),
        )
    return table


def _fate(view: View, seat: int) -> str:
    fate = facts.fate_so_far(view, seat)
    to_come = seats.score(view.table.seats[seat]) - fate
    return f"{fate}/{view.rulebook.options.fate_to_win}" + f" +{to_come} at the end" * bool(to_come)


def market(view: View) -> Table:
    table = _table("", "For sale", "Gives", "Needs", "Traits")
    for slot, number in enumerate(view.table.market):
        if number == NO_CARD:
            table.add_row(str(slot + 1), Text("nothing", "dim"))
            continue
        title = Text(view.rulebook.cards[number].title, "bold")
        if view.table.time_tokens[slot] == OFFERS_PER_CARD - 1:
            title.append(" (last offer)", "not bold dim")
        table.add_row(str(slot + 1), title, _gives(view, number), _needs(view, number), _traits(view, number))
    return table


def hand(view: View, *, numbered: bool) -> Table | Text:
    if not view.hand:
        return Text("Your hand is empty.", "dim")
    table = _table("", "Your hand", "Gives", "Needs", "Traits")
    for place, number in enumerate(view.hand):
        cells = _gives(view, number), _needs(view, number), _traits(view, number)
        table.add_row(str(place + 1) if numbered else " ", Text(view.rulebook.cards[number].title), *cells)
    return table


def castable_hand(view: View) -> Table:
    """Each card with its price if it can be played now, or else the reason why not."""
    table = _table("", "Your hand", "Gives", "Play it now?", "Traits")
    for place, number in enumerate(view.hand):
        obstacle, cost = words.why_not(view, number), _price(view, number)
        verdict = Text(obstacle, "magenta") if obstacle else coloured(f"yes, {f'{cost} Heka' if cost else 'free'}")
        title = Text(view.rulebook.cards[number].title, "" if obstacle else "bold green")
        table.add_row(str(place + 1), title, _gives(view, number), verdict, _traits(view, number))
    return table


def footnote(view: View) -> list[Text]:
    shown = [*view.hand, *(number for number in view.table.market if number != NO_CARD)]
    starred = any(_out_of_reach(view, number) for number in shown)
    return [Text("* You have this trait neither in play nor in your hand.", "magenta")] * starred


def in_play(view: View, name: Callable[[int], str]) -> Group:
    """Every wizard's power and cards, and what the seat knows of their hands and the deck."""
    cards, lines = view.rulebook.cards, []
    for seat in range(view.rulebook.players):
        lines.append(Text.assemble((name(seat), "bold"), f": {view.wizard(seat).power}"))
        lines += [coloured(f"  {words.card_text(cards[each])}") for each in cards_in(view.table.seats[seat].in_play)]
        if known := view.known_hand(seat):
            lines.append(Text(f"  Known to hold: {', '.join(cards[each].title for each in known)}", "italic"))
    if known := cards_in(view.secrets.known_deck):
        lines.append(Text(f"Next in the deck: {', '.join(cards[each].title for each in known)}", "italic"))
    return Group(*lines)


def _table(*headings: str) -> Table:
    return Table(*headings, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)


def _price(view: View, number: int) -> int:
    return seats.price(view.rulebook.rules.cards[number], view.powers)


def _gives(view: View, number: int) -> Text:
    """With this wizard's own yield."""
    rulebook = view.rulebook
    heka = seats.heka_yield(rulebook.rules.cards[number], view.powers)
    return coloured(words.gives(rulebook.cards[number], heka=heka, fate_every_turn=rulebook.options.fate_every_turn))


def _needs(view: View, number: int) -> Text:
    """With this wizard's own price."""
    if seats.is_barred(view.me, view.rulebook.rules.cards[number], view.powers):
        return Text(words.why_not(view, number), "magenta")
    needs = words.needs(view.rulebook.cards[number], cost=_price(view, number)) or "-"
    for trait in _out_of_reach(view, number):
        needs = needs.replace(trait, f"{trait}*")
    text = coloured(needs)
    text.highlight_regex(r"\w+\*", "magenta")
    return text


def _traits(view: View, number: int) -> Text:
    return Text(", ".join(words.traits(view.rulebook.cards[number])), "dim")


def _out_of_reach(view: View, number: int) -> list[str]:
    return facts.lacking(view.rulebook.cards[number], facts.reach_of(view))
