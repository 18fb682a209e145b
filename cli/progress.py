"""A progress bar on standard error, or a line now and then when that is not a terminal."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from .output import notices

_SECONDS_BETWEEN_LINES = 15


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, str], None]]:
    """Yields a function that takes the share done and a note."""
    columns = (
        title,
        BarColumn(20),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        TextColumn("{task.fields[note]}", markup=False),
    )
    said_at = time.monotonic()
    with Progress(*columns, console=notices, transient=True, disable=not notices.is_terminal) as bar:
        task = bar.add_task(title, total=1, note="")

        def update(share: float, note: str) -> None:
            nonlocal said_at
            bar.update(task, completed=share, note=note)
            if not notices.is_terminal and time.monotonic() - said_at > _SECONDS_BETWEEN_LINES:
                said_at = time.monotonic()
                notices.print(f"{title} {share:.0%} {note}", soft_wrap=True)

        yield update
