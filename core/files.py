"""Reading users' files however they were saved, and writing files so that a crash loses nothing."""

import errno
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from .errors import WizardkitError

MEGABYTE = 2**20
DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
# What editors and spreadsheets save. With a second Latin code page, short Windows-1252 lists are misread.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1252", "cp1251", "koi8-r", "cp1253", "cp1255", "cp1256", "gb18030", "big5", "cp932", "euc-jp", "cp949"),
)
_DRAFT = re.compile(r"\.wizardkit-([0-9]{1,9})-[0-9a-f]+\.part")


@contextmanager
def explain_os_errors(action: str, path: Path) -> Iterator[None]:
    """Turn an OSError into a message such as "Cannot read x.csv: No such file or directory."."""
    try:
        yield
    except OSError as error:
        cure = " Make room, then try again. What was saved before is kept." * (error.errno in DISK_FULL)
        raise WizardkitError(f"Cannot {action} {path}: {error.strerror or error}.{cure}") from error


def read_bytes(path: Path, *, limit: int = 16 * MEGABYTE) -> bytes:
    with explain_os_errors("read", path), path.open("rb") as file:
        # A pipe has no size to go by.
        if os.fstat(file.fileno()).st_size <= limit and len(content := file.read(limit + 1)) <= limit:
            return content
    raise WizardkitError(f"{path} is larger than the limit of {limit / MEGABYTE:g} MB. Use a smaller file.")


def read_text(path: Path, *, limit: int = 16 * MEGABYTE) -> str:
    """A file that a user may have saved."""
    return decode_text(read_bytes(path, limit=limit))


def read_own_text(path: Path) -> str:
    """A file that wizardkit ships or wrote, which is always UTF-8."""
    try:
        return read_bytes(path).decode("utf-8-sig").replace("\r\n", "\n")  # git may change the line ends
    except UnicodeDecodeError as error:
        raise WizardkitError(f"{path} is damaged: it is no longer UTF-8 text.") from error


def decode_text(content: bytes) -> str:
    """A user's text, with plain line ends."""
    import chardet

    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS, compat_names=False)
    return content.decode(found["encoding"] or "utf-8", errors="replace").replace("\r\n", "\n").replace("\r", "\n")


def check_writable(path: Path) -> None:
    """Before long work whose result goes to `path`."""
    with explain_os_errors("write", path):
        check_ordinary(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        (probe := _draft_beside(path)).touch()
        probe.unlink()


def check_ordinary(path: Path) -> None:
    """Raises `OSError` for a folder, a pipe or a device such as /dev/null, which no file may replace."""
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "it is a folder")
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "it is not an ordinary file")


def write_atomically(path: Path, content: bytes | str) -> None:
    """Replace `path` in one step, so that it holds either all the old content or all the new."""
    with explain_os_errors("write", path):
        check_ordinary(path)
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        _sweep_drafts(target.parent)
        draft = _draft_beside(target)
        try:
            with draft.open("xb") as file:
                with suppress(OSError):
                    shutil.copymode(target, draft)
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


def _draft_beside(path: Path) -> Path:
    return path.with_name(f".wizardkit-{os.getpid()}-{token_hex(4)}.part")


def _sweep_drafts(folder: Path) -> None:
    """A killed process leaves its draft behind."""
    for draft in folder.glob(".wizardkit-*.part"):
        import psutil

        if (named := _DRAFT.fullmatch(draft.name)) and not psutil.pid_exists(int(named[1])):
            with suppress(OSError):
                draft.unlink()
