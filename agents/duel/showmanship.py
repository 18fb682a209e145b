"""How a bot says its spells at a table, and the inventions that it tries before the narrator's judge."""

from collections.abc import Sequence
from contextlib import suppress

from numpy.random import Generator

from ...core.errors import IllegalMoveError
from ...games.duel.flourishes import spells_near
from ...games.duel.guessing import with_s
from ...games.duel.phrases import speak, thing
from ...games.duel.state import ASK_ANSWER
from ...games.duel.view import View
from ...games.duel.words import REBOUNDS, Word

# For a spell with no verb of its own. Every other word here is a flourish, which the rules pass over.
_OPENINGS = {
    "attack": ("beware {}", "I send {} your way", "I drop {} on your head", "I let loose {}", "face {}"),
    "hindrance": ("beware {}", "I wish {} upon you", "I put {} in your way", "have {}"),
    "defence": ("I raise {}", "I stand behind {}", "I put {} between us", "behold {}"),
    "trick": ("I call forth {}", "I call {} to my side", "let there be {}", "behold {}"),
    "answer": ("I meet that with {}", "I put {} in its way", "behold {}", "then I call upon {}"),
}
_DONE_TO_ONESELF = ("fortify", "guard", "defend", "protect", "heal", "mend", "cure", "cover", "repair")
_FEWEST_ALIKE = 2


def declaim(words: Sequence[Word], view: View, rng: Generator) -> str | None:
    """The same spell as a sentence, if the rules would read that back as these words."""
    kind = view.kind_of(words)
    if not kind or not all(word.word.isascii() for word in words):
        return None
    if words[0].role == "action":
        aimed = words[0].purpose == "attack" and not words[0].linked_by
        line = f"I {speak(words)}{' at you' * aimed}"
        if words[0].purpose == "defence" and words[0].linked_by == "with":
            stopped = "it" if view.secrets.question == ASK_ANSWER else "all that you have"
            line = line.replace(" with ", f" {'myself' if words[0].word in _DONE_TO_ONESELF else stopped} with ", 1)
        return _if_it_casts(line, words, view)
    openings = _OPENINGS["answer" if view.secrets.question == ASK_ANSWER else kind]
    return _if_it_casts(openings[rng.integers(len(openings))].format(thing(words)), words, view)


def invent_attack(words: Sequence[Word], view: View) -> str | None:
    """A plain Attack, with its first noun made to do the verb: "a cannon that hurls bees". The grammar refuses it."""
    verb, *rest = words
    is_plain = all(word.purpose in ("attack", "trick", "") and word.effect != REBOUNDS for word in words)
    if not (is_plain and verb.role == "action" and verb.purpose == "attack"):
        return None
    forms = [place for place, word in enumerate(rest) if word.role == "form"]
    end = 1 + (forms[0] if forms else next(place for place, word in enumerate(rest) if word.role == "stuff"))
    subject, missile = rest[:end], rest[end:]
    if not (missile or verb.linked_by):
        return None
    is_plural = subject[-1].role == "stuff" and subject[-1].plural
    does = verb.word if is_plural else with_s(verb.word)
    aim = f"you {verb.linked_by} {{}}" if verb.linked_by else "{} at you"
    line = f"{thing(subject)} that {does} {aim.format(thing(missile)) if missile else 'you'}"
    return _if_it_casts(line, [*subject, verb, *missile], view)


def long_shot(view: View) -> list[Word] | None:
    """A spell whose word answers something very like an incoming word, which a judge may think is close enough."""
    answerers: dict[str, set[str]] = {}
    for word in view.rulebook.words:
        for answered in word.answers:
            answerers.setdefault(answered, set()).add(word.word)
    incoming = [answerers.get(name, set()) for name in view.rulebook.names_in(view.queue[0].words)]

    def likeness(word: Word) -> int:
        return max((len(answerers[answered] & theirs) for answered in word.answers for theirs in incoming), default=0)

    best = max(view.hand, key=likeness, default=None)
    if best is None or likeness(best) < _FEWEST_ALIKE:
        return None
    return next(map(list, spells_near([best], view.hand, view.longest_spell())), None)


def _if_it_casts(line: str, words: Sequence[Word], view: View) -> str | None:
    """A flourish may be one of the hand's words, and would then count."""
    with suppress(IllegalMoveError):
        return line if view.words_cast(line) == list(words) else None
    return None
