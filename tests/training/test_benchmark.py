import hashlib
import runpy
from pathlib import Path

import pytest

from wizardkit.agents.competitions import WEIGHTS_FOLDER
from wizardkit.core.cores import one_torch_thread
from wizardkit.training import arena
from wizardkit.training.benchmarking import trajectory_hash

# Published results rest on these. If one changes, give the environment or bot a new version and keep the old one.
TRAJECTORIES = {
    ("bidding", "random-v1", 2): "5af11ed16d59103a",
    ("bidding", "random-v1", 5): "01c9ce483a7dc5be",
    ("bidding", "heuristic-v1", 2): "9d808f896ece865b",
    ("bidding", "heuristic-v1", 5): "0a6ec62b4cc5f431",
    ("bidding", "champion-v1", 2): "83df23bf409ac0c2",
    ("bidding", "champion-v1", 5): "13044bc60d51730e",
    ("bidding", "champion-v2", 2): "516bdd1da5b0f3e7",
    ("duel", "random-v1", 2): "87fb82a56755d39d",
    ("duel", "heuristic-v1", 2): "c3f2dac7e834349c",
    ("duel", "champion-v1", 2): "6563c5685e010bd2",
    ("duel", "random-v1", 2, 2): "6518121ddedf7685",
    ("duel", "heuristic-v2", 2, 2): "0c3f143bbf455f9b",
    ("duel", "champion-v2", 2, 2): "bdd616bc9ffa6c39",
}
FILES = {
    "bidding-champion-v1.safetensors": "b53f2ebd2c880fbd",
    "bidding-heuristic-v1.json": "db4fc0ed3c24b94d",
    "bidding-champion-v2.safetensors": "d00152fb61f8f8b5",
    "bidding-archmage-v2.safetensors": "aac74e714fc280df",
    "duel-champion-v1.safetensors": "82f1d257b0707902",
    "duel-heuristic-v1.json": "80853ea90d4e4825",
    "duel-levels-v1.json": "d7547f667c9097e1",
    "duel-champion-v2.safetensors": "bf02a79df952478d",
    "duel-heuristic-v2.json": "43ab2763d2c9e4b7",
}


@pytest.mark.parametrize("case", TRAJECTORIES, ids=str)
def test_the_environments_and_reference_bots_are_frozen(case):
    assert trajectory_hash(*case) == TRAJECTORIES[case]


def test_the_reference_weights_are_frozen():
    found = {path.name: path.read_bytes().replace(b"\r\n", b"\n") for path in WEIGHTS_FOLDER.glob("*-v[0-9].*")}
    assert {name: hashlib.sha256(content).hexdigest()[:16] for name, content in found.items()} == FILES


def test_the_protocol_reports_each_reference_bot_and_the_hash(command):
    (result,) = command("benchmark", "bidding", "heuristic", "--games", 40, "--json").records
    assert result["protocol"] == "wizardkit-benchmark-v1" and result["games"] == 40
    assert result["trajectory_hash"] == TRAJECTORIES["bidding", "heuristic-v1", 2]
    met = [(trial["opponent"], trial["players"]) for trial in result["trials"]]
    assert met == [("random-v1", 2), ("heuristic-v1", 2), ("champion-v1", 2), ("heuristic-v1", 4)]
    assert result["trials"][0]["win_rate"] > 0.9 > result["trials"][2]["win_rate"]
    assert "champion-v1" in command("benchmark", "duel", "random", "--games", 4).out
    (result,) = command("benchmark", "duel", "random", "--games", 4, "--protocol", 2, "--json").records
    assert result["trajectory_hash"] == TRAJECTORIES["duel", "heuristic-v2", 2, 2]
    assert [trial["opponent"] for trial in result["trials"]][2:] == ["champion-v2", "always-passes", "never-opens"]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "least"), [("bidding", 0.6), ("duel", 0.5)])
def test_the_single_file_example_learns_without_stable_baselines(game, least):
    path = Path(__file__).parents[2] / "examples" / "masked_ppo.py"
    assert "baselines" not in path.read_text(encoding="utf-8")
    example = runpy.run_path(str(path))
    config = example["Config"](game=game, opponents="random", steps=100_000, games=128, minibatch=256, width=64)
    with one_torch_thread():
        network = example["train"](config)
    assert arena(game, [network.policy, "random"], games=400).results[0].low > least
