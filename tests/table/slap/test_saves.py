"""A change to the rules or the script shows up as a diff of playthrough.txt. UPDATE_PLAYTHROUGH=1 accepts it."""

import os
import shutil
from pathlib import Path

HERE = Path(__file__).parent
PLAY = ("play", "slap", "--seats", "ai,ai,ai,ai,ai", "--model", "scripted", "--seed", 1)


def test_the_playthrough_is_unchanged(command, monkeypatch):
    monkeypatch.setattr("wizardkit.cli.output.results._width", 100)
    played = "".join(f"{line.rstrip()}\n" for line in command(*PLAY).out.splitlines())
    if os.environ.get("UPDATE_PLAYTHROUGH"):
        (HERE / "playthrough.txt").write_text(played, encoding="utf-8")
    assert played == (HERE / "playthrough.txt").read_text(encoding="utf-8")


def test_a_game_cut_short_resumes_and_replays_alike(command, tmp_path):
    path = tmp_path / "game.jsonl"
    played = command(*PLAY, "--save", path, "--json").records
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) * 2 // 3])
    assert command("resume", path, "--model", "scripted", "--json").records == played
    assert command("replay", path, "--json").records == played and played[-1]["type"] == "end"


def test_a_version_1_save_replays_and_resumes(command, tmp_path):
    path = shutil.copy(HERE / "sample-v1.jsonl", tmp_path)
    assert "wins the duel" in command("replay", path).out
    assert "last wizard standing" in command("resume", path, "--seats", "ai,ai,ai,ai", "--model", "scripted").out


def test_a_persons_json_holds_no_other_hand_or_ballot(command):
    records = command("play", "slap", "--model", "scripted", "--seed", 2, "--json", typed="1\n1\n2\n").records
    assert {each["seat"] for each in records if each["type"] in ("deal", "move", "lost")} == {0}
    assert "votes" in [each["type"] for each in records]


def test_bad_seats_are_explained(refused):
    assert "4 to 10" in refused("play", "slap", "--seats", "you,ai")
    assert "you, ai, llm" in refused("play", "slap", "--seats", "you,ai,ai,champion")
