import asyncio
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from queue import Queue
from urllib.parse import urlsplit

import psutil
import pytest

from wizardkit.table.saves import read_save
from wizardkit.table.web.messages import NewTable
from wizardkit.table.web.server import WebServer


@pytest.mark.slow
def test_it_prints_its_address_listens_only_on_loopback_and_stops_at_ctrl_c():
    program = (
        "import signal, sys; from wizardkit.cli.main import main; "
        "signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(main())"
    )
    command = [sys.executable, "-c", program, "serve", "--port", "0", "--model", "scripted"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = urlsplit(server.stdout.readline())
            assert [each.laddr.ip for each in psutil.Process(server.pid).net_connections()] == ["127.0.0.1"]
            connection = HTTPConnection(address.netloc, timeout=240)
            connection.request("GET", "/")
            assert b"static/main.js" in connection.getresponse().read()
            connection.close()
            server.send_signal(signal.SIGINT)
            assert "Traceback" not in server.communicate(timeout=240)[1]
            assert server.returncode == 0
        finally:
            server.kill()


def test_wizardkit_alone_opens_the_browser_with_a_key_that_lasts(command, monkeypatch, home):
    opened, start = Queue(), WebServer.__init__
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr(
        WebServer, "__init__", lambda self, storage, teller, host, *_, **__: start(self, storage, teller, host, 0)
    )
    monkeypatch.setattr(WebServer, "run", lambda self: self._socket.close())
    first, second = command().out.strip(), command("serve").out.strip()
    assert opened.get(timeout=240) == first
    assert opened.empty()
    key = home / "data" / "tables" / "host-key"
    assert urlsplit(first).fragment == urlsplit(second).fragment == f"host={key.read_text()}"
    assert key.stat().st_mode & 0o077 == 0


def test_each_card_file_is_dealt_in_its_own_game(command, monkeypatch, tmp_path):
    deck, words, dealt = tmp_path / "deck.csv", tmp_path / "words.txt", {}
    deck.write_text(command("cards", "export", "bidding").out.replace("Oak Wand", "Oak Spatula"))
    words.write_text("spatula")

    async def start_tables(open_tables):
        for game in ("bidding", "duel", "college"):
            table = open_tables.tables[await open_tables.create(NewTable(game=game, start=True))]
            dealt[game] = str(read_save(Path(table.room.seating.save)).header.cards)
        await open_tables.close()

    monkeypatch.setattr(
        WebServer, "run", lambda self: (self._socket.close(), asyncio.run(start_tables(self.open_tables)))
    )
    assert command("serve", "--port", 0, "--model", "scripted", "--cards", deck, "--cards", f"duel={words}").code == 0
    assert [game for game, cards in dealt.items() if "spatula" in cards.lower()] == ["bidding", "duel"]


def test_a_port_in_use_is_one_line(refused):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "is in use" in refused("serve", "--port", taken.getsockname()[1])


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--host", " "], "cannot be empty"),
        (["--port", "70000"], "--port"),
        (["--model", "openai:"], "name after openai:"),
        (["--cards", __file__], "Cannot tell which game"),
        (["--cards", f"bidding={__file__}"], "no header row"),
        (["--resume", "nowhere.jsonl"], "Cannot read"),
        (["--resume", __file__], "not a wizardkit save"),
    ],
)
def test_a_mistake_is_one_line(refused, arguments, reason):
    assert reason in refused("serve", *arguments)
