"""Work done while people read or type, which never holds up the program's exit."""

import atexit
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from .backends import ModelError

_exiting = threading.Event()
_threads: set[threading.Thread] = set()
_processes: set[subprocess.Popen[str]] = set()
_GRACE_SECONDS = 20
_PARENT = "_WIZARDKIT_PARENT"


class _Exiting(BaseException):
    """Unwinds a background thread: Python can crash if it exits while one is inside a model's native code."""


def stop_if_exiting() -> None:
    if _exiting.is_set() and threading.current_thread() in _threads:
        raise _Exiting


def in_background(work: Callable[[], None]) -> threading.Thread:
    def run() -> None:
        try:
            with suppress(_Exiting):
                work()
        finally:
            _threads.discard(thread)

    thread = threading.Thread(target=run, name="wizardkit-narrator", daemon=True)
    _threads.add(thread)
    thread.start()
    return thread


def future_of(work: Callable[[], None]) -> Future[None]:
    """An executor's threads are waited for at exit, even through a download."""
    future: Future[None] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                work()
                future.set_result(None)
            except Exception as error:
                future.set_exception(error)

    in_background(run)
    return future


def is_background() -> bool:
    return threading.current_thread() in _threads


def run_module(module: str, arguments: list[str], notify: Callable[[str], None]) -> None:
    """Run a module in a process that is killed at exit. Its lines of output are notices; its last error is raised."""
    command = [sys.executable, "-u", "-X", "utf8", "-P", "-m", module, *arguments]
    last_line = "The model could not be prepared."
    variables = os.environ | {"PYTHONIOENCODING": "utf-8"}  # The user's would beat -X utf8.
    variables[_PARENT] = str(os.getpid())
    stop_if_exiting()
    # In a session of its own, because a Ctrl-C that only cuts a line short must not end it.
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
        env=variables,
        start_new_session=True,
    ) as process:
        _processes.add(process)
        if _exiting.is_set():
            process.kill()
        for line in process.stdout or ():
            if line.startswith("error: "):
                last_line = line.removeprefix("error: ").strip()
            else:
                notify(line.strip())
    _processes.discard(process)
    stop_if_exiting()
    if process.returncode:
        raise ModelError(last_line, lasting=True)


def end_with_parent() -> None:
    """For a module that `run_module` runs: a parent that is killed, or whose window is closed, cannot stop it."""
    import psutil

    def watch(parent: int) -> None:
        with suppress(psutil.Error):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        os._exit(1)

    if parent := os.environ.get(_PARENT):
        threading.Thread(target=watch, args=[int(parent)], daemon=True).start()


@atexit.register
def _stop_everything() -> None:
    _exiting.set()
    for process in list(_processes):
        process.kill()
    for thread in list(_threads):
        thread.join(_GRACE_SECONDS)
