"""Keeping every decision of the arena's games, as a Parquet file."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..agents.builtins import OUTSIDE, RANDOM
from ..agents.competitions import competition
from ..agents.matches import Matches
from ..agents.wording import Wording
from ..core.errors import WizardkitError
from ..core.files import explain_os_errors
from ..core.outputs import Output
from ..games.dice import random_bit
from ..games.engine import Integers, Masks, Observations, scratch_copy
from ..games.interface import Decision, Move
from ..games.spec import GameSpec

Columns = dict[str, Any]
"""Each an array or a list, with an entry for each decision."""

FORMAT = "wizardkit-recording"
_ROWS_IN_GROUP = 16_384


def actions_of(view: Any, move: Move) -> list[tuple[Observations, Masks, int]]:
    """A move as an environment would be asked for it. There are none for a move that the masks do not allow."""
    draft, steps = scratch_copy(view), []
    try:
        for action in view.actions_for(move):
            observation, mask = draft.encode()
            if not mask[0, action]:
                return []
            steps += [(observation, mask, action)] * int(mask.sum() > 1)
            if draft.choose(action) is not None:
                break
    except WizardkitError:
        return []
    return steps


class RecordedMatches(Matches):
    """They go exactly as they would unrecorded, but the compiled bots take one action at a time."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._kept: list[tuple[NDArray[Any], ...]] = []

    def columns(self, first_game: int) -> Columns:
        rewards = self.engine.rewards(self.engine.standings(self.states).winners)
        if not self._kept:
            return {}
        rows, seats, observations, masks, actions = map(np.concatenate, zip(*self._kept, strict=True))
        self._kept.clear()
        where = {"game": first_game + rows, "seat": seats, "bot": self.seating[rows, seats]}
        return where | {"observation": observations, "mask": masks, "action": actions, "outcome": rewards[rows, seats]}

    def _act(self, rows: Integers, seats: Integers, actions: Integers) -> None:
        self._kept.append((rows, seats, *self.engine.observe(self.states, rows, seats), actions))
        super()._act(rows, seats, actions)

    def _play(self, row: int, seat: int, move: Move) -> None:
        for observation, mask, action in actions_of(self.engine.view(self.states, row, seat), move):
            self._kept.append((np.array([row]), np.array([seat]), observation, mask, np.array([action])))
        super()._play(row, seat, move)

    def _play_builtins(self, rows: Integers) -> Integers:
        while True:
            asked = self.engine.asked(self.states)[rows]
            waiting = np.where(asked.any(axis=1), asked.argmax(axis=1), -1)
            moving = (waiting >= 0) & (self.lineup.kinds[self.seating[rows, waiting]] != OUTSIDE)
            if not moving.any():
                return waiting
            movers = zip(rows[moving].tolist(), waiting[moving].tolist(), strict=True)
            self._act(rows[moving], waiting[moving], np.array([self._choice(*mover) for mover in movers], np.int64))

    def _choice(self, row: int, seat: int) -> int:
        """With the game's own dice."""
        bot, dice = self.seating[row, seat], self.dice[row : row + 1]
        if self.lineup.kinds[bot] == RANDOM:
            return random_bit(dice[0], int(self.states["secrets"]["legal"][row, seat]))
        where = self.engine, self.states, np.array([row]), np.array([seat])
        return int(competition(self.engine.name).builtins.advice(*where, self.lineup.weights[bot], dice)[0])


class RecordedMoves:
    """For games that are played one move at a time. One with no compiled engine is kept as text."""

    def __init__(self, spec: GameSpec) -> None:
        self._wording = None if spec.ai else spec.subclass("text", Wording)(spec)
        self._finished: list[Columns] = []
        self._playing: list[Columns] = []

    def note(self, view: Any, decision: Decision, move: Move) -> None:
        if self._wording is None:
            rows = [
                {"observation": seen[0], "mask": mask[0], "action": act} for seen, mask, act in actions_of(view, move)
            ]
        else:
            as_json = partial(json.dumps, ensure_ascii=False)
            seen = {"observation": self._wording.position(view, decision), "kind": decision.kind}
            rows = [seen | {"options": as_json(decision.options), "action": as_json(move)}]
        self._playing += [{"seat": decision.seat} | row for row in rows]

    def finish(self, game: int, bots: Sequence[int], outcomes: Sequence[float]) -> None:
        for row in self._playing:
            seat = row["seat"]
            self._finished.append(
                {"game": game, "seat": seat, "bot": bots[seat], **row, "outcome": np.float32(outcomes[seat])}
            )
        self._playing = []

    def columns(self) -> Columns:
        lists = {name: [row[name] for row in self._finished] for name in next(iter(self._finished), ())}
        return {name: each if isinstance(each[0], str) else np.array(each) for name, each in lists.items()}


class Recording:
    """Rows go to a file beside the one named, which takes its place only once it is whole."""

    def __init__(self, path: Path, facts: Mapping[str, Any]) -> None:
        self.path, self._facts = path, {"format": FORMAT, "format_version": 1, **facts}
        self._writer: Any = None

    def add(self, columns: Columns, first_game: int, bots: Sequence[str]) -> None:
        """The columns count their games from `first_game`, and give each bot as a place in `bots`."""
        import pyarrow
        from pyarrow import parquet

        if not columns:
            return
        order = np.argsort(columns["game"], kind="stable")
        games = np.asarray(columns["game"])[order]
        steps = np.arange(len(games)) - np.searchsorted(games, games)
        for start in range(0, len(order), _ROWS_IN_GROUP):
            part = slice(start, start + _ROWS_IN_GROUP)
            group = {"game": first_game + games[part], "step": steps[part]}
            group |= {name: _some(column, order[part]) for name, column in columns.items() if name != "game"}
            group["bot"] = np.array(bots)[group["bot"]]
            table = pyarrow.table(group, metadata={"wizardkit": json.dumps(self._facts)})
            with explain_os_errors("write", self.path):
                self._writer = self._writer or parquet.ParquetWriter(self.draft, table.schema, compression="zstd")
                self._writer.write_table(table)

    @property
    def draft(self) -> Path:
        return self.path.with_name(f".{self.path.name}.{os.getpid()}.part")

    def close(self) -> None:
        if self._writer:
            self._writer.close()


def _some(column: Any, places: Integers) -> Any:
    import pyarrow

    if isinstance(column, list):
        return [column[place] for place in places]
    some = column[places]
    return pyarrow.FixedSizeListArray.from_arrays(some.ravel(), some.shape[1]) if some.ndim > 1 else some


@contextmanager
def open_recording(
    path: str | os.PathLike[str], facts: Mapping[str, Any], inputs: Sequence[object]
) -> Iterator[Recording]:
    try:
        import pyarrow  # noqa: F401
    except ImportError:
        raise WizardkitError("Recording needs pyarrow. In wizardkit's folder, run: pip install '.[data]'") from None
    (output := Output(Path(path).expanduser(), inputs=inputs)).check()
    recording = Recording(Path(os.path.realpath(output.path)), facts)
    try:
        yield recording
        with explain_os_errors("write", output.path):
            recording.close()
            if not recording.draft.exists():
                raise WizardkitError("No bot had a choice to make, so there is nothing to record.")
            output.check_loses_nothing()
            recording.draft.replace(recording.path)
    finally:
        with suppress(OSError):
            recording.close()
        recording.draft.unlink(missing_ok=True)
