"""Downloading from a mock hub."""

import hashlib
import subprocess
import sys
import time
from types import SimpleNamespace

import psutil
import pytest
from filelock import FileLock

from wizardkit.core import WizardkitError
from wizardkit.narrator.backends.writers import WRITERS
from wizardkit.narrator.downloads import cached_model, fetch_model
from wizardkit.narrator.judges.readers import ENCODER, JUDGES_MODELS
from wizardkit.narrator.pins import PINS

PROGRAM = "import sys; from wizardkit.narrator import Narrator; Narrator().prepare(); sys.stdin.read()"


def parts(hub):
    return list(hub.cache.rglob("*.incomplete"))


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def leave_part(hub, content, suffix=""):
    part = hub.cache / f"models--some--model/blobs/{hashlib.sha256(hub.weights).hexdigest()}{suffix}.incomplete"
    part.parent.mkdir(parents=True, exist_ok=True)
    part.write_bytes(content)


@pytest.mark.parametrize("killed", [False, True])
def test_a_program_that_ends_takes_the_judges_download_with_it_and_the_next_resumes(hub, killed):
    hub.flowing.clear()
    half = len(hub.weights) // 2
    program = f"import wizardkit.narrator.background as b; b._GRACE_SECONDS = 600; {PROGRAM}"
    with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE) as process:
        until(lambda: hub.sent and [part.stat().st_size for part in parts(hub)] == [half])
        (child,) = psutil.Process(process.pid).children()
        process.kill() if killed else process.stdin.close()
        process.wait(60)
    until(lambda: has_ended(child))
    assert not cached_model(ENCODER)
    hub.flowing.set()
    assert (fetch_model(ENCODER, print) / "model.safetensors").read_bytes() == hub.weights
    assert (hub.sent, parts(hub)) == ([(PINS[ENCODER].revision, 0), (PINS[ENCODER].revision, half)], [])


@pytest.mark.parametrize(
    ("length", "sound", "starts"),
    [(1000, True, [1000]), (1000, False, [1000, 0]), (2**20, True, []), (2**21, False, [0])],
)
def test_whatever_an_interruption_left_the_weights_come_out_right(hub, length, sound, starts):
    leave_part(hub, hub.weights[:length] if sound else bytes(length))
    leave_part(hub, b"left by the release", ".1234abcd")
    folder = fetch_model("some/model", print)
    assert (folder / "model.safetensors").read_bytes() == hub.weights
    assert ([start for _, start in hub.sent], parts(hub), cached_model("some/model")) == (starts, [], folder)
    assert not (folder / "model.onnx").exists()


def test_another_programs_download_is_left_alone(hub):
    leave_part(hub, b"")
    (theirs := parts(hub)[0].with_name("other.1234abcd.incomplete")).touch()
    with FileLock(hub.cache / ".locks/models--some--model/other.lock"):
        fetch_model("some/model", print)
    assert parts(hub) == [theirs]


def test_without_symbolic_links_the_weights_are_stored_once(hub, monkeypatch):
    monkeypatch.setattr("huggingface_hub.file_download.are_symlinks_supported", lambda *_: False)
    assert fetch_model("some/model", print) == cached_model("some/model")
    assert sum(path.is_file() and path.stat().st_size == len(hub.weights) for path in hub.cache.rglob("*")) == 1


def test_every_default_model_is_pinned_and_a_mirror_of_main_will_do(hub):
    assert PINS.keys() == {*JUDGES_MODELS, *(writer.name for writer in WRITERS)}
    hub.only_main, notices = True, []
    assert fetch_model(ENCODER, notices.append) == cached_model(ENCODER)
    assert "lacks the revision" in notices[0]


def test_a_download_that_cannot_fit_does_not_begin(hub, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(WizardkitError, match="needs 1 MB free"):
        fetch_model("some/model", print)
    assert not hub.sent
