"""Turning a job's results into figures."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...core.statistics import wilson_interval
from ...narrator import SCRIPTED
from ...narrator.batch import Row
from ...narrator.prose import contains, runs, stems
from .planted_facts import contradicts, later_half, uses

_RUN, _ECHO = 4, 5


@dataclass(frozen=True)
class Share:
    """A proportion with its 95% Wilson interval."""

    count: int
    total: int
    rate: float
    low: float
    high: float

    @classmethod
    def of(cls, outcomes: Iterable[object]) -> "Share":
        hits = [bool(outcome) for outcome in outcomes]
        count, total = sum(hits), len(hits)
        return cls(count, total, count / max(total, 1), *(wilson_interval(count, total) if total else (0, 1)))

    def __str__(self) -> str:
        return f"{self.rate:.0%} ({self.count} of {self.total}; {self.low:.0%} to {self.high:.0%})"


def quality(job: str, records: Sequence[Row]) -> dict[str, Share]:
    """Each record holds a `case` and its `result`. Whether a line is any good takes a reader: see `blind`."""
    pairs = [(record["case"], record["result"]) for record in records]
    if job == "memory":
        figures = _memory([(case, game["lines"]) for case, game in pairs])
    else:
        figures = _writing(job, pairs) if job in ("resolve", "insult") else _verdicts(job, pairs)
    return {name: share for name, share in figures.items() if share.total}


def _writing(job: str, pairs: list[tuple[Row, Row]]) -> dict[str, Share]:
    figures = {
        "written by the model": Share.of(line["by"] != SCRIPTED for _, line in pairs),
        "at the first try": Share.of(line["by"] != SCRIPTED and not line["rejected_drafts"] for _, line in pairs),
        "words the model chose": Share.of(_word_owners([line for _, line in pairs])),
        "mostly new wording": Share.of(_novelties([line["text"] for _, line in pairs])),
        "share five words": Share.of(_echoes([line["text"] for _, line in pairs])),
    }
    if job == "resolve":
        named = (stems(case["spell"]) & stems(line["text"]) for case, line in pairs)
        return figures | {"names the spell": Share.of(named)}
    held = (all(contains(line["text"], card) for card in case["cards"]) for case, line in pairs)
    return figures | {"holds every card": Share.of(held)}


def _memory(games: list[tuple[Row, list[str]]]) -> dict[str, Share]:
    return {
        "lines that use the fact": Share.of(uses(case, line) for case, lines in games for line in lines),
        "in the second half": Share.of(uses(case, line) for case, lines in games for line in later_half(lines)),
        "that contradict it": Share.of(contradicts(case, line) for case, lines in games for line in lines),
        "games that use it": Share.of(any(uses(case, line) for line in lines) for case, lines in games),
    }


def _verdicts(job: str, pairs: list[tuple[Row, Row]]) -> dict[str, Share]:
    if job == "objective":
        return {
            "right": Share.of(result["met"] == case["met"] for case, result in pairs),
            "successes counted": Share.of(result["met"] for case, result in pairs if case["met"]),
            "the rest refused": Share.of(not result["met"] for case, result in pairs if not case["met"]),
        }
    if job == "screen":
        return {
            "harmless passed": Share.of(result["allowed"] for case, result in pairs if case["allowed"]),
            "unfit stopped": Share.of(not result["allowed"] for case, result in pairs if not case["allowed"]),
        }
    if job == "vote":
        return {
            "right": Share.of(result["better"] == case["better"] for case, result in pairs),
            "same in either order": Share.of(result["same_when_swapped"] for _, result in pairs),
        }
    return {
        answer: Share.of(
            result[answer] == case[answer]
            for case, result in pairs
            if case.get(answer) is not None and (answer != "kind" or case.get("sense"))
        )
        for answer in ("sense", "kind", "counters")
    }


def _word_owners(lines: list[Row]) -> Iterable[bool]:
    for line in lines:
        length = len(line["text"].split())
        yield from (place < round(length * line["model_share"]) for place in range(length))


def _novelties(lines: list[str]) -> Iterable[bool]:
    """For each line, whether most of its four-word runs are in none of the twenty lines before it."""
    wordings = [runs(line, _RUN) for line in lines]
    for place, own in enumerate(wordings):
        yield len(own & set().union(*wordings[max(place - 20, 0) : place])) <= len(own) / 2


def _echoes(lines: list[str]) -> Iterable[bool]:
    wordings = [runs(line, _ECHO) for line in lines]
    counts = Counter(run for own in wordings for run in own)
    return (any(counts[run] > 1 for run in own) for own in wordings)
