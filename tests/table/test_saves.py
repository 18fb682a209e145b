import json
import shutil
from pathlib import Path

import pytest

from wizardkit.table.table import Table

SAMPLES = Path(__file__).parent.parent / "samples"
BOTS = ("play", "bidding", "--seats", "heuristic,random,heuristic", "--seed", 4)


@pytest.fixture
def played(tmp_path, command):
    """A whole game's save, and the lines that `play --json` printed."""
    path = tmp_path / "game.jsonl"
    return path, command(*BOTS, "--save", path, "--json").out.splitlines()


def test_play_and_replay_print_the_same_events_and_a_seed_repeats_them(played, command):
    path, lines = played
    assert [json.loads(line)["type"] for line in (lines[0], lines[-1])] == ["header", "end"]
    assert command("replay", path, "--json").out.splitlines() == lines
    assert command(*BOTS, "--json").out.splitlines()[1:] == lines[1:]
    assert command("replay", path).out == command(*BOTS).out


@pytest.mark.slow
@pytest.mark.parametrize("share", [0.2, 0.5, 0.8, 0.999])
def test_a_save_cut_short_anywhere_resumes_to_the_same_game(played, command, share):
    path, lines = played
    whole = path.read_bytes()
    path.write_bytes(whole[: int(len(whole) * share)])
    assert "not over" in command("replay", path).err
    assert command("resume", path, "--json").out.splitlines() == lines
    assert path.read_bytes() == whole


def test_a_save_that_an_editor_has_touched_still_resumes(played, command):
    path, lines = played
    saved = path.read_text().splitlines()
    last = [number for number, line in enumerate(saved) if line.startswith('{"type":"snapshot"')][20]
    path.write_bytes("\r\n".join(saved[: last + 1]).encode("utf-8-sig"))
    command("resume", path)
    assert command("replay", path, "--json").out.splitlines() == lines


def test_a_version_1_save_replays_and_resumes(tmp_path, command):
    path = Path(shutil.copy(SAMPLES / "bidding-save-v1.jsonl", tmp_path))
    stored = command("replay", path, "--json").records
    resumed = command("resume", path, "--seats", "random,heuristic", "--json").records
    assert "Turn 2" in command("replay", path).out
    assert resumed[: len(stored)] == stored and resumed[-1]["type"] == "end"


def test_a_save_keeps_its_own_cards_and_options(tmp_path, command):
    cards, path = tmp_path / "cards.csv", tmp_path / "game.jsonl"
    header, *rows = command("cards", "export", "bidding").out.splitlines()
    cards.write_text("\n".join([header, *(f"Odd {row}" for row in rows if '"' not in row)]))
    command("play", "bidding", "--seats", "you,random", "--cards", cards, "--rule", "fate_to_win=12", "--save", path)
    cards.unlink()
    shown = command("resume", path).out
    assert "Odd " in shown and "/12" in shown


@pytest.mark.slow
@pytest.mark.parametrize("name", ["resume", "replay"])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: "", "not a wizardkit save"),
        (lambda text: "name,traits\n", "not a wizardkit save"),
        (lambda text: text.replace('"format_version":1', '"format_version":2'), "newer wizardkit"),
        (lambda text: text.replace('"seed":4', '"seed":"four"'), "damaged first line"),
        (lambda text: text.replace('"cost":3', '"cost":-3', 1), "damaged first line"),
        (lambda text: text.replace('"game":"bidding"', '"game":"chess"'), "is not installed"),
        (lambda text: text.splitlines()[0], "ends before the first deal"),
        (lambda text: text.replace('{"type":"start"', '{"type:"start"'), "damaged at line 2"),
        (lambda text: text.replace('"lots"', '"plots"', 1), "damaged event"),
    ],
)
def test_a_damaged_save_is_explained_and_left_alone(played, refused, name, damage, message):
    path, _ = played
    path.write_text(damaged := damage(path.read_text()))
    assert message in refused(name, path)
    assert path.read_text() == damaged


def test_a_snapshot_that_breaks_the_rules_is_refused_and_the_advice_works(played, refused, command):
    path, _ = played
    *earlier, last = path.read_text().splitlines(keepends=True)
    path.write_text("".join(earlier) + last.replace('"deck":[', '"deck":[9000,'))
    assert "Delete its last snapshot line" in refused("resume", path)
    path.write_text("".join(earlier))
    assert command("resume", path, "--json").records[-1]["type"] == "end"


def test_text_in_a_save_cannot_drive_the_terminal(played, command):
    path, _ = played
    path.write_text(path.read_text().replace('"wizards":["', '"wizards":["\\u001b[2J[bold]'))
    shown = command("replay", path).out
    assert "\x1b" not in shown and "[bold]" in shown


def test_a_save_cannot_make_resume_import_code(played, refused):
    path, _ = played
    path.write_text(path.read_text().replace('"random"', '"this:Bot"'))
    assert "names code or a model to run" in refused("resume", path)


def test_a_save_is_never_overwritten_or_opened_twice(played, refused):
    path, _ = played
    whole = path.read_bytes()
    assert "already exists" in refused(*BOTS, "--save", path)
    with Table.resume(path):
        assert "open in another game" in refused("resume", path)
    assert path.read_bytes() == whole


def test_bad_places_and_seats_are_explained(tmp_path, refused):
    assert "No such file" in refused("resume", tmp_path / "none.jsonl")
    assert "it is a folder" in refused(*BOTS, "--save", tmp_path)
    assert "no saves" in refused("resume")
    assert "empty seat" in refused("play", "bidding", "--seats", "you,")
    assert "Unknown bot" in refused("play", "bidding", "--seats", "you,gandalf", "--save", tmp_path / "new.jsonl")
    assert not (tmp_path / "new.jsonl").exists()
