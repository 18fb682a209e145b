"""Checking what callers pass to the narrator."""

from collections.abc import Sequence

from ..core import WizardkitError
from ..core.errors import unknown_name
from ..core.text import one_line

DISCS = ("miscast", "wrong-target", "cast", "overcast")
LONGEST_TEXT = 4000
LONGEST_NAME = 80
LONGEST_CARD = 120
MOST_CARDS = 8


def optional(what: str, value: object, longest: int = LONGEST_TEXT) -> str:
    """`value` as one printable line. None is empty."""
    if value is None:
        return ""
    if not isinstance(value, str):
        raise WizardkitError(f"The {what} must be text, not {one_line(repr(value))[:40]}. Put it in quotes.")
    if len(value) > longest:
        raise WizardkitError(f"The {what} has {len(value):,} characters. Shorten it to {longest:,} or fewer.")
    return one_line(value)


def required(what: str, value: object, longest: int = LONGEST_TEXT) -> str:
    if text := optional(what, value, longest):
        return text
    raise WizardkitError(f"The {what} is empty. Give it a few words.")


def disc_name(value: object) -> str:
    """Forgives case and spacing, as in "Wrong Target"."""
    given = required("disc", value, LONGEST_NAME)
    letters = "".join(filter(str.isalpha, given.lower()))
    for disc in DISCS:
        if letters == disc.replace("-", ""):
            return disc
    raise unknown_name("disc", given, DISCS)


def card_texts(value: object) -> list[str]:
    if isinstance(value, str) or not isinstance(value, Sequence) or not 1 <= len(value) <= MOST_CARDS:
        raise WizardkitError(
            f'The cards must be a list of 1 to {MOST_CARDS} texts, such as ["a toad", "soup", "damp"].'
        )
    return [required("card", card, LONGEST_CARD) for card in value]
