"""Taking turns with another process."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from filelock import BaseFileLock, Timeout


@contextmanager
def waiting_for(lock: BaseFileLock, notice: str, notify: Callable[[str], None]) -> Iterator[None]:
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        notify(notice)
        held = lock.acquire()
    with held:
        yield
