"""Downloading and converting a model when the disk fills."""

import errno
import os

import pytest

from wizardkit.core import WizardkitError
from wizardkit.narrator.backends import conversion
from wizardkit.narrator.downloads import fetch_model


def no_room(*_, **__):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_a_download_blames_the_disk_and_not_the_network(hub, monkeypatch):
    monkeypatch.setattr("huggingface_hub.file_download.http_get", no_room)
    with pytest.raises(WizardkitError, match=r"No space left on device\. Make room"):
        fetch_model("some/model", print)


def test_a_conversion_gives_back_the_room_that_it_took(monkeypatch, tmp_path):
    def half_convert(name, source, folder, notify):
        folder.mkdir()
        (folder / "model.data").write_bytes(b"half")
        no_room()

    monkeypatch.setenv("WIZARDKIT_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(conversion, "_convert", half_convert)
    with pytest.raises(WizardkitError, match="Make room"):
        conversion.convert_once(str(tmp_path), print)
    assert not conversion.converted_folder(str(tmp_path)).exists()
