"""Playing on with scripted lines and rulings while a first download runs. It holds for every table in the process."""

import threading
from collections import deque
from collections.abc import Callable

from ..core import WizardkitError
from .background import in_background


class Meanwhile:
    def __init__(self) -> None:
        self._chores: deque[Callable[[], object]] = deque()
        self._worker: threading.Thread | None = None
        self._notify: Callable[[str], None] = print
        self._lock = threading.Lock()

    @property
    def is_on(self) -> bool:
        return bool(self._chores) and threading.current_thread() is not self._worker

    def begin(self, download: Callable[[], object], notify: Callable[[str], None]) -> None:
        """Nothing is fetched until `work_on` is called."""
        self._notify = notify
        self._chores.append(download)

    def work_on(self, *chores: Callable[[], object]) -> bool:
        """Start the download, or try it again, with `chores` to follow. False if it is over, and they are not done."""
        with self._lock:
            if not self._chores:
                return False
            self._chores += chores
            self._worker = self._worker or in_background(self._work)
            return True

    def _work(self) -> None:
        with self._lock:  # Which is held until this thread has been named the worker.
            worker = self._worker
        try:
            while worker:
                self._chores[0]()
                with self._lock:
                    self._chores.popleft()
                    worker = self._worker = worker if self._chores else None
            self._notify("The storyteller is ready, and takes over from the next line.")
        except WizardkitError as error:
            self._worker = None
            self._notify(f"{error} Lines stay scripted until another game tries again.")


meanwhile = Meanwhile()
