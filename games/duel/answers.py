"""Particular answers: an umbrella stops rain, whatever their elements."""

from ..compiling import Record, compiled
from .state import ASK_ANSWER


@compiled
def answered_place(word: Record, incoming: Record) -> int:
    """The first place in the incoming spell whose word this one is the particular answer to, or -1."""
    for place in range(incoming.words.count):
        for each in range(word.answers.count):
            if word.answers.cards[each] == incoming.words.cards[place]:
                return place
    return -1


@compiled
def answering_places(rules: Record, words: Record, incoming: Record) -> int:
    """One bit for each of `words` that is the particular answer to a word of the incoming spell."""
    places = 0
    for place in range(words.count):
        places |= (answered_place(rules.words[words.cards[place]], incoming) >= 0) << place
    return places


@compiled
def answers_held(table: Record, secrets: Record, rules: Record) -> int:
    """One bit for each place in the hand whose word would Counter the spell that the seat must answer."""
    return answering_places(rules, secrets.hand, table.queue[0]) if secrets.question == ASK_ANSWER else 0
