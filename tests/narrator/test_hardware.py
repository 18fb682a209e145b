"""The GPU and the container here are mocks."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from wizardkit.core.errors import warn_once
from wizardkit.core.settings import Settings
from wizardkit.narrator.backends import hardware, selection, writers
from wizardkit.narrator.backends.conversion import converted_folder

BEST, MIDDLE, SMALLEST = (writer.name for writer in writers.WRITERS)


def choice(notify=print, **settings):
    name = selection.local_name(Settings(**settings), notify)
    return name, selection.runtime_for(name, settings.get("runtime", "auto"))


@pytest.fixture
def container(tmp_path, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=64e9))
    monkeypatch.setattr(hardware, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(hardware, "_GROUPS", tmp_path)
    monkeypatch.setattr(writers, "usable_cores", lambda: 2)
    monkeypatch.setattr(writers, "has_fast_arithmetic", lambda: True)
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("WIZARDKIT_HOME", str(tmp_path / "home"))

    def limit(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text + "\n")

    return limit


@pytest.mark.parametrize(
    ("files", "gigabytes"),
    [
        ({}, 64),
        ({"own": "0::/", "memory.max": "max"}, 64),
        ({"own": "0::/", "memory.max": "4000000000"}, 4),
        ({"own": "0::/pod/app", "pod/app/memory.max": "max", "pod/memory.max": "4000000000"}, 4),
        ({"own": "5:cpu:/x\n4:memory:/docker/1", "memory/memory.limit_in_bytes": "4000000000"}, 4),
        ({"own": "4:memory:/", "memory/memory.limit_in_bytes": "9223372036854771712"}, 64),
    ],
)
def test_a_containers_limit_decides_the_model(container, monkeypatch, files, gigabytes):
    container(files)
    assert hardware.usable_memory() == gigabytes * 1e9
    assert choice() == (SMALLEST if gigabytes == 4 else BEST, "onnx")


@pytest.mark.parametrize(
    ("gigabytes", "cores", "fast", "model", "expected", "lack"),
    [
        (8, 2, True, None, BEST, None),
        (7, 2, True, "local", MIDDLE, "only 7 GB of memory"),
        (16, 1, True, None, MIDDLE, "only one core"),
        (16, 8, False, None, MIDDLE, "too old a processor"),
        (4, 8, True, None, SMALLEST, "only 4 GB of memory"),
        (4, 1, True, BEST, BEST, None),
    ],
)
def test_a_small_or_slow_computer_gets_a_smaller_model_and_is_told(
    container, monkeypatch, gigabytes, cores, fast, model, expected, lack
):
    container({"own": "0::/", "memory.max": f"{gigabytes}000000000"})
    monkeypatch.setattr(writers, "usable_cores", lambda: cores)
    monkeypatch.setattr(writers, "has_fast_arithmetic", lambda: fast)
    notices = []
    assert choice(notices.append, model=model) == (expected, "onnx")
    assert [lack in notice for notice in notices] == [True] * bool(lack)


@pytest.mark.parametrize(("gigabytes", "runtime"), [(4, "onnx"), (12, "transformers")])
def test_the_best_writer_goes_on_a_gpu_that_has_room(container, monkeypatch, gigabytes, runtime):
    monkeypatch.setattr(writers, "cuda_gpu", lambda: hardware.Gpu("mock", gigabytes * 10**9))
    assert choice() == (BEST, runtime)


@pytest.mark.parametrize("kept", [MIDDLE, SMALLEST])
def test_a_model_that_the_release_converted_is_kept_until_a_better_one_is_here(container, kept):
    sample = Path(__file__).parent / "samples" / "converted-v1"
    shutil.copytree(sample, converted_folder(kept))
    assert (choice(), selection.better_writer(Settings()).name) == ((kept, "onnx"), BEST)
    shutil.copytree(sample, converted_folder(BEST))
    assert (choice(), selection.better_writer(Settings())) == ((BEST, "onnx"), None)


def test_a_gpu_that_cannot_be_used_is_passed_over_aloud(container, monkeypatch, caplog):
    def no_kernel(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available\nCompile with TORCH_USE_CUDA_DSA")

    warn_once.cache_clear()
    monkeypatch.setattr("torch.cuda.is_available", lambda: True)
    monkeypatch.setattr("torch.backends.mps.is_available", lambda: True)
    monkeypatch.setattr("torch.ones", no_kernel)
    assert (hardware.cuda_gpu(), hardware.best_device()) == (None, "cpu")
    assert choice() == (BEST, "onnx")
    assert caplog.text.count("cannot use it (CUDA error: no kernel image is available), so") == 1


def test_without_onnxruntime_a_smaller_model_runs_on_transformers(container, monkeypatch):
    monkeypatch.setattr(writers, "find_spec", lambda _: None)
    assert choice() == (MIDDLE, "transformers")
