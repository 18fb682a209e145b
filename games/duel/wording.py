"""Words, spells and views in plain text."""

from ..compiling import Record
from . import state
from .actions import dodge_due
from .rulebook import elements_in, name_of
from .threats import pass_ends_duel, stalemate_winner, strength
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


def answers_of(view: View, word: Word) -> list[str]:
    """Every word in this duel that `word` is the particular answer to."""
    in_play = view.rulebook.numbers if view.rulebook.options.particular_answers else ()
    return [name for name in word.answers if name in in_play]


def answered_now(view: View, word: Word) -> str:
    """The word that it answers in the spell that the seat must deal with, if any."""
    if not (view.queue and view.queue[0].target == view.seat):
        return ""
    pair = view.rulebook.answer_to(view.rulebook.words_in(view.queue[0].words), [word])
    return pair[1] if pair else ""


def describe_spell(view: View, spell: Record) -> str:
    """Its kind, size and elements."""
    kind, effect = name_of(spell.kind, state.KINDS).capitalize(), name_of(spell.effect, state.EFFECTS)
    size = spell.words.count if spell.kind in (state.DEFENCE, state.TRICK) else strength(view.table, spell)
    return ", ".join(filter(None, [kind, effect, count_words(size), "/".join(elements_in(spell.elements))]))


def troubles(wizard: Record) -> list[str]:
    lasting = [f"{effect}: {EFFECT_MEANINGS[effect]}" for effect in ("stuck", "exposed") if wizard[effect]]
    return lasting + [f"jinxed: {', '.join(elements_in(wizard.jinxed))} spells backfire"] * bool(wizard.jinxed)


def boldness(view: View, seat: int) -> str:
    """How a wizard stands in a stalemate, once that is worth saying."""
    if view.rulebook.options.stalemate == "draw" or not (attacked := view.table.attacked[seat]):
        return ""
    leads = stalemate_winner(view.table, view.rulebook.rules) == seat
    return f"attacked with {attacked}{', so would win a stalemate' * leads}"


def result_of_passing(view: View) -> str:
    """For the wizard whose turn it is: "win", "lose" or "draw", or "" if a pass would not end the duel."""
    if not pass_ends_duel(view.table):
        return ""
    winner = stalemate_winner(view.table, view.rulebook.rules)
    return "draw" if winner == state.NOBODY else "win" if winner == view.seat else "lose"


def about_passing(view: View) -> str:
    """What the wizard whose turn it is should know before casting nothing."""
    if result := result_of_passing(view):
        return f"Passing now {result}s the duel."
    is_behind = stalemate_winner(view.table, view.rulebook.rules) == 1 - view.seat
    return "If you pass, your rival can win by passing too." if is_behind and not view.table.has_cast else ""


def describe_view(view: View) -> str:
    table, secrets, names = view.table, view.secrets, view.rulebook.names_in
    lines = [f"Turn {table.turn}"]
    for seat, wizard in enumerate(table.wizards):
        facts = [count_words(wizard.hand_size), *filter(None, [boldness(view, seat)]), *troubles(wizard)]
        facts += [f"has shown {', '.join(names(wizard.shown))}"] * bool(wizard.shown.count)
        facts += [f"keeps {view.phrase(spell)} ({describe_spell(view, spell)})" for spell in view.standing(seat)]
        lines.append(f"Seat {seat}{' (you)' * (seat == view.seat)}: {'; '.join(facts)}")
    lines += [f"At seat {spell.target}: {view.phrase(spell)} ({describe_spell(view, spell)})" for spell in view.queue]
    lines += [
        f"  {place}. {word.word} ({word.role}; {describe_word(word) or 'plain'}){_what_it_answers(view, word)}"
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


def _what_it_answers(view: View, word: Word) -> str:
    if answered := answered_now(view, word):
        return f" answers the incoming {answered}, so any spell with it Counters"
    return f" answers {', '.join(answers)}" if (answers := answers_of(view, word)) else ""
