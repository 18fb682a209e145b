"""Fitting all the heads, from the tables to the files."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from ...narrator.judges.local import HEAD_NAMES
from ...narrator.judges.readers import Readers
from ...narrator.judges.word_screen import screen_text
from . import jobs
from .derived import counters_from_families, counters_from_words, padded_insults, reversed_counters
from .tables import (
    Attempt,
    Card,
    Counter,
    Family,
    HateCase,
    HeldOut,
    Insult,
    Line,
    RatedPair,
    Spell,
    read_table,
    read_tables,
)

# Every so many spells join the screen's harmless lines: enough to show it what spells look like.
_SPELL_STRIDE = 4


def fit_heads(
    readers: Readers,
    data: Path,
    cases: Path,
    two_word_test: Path | None,
    hatecheck: Path | None,
    piles: Iterable[Spell] = (),
    only: Collection[str] = HEAD_NAMES,
    word_pairs: Sequence[tuple[str, str]] = (),
) -> Iterator[tuple[str, jobs.Fitted]]:
    """Each head with its name. Every table is read and checked before any slow work.

    Only the Two Word Test can teach everyday sense, so without it that head is left out. `piles` teach only sense,
    and `word_pairs` only Counters.
    """
    held_out = HeldOut(cases)
    spells = held_out.fresh(read_tables(data, "spells", Spell))
    families = read_table(data / "families-of-counters.tsv", Family)
    counters = held_out.fresh([*read_tables(data, "counters", Counter), *counters_from_families(families)])
    counters = held_out.fresh([*counters, *counters_from_words(word_pairs), *reversed_counters(counters)])
    insults = held_out.fresh(read_tables(data, "insults", Insult))
    banter = held_out.fresh(read_tables(data, "banter", Line))
    attempts = held_out.fresh(read_tables(data, "objectives", Attempt))
    cards = held_out.fresh(read_tables(data, "forms", Card))
    pairs = read_table(two_word_test, RatedPair) if two_word_test else []
    pairs = [pair for pair in pairs if not held_out.holds(pair.phrase)]
    hate = read_table(hatecheck, HateCase) if hatecheck else []
    hateful = [case.text for case in hate if case.label == "hateful"]

    harmless = [row.insult for row in insults] + [row.spell for row in spells[::_SPELL_STRIDE]]
    sense = cache(lambda: jobs.fit_sense(readers, spells + held_out.fresh(piles)))
    fits: dict[str, Callable[[], jobs.Fitted]] = {
        "sense": sense,
        "everyday": lambda: jobs.fit_everyday(readers, pairs, sense().head),
        "kind": lambda: jobs.fit_kind(readers, spells),
        "counters": lambda: jobs.fit_counters(readers, counters),
        "insult": lambda: jobs.fit_insult(readers, insults, held_out.fresh(padded_insults(insults))),
        "screen": lambda: jobs.fit_screen(readers, banter, list(filter(screen_text, harmless)), hateful),
        "objective": lambda: jobs.fit_objective(readers, attempts),
        "form": lambda: jobs.fit_form(readers, cards),
    }
    for name, fit in fits.items():
        if name in only and (pairs or name != "everyday"):
            yield name, fit()
