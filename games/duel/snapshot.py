"""A duel's state as JSON and back. Compiled code checks no bounds, so a snapshot is checked before it is used."""

from ..compiling import Record, Records
from ..interface import Snapshot
from ..piles import cards_in
from ..snapshots import pack, unpack
from . import state
from .rulebook import Rulebook
from .turn import ask, duellist

# Worked out again on loading, so that a save does not depend on how actions are numbered.
_DERIVED = {"log", "log_size", "question", "step", "legal", "picked", "picked_places"}
_SEATS = range(state.PLAYERS)


def take_snapshot(game: Record) -> Snapshot:
    snapshot: Snapshot = pack(game, _DERIVED)
    return snapshot


def load_snapshot(snapshot: Snapshot, rulebook: Rulebook) -> Records:
    if isinstance(table := snapshot.get("table"), dict):  # The first rules kept no count of Attacks.
        snapshot = snapshot | {"table": {"attacked": [], "last_attacker": 0} | table}
    states = unpack(snapshot, state.GAME, _DERIVED)
    if not (_table_is_sound(states[0].table, rulebook) and _words_are_sound(states[0], rulebook)):
        raise ValueError("its state is one that the rules cannot reach")
    ask(states[0], rulebook.rules)
    return states


def _table_is_sound(table: Record, rulebook: Rulebook) -> bool:
    def is_spell(spell: Record, kinds: tuple[int, int]) -> bool:
        seated = spell.caster in _SEATS and spell.target in _SEATS
        whole = spell.words.count >= state.SHORTEST_SPELL and 0 <= spell.blocked <= spell.words.count
        known = max(cards_in(spell.words), default=0) < len(rulebook.words)
        return bool(seated and whole and known and spell.kind in kinds and 0 <= spell.effect <= len(state.EFFECTS))

    return bool(
        table.starter in _SEATS
        and table.active in _SEATS
        and table.last_attacker in _SEATS
        and table.winner in (state.NOBODY, *_SEATS)
        and 0 <= table.queue_length <= state.QUEUE_CAPACITY
        and (table.over or table.casting or table.queue_length)
        and 0 <= table.offer <= min(state.LONGEST_BREATHER, state.HAND_CAPACITY - table.wizards["hand_size"].max())
        and 0 <= table.extra_words <= min(rulebook.options.breather_words, _in_pile(rulebook)) - table.offer
        and all(is_spell(spell, (state.ATTACK, state.HINDRANCE)) for spell in table.queue[: table.queue_length])
        and all(
            0 <= wizard.standing_count <= state.STANDING_CAPACITY
            and all(is_spell(spell, (state.DEFENCE, state.TRICK)) for spell in wizard.standing[: wizard.standing_count])
            and all(spell.standing for spell in wizard.standing[: wizard.standing_count])
            for wizard in table.wizards
        )
    )


def _in_pile(rulebook: Rulebook) -> int:
    return len(rulebook.words) // state.PLAYERS - state.OPENING_HAND


def _words_are_sound(game: Record, rulebook: Rulebook) -> bool:
    table, drawn = game.table, cards_in(game.drawn)
    hands = [cards_in(secrets.hand) for secrets in game.secrets]
    in_the_air = [cards_in(spell.words) for spell in table.queue[: table.queue_length] if not spell.standing]
    accounted = [word for pile in (*hands, *in_the_air, cards_in(table.discards)) for word in pile]
    return (
        sorted(accounted) == sorted(set(drawn))
        and len(accounted) == len(drawn) == state.PLAYERS * (state.OPENING_HAND + table.extra_words)
        and max(drawn) < len(rulebook.words)
        and all(
            game.secrets[seat].seat == seat and table.wizards[seat].hand_size == len(hands[seat]) for seat in _SEATS
        )
        and all(_distinct_among(cards_in(table.wizards[seat].shown), hands[seat]) for seat in _SEATS)
        and _proposal_is_sound(table, hands[duellist(table)] if not table.over else [])
    )


def _proposal_is_sound(table: Record, hand: list[int]) -> bool:
    words, place = cards_in(table.proposal.words), int(table.swapped)
    if not words or table.proposal.caster not in _SEATS:
        return not words
    if place == -1:
        return len(words) >= state.SHORTEST_SPELL and _distinct_among(words, hand)
    before = cards_in(table.queue[0].words)
    fits = not table.casting and 0 <= place < len(words)
    return fits and words == [*before[:place], words[place], *before[place + 1 :]] and words[place] in hand


def _distinct_among(words: list[int], hand: list[int]) -> bool:
    return len(set(words) & set(hand)) == len(words)
