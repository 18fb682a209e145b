"""Asking people about an Interrupt whether or not they hold one, so that being asked gives nothing away."""

from collections.abc import Collection

from ..compiling import Record
from ..piles import cards_in
from .actions import PASS
from .magic import ask_to_interrupt
from .rulebook import Rulebook
from .state import ASK_INTERRUPT, SEEK_INTERRUPT


def ask_next_rival(game: Record, rulebook: Rulebook, guarded: Collection[int]) -> None:
    """As `magic.seek_interrupt` does, except that a guarded seat is asked unless all can see that it holds none."""
    table = game.table
    if table.phase != SEEK_INTERRUPT or game.secrets["question"].any():
        return
    face_up = {*cards_in(table.discards), *table.market.tolist()}
    unseen = any("interrupt" in card.effects for number, card in enumerate(rulebook.cards) if number not in face_up)
    rival = int(game.last_asked)
    while (rival := (rival + 1) % rulebook.players) != table.exposed_seat:
        secrets = game.secrets[rival]
        ask_about_interrupt(table, secrets, rulebook, regardless=unseen and rival in guarded and secrets.hand.count > 0)
        if secrets.question:
            game.last_asked = rival
            return


def ask_about_interrupt(table: Record, secrets: Record, rulebook: Rulebook, *, regardless: bool) -> None:
    ask_to_interrupt(table, secrets, rulebook.rules)
    if regardless and not secrets.question:
        secrets.question, secrets.legal = ASK_INTERRUPT, 1 << PASS
