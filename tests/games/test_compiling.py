import ast
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from wizardkit.core import caches
from wizardkit.games import compiling

PACKAGE = Path(compiling.__file__).parent.parent


@pytest.mark.slow
def test_a_change_to_a_callee_in_another_file_is_noticed_and_an_unchanged_run_is_cached(tmp_path, monkeypatch):
    monkeypatch.setenv("WIZARDKIT_HOME", str(tmp_path / "home"))
    games = tmp_path / "source" / "wizardkit" / "games"
    games.mkdir(parents=True)
    shutil.copytree(PACKAGE / "core", games.parent / "core")
    shutil.copy(compiling.__file__, games)
    (games.parent / "__init__.py").touch()
    header = "from .compiling import compiled\n"
    (games / "caller.py").write_text(f"{header}from .callee import inner\n@compiled\ndef outer(): return inner()\n")

    def run(number):
        (games / "callee.py").write_text(f"{header}@compiled\ndef inner(): return {number}\n")
        program = "from wizardkit.games.caller import outer; print(outer())"
        done = subprocess.run(
            [sys.executable, "-B", "-c", program], cwd=tmp_path / "source", capture_output=True, text=True, check=True
        )
        return done.stdout.strip(), done.stderr.count("Compiling part of the game engine")

    assert [run(1), run(1), run(2)] == [("1", 1), ("1", 0), ("2", 1)]


def test_old_caches_go_unless_they_are_ours_lately_read_or_in_use(tmp_path, monkeypatch):
    monkeypatch.setenv("WIZARDKIT_HOME", str(tmp_path))
    parent = tmp_path / "cache" / "compiled"
    old, running, read, recent = (letter * 16 for letter in "abcd")
    ours = compiling.sources_digest(PACKAGE, "duel")
    for name in (old, running, read, recent, ours, "notes"):
        (parent / name).mkdir(parents=True)
        (parent / name / "code.nbc").touch()
        (parent / name / "ended.claim").touch()
    caches.claim(parent / running)
    for name in (old, running, read, ours, "notes"):
        os.utime(parent / name / "code.nbc", (time.time() * (name == read), 0))
        os.utime(parent / name, (0, 0))
    new = compiling._cache.__wrapped__("bidding").name
    assert {path.name for path in parent.iterdir()} == {running, read, recent, ours, "notes", new}
    assert len(list((parent / running).glob("*.claim"))) == 1


@pytest.mark.parametrize("folder", ["games", "agents", "games/bidding", "agents/bidding", "games/duel", "agents/duel"])
def test_compiled_code_takes_nothing_from_a_file_that_the_digest_misses(folder):
    """Numba freezes a global's value into the compiled code, so constants count as compiled sources too."""
    for path in (PACKAGE / folder).glob("*.py"):
        tree = ast.parse(path.read_text(encoding="utf-8"))
        functions = [
            node
            for node in tree.body
            if isinstance(node, ast.FunctionDef)
            and ("compiled" in "".join(map(ast.unparse, node.decorator_list)) or "steps." in ast.unparse(node))
        ]
        assert compiling.is_compiled_source(path) or not functions, path
        used = {
            node.id for each in functions for line in each.body for node in ast.walk(line) if isinstance(node, ast.Name)
        }
        for node in tree.body:
            if isinstance(node, ast.ImportFrom) and node.level and used & {alias.name for alias in node.names}:
                source = path.parents[node.level - 1].joinpath(*node.module.split(".")).with_suffix(".py")
                assert compiling.is_compiled_source(source), source
