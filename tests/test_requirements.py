"""What gets installed where. `make lowest` tests the lower bounds themselves."""

import os
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent
NEEDED = list(map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]))


def test_every_dependency_has_a_lower_bound():
    assert [each.name for each in NEEDED if not str(each.specifier).startswith(">=")] == []


@pytest.mark.parametrize(
    ("system", "machine", "darwin", "python", "has_wheel"),
    [
        ("linux", "x86_64", 0, "3.11", True),
        ("linux", "aarch64", 0, "3.14", True),
        ("win32", "AMD64", 0, "3.13", True),
        ("darwin", "arm64", 24, "3.14", True),
        ("darwin", "arm64", 22, "3.13", True),
        ("darwin", "arm64", 22, "3.14", False),
        ("darwin", "arm64", 21, "3.11", False),
        ("darwin", "x86_64", 24, "3.11", False),
        ("linux", "ppc64le", 0, "3.11", False),
        ("linux", "x86_64", 0, "3.15", False),
    ],
)
def test_onnxruntime_is_asked_for_only_where_it_has_a_wheel(system, machine, darwin, python, has_wheel):
    version = f"Darwin Kernel Version {darwin}.6.0: Mon Jul 29" if darwin else "#1 SMP"
    where = {"sys_platform": system, "platform_machine": machine, "platform_version": version, "python_version": python}
    assert [each.marker.evaluate(where) for each in NEEDED if each.name.startswith("onnx")] == [has_wheel] * 2


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize("gpu", [False, True])
def test_make_demo_installs_no_tools_and_no_cuda_without_a_gpu(tmp_path, gpu):
    """Every program that make runs is a mock, and this pip finds nothing on the disk."""
    mocks = {"uname": "echo Linux", "nvidia-smi": f"exit {int(not gpu)}", "python3": "", "wizardkit": ""}
    mocks["pip"] = 'echo "$@" >>pip.log; case "$*" in *--no-index*) exit 1; esac'
    (folder := tmp_path / ".venv" / "bin").mkdir(parents=True)
    for name, script in mocks.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    subprocess.run(["make", "demo"], cwd=tmp_path, env={"PATH": f"{folder}:{os.environ['PATH']}"}, check=True)
    asked = (tmp_path / "pip.log").read_text()
    assert ("/whl/cpu torch==" in asked) != gpu
    assert asked.endswith("--editable .\n") and "--quiet" not in asked
