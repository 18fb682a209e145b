import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from wizardkit.table.table import Table

HERE = Path(__file__).parent
PLAY = ("play", "college", "--seats", "ai,ai,ai", "--model", "scripted", "--seed", "7")


def test_the_playthrough_is_unchanged(command, monkeypatch):
    """To accept a change, run this test with UPDATE_PLAYTHROUGH=1 and read the diff."""
    monkeypatch.setattr("wizardkit.cli.output.results._width", 100)
    played = "".join(f"{line.rstrip()}\n" for line in command(*PLAY, "--mode", "epic").out.splitlines())
    if os.environ.get("UPDATE_PLAYTHROUGH"):
        (HERE / "playthrough.txt").write_text(played, encoding="utf-8")
    assert played == (HERE / "playthrough.txt").read_text(encoding="utf-8")


def test_a_version_1_save_still_replays_resumes_and_exports(command, tmp_path):
    path = shutil.copy(HERE / "sample-v1.jsonl", tmp_path)
    assert "(That line is taken back.)" in command("replay", path).out
    assert command("resume", path, "--seats", "ai,ai", "--model", "scripted", "--json").records[-1]["type"] == "end"
    assert "It rains spoons." in command("story", path).out


@pytest.mark.slow
def test_replay_prints_what_play_printed_and_the_seed_decides_it(command, tmp_path):
    arguments = (*PLAY, "--mode", "campaign", "--rule", "years=2", "--json")
    played = command(*arguments, "--save", tmp_path / "game.jsonl")
    assert played.records[-1]["type"] == "end" and not played.err
    assert command("replay", tmp_path / "game.jsonl", "--json").out == played.out
    assert command(*arguments).records[1:] == played.records[1:]


def test_a_campaign_cut_short_goes_on_exactly_as_it_would_have(campaign, command, tmp_path):
    whole = campaign.writer.path.read_bytes()
    (path := tmp_path / "cut.jsonl").write_bytes(whole[: len(whole) * 9 // 10])
    assert command("resume", path, "--model", "scripted", "--json").records[1:] == campaign.events


def test_a_scripted_campaign_plays_each_major_once_and_each_minor_twice(campaign):
    assert Counter(Counter(event["title"] for event in campaign.of("major")).values()) == {1: 36}
    assert Counter(Counter(event["title"] for event in campaign.of("minor")).values()) == {2: 18}


def test_a_move_takes_no_more_room_in_the_last_years_than_in_the_first(campaign):
    lines = campaign.writer.path.read_bytes().splitlines()[1:]
    quarter = len(lines) // 4
    assert sum(map(len, lines[-quarter:])) < 1.05 * sum(map(len, lines[:quarter]))


def test_a_note_that_was_taken_back_stays_out_of_the_resumed_chronicle(sit, tmp_path):
    with sit(mode="campaign", save=tmp_path / "game.jsonl").until("map") as table:
        table.take_back()
    with Table.resume(tmp_path / "game.jsonl", model="scripted") as resumed:
        assert resumed.next_decision().kind == "note" and not resumed.game.view(0).chronicle.notes


def test_a_damaged_event_gets_one_clear_line(campaign, refused, tmp_path):
    lines = campaign.writer.path.read_text().splitlines(keepends=True)[:400]
    lines.insert(2, json.dumps({"type": "note", "year": 1}) + "\n")
    (path := tmp_path / "game.jsonl").write_text("".join(lines))
    for arguments in (["replay"], ["story"], ["resume", "--model", "scripted"]):
        assert "damaged" in refused(*arguments, path)


@pytest.mark.slow
def test_scripted_play_loads_no_heavy_library():
    program = f"import sys; from wizardkit.cli.main import main; main({list(PLAY)}); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert "The End." in printed
    assert not {"torch", "transformers", "numba", "openai"} & set(printed.splitlines()[-1].split())
