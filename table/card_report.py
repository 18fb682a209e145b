"""What `cards check` says of a card file, in the terminal and the browser alike."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ..core.errors import WizardkitError
from ..core.text import listed, printable
from ..games.card_format import CardFile, CardFormat, WordJudge
from .stopped_cards import about_stopped_cards


class CardReport(NamedTuple):
    found: CardFile[Any]
    skipped: list[str]
    notes: list[str]
    verdict: str


def report_on(form: CardFormat[Any], file: Path, open_judge: Callable[[], WordJudge]) -> CardReport:
    """Raises `SheetError`, with every problem, if the cards cannot be played."""
    found = form.read(file)
    try:
        if filled := form.fill_in(file, open_judge):
            found = form.read(file)
    except WizardkitError as error:  # The cards are sound, even in a folder that cannot be written to.
        filled = [f"Nothing was filled in. {error}"]
    kinds = Counter(map(form.kind_of, found.cards))
    by_kind = f" ({listed([f'{count:,} {kind}' for kind, count in kinds.items()])})" * (len(kinds) > 1)
    verdict = "without what is skipped above" if found.skipped else "no problems"
    return CardReport(
        found,
        [printable(f"Skipped {problem}.") for problem in found.skipped],
        [*found.notes, *map(printable, filled), *about_stopped_cards(form, found.cards)],
        f"{len(found.cards):,} cards{by_kind}, {verdict}.",
    )
