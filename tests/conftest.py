import io
import json
import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

# Compiled code is kept between runs, beside pytest's own cache. Settings and saves go to a fresh folder for each test.
# Each parallel worker has its own cache, since Numba does not lock it, and one thread, since the cores are all in use.
WORKER = os.environ.get("PYTEST_XDIST_WORKER", "gw0")
os.environ["WIZARDKIT_HOME"] = str(Path(__file__).parent.parent / ".pytest_cache" / f"wizardkit-{WORKER}")
os.environ["OMP_NUM_THREADS"] = "1"
for name in [name for name in os.environ if name.startswith(("WIZARDKIT_", "OPENAI_")) and name != "WIZARDKIT_HOME"]:
    del os.environ[name]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


class Finished(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    shared_cache = Path(os.environ["WIZARDKIT_HOME"]) / "cache"
    shared_cache.mkdir(parents=True, exist_ok=True)
    folder = tmp_path_factory.mktemp("home")
    (folder / "cache").symlink_to(shared_cache, target_is_directory=True)
    monkeypatch.setenv("WIZARDKIT_HOME", str(folder))
    return folder


@pytest.fixture
def command(capsys, monkeypatch):
    """Runs `wizardkit ARGUMENTS` in this process, with `typed` as its input."""
    from wizardkit.cli.main import main

    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        capsys.readouterr()
        code = main([str(argument) for argument in arguments])
        return Finished(code, *capsys.readouterr())

    return run


@pytest.fixture
def refused(command):
    """Runs a command that must fail as a user's mistake does, and returns its one line."""

    def run(*arguments, typed=""):
        code, _, err = command(*arguments, typed=typed)
        assert code == 2, err
        *_, last = lines = err.splitlines()
        assert [line for line in lines if line.startswith("wizardkit: ")] == [last]
        return last

    return run
