"""Sums about the spell that a wizard must answer."""

from ..compiling import Record, compiled
from .state import ATTACK, DEFENCE, DODGE_COST, HINDRANCE, NOBODY, TRICK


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


@compiled
def can_attack_later(rules: Record, kind: int) -> bool:
    """Whether a spell of this kind can be sent to Attack from the table."""
    return bool(kind == TRICK or (kind == DEFENCE and rules.defences_attack))


@compiled
def kind_once_deflected(rules: Record, incoming: Record, kind: int) -> int:
    """An Attack keeps coming. Where a Deflect can disarm, a kept one still does if its new words could be sent too."""
    if incoming.kind != ATTACK or kind not in (DEFENCE, TRICK):
        return kind
    return ATTACK if not rules.deflect_disarms or (incoming.standing and can_attack_later(rules, kind)) else kind


@compiled
def boldness_lead(table: Record, seat: int) -> int:
    lead: int = table.attacked[seat] - table.attacked[1 - seat]
    return lead


@compiled
def pass_ends_duel(table: Record) -> bool:
    return bool(table.casting and table.passes and not table.has_cast)


@compiled
def stalemate_winner(table: Record, rules: Record) -> int:
    """Who would win if both wizards passed. Of two who have attacked equally, it is the one who got there first."""
    if not (rules.bolder_wins and (table.attacked[0] or table.attacked[1])):
        return NOBODY
    lead = boldness_lead(table, 0)
    return int(lead < 0) if lead else 1 - int(table.last_attacker)
