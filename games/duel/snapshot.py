"""A duel's state as JSON and back. Compiled code checks no bounds, so a snapshot is checked before it is used."""

from ..compiling import Record, Records
from ..interface import Snapshot
from ..piles import cards_in
from ..snapshots import pack, require, unpack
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
    _check_table(states[0].table, rulebook)
    _check_words(states[0], rulebook)
    ask(states[0], rulebook.rules)
    return states


def _check_table(table: Record, rulebook: Rulebook) -> None:
    def is_spell(spell: Record, kinds: tuple[int, int]) -> bool:
        seated = spell.caster in _SEATS and spell.target in _SEATS
        whole = spell.words.count >= state.SHORTEST_SPELL and 0 <= spell.blocked <= spell.words.count
        known = max(cards_in(spell.words), default=0) < len(rulebook.words)
        return bool(seated and whole and known and spell.kind in kinds and 0 <= spell.effect <= len(state.EFFECTS))

    for name in ("starter", "active", "last_attacker"):
        require(table[name] in _SEATS, f"table.{name}", "is no seat")
    require(table.winner in (state.NOBODY, *_SEATS), "table.winner", "is no seat")
    require(0 <= table.queue_length <= state.QUEUE_CAPACITY, "table.queue_length")
    require(table.over or table.casting or table.queue_length, "table.casting", "is false, with no spell to answer")
    room = state.HAND_CAPACITY - table.wizards["hand_size"].max()
    require(0 <= table.offer <= min(state.LONGEST_BREATHER, room), "table.offer", "does not fit with each hand_size")
    most = min(rulebook.options.breather_words, _in_pile(rulebook))
    require(0 <= table.extra_words <= most - table.offer, "table.extra_words")
    for place, spell in enumerate(table.queue[: table.queue_length]):
        require(is_spell(spell, (state.ATTACK, state.HINDRANCE)), f"table.queue[{place}]")
    for seat, wizard in enumerate(table.wizards):
        require(0 <= wizard.standing_count <= state.STANDING_CAPACITY, f"table.wizards[{seat}].standing_count")
        for place, spell in enumerate(wizard.standing[: wizard.standing_count]):
            stands = is_spell(spell, (state.DEFENCE, state.TRICK)) and spell.standing
            require(stands, f"table.wizards[{seat}].standing[{place}]")


def _in_pile(rulebook: Rulebook) -> int:
    return len(rulebook.words) // state.PLAYERS - state.OPENING_HAND


def _check_words(game: Record, rulebook: Rulebook) -> None:
    table, drawn = game.table, cards_in(game.drawn)
    hands = [cards_in(secrets.hand) for secrets in game.secrets]
    in_the_air = [cards_in(spell.words) for spell in table.queue[: table.queue_length] if not spell.standing]
    accounted = [word for pile in (*hands, *in_the_air, cards_in(table.discards)) for word in pile]
    for seat in _SEATS:
        require(game.secrets[seat].seat == seat, f"secrets[{seat}].seat", f"is not {seat}")
        agrees = table.wizards[seat].hand_size == len(hands[seat])
        require(agrees, f"table.wizards[{seat}].hand_size", f"is not the size of secrets[{seat}].hand")
    where = "words in each hand, table.queue and table.discards"
    require(sorted(accounted) == sorted(set(drawn)) == sorted(drawn), "drawn", f"does not hold, once each, the {where}")
    expected = state.PLAYERS * (state.OPENING_HAND + table.extra_words)
    require(len(drawn) == expected, "drawn", "does not go with its table.extra_words")
    require(max(drawn) < len(rulebook.words), "drawn", "has a word that is not in the list")
    for seat in _SEATS:
        require(_distinct_among(cards_in(table.wizards[seat].shown), hands[seat]), f"table.wizards[{seat}].shown")
    require(_proposal_is_sound(table, hands[duellist(table)] if not table.over else []), "table.proposal")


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
