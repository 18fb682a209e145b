import json
import shutil
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from wizardkit.agents.competitions import competition
from wizardkit.core.settings import config_file, save_settings
from wizardkit.narrator.backends import selection
from wizardkit.narrator.backends.conversion import converted_folder
from wizardkit.narrator.backends.writers import WRITERS
from wizardkit.narrator.judges.readers import JUDGES_MODELS

CONVERTED = Path(__file__).parents[1] / "narrator" / "samples" / "converted-v1"
KEY = "sk-very-secret-123"


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    """An empty Hugging Face cache, on a computer with 16 GB of memory, a roomy disk and no GPU."""
    monkeypatch.setenv("WIZARDKIT_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    monkeypatch.setattr("huggingface_hub.model_info", lambda *_, **__: pytest.fail("doctor began a download"))
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=16e9))
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=50e9))
    monkeypatch.setattr("wizardkit.narrator.backends.writers.usable_cores", lambda: 2)
    monkeypatch.setattr("wizardkit.narrator.backends.writers.has_fast_arithmetic", lambda: True)
    monkeypatch.setattr("torch.cuda.is_available", lambda: False)
    monkeypatch.setattr("wizardkit.narrator.backends.hardware._limit_files", list)
    return tmp_path / "hub"


@pytest.fixture
def doctor(command):
    def run(*options):
        done, shown = command("doctor", "--json", *options), command("doctor", *options)
        (report,) = done.records
        assert done.code == shown.code == (1 if report["problems"] else 0)
        assert all(problem in shown.out for problem in report["problems"])
        assert KEY not in done.out + done.err + shown.out + shown.err
        return SimpleNamespace(**report, shown=shown.out)

    return run


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            mock.paths.append(self.path)
            self.send_response(mock.status)
            self.end_headers()
            listing = {"data": [{"id": "llama3.2:latest"}, {"id": "grand"}]}
            self.wfile.write(json.dumps(listing if mock.status == 200 else {"error": f"Bad key {KEY}"}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as mock:
        mock.url, mock.paths, mock.status = f"http://127.0.0.1:{mock.server_port}/v1", [], 200
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.shutdown()


def pretend_downloaded(hub, *names):
    """The files are empty, so loading one would fail."""
    for name in names:
        repository = hub / f"models--{name.replace('/', '--')}"
        (repository / "snapshots" / "abc").mkdir(parents=True)
        (repository / "refs").mkdir()
        (repository / "refs" / "main").write_bytes(b"abc")
        for file in ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"):
            (repository / "snapshots" / "abc" / file).touch()


def test_it_follows_the_default_model_from_missing_to_converted(doctor, hub):
    def state():
        report = doctor()
        assert (report.writer, report.judges, report.problems) == (selection.DEFAULT_MODEL, "local", [])
        writer = report.models[0]
        return writer["downloaded"], writer["ready"], report.works_offline, "setup --model local" in report.shown

    assert state() == (False, False, False, True)
    pretend_downloaded(hub, selection.DEFAULT_MODEL)
    assert state() == (True, False, False, True)
    pretend_downloaded(hub, *JUDGES_MODELS)
    assert state() == (True, False, True, True)
    shutil.copytree(CONVERTED, converted_folder(selection.DEFAULT_MODEL))
    shutil.rmtree(next(hub.glob("*SmolLM3*")))
    assert state() == (False, True, True, False)


def test_it_reports_the_choice_that_a_small_computer_gets(doctor, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=4e9))
    report = doctor()
    assert (report.writer, report.models[0]["runtime"]) == (WRITERS[-1].name, "onnxruntime")
    assert "4 GB of memory, so" in report.shown


def test_each_setting_names_its_source_and_an_unused_server_is_left_alone(doctor, server, monkeypatch):
    save_settings(model="local", style="Spooky", timeout=9)
    monkeypatch.setenv("WIZARDKIT_TIMEOUT", "7")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    report = doctor("--model", "scripted")
    assert {name: tuple(each.values()) for name, each in report.settings.items() if each["source"] != "default"} == {
        "model": ("scripted", "--model"),
        "base_url": (server.url, "OPENAI_BASE_URL"),
        "style": ("Spooky", "config file"),
        "timeout": (7, "WIZARDKIT_TIMEOUT"),
    }
    assert (report.models, report.works_offline, report.server, server.paths) == ([], True, None, [])


def test_a_broken_config_file_hides_nothing_else(doctor, monkeypatch):
    config_file().parent.mkdir(parents=True)
    config_file().write_bytes(b"model = scripted")
    monkeypatch.setenv("WIZARDKIT_MODEL", "scripted")
    report = doctor()
    assert ["not valid TOML" in problem for problem in report.problems] == [True]
    assert (report.writer, report.folders["config"]["size"]) == ("scripted", 16)


@pytest.mark.parametrize(
    ("setting", "value", "cure"),
    [
        ("MODEL", "./missing", "neither a folder nor a Hugging Face name"),
        ("MODEL", str(Path(__file__).parent), "holds no model"),
        ("MODEL", "openai:gpt", "Name the server with --base-url"),
        ("JUDGE_MODEL", "wise", "Choose from: local"),
        ("PROMPTS", "missing", "no prompts folder"),
        ("TIMEOUT", "soon", "In the environment: timeout"),
    ],
)
def test_a_bad_setting_is_one_problem(doctor, monkeypatch, setting, value, cure):
    monkeypatch.setenv(f"WIZARDKIT_{setting}", value)
    assert [cure in problem for problem in doctor().problems] == [True]


def test_a_mistyped_option_is_refused(refused):
    assert "looks like http" in refused("doctor", "--base-url", "localhost")


def test_a_server_is_asked_only_for_its_models(doctor, server, hub, monkeypatch):
    monkeypatch.setenv("WIZARDKIT_API_KEY", KEY)
    pretend_downloaded(hub, *JUDGES_MODELS)
    report = doctor("--base-url", server.url, "--model", "openai:llama3.2")
    assert (report.problems, report.works_offline, set(server.paths)) == ([], True, {"/v1/models"})
    assert (report.server["key_is_set"], report.server["listed"]) == (True, {"llama3.2": True})
    assert "such as openai:grand" in doctor("--base-url", server.url, "--model", "openai:tiny").problems[0]
    assert "not used until --model" in doctor("--base-url", f"{server.url}/{KEY}").shown
    for server.status, cure in [(401, "Check WIZARDKIT_API_KEY"), (500, "Bad key [key]")]:
        assert cure in doctor("--base-url", server.url, "--model", "openai:grand").problems[0]


def test_a_server_that_is_down_or_silent_gets_its_cure(doctor, monkeypatch):
    monkeypatch.setattr("wizardkit.narrator.backends.server_link._SECONDS_TO_LIST", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        options = ("--base-url", f"http://127.0.0.1:{silent.getsockname()[1]}/v1", "--model", "openai:grand")
        assert "did not answer within" in doctor(*options).problems[0]
    report = doctor(*options)
    assert "Start the server" in report.problems[0]
    assert (report.server["models"], report.server["key_is_set"]) == (None, False)


def test_folders_that_are_blocked_or_full_get_their_cures(doctor, tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "data").touch()
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=2e9))
    blocked, full = doctor().problems
    assert f"Cannot write to {tmp_path / 'home' / 'data'}" in blocked
    assert "needs about 10.4 GB free, and has 2.0 GB" in full


def test_a_library_that_does_not_load_is_one_problem(doctor, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    report = doctor()
    assert ["A library does not load" in problem for problem in report.problems] == [True]
    assert report.folders["cache"]["writable"]


def test_an_engine_that_has_run_is_reported_as_compiled(doctor):
    engine = competition("duel").engine()
    engine.deal(engine.blank_states(1), np.arange(1), np.ones(1, np.uint64))
    assert doctor().engines_compiled["duel"]
