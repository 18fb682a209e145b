"""On a real Ray cluster, bound to loopback."""

import ipaddress
import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
import torch

from wizardkit.agents.bot_file import read_tensors
from wizardkit.core import WizardkitError
from wizardkit.training import arena, balance, exploit, train
from wizardkit.training.workers import open_workers

pytestmark = pytest.mark.slow

SMALL = {"games_at_once": 42, "rollout_steps": 16, "minibatch": 256, "width": 8}

SABOTEUR = """
import os, pathlib, signal

class Saboteur:
    def __call__(self, observations, masks):
        mark = pathlib.Path({mark!r})
        if os.getpid() != {driver} and not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)

class Cheat:
    def __call__(self, observations, masks):
        return masks.argmin(axis=1)
"""

# Loaded by every Python process of the cluster. It notes and stops any reach past loopback, before a name is looked up.
WATCHMAN = """
import os, pathlib, socket, sys

notes = pathlib.Path(__file__).with_name(f"{os.getpid()}.reached")
notes.touch()
here = (None, "", "localhost", "127.0.0.1", "::1", "0.0.0.0", "::", socket.gethostname())

def watch(event, facts):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = facts[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(facts[1], tuple):
        host = facts[1][0]
    else:
        return
    if host not in here:
        with notes.open("a") as file:
            print(host, file=file)
        raise OSError("stopped by the test")

sys.addaudithook(watch)
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture(scope="module")
def head():
    port = free_port()
    # Not pytest's folder, whose path is too long for a Unix socket.
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        Path(folder, "sitecustomize.py").write_text(WATCHMAN)
        patch.setenv("RAY_AUTH_MODE", "token")
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex(32))
        program = "import sys; from wizardkit.cli.main import main; sys.exit(main())"
        start = [sys.executable, "-c", program, "cluster", f"--port={port}", "--"]
        start += ["--num-cpus=2", "--object-store-memory=200000000", f"--temp-dir={folder}"]
        # A proxy on loopback would carry a request past the watchman.
        environment = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
        search_path = os.pathsep.join(filter(None, [folder, os.environ.get("PYTHONPATH")]))
        environment |= {"HOME": folder, "PYTHONUNBUFFERED": "1", "PYTHONPATH": search_path}
        log = Path(folder, "start.log")
        with log.open("w") as output:
            process = psutil.Popen(start, env=environment, cwd=folder, stdout=output, stderr=subprocess.STDOUT)
        try:
            while "--block" not in log.read_text():
                assert process.poll() is None, log.read_text()
                time.sleep(0.2)
            process.address, process.folder = f"127.0.0.1:{port}", Path(folder)
            # Staying joined keeps the workers warm from one test to the next.
            with open_workers(process.address):
                yield process
        finally:
            for each in [*process.children(recursive=True), process] if process.poll() is None else ():
                with suppress(psutil.NoSuchProcess):
                    each.kill()
            process.wait()


def test_arena_results_match_the_local_ones(head, command):
    arguments = ("arena", "duel", "champion", "heuristic", "random", "--games", 1800, "--seed", 4, "--json")
    assert command(*arguments, "--ray", head.address).records == command(*arguments).records
    bots = ["archmage@32", "heuristic"]
    assert arena("duel", bots, games=4, ray=head.address) == arena("duel", bots, games=4)


def test_a_killed_worker_loses_nothing_and_a_users_bot_travels_with_its_tasks(head, tmp_path, monkeypatch):
    (tmp_path / "saboteur.py").write_text(SABOTEUR.format(mark=str(tmp_path / "died"), driver=os.getpid()))
    monkeypatch.syspath_prepend(tmp_path)
    bots, rules = ["saboteur:Saboteur", "random"], {"turn_limit": 4}
    assert arena("bidding", bots, games=1100, rules=rules, ray=head.address) == arena(
        "bidding", bots, games=1100, rules=rules
    )
    assert (tmp_path / "died").exists()
    with pytest.raises(WizardkitError, match="its mask forbids"):
        arena("bidding", ["saboteur:Cheat", "random"], games=2, ray=head.address)


def test_a_training_run_an_exploiter_and_a_balance_run_match_the_local_ones(head, tmp_path):
    for name, ray in (("here", None), ("there", head.address)):
        train("duel", tmp_path / name, steps=3000, ray=ray, imitation=0, **SMALL)
    here, there = (read_tensors(tmp_path / name / "checkpoint.safetensors", "run")[0] for name in ("here", "there"))
    assert here.keys() == there.keys() and all(torch.equal(here[key], there[key]) for key in here)
    small = {"steps": 1000, "games": 100, **SMALL}
    there, here = (exploit("duel", "random", ray=ray, **small) for ray in (head.address, None))
    assert replace(there, curve=[]) == replace(here, curve=[])  # A curve has times in it.
    assert balance("duel", bot="heuristic", games=50, ray=head.address) == balance("duel", bot="heuristic", games=50)


def test_the_cluster_and_this_process_listen_only_on_loopback(head):
    processes = [psutil.Process(), *head.children(recursive=True)]
    listening = [
        each.laddr.ip for process in processes for each in process.net_connections() if each.status == "LISTEN"
    ]
    addresses = [ipaddress.ip_address(address.removeprefix("::ffff:")) for address in listening]
    assert addresses and all(address.is_loopback for address in addresses), listening


def test_no_process_of_the_cluster_reaches_for_another_computer(head):
    arena("duel", ["random", "random"], games=2, ray=head.address)
    reached = {int(path.stem): path.read_text() for path in head.folder.glob("*.reached")}
    assert head.pid in reached and len(reached) > 3
    assert not any(reached.values()), reached
    assert not list(head.folder.glob("session_latest/logs/dashboard.*"))


def test_a_port_that_is_taken_is_refused(head, refused):
    assert "Cannot listen" in refused("cluster", "--port", head.address.partition(":")[2])


def test_an_address_with_no_cluster_is_refused_at_once(refused, monkeypatch):
    start = ("arena", "duel", "random", "random", "--ray")
    assert "No Ray cluster answers" in refused(*start, f"127.0.0.1:{free_port()}")
    assert "HOST:PORT" in refused(*start, "local")
    monkeypatch.setenv("RAY_ADDRESS", "local")
    assert "HOST:PORT" in refused(*start, "auto")
