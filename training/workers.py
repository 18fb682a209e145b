"""Where tasks run: in threads on this computer's cores, or on a Ray cluster."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from operator import call
from threading import Event
from typing import Any

from ..core.cores import heed, one_torch_thread, usable_cores
from .cluster import connected

Workers = Callable[[Sequence[Callable[[], Any]]], Iterator[Any]]
"""Gives tasks' results in their order. A task must give the same result wherever it runs, and if it is rerun."""


@contextmanager
def open_workers(
    ray: str | None = None, one_at_a_time: bool = False, users_code: Sequence[object] = (), gpu: bool = False
) -> Iterator[Workers]:
    """`ray` is a cluster's address. `one_at_a_time` is for users' own bots, which may not be safe in threads."""
    if ray is not None:
        with connected(ray, users_code) as cluster:
            yield partial(cluster.run, gpu=gpu)
        return
    # Threads are enough, because the engine and torch both let go of the interpreter's lock.
    threads, abandoned = 1 if one_at_a_time else usable_cores(), Event()
    pool = ThreadPoolExecutor(threads, initializer=heed, initargs=(abandoned,))
    with one_torch_thread():
        try:
            yield lambda tasks: pool.map(call, tasks) if min(threads, len(tasks)) > 1 else map(call, tasks)
        finally:
            abandoned.set()
            pool.shutdown(cancel_futures=True)
