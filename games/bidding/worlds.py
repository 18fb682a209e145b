"""A whole game from any seat's view at any moment. The compiled `imagine` is for a seat that has a question."""

import numpy as np

from ...core.errors import WizardkitError
from ..compiling import Record, Records
from ..engine import blank_record, copied
from . import state
from .auction import ask_for_bid, enforce_hand_limit
from .formalities import ask_about_interrupt
from .imagining import imagine
from .magic import ask_about_effect
from .seats import refusals
from .view import View

_MOST_TRIES = 100_000
_TRIES_FOR_AN_INTERRUPT = 2000
"""At a table, people are asked even if they hold none, so perhaps no hand can."""


def world_for(view: View, rng: np.random.Generator) -> Records:
    """A game that waits shows that somebody can move, so hands that leave nobody a move are made up again."""
    seen = blank_record(state.GAME, table=view.table)
    seen["secrets"][0, view.seat] = view.secrets
    if view.secrets["question"] == state.ASK_BID:  # Bids that are only drafted are not part of a game.
        mine = seen[0]["secrets"][view.seat]
        mine["bids"], mine["bidding_on"] = 0, 0
        ask_for_bid(view.table, mine)
    for tries in range(_MOST_TRIES):
        states = copied(seen)
        states["dice"]["state"] = rng.integers(2**64, dtype=np.uint64)
        imagine(game := states[0], view.rulebook.rules, view.seat)
        game["log_size"] = 0
        if view.secrets["question"] or _ask_rivals(game, view, regardless=tries > _TRIES_FOR_AN_INTERRUPT):
            return states
    raise WizardkitError("No game agrees with this view.")


def _ask_rivals(game: Record, view: View, regardless: bool) -> bool:
    """Rivals who decide in secret may have done so already. The seat cannot tell, so they are asked afresh."""
    table, rules, secrets, players = game["table"], view.rulebook.rules, game["secrets"], view.rulebook.players
    rivals = [secrets[seat] for seat in range(players) if seat != view.seat]
    match table["phase"]:
        case state.REVEAL_BIDS:
            for theirs in rivals:
                ask_for_bid(table, theirs)
        case state.START_GO:
            for theirs in rivals:
                enforce_hand_limit(theirs)
        case state.KEEP_CASTING if view.effect_due:
            marks = state.SCRY if view.effect_due == state.ASK_SCRY else state.BREAKS_SPELL
            ask_about_effect(table, secrets[table["caster"]], rules, marks)
        case state.KEEP_CASTING:
            caster, hand = table["seats"][table["caster"]], secrets[table["caster"]]["hand"]
            powers = rules["wizards"][caster["wizard"]]
            return not all(refusals(caster, rules["cards"][card], powers) for card in hand["cards"][: hand["count"]])
        case state.SEEK_INTERRUPT:
            order = [(int(table["exposed_seat"]) + step) % players for step in range(1, players)]
            if view.has_passed is not None:
                place = order.index(view.seat)
                order = order[place + 1 :] if view.has_passed else order[:place]
            for seat in order:
                ask_about_interrupt(table, secrets[seat], view.rulebook, regardless=regardless)
                if secrets[seat]["question"]:
                    game["last_asked"] = seat
                    return True
            return False
    return True
