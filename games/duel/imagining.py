"""Making up the rival's hand, so that the duel agrees with all that one seat has seen."""

from ..compiling import Record, compiled
from ..piles import push
from .actions import legal_actions
from .state import PLAYERS
from .turn import add_to_hand, draw


@compiled
def imagine(game: Record, rules: Record, seat: int) -> None:
    """Fill in a GAME that holds only the table, the seat's secrets and seeded dice."""
    table, mine, rival = game.table, game.secrets[seat], PLAYERS - 1 - seat
    shown = table.wizards[rival].shown
    _count_as_drawn(game, mine.hand)
    _count_as_drawn(game, table.discards)
    _count_as_drawn(game, shown)
    for place in range(table.queue_length):
        if not table.queue[place].standing:
            _count_as_drawn(game, table.queue[place].words)
    game.secrets[rival].seat = rival
    for place in range(shown.count):
        add_to_hand(game.secrets[rival].hand, rules, shown.cards[place])
    draw(game, rules, rival, 0)  # tops the hand up to the size that the table shows
    mine.legal = legal_actions(table, mine, rules, rules.by_grammar)


@compiled
def _count_as_drawn(game: Record, words: Record) -> None:
    for place in range(words.count):
        push(game.drawn, words.cards[place])
