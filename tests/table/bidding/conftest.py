import io
import runpy
from pathlib import Path

import pytest
from rich.console import Console

from wizardkit.table.table import Table
from wizardkit.table.terminal import Terminal

Position = runpy.run_path(str(Path(__file__).parents[2] / "games" / "bidding" / "conftest.py"))["Position"]


@pytest.fixture
def sit_down(monkeypatch):
    """Arranges a game, types the lines at it, and returns the position and the screen."""

    def play(*hands, typed, seats=("you", "heuristic"), **arrangement):
        position, screen = Position(*hands, **arrangement), io.StringIO()
        position.game.opening = []
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("".join(f"{line}\n" for line in typed).encode())))
        Terminal(Table.start(position.game, seats, None), Console(file=screen, width=120, markup=False)).run()
        return position, screen.getvalue()

    return play
