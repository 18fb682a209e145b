"""Sharing out the processor's cores."""

import os
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache

_FEWEST_FOR_A_THREAD = 384
"""Of a compiled game's steps. Fewer are done before another thread has woken."""


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def share_out(work: Callable[[slice], None], count: int, threads: int) -> None:
    """Call `work` for parts of `range(count)`, side by side if there is enough to do."""
    parts = max(1, min(threads, count // _FEWEST_FOR_A_THREAD))
    first, *rest = (slice(count * part // parts, count * (part + 1) // parts) for part in range(parts))
    helped = [(part, _helpers(os.getpid()).submit(work, part)) for part in rest]
    try:
        work(first)
    finally:
        for part, future in reversed(helped):
            # On a busy machine a helper may not even have begun.
            work(part) if future.cancel() else future.result()


@cache
def _helpers(process: int) -> ThreadPoolExecutor:
    """A forked process has none of its parent's threads, so it needs a pool of its own."""
    return ThreadPoolExecutor(os.cpu_count(), "share")


class _TorchThreads:
    """Counts its users, since threads that work side by side come and go in any order."""

    def __init__(self) -> None:
        self._lock, self._users, self._before = threading.Lock(), 0, 1

    @contextmanager
    def __call__(self) -> Iterator[None]:
        if (torch := sys.modules.get("torch")) is None:
            yield
            return
        with self._lock:
            self._before = self._before if self._users else torch.get_num_threads()
            self._users += 1
            torch.set_num_threads(1)
        try:
            yield
        finally:
            with self._lock:
                self._users -= 1
                if not self._users:
                    torch.set_num_threads(self._before)


one_torch_thread = _TorchThreads()
"""The bots' networks are small, and torch's threads stall each other badly when every core is busy."""


_thread = threading.local()


def heed(abandoned: threading.Event) -> None:
    """For a worker thread, which Ctrl-C does not reach."""
    _thread.abandoned = abandoned


def stop_if_abandoned() -> None:
    """Long work calls this now and then."""
    if (abandoned := getattr(_thread, "abandoned", None)) and abandoned.is_set():
        raise KeyboardInterrupt
