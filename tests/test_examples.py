"""The researcher's examples, run briefly. They must keep to the public names."""

import ast
import runpy
from importlib import import_module
from pathlib import Path

import pytest

from wizardkit.training import arena

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.name)
def test_an_example_uses_only_public_names(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("wizardkit"):
            assert {alias.name for alias in node.names} <= set(import_module(node.module).__all__)
        assert not (isinstance(node, ast.Attribute) and node.attr.startswith("_") and not node.attr.endswith("__"))


@pytest.mark.slow
def test_self_play_learns_to_beat_random_play():
    network = runpy.run_path(str(EXAMPLES / "self_play_ppo.py"))["train"]("duel", 100_000)
    assert arena("duel", [network.policy, "random"], games=300).results[0].low > 0.55


@pytest.mark.slow
def test_a_clone_of_the_heuristic_beats_random_play(tmp_path):
    arena("duel", ["heuristic"] * 2, games=300, record=tmp_path / "games.parquet")
    network, agreement = runpy.run_path(str(EXAMPLES / "behaviour_cloning.py"))["clone"](tmp_path / "games.parquet")
    assert agreement > 0.4 and arena("duel", [network.policy, "random"], games=300).results[0].low > 0.55


@pytest.mark.slow
def test_the_tree_search_beats_random_play():
    searcher = runpy.run_path(str(EXAMPLES / "is_mcts.py"))["InformationSetSearch"]("duel", 6)
    assert arena("duel", [searcher, "random"], games=4).results[0].win_rate >= 0.75
