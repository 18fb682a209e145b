"""Spells and answers, with the reasons for them."""

from ...games.duel import actions, grammar, state
from ...games.duel.phrases import speak
from ...games.duel.rulebook import name_of
from ...games.duel.threats import (
    boldness_lead,
    can_attack_later,
    dodge_cost,
    kind_once_deflected,
    length_against,
    stalemate_winner,
    standing_words,
    strength,
    threat_to,
)
from ...games.duel.view import View
from ...games.duel.wording import EFFECT_MEANINGS, count_words, result_of_passing
from ...games.duel.words import Word
from ...games.interface import Decision, Move
from ..coaching import Coach


class DuelCoach(Coach[View]):
    def say(self, view: View, decision: Decision, move: Move) -> str:
        match move:
            case {"cast": spell}:
                return f"Cast “{spell if isinstance(spell, str) else speak([*map(view.rulebook.word, spell)])}”"
            case {"deflect": old, "with": new}:
                return f"Swap {old} for {new}"
            case {"dodge": words}:
                return f"Dodge, dropping {words if isinstance(words, str) else ', '.join(words)}"
            case {"spend": place}:
                verb = "Block with" if decision.kind == "answer" else "Unleash"
                return f"{verb} “{view.phrase(view.standing(view.seat)[place])}”"
            case {"offer": count}:
                return f"Offer a Breather of {count_words(count)}"
        return _passing(view, decision) if move == "pass" else str(move).capitalize()

    def why(self, view: View, decision: Decision, move: Move) -> str:
        match move:
            case {"cast": spell}:
                words = view.words_cast(spell)
                if decision.kind == "answer":
                    return self._why_answer(view, words)
                return self._why_cast(view, view.parse(words))
            case {"deflect": old, "with": new}:
                words_now = view.rulebook.names_in(view.queue[0].words)
                return self._why_deflect(
                    view, view.parse([view.rulebook.word(new if word == old else word) for word in words_now])
                )
            case {"dodge": _}:
                left = len(view.hand) - actions.dodge_due(view.table, view.seat)
                return (
                    f"It is sure to work, and it leaves you {f'your best {count_words(left)}' if left else 'standing'}."
                )
            case {"spend": place} if decision.kind == "turn":
                return f"It costs no words. {self._pressure(view, int(view.standing(view.seat)[place].words.count))}"
            case {"spend": _}:
                return "It is already paid for, so it saves the words in your hand."
            case {"offer": _} | "accept":
                threatened = threat_to(view.table, view.seat)
                return (
                    "New words may hold the answer you need." if threatened else "Your hand could do with fresh words."
                )
        return self._why_pass(view, decision)

    def situation(self, view: View, decision: Decision) -> str:
        facing = f", facing “{view.phrase(view.queue[0])}”" if decision.kind == "answer" else ""
        return f"{count_words(len(view.hand))} to {view.table.wizards[1 - view.seat].hand_size}{facing}"

    def _why_cast(self, view: View, phrase: grammar.Phrase) -> str:
        me, kind = view.table.wizards[view.seat], grammar.kind_of(phrase)
        if kind == state.ATTACK:
            return f"{self._pressure(view, phrase.length)}{_takes_the_lead(view, phrase.length)}"
        if kind == state.HINDRANCE and phrase.effect:
            effect = name_of(phrase.effect, state.EFFECTS)
            return f"If it lands, {self._rival(view)} is {effect}: {EFFECT_MEANINGS[effect]}."
        if kind == state.DEFENCE and (me.stuck or me.exposed or me.jinxed):
            return "A Defence on your own turn shakes off every Hindrance."
        if not can_attack_later(view.rulebook.rules, kind):
            return f"It waits on the table as a {phrase.length}-word Block."
        safe = ", which no swap can spoil" * (not view.rulebook.options.deflect_kept)
        return f"It waits on the table as a {phrase.length}-word Attack or Block{safe}."

    def _pressure(self, view: View, length: int) -> str:
        rival, name = view.table.wizards[1 - view.seat], self._rival(view)
        total = threat_to(view.table, 1 - view.seat) + length_against(state.ATTACK, length, rival)
        if total > rival.hand_size + standing_words(rival):
            return f"{name} has too few words to Block it all, so only a Counter or a Deflect can save them."
        if (cost := dodge_cost(rival, total)) > rival.hand_size:
            return f"{name} cannot Dodge: that takes {count_words(cost)}, and they have {rival.hand_size}."
        return f"Unless {name} has a better answer, Dodging costs them {cost} of their {count_words(rival.hand_size)}."

    def _why_answer(self, view: View, words: list[Word]) -> str:
        incoming, kind = view.queue[0], grammar.kind_of(phrase := view.parse(words))
        dodging = f"A Dodge would cost {count_words(actions.dodge_due(view.table, view.seat))}."
        if view.counters(words):
            result = "Counters and strikes back" if kind == state.ATTACK else "Counters"
            pair = view.rulebook.answer_to(view.rulebook.words_in(incoming.words), words)
            why = f"{pair[0].capitalize()} is the answer to {pair[1]}" if pair else "Its elements beat that spell's"
            return f"{why}, so it {result}. {dodging}"
        if kind == state.DEFENCE:
            whole = phrase.length >= strength(view.table, incoming)
            return f"It Blocks {'the whole spell' if whole else f'{count_words(phrase.length)} of it'}. {dodging}"
        return "It answers nothing, but these words are more use in a spell than in your hand."

    def _why_deflect(self, view: View, phrase: grammar.Phrase) -> str:
        incoming = view.queue[0]
        kind = kind_once_deflected(view.rulebook.rules, incoming, grammar.kind_of(phrase))
        backfires = phrase.elements & view.table.wizards[incoming.caster].jinxed != 0
        if kind in (state.DEFENCE, state.TRICK) and not backfires:
            for_now = " for now" * can_attack_later(view.rulebook.rules, kind)
            return f"For one word, it makes the spell harmless{for_now}."
        if (phrase.rebounds or backfires) != (incoming.caster == view.seat):
            return f"For one word, it sends the spell at {self._rival(view)}."
        if kind == state.HINDRANCE and incoming.kind == state.ATTACK:
            return "For one word, it turns an Attack into a Hindrance, which cannot end the duel."
        return "It changes the spell into one that your other words may answer."

    def _why_pass(self, view: View, decision: Decision) -> str:
        if decision.kind == "breather":
            return f"New words would help {self._rival(view)} more than you."
        if decision.kind == "answer":
            fatal = view.queue[0].kind == state.ATTACK
            return (
                "Nothing seems to stop it."
                if fatal
                else "A Hindrance cannot end the duel, and stopping it costs words."
            )
        if result_of_passing(view) == "win":
            return f"{self._rival(view)} has passed, and a stalemate goes to you."
        return "Words that you keep can answer whatever comes next."

    def _rival(self, view: View) -> str:
        return self.name(1 - view.seat)


def _takes_the_lead(view: View, length: int) -> str:
    is_ahead = stalemate_winner(view.table, view.rulebook.rules) == view.seat
    takes = view.rulebook.options.stalemate != "draw" and boldness_lead(view.table, view.seat) + length > 0
    return " It also puts you ahead in a stalemate." * (takes and not is_ahead)


def _passing(view: View, decision: Decision) -> str:
    if decision.kind == "answer":
        return "Take the hit and lose" if view.queue[0].kind == state.ATTACK else "Take the hit"
    if decision.kind == "breather":
        return "Refuse"
    result = result_of_passing(view)
    return "End your turn" if view.table.has_cast else f"Pass, and {result} the duel" if result else "Pass"
