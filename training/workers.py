"""Where tasks run: in threads on this computer's cores, or on a Ray cluster."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from typing import Protocol, TypeVar

from ..core.cores import heed, one_torch_thread, usable_cores

Result = TypeVar("Result")


class Workers(Protocol):
    def run(self, tasks: Sequence[Callable[[], Result]], gpu: bool = False) -> Iterator[Result]:
        """The results, in the tasks' order. A task must give the same result wherever it runs, and if it is rerun."""


class LocalWorkers:
    """Threads are enough, because the engine and torch both let go of the interpreter's lock."""

    def __init__(self, threads: int) -> None:
        self._abandoned = Event()
        self._pool = ThreadPoolExecutor(threads, initializer=heed, initargs=(self._abandoned,)) if threads > 1 else None

    def run(self, tasks: Sequence[Callable[[], Result]], gpu: bool = False) -> Iterator[Result]:
        if self._pool is None or len(tasks) == 1:
            return (task() for task in tasks)
        return self._pool.map(lambda task: task(), tasks)

    def close(self) -> None:
        self._abandoned.set()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


@contextmanager
def open_workers(
    ray: str | None = None, one_at_a_time: bool = False, users_code: Sequence[object] = ()
) -> Iterator[Workers]:
    """`ray` is a cluster's address. `one_at_a_time` is for users' own bots, which may not be safe in threads."""
    if ray is not None:
        from .cluster import connected

        with connected(ray, users_code) as cluster:
            yield cluster
        return
    workers = LocalWorkers(1 if one_at_a_time else usable_cores())
    with one_torch_thread():
        try:
            yield workers
        finally:
            workers.close()
