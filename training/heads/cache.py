"""Remembering what the models made of each text, so that fitting again takes seconds."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

import numpy as np

from ...core import WizardkitError
from ...core.files import explain_os_errors
from ...narrator.judges.heads import FORMAT_VERSION
from ...narrator.judges.readers import Floats, Readers

_TEXTS_BETWEEN_SAVES = 500


class CachedReaders:
    """`readers`, asked only about texts that are not yet in the file. An interrupted run keeps its work."""

    def __init__(self, readers: Readers, path: Path, notify: Callable[[str], None]) -> None:
        self._readers, self._path, self._notify = readers, path, notify

    def embed(self, texts: Sequence[str]) -> Floats:
        return self._recall(texts, "embed", self._readers.embed)

    def read(self, texts: Sequence[str], before: str, after: str) -> Floats:
        return self._recall(texts, repr((before, after)), lambda new: self._readers.read(new, before, after))

    def infer(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        joined = {"\n".join(pair): pair for pair in pairs}
        texts = ["\n".join(pair) for pair in pairs]
        return self._recall(texts, "infer", lambda new: self._readers.infer([joined[text] for text in new]))

    def _recall(self, texts: Sequence[str], job: str, compute: Callable[[Sequence[str]], Floats]) -> Floats:
        keys = {text: hashlib.sha256(repr((FORMAT_VERSION, job, text)).encode()).digest() for text in texts}
        with explain_os_errors("create", self._path.parent):
            self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self._path)) as database:
                database.execute("CREATE TABLE IF NOT EXISTS states (key BLOB PRIMARY KEY, floats BLOB)")
                known = {key for (key,) in database.execute("SELECT key FROM states")}
                new = sorted((text for text, key in keys.items() if key not in known), key=len)
                for start in range(0, len(new), _TEXTS_BETWEEN_SAVES):
                    self._notify(f"Reading new texts: {start} of {len(new)} done.")
                    batch = new[start : start + _TEXTS_BETWEEN_SAVES]
                    rows = [(keys[text], row.tobytes()) for text, row in zip(batch, compute(batch), strict=True)]
                    with database:
                        database.executemany("INSERT OR REPLACE INTO states VALUES (?, ?)", rows)
                query = "SELECT floats FROM states WHERE key = ?"
                stored = [database.execute(query, (keys[text],)).fetchone()[0] for text in texts]
        except sqlite3.Error as error:
            raise WizardkitError(f"Cannot use {self._path}: {error}. Delete it, or choose another --cache.") from error
        return np.stack([np.frombuffer(row, np.float32) for row in stored])
