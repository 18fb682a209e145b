"""A rules change shows up as a diff of playthrough.txt. To accept one, delete the file and run this test."""

from pathlib import Path

PLAYTHROUGH = Path(__file__).with_name("playthrough.txt")


def test_the_playthrough_is_unchanged(command, monkeypatch):
    monkeypatch.setattr("wizardkit.cli.output.results.width", 80)
    shown = command("play", "bidding", "--seats", "heuristic,heuristic,random", "--seed", 1).out
    text = "".join(line.rstrip() + "\n" for line in shown.splitlines())
    expected = PLAYTHROUGH.read_text(encoding="utf-8") if PLAYTHROUGH.exists() else None
    if expected is None:
        PLAYTHROUGH.write_text(text, encoding="utf-8")
    assert text == expected
