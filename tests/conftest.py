import gc
import io
import json
import os
import re
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

import pytest
from filelock import FileLock
from hypothesis import settings

# Compiled code is kept between runs, beside pytest's own cache. Settings and saves go to a fresh folder for each test.
KEPT = Path(__file__).parent.parent / ".pytest_cache" / "wizardkit"
(KEPT / "cache").mkdir(parents=True, exist_ok=True)
os.environ["WIZARDKIT_HOME"] = str(KEPT)
os.environ["OMP_NUM_THREADS"] = "1"  # The cores are all in use.
for name in [name for name in os.environ if name.startswith(("WIZARDKIT_", "OPENAI_")) and name != "WIZARDKIT_HOME"]:
    del os.environ[name]

SLOW_FIXTURES = {"browser", "campaign"}
# CI has no time for these. Shorter tests cover the same ground in part.
LONGEST = (
    "browser/test_bidding.py::test_two_browsers",
    "browser/test_college.py::test_two_browsers",
    "browser/test_duel.py::test_two_browsers",
    "test_each_game_fits_a_television_with_every_seat_filled",
    "narrator/test_real_server.py",
    "test_a_seed_gives_the_same_line_whatever_is_cached[transformers]",
    "test_levelling_gives_settings_in_order_of_strength",
    "test_fitting_a_belief",
)

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")

# With torch, transformers and Numba loaded, the usual sweeps for garbage keep going over a million objects.
gc.set_threshold(100_000)


def pytest_configure(config):
    """Parallel workers take turns to compile, so that each function is compiled once. Numba does not lock its cache."""
    if not hasattr(config, "workerinput"):
        return
    from numba.core import event

    lock = FileLock(KEPT / "compiling.lock")

    class TakingTurns(event.Listener):
        def on_start(self, _):
            lock.acquire()

        def on_end(self, _):
            lock.release()

    event.register("numba:compiler_lock", TakingTurns())


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Files with slow tests go first, so that no worker is left with one at the end."""
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")
        if any(name in item.nodeid for name in LONGEST):
            item.add_marker("longest")
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow_files)


class Finished(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    # To number a folder, pytest would list all those before it.
    folder = tmp_path_factory.mktemp(f"home-{uuid4().hex[:8]}", numbered=False)
    (folder / "cache").symlink_to(KEPT / "cache", target_is_directory=True)
    monkeypatch.setenv("WIZARDKIT_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_lingering_trials(monkeypatch):
    """A server that a test left down would still be tried, on a port that a later test may be given."""
    from wizardkit.narrator.outage import Outage

    outages, made = [], Outage.__init__
    monkeypatch.setattr(Outage, "__init__", lambda outage, *given: outages.append(outage) or made(outage, *given))
    yield
    for outage in outages:
        outage.end()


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


@pytest.fixture
def plug_in(tmp_path_factory, monkeypatch):
    """Installs the manual's toads and `more_source` as a package, with entry points given as `game="attribute"`."""
    from wizardkit.games import catalog

    page = (Path(__file__).parent.parent / "docs" / "adding-a-game.md").read_text(encoding="utf-8")
    toads = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    packages = []

    def forget():
        catalog._registered.cache_clear()
        catalog.game_spec.cache_clear()
        if menu := sys.modules.get("wizardkit.table.web.menu"):
            menu.offers.cache_clear()

    def install(more_source="", **games):
        site = tmp_path_factory.mktemp("site")
        packages.append(package := f"games_{site.name}")
        (site / f"{package}.py").write_text(f"{toads}\n{textwrap.dedent(more_source)}", encoding="utf-8")
        (info := site / f"{package}-1.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
        entries = [f"{name} = {package}:{target}" for name, target in (games or {"toads": "ToadsGame"}).items()]
        (info / "entry_points.txt").write_text("\n".join(["[wizardkit.games]", *entries]))
        monkeypatch.syspath_prepend(site)
        forget()
        return package

    yield install
    forget()
    for package in packages:
        sys.modules.pop(package, None)
