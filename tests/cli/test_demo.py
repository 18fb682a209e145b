import shlex

import pytest

pytestmark = pytest.mark.slow


def test_the_demo_trains_narrates_and_ends_with_a_command_that_plays_its_bot(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "runs" / "demo").mkdir(parents=True)
    code, shown, _ = command("demo", "--minutes", 0.01, "--model", "scripted")
    assert code == 0 and "Against heuristic, it wins" in shown
    assert shown.count("(scripted") == 3
    program, *arguments = shlex.split(shown.splitlines()[-1])
    assert (program, arguments[-1]) == ("wizardkit", "you,runs/demo-2")
    assert "Bid up to" in command(*arguments).out
