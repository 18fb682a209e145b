import json
import os
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
import torch

from wizardkit.agents import load_bot
from wizardkit.agents.bot_file import read_tensors, write_tensors
from wizardkit.agents.bots import BotAgent
from wizardkit.core import WizardkitError
from wizardkit.games import new_game
from wizardkit.training import arena

SAMPLE = Path(__file__).parent.parent / "samples" / "bot-v1.safetensors"


def win_rate(*bots, games=300):
    return arena("bidding", bots, games=games).results[0].win_rate


@pytest.mark.slow
def test_the_shipped_bots_are_in_order_of_strength():
    assert win_rate("heuristic", "random") >= 0.95
    assert win_rate("champion", "heuristic") > 0.55
    assert win_rate("champion", "heuristic", "heuristic", "heuristic") > 0.25


def test_a_version_1_bot_file_plays():
    assert win_rate(SAMPLE, "random", games=100) > 0.8


@pytest.mark.parametrize("bot", ["random", "heuristic", "champion"])
def test_bots_vary_their_bids_and_a_seed_repeats_them(bot):
    agent = BotAgent("bidding", bot)

    def bids(game, seed):
        return tuple(agent.move(game.view(0), game.pending()[0], np.random.default_rng(seed)))

    games = [new_game("bidding", 2, seed=seed) for seed in range(5)]
    assert max(len({bids(game, seed) for seed in range(10)}) for game in games) > 1
    assert all(bids(game, 1) == bids(game, 1) for game in games)


def test_a_class_in_the_current_folder_is_a_bot(tmp_path, monkeypatch):
    (tmp_path / "my_idler.py").write_text("class Idler:\n    def __call__(self, obs, masks): return masks.argmax(1)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.path", list(sys.path))
    assert win_rate("my_idler:Idler", "heuristic", games=20) == 0


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("champoin", "Did you mean 'champion'"),
        ("", "Unknown bot"),
        ("x" * 5000, "Unknown bot"),
        ("runs/none", "no bot file or training folder"),
        ("no_such_module:Bot", "No module named"),
        ("pathlib:PurePath", "needs a method __call__"),
        (7, "not 7"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_name_is_explained(name, message):
    with pytest.raises(WizardkitError, match=message):
        load_bot("bidding", name)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": "duel"}, "plays 'duel', not 'bidding'"),
        ({"encoding_version": "99"}, "encoding_version '99'"),
        ({"temperature": "0"}, "damaged"),
        ({"format": "pt"}, "not a wizardkit bot"),
        ({"architecture": "{"}, "damaged"),
        ({"architecture": '{"name": "bidding-cards", "width": 1000000}'}, "damaged"),
    ],
)
def test_a_bot_file_with_the_wrong_metadata_is_refused(tmp_path, change, message):
    tensors, metadata = read_tensors(SAMPLE, "bot")
    write_tensors(tmp_path / "bot.safetensors", tensors, metadata | change)
    with pytest.raises(WizardkitError, match=message):
        load_bot("bidding", tmp_path)


def test_other_damage_to_a_bot_file_is_explained(tmp_path):
    path = tmp_path / "bot.safetensors"
    with pytest.raises(WizardkitError, match="Cannot read"):
        load_bot("bidding", tmp_path)
    path.write_bytes(SAMPLE.read_bytes()[:-100])
    with pytest.raises(WizardkitError, match="damaged"):
        load_bot("bidding", path)
    tensors, metadata = read_tensors(SAMPLE, "bot")
    write_tensors(path, {name: tensor * torch.nan for name, tensor in tensors.items()}, metadata)
    with pytest.raises(WizardkitError, match="damaged"):
        load_bot("bidding", path)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("data", "{}")
    with pytest.raises(WizardkitError, match="save_bot"):
        load_bot("bidding", path)


@pytest.mark.parametrize(("size", "message"), [(3 * 2**30, "limit of 2 GB"), (2**30, "do not fit its architecture")])
def test_a_huge_file_is_refused_without_being_read(tmp_path, monkeypatch, size, message):
    tensor = {"dtype": "U8", "shape": [size], "data_offsets": [0, size]}
    header = json.dumps({"__metadata__": read_tensors(SAMPLE, "bot")[1], "weights": tensor}).encode()
    with (tmp_path / "bot.safetensors").open("wb") as file:
        file.truncate(file.write(len(header).to_bytes(8, "little") + header) + size)  # It takes no room.
    monkeypatch.delattr("wizardkit.agents.bot_file.read_tensors")
    with pytest.raises(WizardkitError, match=message):
        load_bot("bidding", tmp_path)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_on_as_a_bot(tmp_path):
    os.mkfifo(tmp_path / "bot.safetensors")
    with pytest.raises(WizardkitError, match="not an ordinary file"):
        load_bot("bidding", tmp_path)
