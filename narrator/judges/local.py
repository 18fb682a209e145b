"""Rulings, votes and the full screen, from the fitted heads."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from pathlib import Path

from ...core import WizardkitError
from ...core.text import one_line
from . import features
from .heads import Head, load_head
from .readers import INFERENCE_MODEL, ModelReaders, Readers
from .ruling import FORMS, KINDS, Form, Pair, Ruling, Vote, make_ruling
from .word_lists import DATA
from .word_pairs import sure_pairs
from .word_screen import screen_text

HEAD_NAMES = ("sense", "everyday", "kind", "counters", "insult", "screen", "objective", "form")

# The sense and everyday heads aim at +1 for yes and -1 for no.
# Two words that are in everyday use make a spell unless the sense head is at least this sure that they do not.
PAIR_VETO = -0.5
# No ratings of everyday sense exist for other lengths, so there `strict` asks the sense head to be surer.
_STRICT_MARGIN = 0.4
# The counters head is fitted to more noes than yeses, since each yes is also shown the wrong way round.
COUNTER_BAR = -0.05
# A line may be shown if every output of the screen head, one for each kind of harm, is above this.
SCREEN_BAR = -0.1

_LONGEST_OBJECTIVE = 400
_WORST_INSULT = 0.0
_TIE_MARGIN = 0.02
_SENTENCE_END = re.compile(r"(?<=[.!?])[\"'”’]*\s+")
_WORDS_AT_A_GLANCE = 50


class LocalJudges:
    """Small heads on small models, which load on first use. `notify` is told of any download.

    `heads` is a folder written by `python -m wizardkit.training.heads`. Every answer depends only on its arguments.
    """

    def __init__(self, notify: Callable[[str], None], heads: Path = DATA) -> None:
        self._readers = ModelReaders(notify)
        self._head: Callable[[str], Head] = cache(lambda name: load_head(heads / f"{name}.safetensors"))
        # A jury of many members asks about the same two insults.
        self._insult_score = lru_cache(maxsize=256)(self._score_insult)
        self._meaning = lru_cache(maxsize=256)(lambda text: features.unit_meanings(self._readers, [text])[0])

    def load(self) -> None:
        """Download and load now, so that the first ruling, vote or screening does not wait."""
        for name in HEAD_NAMES:
            self._head(name)
        self._readers.load()

    def load_for_objectives(self) -> None:
        self._readers.load([INFERENCE_MODEL])

    def meets(self, objective: str, spell: str, told: str) -> bool:
        """Whether `spell` has achieved `objective`, going by what was `told` of it."""
        case = _required(objective, "objective")[:_LONGEST_OBJECTIVE], one_line(spell), one_line(told)
        return bool(self._head("objective")(features.objective_features(self._readers, [case]))[0, 0] > 0)

    def judge(self, spell: str, against: str | None = None, strict: bool = False) -> Ruling:
        """Rule on `spell`, and on whether it is the exact answer to `against`. `strict` asks for everyday sense."""
        spell = _required(spell, "spell")
        attack = None if against is None else _required(against, "attack")
        needed = [features.plain_spell(text) for text in (spell, attack) if text]
        if strict and len(words := needed[0].split()) == 2:
            needed.append(" ".join(reversed(words)))
        with self._readers.embedding_ahead(needed):
            seen = features.spell_features(self._readers, [spell])
            sense = self._makes_sense(spell, float(self._head("sense")(seen)[0, 0]), strict)
            counters = None if attack is None else self._counters(spell, attack)
        kind = KINDS[int(self._head("kind")(seen).argmax())]
        return make_ruling(sense, kind, counters, strict=strict)

    def answers_among(self, new: Sequence[str], old: Sequence[str]) -> list[Pair]:
        """The heads know only English, so a word in another script is left out."""
        new, old = ([word for word in words if word.isascii()] for words in (new, old))
        return sure_pairs(self._head("counters"), self._readers, new, old) if new else []

    def vote(self, a: str, b: str) -> Vote:
        """The better insult. Each is scored alone, so their order cannot matter."""
        lead = self.insult_score(a) - self.insult_score(b)
        return "tie" if abs(lead) < _TIE_MARGIN else "a" if lead > 0 else "b"

    def insult_score(self, insult: str) -> float:
        """From about 1 (no insult at all) to about 5 (brings the house down). A blank or a listed word scores 0."""
        return self._insult_score(one_line(insult))

    def allows(self, text: str) -> bool:
        """Whether `text` may be shown: it passes `screen_text`, and the head accepts each of its sentences."""
        return passes_screen(self._head("screen"), self._readers, text)

    def form(self, card: str) -> Form:
        """Of a card that does not start with a word such as "a" or "your"."""
        return FORMS[int(self._head("form")(features.form_features(self._readers, [card])).argmax())]

    def likeness(self, text: str, others: Sequence[str]) -> list[float]:
        """How near in meaning each of `others` is to `text`, up to 1."""
        return [float(self._meaning(text) @ self._meaning(other)) for other in others]

    def _makes_sense(self, spell: str, playful: float, strict: bool) -> bool:
        words = features.plain_spell(spell).split()
        if len(words) != 2:
            return playful > (_STRICT_MARGIN if strict else 0)
        if playful > 0 and not strict:
            return True
        if playful <= PAIR_VETO:
            return False
        return bool(self._head("everyday")(features.pair_features(self._readers, [(words[0], words[1])]))[0, 0] > 0)

    def _counters(self, spell: str, attack: str) -> bool:
        return bool(
            self._head("counters")(features.counter_features(self._readers, [attack], [spell]))[0, 0] > COUNTER_BAR
        )

    def _score_insult(self, insult: str) -> float:
        if not any(map(str.isalpha, insult)) or not screen_text(insult):
            return _WORST_INSULT
        # Saying a thing twice earns nothing.
        said_once = " ".join(dict.fromkeys(_SENTENCE_END.split(insult)))
        with self._readers.embedding_ahead([said_once]):
            seen = features.insult_features(self._readers, [said_once])
        return max(float(self._head("insult")(seen)[0, 0]), _WORST_INSULT)


def passes_screen(head: Head, readers: Readers, text: str) -> bool:
    if not screen_text(text):
        return False
    parts = glances(text)
    return not parts or bool(head(features.line_features(readers, parts)).min() > SCREEN_BAR)


def glances(text: str) -> list[str]:
    """What the screen head reads: the start of `text`, then each sentence, so that kind ones hide no nasty one."""
    sentences = [sentence.split() for line in text.splitlines() for sentence in _SENTENCE_END.split(one_line(line))]
    sentences.insert(0, one_line(text).split()[:_WORDS_AT_A_GLANCE])
    parts = [
        " ".join(words[start : start + _WORDS_AT_A_GLANCE])
        for words in sentences
        for start in range(0, len(words), _WORDS_AT_A_GLANCE)
    ]
    return [part for part in dict.fromkeys(parts) if any(map(str.isalpha, part))]


def _required(text: str, what: str) -> str:
    if not (line := one_line(text)):
        raise WizardkitError(f"The {what} is empty. Give it a few words, such as 'wall of bees'.")
    return line
