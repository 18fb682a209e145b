"""Each game as a page sees it: views and events turned into JSON, with every rule already applied."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from ...table import Table
from .base import Face


def face_of(table: Table, name: Callable[[int], str]) -> Face[Any]:
    game = table.game.name
    face: Face[Any] = import_module(f".{game}", __package__).FACE(game, table.game.setup, name)
    return face
