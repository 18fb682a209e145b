import os
import stat
import sys

import pytest

from wizardkit.core import WizardkitError
from wizardkit.core.files import write_atomically

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs pipes, links and modes")


def test_only_a_dead_process_loses_its_draft(tmp_path):
    names = [f".wizardkit-{pid}-ab.part" for pid in (999_999_999, os.getpid(), "notes")]
    for name in names:
        (tmp_path / name).touch()
    write_atomically(tmp_path / "new", "text")
    assert {path.name for path in tmp_path.iterdir()} == {*names[1:], "new"}


def test_a_pipe_or_device_is_never_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(WizardkitError, match="not an ordinary file"):
        write_atomically(pipe, "text")
    assert pipe.is_fifo()


def test_a_file_keeps_its_link_and_mode_however_long_its_name(tmp_path):
    (private := tmp_path / ("x" * 255)).touch(0o600)
    (link := tmp_path / "link").symlink_to(private)
    write_atomically(link, "text")
    assert link.is_symlink() and private.read_text() == "text" and stat.S_IMODE(private.stat().st_mode) == 0o600
