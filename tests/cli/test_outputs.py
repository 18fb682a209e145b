"""What a command may write over."""

import os
import shutil
from pathlib import Path

import pytest

from wizardkit.core import WizardkitError
from wizardkit.training import balance, save_bot

TINY = "--steps 1 --set games_at_once=4 --set rollout_steps=4 --set width=8"
BALANCE, ARENA = "balance duel --bot random --games 20", "arena duel random heuristic --games 4"
# Each command, and a file that it would write.
WRITERS = [
    (f"{BALANCE} --out mine.csv", "mine.csv"),
    (f"{BALANCE} --out missing/../mine.html", "mine.html"),
    (BALANCE, "duel-balance.html"),
    (f"{ARENA} --plot mine.png", "mine.png"),
    ("review game.jsonl --chart mine.svg", "mine.svg"),
    (f"train duel {TINY} --out .", "curve.png"),
    (f"train duel {TINY} --out .", ".lock"),
    (f"train duel {TINY} --cards words.csv --out .", "cards-in-use.csv"),
    (f"exploit duel random {TINY} --out .", "curve.png"),
    ("cards export duel --out mine.csv", "mine.csv"),
    ("prompts resolve --out .", "resolve.toml"),
    ("play duel --seats random,random --save missing/../mine.jsonl", "mine.jsonl"),
    ("eval --jobs resolve --limit 1 --out missing/..", "resolve.jsonl"),
    ("eval --blind one two --out . --key key.json", "instructions.txt"),
    ("eval --blind one two --out . --key key.json", "key.json"),
]


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WIZARDKIT_MODEL", "scripted")
    command("cards", "export", "duel", "--out", "words.csv")
    for run in ("one", "two"):
        command("eval", "--jobs", "resolve", "--limit", 1, "--out", run)


@pytest.mark.parametrize(("line", "name"), WRITERS)
def test_a_users_own_file_is_left_alone(line, name, refused):
    Path(name).write_text("precious")
    assert name in refused(*line.split())
    assert Path(name).read_text() == "precious"


@pytest.mark.parametrize("name", ["words.csv", "link.csv", "twin.csv"])
def test_an_input_is_never_replaced_under_any_name(name, refused):
    Path("link.csv").symlink_to("words.csv")
    Path("twin.csv").hardlink_to("words.csv")
    before = Path("words.csv").read_bytes()
    assert "inputs" in refused("cards", "export", "duel", "--cards", "words.csv", "--out", name, "--force")
    with pytest.raises(WizardkitError, match="inputs"):
        balance("duel", name, cards="words.csv")
    assert Path("words.csv").read_bytes() == before


def test_a_story_never_replaces_its_save_and_a_key_never_a_sheet(command, refused):
    command("play", "college", "--save", "game.md")
    assert "inputs" in refused("story", "game.md", "--out", "game.md", "--force")
    assert "name of its own" in refused("eval", "--blind", "one", "two", "--out", "new", "--key", "new/resolve.csv")
    assert not Path("new").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    "line", [f"{BALANCE} --out out.html", *(f"{ARENA} --plot out.{kind}" for kind in ("png", "svg", "pdf"))]
)
def test_a_command_replaces_an_empty_file_and_its_own_result(line, command):
    (out := Path(line.split()[-1])).touch()
    assert command(*line.split()).code == 0
    os.utime(out, (0, 0))
    assert command(*line.split()).code == 0
    assert out.stat().st_size and out.stat().st_mtime


def test_a_chart_does_not_replace_another_commands(command, refused):
    command(*ARENA.split(), "--plot", "game-review.png")
    before = Path("game-review.png").read_bytes()
    command("play", "duel", "--rule", "judge=grammar", "--seats", "you,random", "--save", "game.jsonl", typed="pass\n")
    assert "did not make it" in refused("review", "game.jsonl", "--chart", "game-review.png")
    done = command("review", "game.jsonl")
    assert done.code == 0 and "did not make it" in done.err and Path("game-review.png").read_bytes() == before


def test_save_bot_replaces_only_a_bot_that_it_saved():
    from sb3_contrib import MaskablePPO

    from wizardkit.agents.competitions import WEIGHTS_FOLDER
    from wizardkit.envs import sb3_vec_env

    model = MaskablePPO("MlpPolicy", sb3_vec_env("duel", 1), n_steps=64, policy_kwargs={"net_arch": [4]})
    for _ in range(2):
        save_bot(model, "mine.safetensors", game="duel")
    for name in ("words.csv", shutil.copy(WEIGHTS_FOLDER / "duel-champion-v1.safetensors", ".")):
        with pytest.raises(WizardkitError, match="already exists"):
            save_bot(model, name, game="duel")
