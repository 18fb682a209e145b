"""A ruling on a spell, and the sentence that explains it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import Literal, get_args

from ...core.words import runs_of_letters

Form = Literal["stuff", "one", "adjective", "doing", "does", "saying"]
"""How a card fits into a sentence, as with "cold gravy", "toad", "soggy", "snoring", "eats glue" and "oh no"."""
FORMS: tuple[Form, ...] = get_args(Form)
KINDS = ("attack", "hindrance", "defence", "trick")
Vote = Literal["a", "b", "tie"]
Pair = tuple[str, str]
"""A word, and one that it is the particular answer to."""

_PURPOSES = {
    "attack": "an attack: it is meant to harm",
    "hindrance": "a hindrance: it hampers more than it harms",
    "defence": "a defence: its plain purpose is to protect",
    "trick": "a trick: it has no plain purpose yet",
}


@dataclass(frozen=True)
class Ruling:
    """`counters` is None when no attack was named. `kind` is only a best guess when `sense` is false."""

    sense: bool
    kind: str
    counters: bool | None
    reason: str


def make_ruling(sense: bool, kind: str, counters: bool | None = None, *, strict: bool = False) -> Ruling:
    """The ruling for these findings, with its reason. Nonsense counters nothing."""
    if not sense:
        reason = "The words make no everyday sense together." if strict else "The words do not make sense as a spell."
        return Ruling(False, kind, None if counters is None else False, reason)
    answer = {None: "", True: ", and it is the exact answer", False: ", and it is not the exact answer"}[counters]
    return Ruling(True, kind, counters, f"It makes sense as {_PURPOSES[kind]}{answer}.")


def pairs_in(lines: Iterable[str]) -> list[Pair]:
    """From lines such as "umbrella roof beats rain hail"."""
    sides = (line.lower().partition(" beats ") for line in lines)
    return [
        pair for answers, _, answered in sides for pair in product(runs_of_letters(answers), runs_of_letters(answered))
    ]
