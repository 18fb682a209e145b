"""Sums about the spell that a wizard must answer."""

from ..compiling import Record, compiled
from .state import ATTACK, DODGE_COST, HINDRANCE


@compiled
def length_against(kind: int, length: int, target: Record) -> int:
    return length + bool(kind == ATTACK and target.exposed)


@compiled
def strength(table: Record, spell: Record) -> int:
    """The words of `spell` that are not yet Blocked."""
    left: int = length_against(spell.kind, spell.words.count, table.wizards[spell.target]) - spell.blocked
    return left


@compiled
def dodge_cost(wizard: Record, words: int) -> int:
    return words * (DODGE_COST + bool(wizard.stuck))


@compiled
def can_block(incoming: Record, elements: int, beats: int) -> bool:
    """Any Defence stops an Attack. A Hindrance needs one that shares or beats an element of it."""
    picky = incoming.kind == HINDRANCE and incoming.elements != 0
    return bool(incoming.blocked == 0 and (not picky or incoming.elements & (elements | beats) != 0))


@compiled
def threat_to(table: Record, seat: int) -> int:
    """The words of all the Attacks that are on their way to `seat`."""
    total = 0
    for place in range(table.queue_length):
        spell = table.queue[place]
        if spell.target == seat and spell.kind == ATTACK:
            total += strength(table, spell)
    return total


@compiled
def standing_words(wizard: Record) -> int:
    total = 0
    for place in range(wizard.standing_count):
        total += wizard.standing[place].words.count
    return total
