"""What a wizard under attack could do, by the grammar, and what each costs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from ...core.text import listed
from ...games.duel import actions, grammar, state
from ...games.duel.phrases import speak, thing
from ...games.duel.rulebook import beaten_by, elements_in
from ...games.duel.threats import can_block, dodge_cost, kind_once_deflected, strength
from ...games.duel.view import View
from ...games.duel.wording import EFFECT_MEANINGS, count_words
from ...games.duel.words import Word
from ...games.interface import Move
from ...games.piles import cards_in

_DRAFTS_KEPT = 2000  # so that a hand of twenty is shown at once
_SWAPS = {
    "returns": "sends it back",
    "defence": "makes it their Defence",
    "trick": "makes it their Trick",
    "hindrance": "makes it a Hindrance",
}


@dataclass(frozen=True)
class WayOut:
    name: str
    cost: str
    move: Move | None
    """One move that takes it, or None if the grammar finds none."""


def ways_out(view: View) -> list[WayOut]:
    left = strength(view.table, view.queue[0])
    spells = list(_safe_spells(view, max(4, left)))
    ways = [_block(view, spells, left), _counter(view, spells), _deflect(view)]
    kept = dict(enumerate(view.standing(view.seat)))
    if usable := [place for place in kept if view.allows(actions.SPEND + place)]:
        best = min(usable, key=lambda place: (max(0, left - kept[place].words.count), kept[place].words.count))
        cost = f"{thing(view.rulebook.words_in(kept[best].words))}{_rest(view, left - kept[best].words.count)}"
        ways.append(WayOut("Block", cost, {"spend": best}))
    due = actions.dodge_due(view.table, view.seat)
    ways.append(WayOut("Dodge", f"drop {count_words(due)}", "dodge" if view.allows(actions.DODGE) else None))
    return [*ways, WayOut("Take it", _harm(view), "pass")]


def _harm(view: View) -> str:
    effect = view.queue[0].effect
    if effect == state.JINXED:
        return f"your spells with {_either(_beating(view))} will backfire"
    return EFFECT_MEANINGS[state.EFFECTS[effect - 1]] if effect else "lose the duel"


def any_spell(view: View) -> Move | None:
    """One of the shortest spells in the hand, and an Attack if there is one."""
    spells = _safe_spells(view, state.SHORTEST_SPELL)
    usable = [(phrase.purpose, words) for words, phrase in spells if not phrase.rebounds]
    return {"cast": speak(min(usable, key=lambda each: each[0])[1])} if usable else None


def _safe_spells(view: View, longest: int) -> Iterator[tuple[list[Word], grammar.Phrase]]:
    """Every spell in the hand that will not turn on its caster, shortest first."""
    rules, jinxed = view.rulebook.rules, view.table.wizards[view.seat].jinxed
    hand = {number: rules.words[number] for number in cards_in(view.secrets.hand)}
    roles = {number: int(word.role) for number, word in hand.items() if not word.elements & jinxed}
    drafts: list[tuple[list[int], grammar.Phrase]] = [([], grammar.no_words())]
    for _ in range(min(view.longest_spell(), longest)):
        drafts = [
            ([*numbers, number], grammar.extend(phrase, hand[number]))
            for numbers, phrase in drafts[:_DRAFTS_KEPT]
            for number, role in roles.items()
            if number not in numbers and grammar.next_stage(phrase.stage, role) != grammar.BROKEN
        ]
        for numbers, phrase in drafts:
            kind = grammar.kind_of(phrase)
            if kind != state.NONSENSE and not (phrase.rebounds and kind == state.ATTACK):
                yield [view.rulebook.words[number] for number in numbers], phrase


def _block(view: View, spells: list[tuple[list[Word], grammar.Phrase]], left: int) -> WayOut:
    incoming = view.queue[0]
    blocks = [
        words
        for words, phrase in spells
        if phrase.purpose == state.DEFENCE and can_block(incoming, phrase.elements, phrase.beats)
    ]
    best = min(blocks, key=lambda words: (max(0, left - len(words)), len(words), _defences(words)), default=None)
    if incoming.blocked:
        return WayOut("Block", "only once for each spell", None)
    if best is None or len(best) >= left:
        needs = _either(elements_in(incoming.elements) + _beating(view)) if incoming.kind == state.HINDRANCE else ""
        cost = f"a Defence of {count_words(max(left, state.SHORTEST_SPELL))}{f', with {needs}' * bool(needs)}"
    else:
        cost = f"{count_words(len(best))}{_rest(view, left - len(best))}"
    return WayOut("Block", cost, best and {"cast": speak(best)})


def _counter(view: View, spells: list[tuple[list[Word], grammar.Phrase]]) -> WayOut:
    incoming = view.queue[0]
    needs = [_either(beaten_by(element)) for element in elements_in(incoming.elements)]
    exact = [(words, phrase) for words, phrase in spells if view.counters(words)]
    best = min(
        exact, key=lambda each: (len(each[0]), each[1].purpose != state.ATTACK, _defences(each[0])), default=None
    )
    spell = "any spell" if view.rulebook.options.any_spell_counters else "a Defence"
    cost = f"{spell} with {', and '.join(needs)}" if needs else "you hold no answer to it"
    words = view.rulebook.words_in(incoming.words)
    if pair := view.rulebook.answer_to(words, best[0] if best else view.hand):
        cost = "{} answers {}".format(*pair) + ", but fits no spell" * (best is None)
    elif not (needs or view.rulebook.options.particular_answers):
        cost = "it has no element to beat"
    if best and best[1].purpose == state.ATTACK:
        cost += "; strikes back"
    return WayOut("Counter", cost, best and {"cast": speak(best[0])})


def _deflect(view: View) -> WayOut:
    incoming, rules = view.queue[0], view.rulebook.rules
    if not actions.may_deflect(view.table, rules, view.seat):
        is_fixed = incoming.standing and not view.rulebook.options.deflect_kept
        return WayOut("Deflect", "not possible for a spell that was kept" if is_fixed else "too late now", None)
    found: dict[str, Move] = {}
    for place, old in enumerate(view.rulebook.names_in(incoming.words)):
        for number in cards_in(view.secrets.hand):
            phrase = grammar.parse_swapped(rules, incoming.words, place, number)
            kind, returns = grammar.kind_of(phrase), phrase.rebounds != (incoming.caster == view.seat)
            if kind != state.NONSENSE:
                kind = kind_once_deflected(rules, incoming, kind)
                flies = kind in (state.ATTACK, state.HINDRANCE)
                outcome = "returns" if flies and returns else state.KINDS[kind - 1]
                found.setdefault(outcome, {"deflect": old, "with": view.rulebook.words[number].word})
    for outcome, result in _SWAPS.items():
        if outcome in found and outcome != state.KINDS[incoming.kind - 1]:
            return WayOut("Deflect", f"1 word; {result}", found[outcome])
    return _deflect_to_counter(view) or WayOut("Deflect", "1 word, but no swap helps", None)


def _deflect_to_counter(view: View) -> WayOut | None:
    """Slip in a word that another of the hand's is the particular answer to."""
    incoming = view.rulebook.words_in(view.queue[0].words)
    for words, _ in _safe_spells(view, state.SHORTEST_SPELL):
        for bait, old in product(view.hand, incoming):
            pair = bait not in words and view.rulebook.answer_to([bait], words)
            if pair and view.kind_of([bait if word == old else word for word in incoming]):
                return WayOut(
                    "Deflect", "1 word; then {} answers {}".format(*pair), {"deflect": old.word, "with": bait.word}
                )
    return None


def _rest(view: View, left: int) -> str:
    return f", then Dodge for {dodge_cost(view.table.wizards[view.seat], left)}" if left > 0 else ""


def _beating(view: View) -> list[str]:
    return [winner for element in elements_in(view.queue[0].elements) for winner in beaten_by(element)]


def _defences(words: list[Word]) -> int:
    return sum(word.purpose == "defence" for word in words)


def _either(names: list[str]) -> str:
    return listed(list(dict.fromkeys(names)), "or")
