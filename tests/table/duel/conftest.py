import io
import runpy
from pathlib import Path

import pytest
from rich.console import Console

from wizardkit.table.table import Table
from wizardkit.table.terminal import Terminal

Duel = runpy.run_path(str(Path(__file__).parents[2] / "games" / "duel" / "conftest.py"))["Duel"]


@pytest.fixture
def duel():
    return Duel


@pytest.fixture
def sit_down(monkeypatch):
    """Arranges a duel, plays the `before` moves, types the lines at it, and returns the duel and the screen."""

    def play(*hands, typed, before=(), seats=("you", "heuristic"), model="scripted", **rules):
        duel, screen = Duel(*hands, **rules), io.StringIO()
        duel.play(*before)
        del duel.game.opening[1:]
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("".join(f"{line}\n" for line in typed).encode())))
        table = Table.start(duel.game, seats, None, model)
        Terminal(table, Console(file=screen, width=120, markup=False)).run()
        duel.events = table.events
        return duel, screen.getvalue()

    return play
