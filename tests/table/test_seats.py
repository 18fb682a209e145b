"""Seats that change hands, and the hints and errors that go with them."""

import shutil
from pathlib import Path

import pytest

from wizardkit.cli.main import main

SAMPLES = Path(__file__).parent.parent / "samples"


def secrets(records):
    return {seat for record in records for seat in record.get("seen_by", ())}


@pytest.fixture
def begun(tmp_path, command):
    path = tmp_path / "game.jsonl"
    command("play", "bidding", "--seats", "you,random", "--seed", 1, "--save", path)
    return path


def test_after_resuming_in_another_seat_only_that_seat_has_secrets_shown(begun, command):
    resumed = command("resume", begun, "--seats", "random,you", "--json").records
    assert [(each["seat"], each["player"]) for each in resumed if each["type"] == "reseated"] == [(0, "ai"), (1, "you")]
    assert secrets(resumed) == {1}
    assert command("replay", begun, "--json").records == resumed


def test_a_person_who_joins_a_game_of_bots_is_not_shown_the_bots_secrets(tmp_path, command):
    path = tmp_path / "game.jsonl"
    command("play", "bidding", "--seats", "random,random", "--seed", 1, "--save", path)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert secrets(command("resume", path, "--seats", "you,random", "--json").records) == {0}


def test_a_seat_taken_during_play_has_its_secrets_shown(begun, command):
    command("resume", begun, typed="seat 2 you\n")
    assert secrets(command("resume", begun, "--json").records) == {0, 1}


def test_a_replay_does_not_call_the_ai_you(begun, command):
    assert "(you)" in command("replay", begun).out
    command("resume", begun, "--seats", "random,random")
    shown = command("replay", begun).out
    assert "(you)" not in shown and "You " not in shown


def test_a_finished_game_still_ends_with_its_end(begun, command):
    command("resume", begun, "--seats", "random,random")
    assert command("resume", begun, "--seats", "you,random", "--json").records[-1]["type"] == "end"


def test_a_closed_input_saves_and_leaves(begun, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert main(["resume", str(begun)]) == 0
    assert "Saved." in capsys.readouterr().err


def test_hints_work_without_an_activated_environment(begun, command, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", [str(tmp_path / ".venv/bin/wizardkit")])
    monkeypatch.setenv("PATH", "")
    assert f".venv/bin/wizardkit resume {begun}" in command("resume", begun).err
    assert f".venv/bin/wizardkit resume {begun}" in command("replay", begun).err


def test_a_bot_that_has_moved_can_be_replaced(tmp_path, command, refused):
    bot, path = Path(shutil.copy(SAMPLES / "bot-v1.safetensors", tmp_path)), tmp_path / "game.jsonl"
    assert command("play", "bidding", "--seats", f"you,{bot}", "--save", path).code == 0
    bot.unlink()
    assert "--seats you,ai" in refused("resume", path)
    assert command("resume", path, "--seats", "you,random").code == 0


def test_seats_forgive_capitals_and_an_unknown_one_lists_you_and_ai(tmp_path, command, refused):
    assert command("play", "bidding", "--seats", "You,random", "--json").records[0]["seats"] == ["you", "random"]
    assert "you or ai" in refused("play", "bidding", "--seats", "me,random")
