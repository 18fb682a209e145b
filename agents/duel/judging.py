"""The narrator as Word Duel's judge."""

import hashlib
import sqlite3
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from ...core.paths import cache_folder
from ...games.duel.rulings import A_KIND, Case, Ruling
from ...narrator import SCRIPTED, Narrator

Finding = tuple[str, bool, str]
"""The kind, or "" for nonsense; whether it Counters; and who found so."""


class NarratorJudge:
    """What the grammar accepts stands. A model rules on everything else, and on Counters that the grammar missed."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator = narrator

    def asks_model(self, case: Case) -> bool:
        """The grammar is a better judge than the scripted narrator's word lists."""
        settled = case.by_grammar.sense and (case.by_grammar.counters or not case.against)
        return not settled and self._narrator.models.judge_name != SCRIPTED

    def rule(self, case: Case) -> Ruling:
        parsed = case.by_grammar
        if not self.asks_model(case) or (finding := self._find(case.phrase, case.against)) is None:
            return parsed
        kind, counters, by = finding
        if parsed.sense:
            exact = f"{parsed.reason} It is also just the thing against that spell."
            return case.ruled(parsed.kind, True, exact, by) if counters else parsed
        kind = kind and (_purpose_of_verb(case) or kind)
        verdict = f"It makes sense as {A_KIND[kind]}" if kind else "Those words make no sense in that order"
        if kind and case.answer:
            return case.ruled(kind, True, "{}, and {} is the answer to {}.".format(verdict, *case.answer), by)
        return case.ruled(kind, counters, f"{verdict}{', and it is the exact answer' * counters}.", by)

    def _find(self, phrase: str, against: str | None) -> Finding | None:
        """None if the model has failed, and the word lists stood in for it."""
        found, by = self._narrator.judge(phrase, against), self._narrator.judged_by
        return None if by == SCRIPTED else (found.kind if found.sense else "", bool(found.counters), by)


class RememberingJudge(NarratorJudge):
    """For environments: findings are kept on disk, for every process and later run. It can be copied and pickled."""

    def __init__(self, model: str | None, base_url: str | None = None) -> None:
        super().__init__(Narrator(model, base_url=base_url))
        self._made_from = model, base_url
        settings = self._narrator.settings
        judge = (version("wizardkit"), self._narrator.models.judge_name, settings.base_url, settings.prompts)
        self._path = cache_folder() / "rulings" / f"{hashlib.sha256(repr(judge).encode()).hexdigest()[:16]}.sqlite"

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._made_from

    def _find(self, phrase: str, against: str | None) -> Finding | None:
        if callable(self._made_from[0]):  # Its name does not say how it will rule tomorrow.
            return super()._find(phrase, against)
        key = f"{phrase}/{against or ''}"
        if known := _run(self._path, "SELECT kind, counters, judge FROM findings WHERE spell = ?", key):
            return known[0], bool(known[1]), known[2]
        if finding := super()._find(phrase, against):
            _run(self._path, "INSERT OR IGNORE INTO findings VALUES (?, ?, ?, ?)", key, *finding)
        return finding


def _purpose_of_verb(case: Case) -> str:
    """A spell's only verb decides its kind in any order of words, unless it just describes, as in "hidden bees"."""
    verbs, said = [word for word in case.words if word.role == "action"], case.phrase.split()
    is_done = len(verbs) == 1 and any(verbs[0].word + ending in said for ending in ("", "s", "es"))
    return verbs[0].purpose if is_done else ""


def _run(path: Path, statement: str, *values: object) -> Any:
    """The first row of the answer. A cache that cannot be used only costs time."""
    with suppress(OSError, sqlite3.Error):
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=30)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS findings (spell TEXT PRIMARY KEY, kind, counters, judge)")
            return database.execute(statement, values).fetchone()
    return None
