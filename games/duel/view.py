"""What one seat knows, and the translation between its moves and the numbered actions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...core.errors import IllegalMoveError
from ..compiling import Record
from ..engine import Masks, Observations, RecordView
from ..interface import Decision, Event, Game, Move
from . import actions, grammar, state
from .actions import ACCEPT, ACTION_COUNT, CAST, DEFLECT, DODGE, OFFER, PASS, PLACE, SPEND, WORD
from .appeals import Appealable
from .flourishes import read_spell
from .minutes import Minutes
from .observation import OBSERVATION, observe
from .phrases import find_words, speak
from .rulebook import Rulebook, name_of
from .rulings import Case, Ruling, open_case
from .spec import SPEC
from .words import Word

RESIGN, OVERRULE, CANCEL = "resign", "overrule", "cancel"
_MOVES = '{"cast": SPELL}, {"deflect": WORD, "with": WORD} or {"dodge": WORDS}'


@dataclass(frozen=True)
class Talk:
    """What has been said at the table, which the compiled rules have no use for."""

    names: Sequence[str] = ("Seat 0", "Seat 1")
    phrases: Mapping[str, str] = field(default_factory=dict)
    """Spells as people typed them, by their words."""
    precedent: Ruling | None = None
    """An earlier ruling on the spell that is before the judge."""
    appealed: bool = False
    appealable: Sequence[Appealable] = ()
    """The rulings that the seat may overrule, oldest first."""
    may_cancel: bool = False
    """Whether the question before the judge can be withdrawn."""
    untold: Event | None = None
    """The exchange that the narrator is asked to describe."""
    minutes: Minutes = field(default_factory=Minutes, compare=False, repr=False)
    """With all that the seat may not know taken out. A duel is imagined from them."""


class View(RecordView):
    state_type = state.GAME

    def __init__(self, rulebook: Rulebook, game: Record, seat: int, talk: Talk | None = None) -> None:
        super().__init__(game, seat)
        self.rulebook, self.talk = rulebook, talk or Talk()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and super().__eq__(other) and self.talk == other.talk

    def imagine(self, rng: np.random.Generator) -> Game[Any]:
        """A whole duel that agrees with all that the seat has seen."""
        return SPEC.game_class.imagined(self, rng)

    @property
    def hand(self) -> tuple[Word, ...]:
        return self.rulebook.words_in(self.secrets["hand"])

    @property
    def queue(self) -> list[Record]:
        """The spells in the air. The first is answered first."""
        return list(self.table["queue"][: self.table["queue_length"]])

    def standing(self, seat: int) -> list[Record]:
        wizard = self.table.wizards[seat]
        return list(wizard.standing[: wizard.standing_count])

    def phrase(self, spell: Record) -> str:
        return said(self.rulebook.words_in(spell.words), self.talk.phrases)

    def case(self) -> Case:
        against = self.phrase(self.queue[0]) if self.queue else None
        return open_case(self.rulebook, self.table, self.phrase(self.table.proposal), against)

    def parse(self, words: Sequence[Word]) -> grammar.Phrase:
        phrase = grammar.no_words()
        for word in words:
            phrase = grammar.extend(phrase, self.rulebook.rules.words[self.rulebook.numbers[word.word]])
        return phrase

    def kind_of(self, words: Sequence[Word]) -> str:
        """By the grammar, or "" if that finds no sense in them."""
        return name_of(grammar.kind_of(self.parse(words)), state.KINDS)

    def counters(self, words: Sequence[Word]) -> bool:
        """Whether, by the grammar, a spell of these words would be the exact answer to the incoming one."""
        incoming = self.queue[0]
        pair = self.rulebook.answer_to(self.rulebook.words_in(incoming.words), words)
        return grammar.counters(self.rulebook.rules, self.parse(words), incoming, int(bool(pair)))

    def allows(self, action: int) -> bool:
        return action >= 0 and bool(int(self.secrets["legal"]) >> action & 1)

    def longest_spell(self) -> int:
        """As the rules and the size of the hand allow."""
        return min(actions.longest_spell(self.table, self.secrets, self.rulebook.rules), len(self.hand))

    def decision(self) -> Decision:
        question = state.QUESTIONS[self.secrets.question - 1]
        earlier = [{OVERRULE: place} for place in range(len(self.talk.appealable) - 1)]
        extras = [RESIGN, *earlier, *[OVERRULE] * bool(self.talk.appealable)]
        return Decision(self.seat, question, (*extras, *reversed(self._listed().values())), question != "breather")

    def encode(self) -> tuple[Observations, Masks]:
        """Bots at a table keep to the grammar, whoever judges."""
        table, secrets, rules = self.table, self.secrets, self.rulebook.rules
        if secrets.question:
            secrets.legal = actions.legal_actions(table, secrets, rules, True)
        named, legal = np.zeros(1, OBSERVATION), int(secrets.legal) or 1 << PASS
        observe(table, secrets, rules, named[0])
        return named.view(np.float32)[None], np.array([[legal >> bit & 1 for bit in range(ACTION_COUNT)]], np.bool_)

    def choose(self, action: int) -> Move | None:
        """The move that `action` completes, or None if the move needs more actions."""
        if not self.allows(action):
            raise IllegalMoveError(f"Action {action} is not allowed by the mask.")
        if not actions.compose(self.table, self.secrets, self.rulebook.rules, action):
            return None
        picked = self.rulebook.names_in(self.secrets.picked)
        if self.secrets.step == state.DODGING:
            return {"dodge": picked}
        if self.secrets.step == state.PLACING:
            return {"deflect": self.rulebook.names_in(self.queue[0].words)[action - PLACE], "with": picked[0]}
        return {"cast": picked} if action == CAST else self._listed()[action]

    def actions_for(self, move: Move) -> list[int]:
        """The actions that make up a move. Whether a spell makes sense is left to the judge."""
        match move:
            case {"cast": spell, **rest} if not rest:
                return [*self._picks(self._spell(spell)), CAST]
            case {"deflect": old, "with": new, **rest} if not rest:
                return self._deflect(old, new)
            case {"dodge": words, **rest} if not rest:
                return self._dodge(words)
        if found := [action for action, listed in self._listed().items() if listed == move]:
            return found
        raise IllegalMoveError(f"{move!r:.80} is not a legal move now. Choose a listed one, {_MOVES}.")

    def words_cast(self, spell: Any) -> list[Word]:
        """From a list of the hand's words, or a phrase as it is said."""
        if isinstance(spell, str):
            return read_spell(spell, self.hand, self.talk.names, self.longest_spell())
        return _named(spell, self.hand)

    def _listed(self) -> dict[int, Move]:
        moves: dict[int, Move] = {PASS: "pass", ACCEPT: "accept"}
        moves |= {action: {"spend": action - SPEND} for action in range(SPEND, OFFER)}
        moves |= {action: {"offer": action - OFFER + 1} for action in range(OFFER, ACCEPT)}
        return {action: move for action, move in moves.items() if self.allows(action)}

    def _picks(self, words: Sequence[Word]) -> list[int]:
        hand = self.hand
        return [WORD + hand.index(word) for word in words]

    def _spell(self, spell: Any) -> list[Word]:
        self._check_tries()
        words = self.words_cast(spell)
        most, longest = (
            self.rulebook.rules.spell_words,
            actions.longest_spell(self.table, self.secrets, self.rulebook.rules),
        )
        if len(words) < state.SHORTEST_SPELL:
            raise IllegalMoveError(f"A spell takes at least {state.SHORTEST_SPELL} words from your hand.")
        if len(words) > most:
            raise IllegalMoveError(f"That is {len(words)} of your words, and a spell holds at most {most}.")
        if len(words) > longest:
            limit = f"The first turn allows {self.rulebook.rules.opening_words} words in all"
            raise IllegalMoveError(f"{limit if self.table.turn == 1 else 'The air is full of spells'}.")
        return words

    def _deflect(self, old: Any, new: Any) -> list[int]:
        self._check_threat("Deflect")
        self._check_tries()
        incoming = self.rulebook.words_in(self.queue[0].words)
        if self.queue[0].standing and not self.rulebook.options.deflect_kept:
            raise IllegalMoveError("A Trick's words are long gone, so there is nothing to swap.")
        if not actions.may_deflect(self.table, self.rulebook.rules, self.seat):
            raise IllegalMoveError("You can Deflect a spell only once, and only before you Block it.")
        removed, added = _named(old, incoming, "the incoming spell"), _named(new, self.hand)
        if len(removed) != 1 or len(added) != 1:
            raise IllegalMoveError("A Deflect swaps exactly one of the spell's words for one of yours.")
        return [DEFLECT, *self._picks(added), PLACE + incoming.index(removed[0])]

    def _dodge(self, words: Any) -> list[int]:
        self._check_threat("Dodge")
        due, held = actions.dodge_due(self.table, self.seat), len(self.hand)
        if due > held:
            raise IllegalMoveError(f"Dodging costs {due} words, and you have {held}.")
        dropped = _named(words, self.hand)
        if len(dropped) != due:
            raise IllegalMoveError(f"Dodging costs {due} words, and you named {len(dropped)}.")
        return [DODGE, *(self._picks(dropped) if due < held else ())]

    def _check_threat(self, reaction: str) -> None:
        if self.secrets.question != state.ASK_ANSWER:
            raise IllegalMoveError(f"There is nothing to {reaction} just now.")

    def _check_tries(self) -> None:
        if self.table.rejections >= state.TRIES:
            raise IllegalMoveError(f"After {state.TRIES} rejected spells you are tongue-tied until this is over.")


def is_appeal(move: Move) -> bool:
    """Against the latest ruling, or as {"overrule": its place among the `appealable`}."""
    return move == OVERRULE or (isinstance(move, dict) and move.keys() == {OVERRULE})


def spell_key(words: Sequence[Word]) -> str:
    return " ".join(word.word for word in words)


def said(words: Sequence[Word], phrases: Mapping[str, str]) -> str:
    return phrases.get(spell_key(words)) or speak(words)


def _named(text: Any, among: Sequence[Word], where: str = "your hand") -> list[Word]:
    """Words can be given as a phrase or as a list."""
    if isinstance(text, list | tuple) and all(isinstance(part, str) for part in text):
        text = " ".join(text)
    if not isinstance(text, str):
        raise IllegalMoveError(f"Give words as a phrase or a list, not {text!r:.60}.")
    return find_words(text, among, where)
