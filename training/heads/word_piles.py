"""Spells, word salad and Counters that code makes from Word Duel's list.

Written salad tends to be full of dull little words. Without ours, any heap of vivid ones passes for a spell.
"""

import random
import re
from collections.abc import Iterator

from ...games.duel.phrases import speak, thing
from ...games.duel.words import FORMAT, Word
from ...narrator.scripted_judges import ScriptedJudges
from ...prompts import Prompts
from .derived import DERIVED
from .tables import Spell

_OF_EACH = 600
# One letter for each word's role: action, modifier, stuff or form.
_SENSIBLE = ("mf", "ms", "sf", "fs", "as", "af", "amf", "ams", "fms", "mfs", "asf", "afs", "mmf", "mms", "amfs", "mfms")
_TWO_THINGS = ("{} and {}", "{} in {}", "{} with {}", "{} on top of {}", "{} made of {}", "{} under {}")
_CLEAR_FAULT = re.compile(r"m$|^[am]+$|..a|.a.|[sf]{4}|f[sf]?f[sf]|[sf]f[sf]?f|f.*m.*f")
_PADDING = ("of", "the", "a", "with", "and")


def answering_words() -> list[tuple[str, str]]:
    """Words with what they answer: the scripted judge's and the duel's."""
    from_duel = [(word.word, answered) for word in FORMAT.own for answered in word.answers]
    return [*ScriptedJudges(Prompts()).pairs, *from_duel]


def piles_of_words(seed: int = 0) -> Iterator[Spell]:
    """As many spells as salads. Both come with and without endings and little words, so that neither is a clue."""
    chance, words = random.Random(seed), FORMAT.own
    by_role = {role: [word for word in words if word.role[0] == role] for role in "amsf"}

    def draw(shape: str) -> list[Word]:
        return [chance.choice(by_role[role]) for role in shape]

    for number in range(_OF_EACH):
        if number % 5:
            spell = _said(draw(chance.choice(_SENSIBLE)), chance)
        else:
            spell = chance.choice(_TWO_THINGS).format(*(thing(draw(chance.choice(("s", "f", "ms")))) for _ in "12"))
        yield Spell(source=DERIVED, spell=spell, sense=True, kind="trick")  # Their kinds are not fitted to.
        while not _CLEAR_FAULT.search(_shape(salad := chance.sample(words, chance.choice((2, 3, 3, 4, 4, 5))))):
            pass
        yield Spell(source=DERIVED, spell=_padded(salad, chance), sense=False, kind="")


def _shape(words: list[Word]) -> str:
    return "".join(word.role[0] for word in words)


def _said(words: list[Word], chance: random.Random) -> str:
    phrase = (
        f"{words[0].word} {thing(words[1:]).removeprefix('a ').removeprefix('an ')}"
        if _shape(words)[:2] == "mm"
        else speak(words)
    )
    return re.sub(r"\b(?:an?|you) ", "", phrase) if chance.random() < 0.6 else phrase


def _padded(words: list[Word], chance: random.Random) -> str:
    parts = [chance.choice([word.word, word.word, word.plural or word.word]) for word in words]
    if chance.random() < 0.4:
        # Anywhere but the start or the end, a little word might mend it.
        parts.insert(chance.choice((0, len(parts) - 1)) if words[-1].role == "modifier" else 0, chance.choice(_PADDING))
    return " ".join(parts)
