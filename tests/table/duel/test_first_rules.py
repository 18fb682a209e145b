"""What was stored under the duel's first rules goes on under them, with the bots that were made for them."""

import json
import shutil
from pathlib import Path

import gymnasium
import numpy as np
import pytest

from wizardkit.agents.bot_file import read_metadata
from wizardkit.games.duel.spec import FIRST_RULES
from wizardkit.table.web.messages import NewTable
from wizardkit.table.web.seating import Seating
from wizardkit.training import arena, train

SAMPLES = Path(__file__).parents[2] / "samples"


def moves(records):
    return [record["move"] for record in records if record["type"] == "move" and record["kind"] != "narration"]


def test_a_save_resumes_under_them_with_their_champion(command, tmp_path):
    header, *lines = (SAMPLES / "duel-save-v1.jsonl").read_text(encoding="utf-8").splitlines()
    spelt_out = json.loads(header) | {"rules_version": 2}
    spelt_out["options"] |= FIRST_RULES
    played = []
    for first_line, seats in ((header, "ai,adept"), (json.dumps(spelt_out), "champion-v1,adept-v1")):
        (path := tmp_path / f"{len(played)}.jsonl").write_text("\n".join([first_line, *lines, ""]), encoding="utf-8")
        played.append(moves(command("resume", path, "--seats", seats, "--model", "scripted", "--json").records))
    assert played[0] == played[1]


def test_a_web_table_that_was_waiting_is_dealt_under_them_and_a_new_one_is_not():
    new = Seating.new(NewTable(game="duel", name="Ann"), "duel.jsonl")
    old = Seating.model_validate(new.model_dump(exclude={"rules_version"}))
    old_options, new_options = (seating.deal({})[0].setup.options for seating in (old, new))
    assert all(old_options[name] == value != new_options[name] for name, value in FIRST_RULES.items())


def test_a_run_resumes_under_them_with_its_own_network_and_its_bot_plays_either_rules(tmp_path):
    shutil.copy(SAMPLES / "duel-checkpoint-v1.safetensors", tmp_path / "checkpoint.safetensors")
    for _ in range(2):
        config = train("duel", tmp_path, resume=True, steps=64, rules={"spell_words": "5"}).config
        assert config.rules == FIRST_RULES | {"spell_words": "5"} and config.bot("heuristic") == "heuristic-v1"
    assert "duel-words" in read_metadata(tmp_path / "bot.safetensors", "bot")["architecture"]
    assert arena("duel", [tmp_path, "champion"], games=20).games == 20


@pytest.mark.parametrize(("version", "bots", "draw"), [("v0", "v1", -0.7), ("v1", "v2", 0)])
def test_each_environment_has_its_own_bots_and_reward_for_a_draw(version, bots, draw):
    games = []
    for opponents in ("champion", f"champion-{bots}"):
        env = gymnasium.make_vec(f"wizardkit.envs:wizardkit/WordDuel-{version}", 16, opponents=opponents)
        games.append(env.reset(seed=0)[0])
    assert np.array_equal(*games)
    env = gymnasium.make(f"wizardkit/WordDuel-{version}", opponents="always-passes", rules={"spell_words": 4})
    env.reset(seed=0)
    assert env.step(0)[1:3] == (pytest.approx(draw), True)
