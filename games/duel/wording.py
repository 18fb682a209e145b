"""Words, spells and views in plain text."""

from ..compiling import Record
from . import state
from .actions import dodge_due
from .rulebook import elements_in, name_of
from .threats import strength
from .view import View
from .words import REBOUNDS, Word

EFFECT_MEANINGS = {
    "stuck": f"a Dodge drops {state.DODGE_COST + 1} words, not {state.DODGE_COST}, for each incoming word",
    "exposed": "incoming Attacks count one word longer",
    "jinxed": "spells that would destroy the trap backfire",
}


def count_words(count: int) -> str:
    return f"{count} word{'' if count == 1 else 's'}"


def describe_word(word: Word) -> str:
    effect = "turns on its caster" if word.effect == REBOUNDS else word.effect
    return ", ".join(filter(None, [word.purpose, effect, word.element]))


def describe_spell(view: View, spell: Record) -> str:
    """Its kind, size and elements."""
    kind, effect = name_of(spell.kind, state.KINDS).capitalize(), name_of(spell.effect, state.EFFECTS)
    size = spell.words.count if spell.kind in (state.DEFENCE, state.TRICK) else strength(view.table, spell)
    return ", ".join(filter(None, [kind, effect, count_words(size), "/".join(elements_in(spell.elements))]))


def troubles(wizard: Record) -> list[str]:
    lasting = [f"{effect}: {EFFECT_MEANINGS[effect]}" for effect in ("stuck", "exposed") if wizard[effect]]
    return lasting + [f"jinxed: {', '.join(elements_in(wizard.jinxed))} spells backfire"] * bool(wizard.jinxed)


def describe_view(view: View) -> str:
    table, secrets, names = view.table, view.secrets, view.rulebook.names_in
    lines = [f"Turn {table.turn}"]
    for seat, wizard in enumerate(table.wizards):
        facts = [count_words(wizard.hand_size), *troubles(wizard)]
        facts += [f"has shown {', '.join(names(wizard.shown))}"] * bool(wizard.shown.count)
        facts += [f"keeps {view.phrase(spell)} ({describe_spell(view, spell)})" for spell in view.standing(seat)]
        lines.append(f"Seat {seat}{' (you)' * (seat == view.seat)}: {'; '.join(facts)}")
    lines += [f"At seat {spell.target}: {view.phrase(spell)} ({describe_spell(view, spell)})" for spell in view.queue]
    lines += [
        f"  {place}. {word.word} ({word.role}; {describe_word(word) or 'plain'})"
        for place, word in enumerate(view.hand)
    ]
    if secrets.question:
        asked = {
            state.ASK_TURN: "cast or pass",
            state.ASK_ANSWER: f"answer the first spell (a Dodge costs {dodge_due(table, view.seat)})",
            state.ASK_BREATHER: f"accept a Breather of {count_words(table.offer)}",
        }[secrets.question]
        so_far = f" ({state.STEPS[secrets.step]}: {' '.join(names(secrets.picked))})" if secrets.step else ""
        lines.append(f"To decide: {asked}{so_far}")
    elif table.over:
        lines.append("The duel is drawn." if table.winner == state.NOBODY else f"Seat {table.winner} has won.")
    return "\n".join(lines)
