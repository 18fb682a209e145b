"""The question before a download. The hub is a mock, and so is the terminal."""

import io
import shutil
import sys
import threading
from pathlib import Path

import pytest

from wizardkit.cli import first_run
from wizardkit.core import WizardkitError
from wizardkit.core.settings import Settings, load_settings
from wizardkit.narrator import Narrator, sample_jobs
from wizardkit.narrator.backends import writers
from wizardkit.narrator.backends.conversion import converted_folder
from wizardkit.narrator.downloads import fetch_model
from wizardkit.narrator.judges.readers import JUDGES_MODELS
from wizardkit.narrator.meanwhile import meanwhile
from wizardkit.narrator.models import Models
from wizardkit.narrator.needs import Needs

BEST, MIDDLE, _ = (writer.name for writer in writers.WRITERS)
RESOLVE = ("resolve", "Gust", "--disc", "cast")


@pytest.fixture(autouse=True)
def at_a_new_laptop(hub, monkeypatch):
    monkeypatch.setattr(first_run, "someone_can_answer", lambda: True)
    monkeypatch.setattr(writers.Writer, "lack", lambda *_: None)
    monkeypatch.setattr(writers, "cuda_gpu", lambda: None)
    yield
    meanwhile.__init__()


@pytest.fixture
def agree(monkeypatch, capsys):
    def run(typed, in_a_game=True, **settings):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        agreed = first_run.Consent()(Settings(**settings), in_a_game)
        return agreed.model, " ".join(capsys.readouterr().err.split())

    return run


@pytest.mark.parametrize(
    ("arguments", "size"),
    [(RESOLVE, "6.9 GB"), (("judge", "rain cloud"), "711 MB"), (("play", "college"), "6.9 GB")],
)
def test_no_means_scripted_from_now_on_and_the_hub_is_never_visited(command, hub, arguments, size):
    first = command(*arguments, typed="\nnever mind\nNo\n")
    assert (first.code, first.err.count("Download it?"), f"a download of {size}" in first.err) == (0, 3, True)
    again = command(*RESOLVE)
    assert (again.err, again.out.endswith("(scripted)\n"), hub.visits) == ("", True, [])


def test_a_named_model_is_measured_and_stays_in_the_settings(agree, hub):
    model, said = agree("n\n", in_a_game=False, model="some/model")
    assert (model, load_settings().model, hub.sent) == ("scripted", None, [])
    assert "1 MB the writer, some/model" in said


def test_a_yes_covers_only_what_was_asked_about(command, agree, monkeypatch):
    monkeypatch.setattr("wizardkit.cli.narrate._run", lambda *_: None)
    assert "Download it?" in command("judge", "rain cloud", typed="y\n").err
    assert command("vote", "One", "Two").err == ""
    assert "Download it?" in agree("y\n", in_a_game=False)[1]
    assert agree("", in_a_game=False) == (None, "")


def test_where_nobody_can_answer_the_download_says_its_size_and_goes_ahead(command, hub, monkeypatch, capsys):
    monkeypatch.setattr(first_run, "someone_can_answer", lambda: False)
    monkeypatch.setattr("wizardkit.narrator.judges.readers._load", lambda *_: sys.exit())
    with pytest.raises(SystemExit):
        command("judge", "rain cloud")
    assert "Downloading sentence-transformers/all-mpnet-base-v2 (1 MB)" in capsys.readouterr().err
    assert hub.sent


def test_play_is_scripted_until_the_model_takes_over(agree, server, monkeypatch):
    arrived, notices = threading.Event(), []
    monkeypatch.setattr(Needs, "meet", lambda *_: arrived.wait(60))
    monkeypatch.setattr(Models, "writer", lambda _: server.model())
    monkeypatch.setattr(Narrator, "_load_judge_of_objectives", lambda _: None)
    monkeypatch.setattr(Models, "local_judges", lambda _: arrived.is_set() or pytest.fail("Play waited."))
    assert "scripted until" in agree("y\n")[1]
    narrator, worker = Narrator(keep_going=True, notify=notices.append), meanwhile._worker
    narrator.prepare(*sample_jobs(), objectives=True).join()
    assert narrator.resolve("Gust", "cast").scripted
    assert narrator.screen("Hello") and narrator.judge("rain cloud") and narrator.judged_by == "scripted"
    arrived.set()
    worker.join()
    assert (narrator.resolve("Gust", "cast").scripted, narrator.screened_by, notices) == (False, "local", [])


def test_a_download_that_fails_leaves_the_game_scripted_and_the_next_tries_again():
    def download():
        tries.append(threading.current_thread())
        begun.release()
        if len(tries) == 1:
            raise WizardkitError("No network.")

    tries, notices, begun = [], [], threading.Semaphore(0)
    meanwhile.begin(download, notices.append)
    for still_on in (True, False):
        assert meanwhile.work_on() and begun.acquire(timeout=60)
        tries[-1].join()
        assert meanwhile.is_on == still_on
    assert "No network" in notices[0] and "takes over" in notices[1]


@pytest.mark.parametrize("answer", ["y", "n"])
def test_whoever_has_the_released_writer_is_offered_the_better_one_once(agree, monkeypatch, answer):
    shutil.copytree(Path(__file__).parent / "samples" / "converted-v1", converted_folder(MIDDLE))
    for name in JUDGES_MODELS:
        fetch_model(name, print)
    fetched = []
    monkeypatch.setattr(first_run, "in_background", lambda work: work())
    monkeypatch.setattr(first_run, "make_ready", lambda name, *_: fetched.append(name))
    assert f"a better writer, {BEST}" in agree("", in_a_game=False)[1]
    assert "a download of 6.2 GB" in agree(f"{answer}\n")[1]
    assert "better" not in agree("")[1]
    assert (fetched, meanwhile.is_on, load_settings().model) == ([BEST] * 2 * (answer == "y"), False, None)


def test_setup_says_what_fits_and_one_answer_gets_the_best(command, monkeypatch):
    shutil.copytree(Path(__file__).parent / "samples" / "converted-v1", converted_folder(MIDDLE))
    fetched = []
    monkeypatch.setattr("wizardkit.cli.setup._someone_is_typing", lambda: True)
    monkeypatch.setattr("wizardkit.cli.setup._play_sample", lambda *_: None)
    monkeypatch.setattr("wizardkit.narrator.backends.selection.make_ready", lambda name, *_: fetched.append(name))
    done = command("setup", typed="1\ny\n")
    assert "the best that fits" in done.out and "in use" in done.out
    assert "SmolLM3-3B: 7.8 GB to download, judges included" in done.err
    assert (fetched, load_settings().model) == ([BEST], "local")


def test_a_converted_writer_that_the_runtime_cannot_use_is_still_asked_about(agree):
    shutil.copytree(Path(__file__).parent / "samples" / "converted-v1", converted_folder(MIDDLE))
    assert "a download of 711 MB" in agree("n\n")[1]
    assert "a download of 4.1 GB" in agree("n\n", runtime="transformers")[1]
