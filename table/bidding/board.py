"""The wizards, the market and the hand at a glance."""

import re
from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import NamedTuple

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from ...games.bidding import seats, words
from ...games.bidding.rulebook import Rulebook
from ...games.bidding.state import NO_CARD, OFFERS_PER_CARD
from ...games.bidding.view import View
from ...games.interface import Event
from ...games.piles import cards_in
from ..drawing import as_text, clipped, run_on
from . import commentary, facts

_OUTCOMES = {"tied": "tied, so nobody", "unsold": "no bids"}
_SHORT_TITLE = 14


def coloured(text: str, role: str = "") -> Text:
    return as_text(commentary.coloured(text, role=role))


def auction(event: Event, rulebook: Rulebook, wizards: Mapping[int, str], name: Callable[[int], str]) -> Table:
    names = [_surname(name(seat)) for seat in range(rulebook.players)]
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


class Room(IntEnum):
    """How much of it a screen has. Each step saves rows, and only the last loses any of a card's words."""

    PLENTY = 0
    LITTLE = 1
    """No rules or gaps, and briefer words."""
    A_LINE_EACH = 2
    """No columns, which wrap a card whenever any one of its parts is long."""
    HAND_RUNS_ON = 3
    WIZARDS_RUN_ON = 4
    """Rivals' cards in play are left to `table`."""
    ALL_RUNS_ON = 5
    """Rivals show only their Fate and Lore."""
    SHORT_TITLES = 6


class _Row(NamedTuple):
    place: str
    title: Text
    gives: Text
    needs: Text
    traits: Text


def wizards(view: View, name: Callable[[int], str], room: Room) -> RenderableType:
    if room >= Room.WIZARDS_RUN_ON:
        return run_on(_wizard_in_brief(view, seat, name, room) for seat in range(view.rulebook.players))
    table = _table(room, "Wizard")
    for heading, style in (("Fate", "bold yellow"), ("Lore", "bright_blue"), ("Heka", "red"), ("Cards", "")):
        table.add_column(heading, justify="right", style=style, no_wrap=True)
    table.add_column("Traits in play")
    for seat in range(view.rulebook.players):
        player = view.table.seats[seat]
        who = Text(f"You ({view.wizard(seat).name})", "bold") if seat == view.seat else Text(name(seat))
        table.add_row(
            who if room == Room.PLENTY else _short_name(view, seat, name),
            _fate(view, seat),
            f"{player.lore} (+{player.lore_income})",
            f"+{player.heka_income}",
            str(player.hand_size),
            Text(_traits_in_play(view, seat) or "-"),
        )
    return table


def market(view: View, room: Room) -> RenderableType:
    rows = []
    for slot, number in enumerate(view.table.market):
        if number == NO_CARD:
            rows.append(_Row(str(slot + 1), Text("nothing", "dim"), Text(), Text(), Text()))
            continue
        rows.append(row := _row(view, number, str(slot + 1), room, "bold"))
        if view.table.time_tokens[slot] == OFFERS_PER_CARD - 1:
            row.title.append(" (last offer)", "not bold dim")
    if room < Room.A_LINE_EACH:
        return _cards(rows, room, "For sale", "Needs")
    return _lines([_line(row, "needs ") for row in rows], "For sale", runs_on=room >= Room.ALL_RUNS_ON)


def hand(view: View, room: Room, *, numbered: bool) -> RenderableType:
    if not view.hand:
        return Text("Your hand is empty.", "dim")
    rows = [_row(view, number, str(place) * numbered, room) for place, number in enumerate(view.hand, 1)]
    return _hand(rows, room, "Needs", "needs ")


def castable_hand(view: View, room: Room) -> RenderableType:
    """Each card with its price if it can be played now, or else the reason why not."""
    rows = []
    for place, number in enumerate(view.hand, 1):
        obstacle, cost = words.why_not(view, number), _price(view, number)
        verdict = Text(obstacle, "magenta") if obstacle else coloured(f"yes, {f'{cost} Heka' if cost else 'free'}")
        rows.append(_row(view, number, str(place), room, "" if obstacle else "bold green")._replace(needs=verdict))
    return _hand(rows, room, "Play it now?", "")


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


def _hand(rows: list[_Row], room: Room, needs_heading: str, before_needs: str) -> RenderableType:
    if room < Room.A_LINE_EACH:
        return _cards(rows, room, "Your hand", needs_heading)
    return _lines([_line(row, before_needs) for row in rows], "Your hand", runs_on=room >= Room.HAND_RUNS_ON)


def _lines(lines: list[Text], heading: str, *, runs_on: bool) -> RenderableType:
    return run_on(lines, heading) if runs_on else Group(Text(heading, "bold underline"), *lines)


def _row(view: View, number: int, place: str, room: Room, style: str = "") -> _Row:
    title = clipped(Text(view.rulebook.cards[number].title, style), _SHORT_TITLE if room == Room.SHORT_TITLES else None)
    return _Row(place, title, _gives(view, number, room), _needs(view, number), _traits(view, number))


def _cards(rows: list[_Row], room: Room, heading: str, needs_heading: str) -> Table:
    table = _table(room, "", heading, "Gives", needs_heading, "Traits")
    for row in rows:
        table.add_row(row.place or " ", row.title, row.gives, row.needs or "-" * bool(row.gives), row.traits)
    return table


def _line(row: _Row, before_needs: str) -> Text:
    title = row.title.copy()
    title.stylize_before("bold")
    line = Text(f"{row.place} " * bool(row.place)) + title + ": " * bool(row.gives) + row.gives
    line += Text(f"; {before_needs}") + row.needs if row.needs else ""
    return line + Text(f" ({row.traits})" * bool(row.traits), "dim")


def _table(room: Room, *headings: str) -> Table:
    rules, header = (box.SIMPLE_HEAD, "bold") if room == Room.PLENTY else (None, "bold underline")
    return Table(*headings, box=rules, header_style=header, show_edge=False, pad_edge=False, collapse_padding=True)


def _wizard_in_brief(view: View, seat: int, name: Callable[[int], str], room: Room) -> Text:
    player, is_mine = view.table.seats[seat], seat == view.seat
    incomes = f" (+{player.lore_income}), +{player.heka_income} Heka" * (is_mine or room < Room.ALL_RUNS_ON)
    parts = [
        f": {_fate(view, seat, ' Fate')}",
        f"{player.lore} Lore{incomes}",
        _traits_in_play(view, seat) * is_mine,
    ]
    return _short_name(view, seat, name) + coloured(", ".join(filter(None, parts)))


def _fate(view: View, seat: int, unit: str = "") -> str:
    fate = facts.fate_so_far(view, seat)
    to_come = seats.score(view.table.seats[seat]) - fate
    return f"{fate}/{view.rulebook.options.fate_to_win}{unit}" + f" +{to_come} at the end" * bool(to_come)


def _short_name(view: View, seat: int, name: Callable[[int], str]) -> Text:
    return Text("You" if seat == view.seat else _surname(name(seat)), "bold")


def _surname(name: str) -> str:
    return re.split("[ -]", name)[-1]


def _traits_in_play(view: View, seat: int) -> str:
    return ", ".join(facts.traits_in_play(view, seat, facts.useful_traits(view.rulebook)))


def _price(view: View, number: int) -> int:
    return seats.price(view.rulebook.rules.cards[number], view.powers)


def _gives(view: View, number: int, room: Room) -> Text:
    """With this wizard's own yield."""
    rulebook = view.rulebook
    heka = seats.heka_yield(rulebook.rules.cards[number], view.powers)
    card, every_turn = rulebook.cards[number], rulebook.options.fate_every_turn
    return coloured(words.gives(card, heka=heka, fate_every_turn=every_turn, brief=room > Room.PLENTY))


def _needs(view: View, number: int) -> Text:
    """With this wizard's own price."""
    if seats.is_barred(view.me, view.rulebook.rules.cards[number], view.powers):
        return Text(words.why_not(view, number), "magenta")
    needs = words.needs(view.rulebook.cards[number], cost=_price(view, number))
    for trait in _out_of_reach(view, number):
        needs = needs.replace(trait, f"{trait}*")
    text = coloured(needs)
    text.highlight_regex(r"\w+\*", "magenta")
    return text


def _traits(view: View, number: int) -> Text:
    return Text(", ".join(words.traits(view.rulebook.cards[number])), "dim")


def _out_of_reach(view: View, number: int) -> list[str]:
    return facts.lacking(view.rulebook.cards[number], facts.reach_of(view))
