"""Kills, full disks, editors and second processes. benchmarks/crashes.py does the same at random, for longer."""

import errno
import io
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from wizardkit.cli.main import main
from wizardkit.core import WizardkitError
from wizardkit.games import new_game
from wizardkit.table import saves
from wizardkit.table.table import Table
from wizardkit.table.web.storage import Storage

PLAY = ("play", "slap", "--seats", "ai,ai,ai,ai", "--model", "scripted", "--seed", "1", "--json")
RESUME = ("--model", "scripted", "--json")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs signals, resource limits or /dev/full")


def start(path):
    return Table.start(new_game("slap", 4, seed=1), ["ai"] * 4, path, "scripted")


def move(table, count=1):
    for _ in range(count):
        table.play_ai(table.next_decision())


def after_header(path):
    return path.read_bytes().partition(b"\n")[2]


@pytest.fixture
def begun(tmp_path):
    with start(tmp_path / "game.jsonl") as table:
        move(table, 6)
    return table.writer.path


@contextmanager
def room_for(size):
    """The kernel then cuts a write short, and refuses the next, as on a full disk."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@on_linux
def test_a_kill_while_a_save_is_being_made_leaves_its_name_free_and_no_litter(tmp_path):
    path = tmp_path / "game.jsonl"
    program = (
        "import os, signal; from wizardkit.cli.main import main;"
        f"os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL); main({[*PLAY, '--save', str(path)]})"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).returncode == -signal.SIGKILL
    assert [each.suffix for each in tmp_path.iterdir()] == [".part"]
    start(path).close()
    assert list(tmp_path.iterdir()) == [path]


@on_linux
def test_a_disk_that_fills_before_the_deal_leaves_no_save(tmp_path):
    with room_for(1000), pytest.raises(WizardkitError, match="Make room") as refusal:
        start(tmp_path / "game.jsonl")
    assert not list(tmp_path.iterdir())
    start(tmp_path / "game.jsonl").close()  # though the refusal still holds the first table
    assert "game.jsonl" in str(refusal.value)


@on_linux
def test_a_disk_that_fills_in_the_middle_of_a_move_loses_only_that_move(begun, tmp_path):
    full = room_for(begun.stat().st_size + 100)
    with Table.resume(begun, model="scripted") as table, full, pytest.raises(WizardkitError, match="Make room"):
        move(table)
    with Table.resume(begun, model="scripted") as table, start(tmp_path / "whole.jsonl") as whole:
        move(table, 2)
        move(whole, 8)
    assert after_header(begun) == after_header(whole.writer.path)


@on_linux
def test_output_to_a_full_disk_is_one_line(begun, monkeypatch, capsys):
    with Path("/dev/full").open("w") as full:
        monkeypatch.setattr(sys, "stdout", full)
        assert main(["replay", str(begun), "--json"]) == 2
    assert "Make room" in capsys.readouterr().err


def test_no_room_for_a_lock_names_the_folder(begun, refused, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(saves.FileLock, "acquire", full)
    assert "locks: No space left on device. Make room" in refused("resume", begun)


@pytest.mark.parametrize("ending", [b"", b"\n", b"\r\n\r\n", b"\0" * 4096])
def test_a_last_line_cut_short_loses_only_its_move(begun, ending):
    whole = begun.read_bytes()
    begun.write_bytes(whole[:-20] + ending)
    with Table.resume(begun, model="scripted") as table:
        assert table.moves == 5
        move(table)
    assert begun.read_bytes() == whole


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_save_that_an_editor_rewrote_goes_on_and_is_offered_on_the_web(begun, tmp_path, encoding, line_end):
    with start(tmp_path / "whole.jsonl") as whole:
        move(whole, 7)
    edited = [json.dumps(json.loads(line), ensure_ascii=False) for line in begun.read_text().splitlines()]
    begun.write_bytes(line_end.join(edited).encode(encoding))
    assert [row["stage"] for row in Storage(tmp_path, [begun]).listing()] == ["playing"]
    with Table.resume(begun, model="scripted") as table:
        move(table)
    assert saves.read_save(begun).events == whole.events


def test_a_save_is_locked_under_any_of_its_names(begun, tmp_path, refused):
    (link := tmp_path / "link.jsonl").symlink_to(begun)
    with Table.resume(begun, model="scripted"):
        assert "open in another game" in refused("resume", link, *RESUME)
    Table.resume(link, model="scripted").close()


def test_a_wizardkit_with_another_home_cannot_be_written_over(begun, tmp_path, monkeypatch):
    with Table.resume(begun, model="scripted") as first:
        monkeypatch.setenv("WIZARDKIT_HOME", str(tmp_path / "elsewhere"))
        with Table.resume(begun, model="scripted") as second:
            move(second, 2)
        with pytest.raises(WizardkitError, match="another program"):
            move(first)
    assert saves.read_save(begun).moves == 8


@pytest.mark.parametrize("edit", ["delete", "replace", "shorten"])
def test_moves_never_go_into_a_save_that_has_been_taken_away(begun, edit):
    with Table.resume(begun, model="scripted") as table:
        whole = begun.read_bytes()
        if edit != "shorten":
            begun.unlink()
        if edit != "delete":
            begun.write_bytes(whole[: -100 if edit == "shorten" else None])
        with pytest.raises(WizardkitError, match="changed or moved"):
            move(table)


def test_a_save_never_grows_past_what_can_be_read(begun, monkeypatch):
    monkeypatch.setattr(saves, "SIZE_LIMIT", begun.stat().st_size + 10)
    with Table.resume(begun, model="scripted") as table, pytest.raises(WizardkitError, match="reached the limit"):
        move(table)
    assert saves.read_save(begun).moves == 6


def test_a_line_that_never_ends_stops_the_game_and_keeps_its_save(tmp_path, monkeypatch, capsys):
    class Endless(io.RawIOBase):
        given = 0

        def readable(self):
            return True

        def readinto(self, buffer):
            self.given += len(buffer)
            assert self.given < 10**6
            buffer[:] = b"x" * len(buffer)
            return len(buffer)

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Endless())))
    assert main(["play", "slap", "--model", "scripted", "--save", str(tmp_path / "game.jsonl")]) == 2
    assert "over 100,000 bytes" in capsys.readouterr().err
    assert saves.read_save(tmp_path / "game.jsonl").moves == 0
