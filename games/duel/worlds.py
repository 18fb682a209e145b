"""A whole duel from any seat's view at any moment, the judge's too. The compiled `imagine` is for the seat on move."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ..arranging import chosen_hands
from ..compiling import Record, Records
from ..engine import blank_record
from ..interface import Snapshot
from ..piles import cards_in
from ..snapshots import pack
from . import state
from .minutes import Minutes
from .rulebook import Rulebook
from .turn import add_to_hand, ask, deal, draw

_SEATS = range(state.PLAYERS)


def as_seen(minutes: Minutes, seat: int) -> Minutes:
    """The snapshots that appeals go back to, with nothing left in them but the table and the seat's own hand."""

    def hide(snapshot: Snapshot) -> Snapshot:
        hands = {seat: snapshot["secrets"][seat]["hand"]} if seat in _SEATS else {}
        return {"table": snapshot["table"], "hands": hands}

    return _with_snapshots(minutes, hide)


def world_for(
    rulebook: Rulebook, table: Record, secrets: Record, seat: int, seen: Minutes, rng: np.random.Generator
) -> tuple[Records, Minutes]:
    states, rules = blank_record(state.GAME, table=table), rulebook.rules
    public = pack(table, ())
    hands = _known_hands(public, {seat: cards_in(secrets["hand"])} if seat in _SEATS else {})
    states["dice"]["state"] = rng.integers(2**64, dtype=np.uint64)
    _deal_round(game := states[0], rules, hands, _used(public))
    ask(game, rules)
    now = [cards_in(game["secrets"][each]["hand"]) for each in _SEATS]
    ranks = rules["words"]["rank"]

    def fill(earlier: Snapshot) -> Snapshot:
        """A hand held then what it has since used, and what it still holds."""
        known, used = _known_hands(earlier["table"], earlier["hands"]), _used(earlier["table"])
        drawn = dict.fromkeys(word for pile in (used, *known) for word in pile)
        for each, hand in enumerate(known):
            since = [word for word in _used(public) if word not in drawn]
            missing = _wizards(earlier["table"])[each]["hand_size"] - len(hand)
            spare = rng.permutation(len(rulebook.words)).tolist()
            held = [word for word in now[each] if word not in drawn]
            likely = [*since[: max(0, missing - len(held))], *held, *since, *spare]
            hand += [word for word in dict.fromkeys(likely) if word not in drawn][:missing]
            drawn |= dict.fromkeys(hand)
        secrets = [{"seat": each, "hand": sorted(hand, key=ranks.__getitem__)} for each, hand in enumerate(known)]
        dice = {"state": int(rng.integers(2**63))}
        return {"dice": dice, "secrets": secrets, "table": earlier["table"], "drawn": list(drawn)}

    return states, _with_snapshots(seen, fill)


def arranged(rulebook: Rulebook, rng: np.random.Generator, hands: Any = None) -> Records:
    """As `deal` leaves a duel. Whatever is not chosen is dealt at random."""
    names = [(word.word,) for word in rulebook.words]
    held, states = chosen_hands(hands, state.PLAYERS, state.OPENING_HAND, names, "word"), blank_record(state.GAME)
    states["dice"]["state"] = rng.integers(2**64, dtype=np.uint64)
    deal(game := states[0], rulebook.rules)
    for pile in (game["drawn"], *game["secrets"]["hand"]):
        pile["count"], pile["cards"] = 0, 0
    _deal_round(game, rulebook.rules, held, [])
    ask(game, rulebook.rules)
    return states


def _deal_round(game: Record, rules: Record, hands: Sequence[Sequence[int]], used: Sequence[int]) -> None:
    """Give out these words, then top each hand up to the size that the table shows."""
    drawn = [word for pile in (used, *hands) for word in pile]
    game["drawn"]["cards"][: len(drawn)], game["drawn"]["count"] = drawn, len(drawn)
    for seat, words in enumerate(hands):
        game["secrets"][seat]["seat"], hand = seat, game["secrets"][seat]["hand"]
        for word in words:
            add_to_hand(hand, rules, word)
        draw(game, rules, seat, 0)


def _wizards(table: Snapshot) -> list[Snapshot]:
    """A snapshot leaves out a last wizard who has nothing at all."""
    return [*table["wizards"], *[{"hand_size": 0, "shown": []}] * (state.PLAYERS - len(table["wizards"]))]


def _used(table: Snapshot) -> list[int]:
    in_the_air = [spell["words"] for spell in table["queue"][: table["queue_length"]] if not spell["standing"]]
    return [word for pile in (table["discards"], *in_the_air) for word in pile]


def _known_hands(table: Snapshot, own: dict[int, list[int]]) -> list[list[int]]:
    """A rival is known to hold the words of its rejected spells, and of the one before the judge."""
    known = [list(wizard["shown"]) for wizard in _wizards(table)]
    if not table["over"] and (said := table["proposal"]["words"]):
        known[table["active"] if table["casting"] else table["queue"][0]["target"]] += said
    used = set(_used(table))
    return [list(own.get(seat, (word for word in dict.fromkeys(known[seat]) if word not in used))) for seat in _SEATS]


def _with_snapshots(minutes: Minutes, change: Callable[[Snapshot], Snapshot]) -> Minutes:
    twin = minutes.copied()
    for each in twin.decided:
        each.before = change(each.before)
    if (whole := twin.before_question) is not None:
        inner = _with_snapshots(Minutes.model_validate(whole["minutes"]), change)
        twin.before_question = change(whole) | {"minutes": inner.model_dump(exclude_defaults=True)}
    return twin
