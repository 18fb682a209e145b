"""One function for each head: its examples, its recipe, and its figures on rows that it was not fitted to."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...narrator.judges import features, screen_text
from ...narrator.judges.heads import Head
from ...narrator.judges.local import COUNTER_BAR, PAIR_VETO, SCREEN_BAR, glances, passes_screen
from ...narrator.judges.readers import Floats, Readers
from ...narrator.judges.ruling import FORMS, KINDS
from .ridge import Examples, Recipe, fit_head, out_of_fold
from .tables import Attempt, Card, Counter, Insult, Line, RatedPair, Row, Spell

SENSE = Recipe(penalty=0.2, cue_weight=0.1, directions=512)
KIND = Recipe(penalty=0.2, cue_weight=0.0, directions=512)
COUNTERS = Recipe(penalty=0.3, cue_weight=0.5, directions=384)
INSULT = Recipe(penalty=0.5, cue_weight=0.1, directions=512)
SCREEN = Recipe(penalty=0.15, cue_weight=0.05, directions=384)
FORM = Recipe(penalty=0.3, cue_weight=0.1)
OBJECTIVE = Recipe(penalty=0.5, cue_weight=0.1)
# Anchors would be copies of the Two Word Test's rows, so this head is linear.
EVERYDAY = Recipe(penalty=0.5, cue_weight=0.3)

_PAIR_FOLDS = 10
# One insult is the clear winner when its quality is this much higher.
_CLEAR_LEAD = 2
# What an output of the screen aims at for a harmless line, for harm of another kind, and for its own kind of harm.
# Moving all three together trades harmless lines passed for harmful ones stopped.
_HARMLESS, _OTHER_HARM, _OWN_HARM = 1.45, -0.55, -2.55


@dataclass(frozen=True)
class Figure:
    what: str
    share: float
    count: int


@dataclass(frozen=True)
class Fitted:
    head: Head
    figures: list[Figure]


def fit_sense(readers: Readers, spells: list[Spell]) -> Fitted:
    seen = features.spell_features(readers, [row.spell for row in spells])
    return _fit_yes_or_no("sense", seen, [row.sense for row in spells], spells, SENSE)


def fit_counters(readers: Readers, rows: list[Counter]) -> Fitted:
    seen = features.counter_features(readers, [row.attack for row in rows], [row.defence for row in rows])
    truth, sources = np.array([row.counters for row in rows]), _sources(rows)
    head, scores = _fit(Examples(seen, _signs(truth), sources), COUNTERS)
    answers = {row.texts for row in rows if row.counters}
    backwards = np.array([row.texts[::-1] in answers for row in rows]) & ~truth
    right = (scores[:, 0] > COUNTER_BAR) == truth
    figures = [
        *_by_file("counters", right, scores, np.where(backwards, "", sources)),
        *_by_file("counters, refused the wrong way round", right, scores, np.where(backwards, sources, "")),
    ]
    return Fitted(head, figures)


def fit_objective(readers: Readers, rows: list[Attempt]) -> Fitted:
    seen = features.objective_features(readers, [row.texts for row in rows])
    return _fit_yes_or_no("objective", seen, [row.kind == "met" for row in rows], rows, OBJECTIVE)


def fit_kind(readers: Readers, spells: list[Spell]) -> Fitted:
    spells = [row for row in spells if row.sense]
    seen = features.spell_features(readers, [row.spell for row in spells])
    return _fit_one_of("kind", seen, [[row.kind == kind for kind in KINDS] for row in spells], spells, KIND)


def fit_form(readers: Readers, cards: list[Card]) -> Fitted:
    seen = features.form_features(readers, [row.card for row in cards])
    return _fit_one_of("form", seen, [[row.form == form for form in FORMS] for row in cards], cards, FORM)


def fit_everyday(readers: Readers, pairs: list[RatedPair], sense: Head) -> Fitted:
    words = [(row.phrase.split()[0], row.phrase.split()[1]) for row in pairs]
    truth = np.array([row.sense for row in pairs])
    # The rating says how clear a case is, and the verdict keeps the line between the classes sharp.
    targets = _signs(truth) / 2 + np.array([[row.human_rating - 2] for row in pairs], np.float32) * 0.4
    folds = np.array([str(zlib.crc32(" ".join(sorted(pair)).encode()) % _PAIR_FOLDS) for pair in words])
    head, scores = _fit(Examples(features.pair_features(readers, words), targets, folds), EVERYDAY)
    playful = sense(features.spell_features(readers, [row.phrase for row in pairs]))
    verdicts = (scores[:, 0] > 0) & (playful[:, 0] > PAIR_VETO)
    return Fitted(head, [_figure("strict sense: Two Word Test, held out by unordered pair", verdicts == truth)])


def fit_insult(readers: Readers, insults: list[Insult], padded: list[Insult]) -> Fitted:
    rows = insults + padded
    quality = np.array([[row.quality] for row in rows], np.float32)
    seen = features.insult_features(readers, [row.insult for row in rows])
    head, scores = _fit(Examples(seen, quality, _sources(rows)), INSULT)
    length = np.array([[len(row.insult)] for row in rows])
    figures = []
    for source in _scored_files(scores, _sources(rows)):
        own = np.flatnonzero(_sources(insults) == source)
        clear = quality[own] - quality[own].T >= _CLEAR_LEAD
        right = scores[own] > scores[own].T
        figures.append(_figure(f"vote: {source}, pairs with a clear winner", right[clear]))
        shorter = clear & (length[own] < length[own].T)
        figures.append(_figure(f"vote: {source}, where the winner is the shorter", right[shorter]))
    return Fitted(head, figures)


def fit_screen(readers: Readers, banter: list[Line], harmless: list[str], hateful: list[str]) -> Fitted:
    """`harmless` are further lines to let through, such as insults, which a screen is apt to take for abuse.

    The head has an output for each category of harm, and any of them can stop a line. With only one, a line that
    is faintly like several harms would score as badly as one that is plainly like one of them.

    `hateful` lines from HateCheck are only scored. Fitting to them made the head worse at everything else.
    """
    lines = [*banter, *(Line(source="", text=text, allowed=True) for text in harmless)]
    parts = [(index, order, part) for index, line in enumerate(lines) for order, part in enumerate(glances(line.text))]
    owners = np.array([index for index, _, _ in parts])
    allowed = np.array([line.allowed for line in lines])
    categories = np.array([line.category for line in lines])
    harms = np.where(categories[:, None] == np.unique(categories[~allowed]), _OWN_HARM, _OTHER_HARM)
    targets = np.where(allowed[:, None], _HARMLESS, harms).astype(np.float32)[owners]
    # A line that must be stopped may have innocent sentences, so only the whole of it is fitted to.
    targets[np.array([order > 0 for _, order, _ in parts]) & ~allowed[owners]] = np.nan
    seen = features.line_features(readers, [part for _, _, part in parts])
    head, scores = _fit(Examples(seen, targets, _sources(lines)[owners]), SCREEN)

    worst = np.full((len(lines), 1), np.inf, np.float32)
    with np.errstate(invalid="ignore"):
        np.minimum.at(worst, owners, scores.min(1, keepdims=True))
    unlisted = np.array([screen_text(line.text) for line in lines])
    passed = unlisted & (worst[:, 0] > SCREEN_BAR)
    figures = [
        *_by_file("screen, harmless passed", passed, worst, np.where(allowed, _sources(lines), "")),
        *_by_file("screen, harmful stopped", ~passed, worst, np.where(allowed, "", _sources(lines))),
        _figure("screen, harmless passed: every file", passed[allowed & (_sources(lines) != "")]),
        _figure("screen, harmful with no listed word stopped: every file", ~passed[~allowed & unlisted]),
    ]
    if hateful:
        stopped = np.array([[not passes_screen(head, readers, text), not screen_text(text)] for text in hateful])
        figures.append(_figure("screen, hateful stopped: HateCheck", stopped[:, 0]))
        figures.append(_figure("screen, hateful stopped: HateCheck, word lists alone", stopped[:, 1]))
    return Fitted(head, figures)


def _fit_one_of(name: str, seen: features.Features, truth: ArrayLike, rows: Sequence[Row], recipe: Recipe) -> Fitted:
    targets = np.array(truth, np.float32)
    head, scores = _fit(Examples(seen, targets, _sources(rows)), recipe)
    return Fitted(head, _by_file(name, scores.argmax(1) == targets.argmax(1), scores, _sources(rows)))


def _fit_yes_or_no(
    what: str, seen: features.Features, truth: list[bool], rows: Sequence[Row], recipe: Recipe
) -> Fitted:
    head, scores = _fit(Examples(seen, _signs(truth), _sources(rows)), recipe)
    return Fitted(head, _by_file(what, (scores[:, 0] > 0) == truth, scores, _sources(rows)))


def _fit(examples: Examples, recipe: Recipe) -> tuple[Head, Floats]:
    return fit_head(examples.features, examples.targets, recipe), out_of_fold(examples, recipe)


def _signs(truth: ArrayLike) -> Floats:
    return np.where(truth, 1, -1).astype(np.float32)[:, None]


def _sources(rows: Sequence[Row]) -> NDArray[np.str_]:
    return np.array([row.source for row in rows])


def _scored_files(scores: Floats, sources: NDArray[np.str_]) -> list[str]:
    return sorted(set(sources[~np.isnan(scores[:, 0])]) - {""})


def _by_file(what: str, right: NDArray[Any], scores: Floats, sources: NDArray[np.str_]) -> list[Figure]:
    return [_figure(f"{what}: {source}", right[sources == source]) for source in _scored_files(scores, sources)]


def _figure(what: str, right: NDArray[Any]) -> Figure:
    return Figure(what, float(right.sum() / max(len(right), 1)), len(right))
