"""The grammar: which rows of words are spells, and what each does.

[action] [modifier] [stuff] (stuff | form [[modifier | stuff] stuff])
  hurl     giant     flame            wall  of  frozen     bees
"""

from typing import NamedTuple

import numpy as np

from ..compiling import Record, compiled
from .state import ACTION, DEFENCE, FORM, MODIFIER, NONSENSE, SHORTEST_SPELL, STUFF

START, ACTED, MODIFIED, ONE_STUFF, FORMED, OF_MODIFIER, OF_STUFF, FULL, BROKEN = range(9)
_NEXT = np.array(
    [
        # action, modifier, stuff, form
        (ACTED, MODIFIED, ONE_STUFF, FORMED),  # START
        (BROKEN, MODIFIED, ONE_STUFF, FORMED),  # ACTED
        (BROKEN, BROKEN, ONE_STUFF, FORMED),  # MODIFIED
        (BROKEN, BROKEN, FULL, FORMED),  # ONE_STUFF
        (BROKEN, OF_MODIFIER, OF_STUFF, BROKEN),  # FORMED
        (BROKEN, BROKEN, FULL, BROKEN),  # OF_MODIFIER
        (BROKEN, BROKEN, FULL, BROKEN),  # OF_STUFF
        (BROKEN, BROKEN, BROKEN, BROKEN),  # FULL
        (BROKEN, BROKEN, BROKEN, BROKEN),  # BROKEN
    ],
    np.int64,
)
LONGEST_PARSED = 6
_ENDINGS = 1 << ONE_STUFF | 1 << FORMED | 1 << OF_STUFF | 1 << FULL

# The word with the most say gives a spell its kind, and the later word settles a tie.
NO_SAY, NOUNS_SAY, MODIFIERS_SAY, SHIELDS_SAY, ACTIONS_SAY = range(5)


class Phrase(NamedTuple):
    """What some words add up to, read from the left."""

    stage: int
    length: int
    say: int
    purpose: int
    effect: int
    rebounds: bool
    elements: int
    beats: int
    answered_by: int


@compiled
def no_words() -> Phrase:
    return Phrase(np.int64(START), 0, 0, 0, 0, False, 0, 0, 0)  # type: ignore[arg-type]


@compiled
def next_stage(stage: int, role: int) -> int:
    following: int = _NEXT[stage, role]
    return following


@compiled
def is_ending(stage: int, length: int) -> bool:
    return bool(_ENDINGS >> stage & 1) & (length >= SHORTEST_SPELL)


@compiled
def extend(phrase: Phrase, word: Record) -> Phrase:
    say = _say(phrase.stage, word)
    decides = say >= max(phrase.say, NOUNS_SAY)
    return Phrase(
        next_stage(phrase.stage, word.role),
        phrase.length + 1,
        max(say, phrase.say),
        word.purpose if decides else phrase.purpose,
        word.effect if decides else phrase.effect,
        phrase.rebounds | word.rebounds,
        phrase.elements | word.elements,
        phrase.beats | word.beats,
        phrase.answered_by + word.answered_by,
    )


@compiled
def _say(stage: int, word: Record) -> int:
    if word.purpose == 0 or stage > ONE_STUFF:  # What follows "of" is only the filling.
        return NO_SAY
    if word.role == ACTION:
        return ACTIONS_SAY
    if word.role == MODIFIER:
        return MODIFIERS_SAY
    return SHIELDS_SAY if word.role == FORM and word.purpose == DEFENCE else NOUNS_SAY


@compiled
def parse(rules: Record, words: Record) -> Phrase:
    return parse_swapped(rules, words, -1, 0)


@compiled
def parse_swapped(rules: Record, words: Record, place: int, word: int) -> Phrase:
    phrase = no_words()
    for each in range(words.count):
        phrase = extend(phrase, rules.words[word if each == place else words.cards[each]])
    return phrase


@compiled
def kind_of(phrase: Phrase) -> int:
    return phrase.purpose if is_ending(phrase.stage, phrase.length) else NONSENSE


@compiled
def counters(rules: Record, phrase: Phrase, incoming: Record, answering: int) -> bool:
    """The exact answer has some `answering` word, or else is a Defence that beats every incoming element."""
    beats_all = (incoming.elements != 0) & (incoming.elements & ~phrase.beats == 0)
    return bool((answering != 0) | beats_all & (rules.any_spell_counters | (phrase.purpose == DEFENCE)))


@compiled
def can_end(stage: int, length: int, room: int, stuffs: int, forms: int) -> bool:
    """Whether a phrase is a spell, or can be made one with the nouns left. None needs more than one more word."""
    by_stuff = stuffs > 0 and is_ending(next_stage(stage, STUFF), length + 1)
    by_form = forms > 0 and is_ending(next_stage(stage, FORM), length + 1)
    return is_ending(stage, length) or (length < room and (by_stuff or by_form))


@compiled
def fitting_roles(rules: Record, words: Record, place: int) -> int:
    """One bit for each role that could take `place` in the spell and leave it a spell."""
    fitting = 0
    for role in range(FORM + 1):
        stage = START
        for each in range(words.count):
            stage = next_stage(stage, role if each == place else rules.words[words.cards[each]].role)
        fitting |= (_ENDINGS >> stage & 1) << role
    return fitting
