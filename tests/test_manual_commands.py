"""Every `wizardkit` command in the README and the manual."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
import typer

from wizardkit.agents.competitions import WEIGHTS_FOLDER
from wizardkit.cli.main import app, main

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parent.parent
# These need a server, a cluster, a large model, a person or minutes of work. Other tests run them on stand-ins.
ONLY_PARSED = re.compile(
    r"openai:|--base-url|--ray|archmage|start_from=runs|^(?:serve|setup|demo|eval|companion|cluster)\b"
)
BUDGETS = {
    "train": "--steps 1 --set games_at_once=16 --set rollout_steps=4",
    "exploit": "--steps 1 --set games_at_once=16 --set rollout_steps=4 --games 4",
    "arena": "--games 30",
    "benchmark": "--games 4",
    "balance": "--games 60",
}


def commands_in(page):
    text = page.read_text(encoding="utf-8").replace("\\\n", "")
    shown = re.findall(r"^(?:\w+=\S+ )*wizardkit (.*)|`(?:\w+=\S+ )*wizardkit (\w+ [^`]+)`", text, re.MULTILINE)
    blocks = "".join(re.findall(r"```(?:console|sh)\n.*?```", text, re.DOTALL))
    commands = [shlex.split(inline or line, comments=True) for line, inline in shown if inline or line in blocks]
    return list(filter(None, commands))


PAGES = {page.name: commands_in(page) for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


@pytest.fixture(scope="module")
def readers_files(tmp_path_factory):
    """What the pages take the reader to have made already."""
    folder = tmp_path_factory.mktemp("reader")
    main(["cards", "export", "bidding", "--out", str(folder / "cards.csv")])
    main(["cards", "export", "duel", "--out", str(folder / "words.csv")])
    (folder / "spells.txt").write_text("Unboil Egg")
    (folder / "words.txt").write_text("otter, kettle, pudding")
    shutil.copy(WEIGHTS_FOLDER / "bidding-champion-v1.safetensors", folder / "mine.safetensors")
    for page, name, module in [("tutorial-train", "EvenHanded", "my_agent"), ("screens", "ToadCounter", "toads")]:
        text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
        (folder / f"{module}.py").write_text(re.search(rf"class {name}.*?(?=```|\nclass )", text, re.DOTALL)[0])
    campaign = "play college --mode campaign --rule years=1 --seats ai,ai --model scripted --json --save"
    main([*campaign.split(), str(folder / "game.jsonl")])
    return folder


@pytest.mark.parametrize("page", [page for page in PAGES if PAGES[page]])
def test_each_command_works(page, readers_files, command, tmp_path, monkeypatch, plug_in):
    plug_in()
    monkeypatch.chdir(shutil.copytree(readers_files, tmp_path / "reader"))
    monkeypatch.setenv("WIZARDKIT_MODEL", "scripted")
    if not any(words[0] == "train" and "runs/mine" in words for words in PAGES[page]):
        Path("runs/mine").mkdir(parents=True)
        shutil.copy("mine.safetensors", "runs/mine/bot.safetensors")
    for words in PAGES[page]:
        if page == "figures.md" or ONLY_PARSED.search(" ".join(words)):
            group = typer.main.get_command(app)
            group.get_command(group.context_class(group), words[0]).make_context(words[0], words[1:])
            continue
        if budget := BUDGETS.get(words[0], "").split():
            words = shlex.split(re.sub(r" --minutes \S+", "", shlex.join(words))) + budget
        code, _, err = command(*words, *["--force"] * (words[0] == "story"), typed="pass\n")
        assert code == 0, (words, err)
