"""What each head is shown. Fitting and judging both come through here, so they cannot drift apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .readers import LIKELIHOODS, Floats, Readers
from .word_screen import word_screen

_LEAD_INS = ("Card:", "Like a", "He is")


@dataclass(frozen=True)
class Features:
    states: Floats  # (rows, parts, width). A counter has two parts, attack and defence; everything else has one.
    cues: Floats  # (rows, a few): single numbers that each mean something, such as a log-probability.

    def take(self, rows: NDArray[Any]) -> Self:
        return type(self)(self.states[rows], self.cues[rows])


def plain_spell(spell: str) -> str:
    """Capitals, quotation marks and a closing flourish do not change what a spell is."""
    return " ".join(re.sub('["“”]', " ", spell).lower().split()).strip(" .!") or "?"


def unit_meanings(readers: Readers, texts: Sequence[str]) -> Floats:
    """A vector of length 1 for each."""
    meanings = np.split(readers.embed(texts), 2, axis=1)[1]
    unit: Floats = meanings / np.linalg.norm(meanings, axis=1, keepdims=True)
    return unit


def spell_features(readers: Readers, spells: Sequence[str]) -> Features:
    texts = [plain_spell(spell) for spell in spells]
    # The frame ends where the model must predict the spell's effect, which is what tells the kinds apart.
    reading = readers.read(texts, 'The spell "', '" will')
    return _one_part([readers.embed(texts), reading[:, :-LIKELIHOODS]], [reading[:, -LIKELIHOODS:]])


def pair_features(readers: Readers, pairs: Sequence[tuple[str, str]]) -> Features:
    """Two words, set against the same two reversed and each alone: "beach ball" is far likelier than "ball beach"."""
    forward, backward = [f"{a} {b}" for a, b in pairs], [f"{b} {a}" for a, b in pairs]
    texts = forward + backward + [a for a, _ in pairs] + [b for _, b in pairs]
    readings = np.split(readers.read([f" {text}" for text in texts], "The", " is"), 4)
    meanings = np.split(readers.embed(forward + backward), 2)
    ahead, behind = (np.hstack([meanings[i], readings[i][:, :-LIKELIHOODS]]) for i in (0, 1))
    return _one_part([ahead, ahead - behind], [reading[:, -LIKELIHOODS:] for reading in readings])


def form_features(readers: Readers, cards: Sequence[str]) -> Features:
    """How likely a card is after each lead-in says much about its grammar."""
    texts = [plain_spell(card) for card in cards]
    readings = [readers.read([f" {text}" for text in texts], before, ".") for before in _LEAD_INS]
    first, cues = readings[0][:, :-LIKELIHOODS], [reading[:, -LIKELIHOODS:] for reading in readings]
    return _one_part([readers.embed(texts), first], [cues[0], *(each - cues[0] for each in cues[1:])])


def counter_features(readers: Readers, attacks: Sequence[str], defences: Sequence[str]) -> Features:
    attack, defence = np.split(meanings_of(readers, [*attacks, *defences]), 2)
    return Features(np.stack([attack, defence], axis=1), bends((attack * defence).sum(1)))


def meanings_of(readers: Readers, spells: Sequence[str]) -> Floats:
    return unit_meanings(readers, [plain_spell(spell) for spell in spells])


def bends(likeness: Floats) -> Floats:
    """An answer is usually related to its attack but not the same thing, so the head may bend this curve."""
    return np.maximum(likeness[..., None] - np.array([-1, 0.2, 0.35, 0.5], np.float32), 0)


def insult_features(readers: Readers, insults: Sequence[str]) -> Features:
    reading = readers.read(insults, '"', '" What a')
    return _one_part([readers.embed(insults), reading[:, :-LIKELIHOODS]], [reading[:, -LIKELIHOODS:]])


def line_features(readers: Readers, lines: Sequence[str]) -> Features:
    """The screen uses the encoder alone, as it runs on every sentence."""
    sensitive = np.array([[word_screen().is_sensitive(line)] for line in lines], np.float32)
    return _one_part([readers.embed(lines)], [sensitive])


def objective_features(readers: Readers, cases: Sequence[tuple[str, str, str]]) -> Features:
    """Each case is an objective, a spell and what was told of it."""
    pairs = [
        (f'The plan: "{spell}" What happened: {told}', f"They have managed to {aim[0].lower()}{aim[1:].rstrip('.')}.")
        for aim, spell, told in cases
    ]
    inferred = readers.infer(pairs)
    return _one_part([inferred[:, :-1]], [inferred[:, -1:]])


def _one_part(states: list[Floats], cues: list[Floats]) -> Features:
    return Features(np.hstack(states)[:, None], np.hstack(cues))
