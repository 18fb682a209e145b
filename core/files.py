"""Reading users' files however they were saved, and writing files so that a crash loses nothing."""

import codecs
import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from .errors import WizardkitError

MEGABYTE = 2**20


@contextmanager
def explain_os_errors(action: str, path: Path) -> Iterator[None]:
    """Turn an OSError into a message such as "Cannot read x.csv: No such file or directory."."""
    try:
        yield
    except OSError as error:
        raise WizardkitError(f"Cannot {action} {path}: {error.strerror or error}.") from error


def read_bytes(path: Path, *, limit: int = 16 * MEGABYTE) -> bytes:
    with explain_os_errors("read", path), path.open("rb") as file:
        content = file.read(limit + 1)
    if len(content) > limit:
        raise WizardkitError(f"{path} is larger than the limit of {limit / MEGABYTE:g} MB.")
    return content


def read_text(path: Path, *, limit: int = 16 * MEGABYTE) -> str:
    return decode_text(read_bytes(path, limit=limit))


def decode_text(content: bytes) -> str:
    """Decode UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, and with any line ends."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", errors="replace")
    elif b"\0" in content[:2]:
        text = content.decode("utf-16-be" if content[0] == 0 else "utf-16-le", errors="replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def check_writable(path: Path) -> None:
    """Before long work whose result goes to `path`."""
    with explain_os_errors("write", path):
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, "it is a folder")
        path.parent.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=path.parent).close()


def write_atomically(path: Path, content: bytes | str) -> None:
    """Replace `path` in one step, so that it holds either all the old content or all the new."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    with explain_os_errors("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()
