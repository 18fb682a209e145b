"""The GPU and the container here are mocks."""

from types import SimpleNamespace

import pytest

from wizardkit.core.errors import warn_once
from wizardkit.core.settings import Settings
from wizardkit.narrator.backends import hardware, selection


@pytest.fixture
def container(tmp_path, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=64e9))
    monkeypatch.setattr(hardware, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(hardware, "_GROUPS", tmp_path)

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
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    assert hardware.usable_memory() == gigabytes * 1e9
    name, _ = selection.choose_local(Settings(), print)
    assert name == (selection.SMALLER_MODEL if gigabytes == 4 else selection.DEFAULT_MODEL)


def test_a_gpu_that_cannot_be_used_is_passed_over_aloud(container, monkeypatch, caplog):
    def no_kernel(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available\nCompile with TORCH_USE_CUDA_DSA")

    warn_once.cache_clear()
    monkeypatch.setattr("torch.cuda.is_available", lambda: True)
    monkeypatch.setattr("torch.backends.mps.is_available", lambda: True)
    monkeypatch.setattr("torch.ones", no_kernel)
    assert (hardware.cuda_gpu(), hardware.best_device()) == (None, "cpu")
    assert selection.choose_local(Settings(), print) == (selection.DEFAULT_MODEL, "onnx")
    assert caplog.text.count("cannot use it (CUDA error: no kernel image is available), so") == 1


def test_without_onnxruntime_the_default_model_runs_on_transformers(container, monkeypatch):
    monkeypatch.setattr(selection, "find_spec", lambda _: None)
    assert selection.choose_local(Settings(), print) == (selection.DEFAULT_MODEL, "transformers")
