"""The one rule for a file that a user names as an output.

An input is never replaced. Any other file is replaced only if it is empty, or is the same command's earlier result, or
if the user forces it.
"""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass
from pathlib import Path

from .errors import WizardkitError
from .files import MEGABYTE, check_ordinary, check_writable, explain_os_errors, write_atomically

FORCE = "Choose another name, or add --force."
_LONGEST_REPORT = 16 * MEGABYTE

IsOwn = Callable[[Path], bool]


@dataclass(frozen=True)
class Output:
    path: Path
    _: KW_ONLY
    is_own: IsOwn | None = None
    """Knows an earlier result. What people go on to edit or keep, such as cards or a story, has no such test."""
    inputs: Sequence[object] = ()
    """What the command reads. Whatever is not the path of a file, such as None or a bot's name, is passed over."""
    force: bool = False
    cure: str = "Choose another name, or delete it."

    def check(self) -> None:
        """Before long work, and before the first of several files is written."""
        self.check_loses_nothing()
        check_writable(self.path)

    def write(self, content: bytes | str) -> None:
        self.check_loses_nothing()
        write_atomically(self.path, content)

    def check_loses_nothing(self) -> None:
        with explain_os_errors("write", self.path):
            # Where the write would land, which for missing/../cards.csv is a file that `path` cannot yet see.
            check_ordinary(target := Path(os.path.realpath(self.path)))
            if not target.exists():
                return
            if any(_is_same_file(target, each) for each in self.inputs):
                raise WizardkitError(f"{self.path} is one of this command's inputs. Write to another name.")
            if self.force or not target.stat().st_size or (self.is_own and self.is_own(target)):
                return
        whose = ", and this command did not make it" * bool(self.is_own)
        raise WizardkitError(f"{self.path} already exists{whose}. {self.cure}")


def bearing(*marks: str) -> IsOwn:
    """For a command that puts one of these marks in all that it writes."""
    return lambda path: any(mark.encode() in _start_of(path) for mark in marks)


def holding(content: str) -> IsOwn:
    """For a file that is written the same each time."""
    return lambda path: _start_of(path) == content.encode()


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_LONGEST_REPORT)


def _is_same_file(path: Path, other: object) -> bool:
    with suppress(OSError, ValueError):
        return isinstance(other, str | os.PathLike) and path.samefile(other)
    return False
