"""Running commands in processes forked from this one, so that time goes on the work and not on imports. Linux only."""

import os
import resource
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from typing import NamedTuple

from wizardkit.cli.main import main
from wizardkit.core.paths import cache_folder


class Ended(NamedTuple):
    code: int
    out: str
    err: str
    seconds: float
    cpu_seconds: float
    megabytes: float
    """Peak resident memory, including what it was forked with."""

    @property
    def killed(self) -> bool:
        return self.code == -signal.SIGKILL


class Child:
    def __init__(self, work: Callable[[], object], typed: str = "", room: int | None = None) -> None:
        """`room` is the most that it may write to any one file."""
        self._streams = [os.memfd_create(name) for name in ("in", "out", "err")]
        os.pwrite(self._streams[0], typed.encode(), 0)
        sys.stdout.flush()
        self._began, self._pid = time.monotonic(), os.fork()
        if self._pid:
            return
        code: object = 1
        try:
            for number, stream in enumerate(self._streams):
                os.dup2(stream, number)
            if room is not None:
                os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
                resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
            code = work()
            sys.stdout.flush()
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(code if isinstance(code, int) else 0)

    def wait(self, kill_after: float | None = None) -> Ended:
        if kill_after is not None:
            time.sleep(kill_after)
            os.kill(self._pid, signal.SIGKILL)
        _, status, usage = os.wait4(self._pid, 0)
        seconds = time.monotonic() - self._began
        _, out, err = (os.pread(each, os.fstat(each).st_size, 0).decode(errors="replace") for each in self._streams)
        for stream in self._streams:
            os.close(stream)
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Ended(os.waitstatus_to_exitcode(status), out, err, seconds, cpu_seconds, usage.ru_maxrss / 1024)


def command(*arguments: object, typed: str = "", room: int | None = None) -> Child:
    return Child(partial(main, [str(argument) for argument in arguments]), typed, room)


def warm_up(*arguments: object) -> None:
    """Run a command here, so that later children have its modules and compiled code."""
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere), redirect_stderr(nowhere):
        main([str(argument) for argument in arguments])


@contextmanager
def scratch_home() -> Iterator[Path]:
    """A WIZARDKIT_HOME that shares only the compiled code."""
    (compiled := cache_folder() / "compiled").mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        Path(home, "cache").mkdir()
        Path(home, "cache", "compiled").symlink_to(compiled, target_is_directory=True)
        os.environ |= {"WIZARDKIT_HOME": home, "WIZARDKIT_MODEL": "scripted"}
        yield Path(home)
