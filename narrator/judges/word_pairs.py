"""The counters head, asked about every pair of a list of words at once."""

from collections.abc import Sequence

import numpy as np

from .features import bends, meanings_of
from .heads import Head, likeness, project
from .readers import Floats, Readers
from .ruling import Pair

# Hardly any pair of a list is a Counter, so the head must be far surer than it need be of one that a player offers.
_SURE = 0.4


def sure_pairs(head: Head, readers: Readers, new: Sequence[str], old: Sequence[str]) -> list[Pair]:
    """Those with a `new` word in them, the surest first."""
    words = [*new, *old]
    scores = pair_scores(head, meanings_of(readers, words))
    scores[len(new) :, len(new) :] = 0
    found = sorted(np.argwhere(scores > _SURE).tolist(), key=lambda place: -scores[place[0], place[1]])
    return [(words[answer], words[answered]) for answered, answer in found if answer != answered]


def pair_scores(head: Head, meanings: Floats) -> Floats:
    """By attack and defence. The kernel is a product of one factor for each, so a word meets the anchors once."""
    directions = project(meanings[:, None], head.centre, head.projection)
    as_attack, as_defence = (likeness(directions, head.anchors[:, [part]]) for part in range(2))
    cues = bends(meanings @ meanings.T)
    scores: Floats = (as_attack * head.anchor_weights.T) @ as_defence.T + cues @ head.weights[-cues.shape[2] :, 0]
    return scores + head.bias
