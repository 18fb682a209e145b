"""A server in this process, and clients that speak to it as a page does."""

import json
import os
import re
import shutil
import socket
import subprocess
import threading
import time
from contextlib import ExitStack
from dataclasses import replace
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

import pytest
from websockets.sync.client import connect

from wizardkit.core.paths import data_folder
from wizardkit.table.web.limits import Limits
from wizardkit.table.web.public_url import PublicUrl
from wizardkit.table.web.server import WebServer
from wizardkit.table.web.storage import Storage
from wizardkit.table.web.storyteller import Storyteller

# Only a failing test waits this long. The first game compiles its rules, maybe on a busy machine.
PATIENCE = int(os.environ.get("PATIENCE_MS", 240_000)) / 1000
PHONES = "127.0.0.2"
_tokens = count()


class Client:
    def __init__(self, socket, token, invite, screen=False):
        self.socket, self.token = socket, token
        self.state, self.heard, self.closed = {"feed": [], "board": {}}, [], None
        self._ids = count()
        socket.send(json.dumps({"token": token, "invite": invite, "screen": screen}))
        self.until(lambda: "table" in self.state or self.closed)

    def __getitem__(self, part):
        return self.state[part]

    def read(self):
        text = self.socket.recv(PATIENCE)
        self.heard.append(text)
        message = json.loads(text)
        self.closed = message.get("closed", self.closed)
        changes = message.get("state", {})
        board, news = self.state["board"] | changes.pop("board", {}), changes.pop("news", [])
        self.state |= changes | {"board": board}
        self.state["feed"] = self.state["feed"] + news
        return message

    def until(self, condition):
        while not condition():
            self.read()
        return self

    def say(self, action, **details):
        number = next(self._ids)
        self.socket.send(json.dumps({"id": number, "do": action, **details}))
        while (message := self.read()).get("id") != number:
            assert not self.closed, self.closed
        return message

    def do(self, action, **details):
        answer = self.say(action, **details)
        assert "refused" not in answer, answer
        return answer

    def refusal(self, action, **details):
        return self.say(action, **details)["refused"]

    def catch_up(self):
        """A table answers in order, so whatever was owed to this browser comes before this refusal."""
        assert "seats" in self.refusal("look", seat=99)
        return self

    def asked(self, kind=None):
        self.until(lambda: self.state.get("ask") and kind in (None, self["ask"]["kind"]))
        return self["ask"]

    def answer(self, action, **details):
        return self.do(action, ticket=self.asked()["ticket"], **details)

    def play(self, move):
        return self.answer("move", move=move)

    def pick_wizard(self):
        return self.play(self.asked("wizard")["wizards"][0]["name"])

    def insult(self, opening="You are"):
        return self.play({"text": f"{opening} {', '.join(self['hand']['prompts'][: self.asked('insult')['needs']])}"})

    def idea(self):
        self.answer("idea")
        return self.until(lambda: self["ask"]["idea"]["ready"])["ask"]["idea"]


class Running:
    def __init__(self, stack, storyteller, limits, public):
        self._stack = stack
        self.server = WebServer(Storage(data_folder()), storyteller, "127.0.0.1", 0, PHONES, limits, public=public)
        self.port, self.key = self.server.port, self.server.open_tables.host_key
        self._thread = threading.Thread(target=self.server.run, daemon=True)
        self._thread.start()
        stack.callback(self.stop)

    def stop(self):
        self.server.stop()
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive()

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def request(self, body=None, path="/api/tables", **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        self._stack.callback(connection.close)
        content = json.dumps(body) if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, content, {"authorization": self.key} | headers)
        reply = connection.getresponse()
        reply.content = reply.read()
        reply.json = json.loads(reply.content) if "json" in reply.getheader("content-type", "") else None
        return reply

    def create(self, game, **wanted):
        reply = self.request({"game": game, **wanted})
        assert reply.status == 200, reply.json
        return reply.json["id"]

    def socket(self, table, address="127.0.0.1", **options):
        address = f"ws://{address}:{self.port}/api/tables/{table}"
        options |= {"proxy": None, "open_timeout": PATIENCE, "max_queue": None}
        return self._stack.enter_context(connect(address, **options))

    def join(self, table, token=None, invite="", address="127.0.0.1", screen=False):
        client = Client(self.socket(table, address), token or f"a-browser-of-its-own-{next(_tokens)}", invite, screen)
        client.table = table
        return client

    def host(self, table, screen=False):
        return self.join(table, self.key, screen=screen)

    def solo(self, game, **wanted):
        return self.host(self.create(game, **wanted))

    def invited(self, host):
        host.do("phones", on=True)
        return self.join(host.table, invite=host["table"]["invitation"]["link"].rpartition("=")[2], address=PHONES)

    def screen(self, host):
        screen = self.invited(host)
        screen.do("screen", on=True)
        return screen

    def when_held(self, screen):
        """What a shared screen shows once the AI has a move ready, and is waiting for the room to read."""
        loop = self.server.open_tables.tables[screen.table].room.match.loop
        self.wait_for(lambda: (thinking := loop.thinking) and thinking.finished and loop.held)
        return screen.catch_up()

    def party(self, game, *friends, **wanted):
        """The host, Ann, and a phone for each friend, at a game that has started."""
        host = self.solo(game, name="Ann", start=False, **wanted)
        phones = [self.invited(host) for _ in friends]
        for phone, name in zip(phones, friends, strict=True):
            phone.do("sit", name=name)
        host.do("start")
        return [host, *(phone.catch_up() for phone in phones)]


@pytest.fixture
def serve(monkeypatch, caplog):
    """Starts servers that deal from one seed. Any error that one of them logs fails the test."""
    monkeypatch.setattr("wizardkit.games.catalog.randbelow", lambda _: 3)
    with ExitStack() as stack:

        def start(storyteller=None, public=None, **limits):
            unhurried = Limits(messages_per_second=1e6)
            return Running(stack, storyteller or Storyteller("scripted", print), replace(unhurried, **limits), public)

        yield start
    assert not [record.message for record in caplog.get_records("call") if record.levelname == "ERROR"]


@pytest.fixture
def wait(web, monkeypatch):
    """Stops the server's clock. Call it to let so many seconds pass."""
    seconds_passed = [0.0]
    monkeypatch.setattr("wizardkit.table.web.clock.monotonic", lambda: sum(seconds_passed))

    def let_pass(seconds):
        seconds_passed.append(seconds)
        for table in list(web.server.open_tables.tables.values()):
            refreshed = threading.Event()
            table.wake()
            table.post(refreshed.set)
            assert refreshed.wait(PATIENCE)

    return let_pass


@pytest.fixture
def web(serve):
    return serve()


class Caddy:
    """The manual's recipe, with TLS, on loopback. It has no admin port, asks for no certificate and installs none."""

    NAME = "games.localhost"
    _QUIET = "{\nadmin off\nauto_https off\nskip_install_trust\nocsp_stapling off\nservers {\nprotocols h1 h2\n}\n}\n"

    def __init__(self, folder):
        self._folder, self.certificate = folder, folder / "certificate.pem"
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.origin = f"https://{self.NAME}:{self.port}"
        subject = f"-subj /CN={self.NAME} -addext subjectAltName=DNS:{self.NAME} -out certificate.pem -keyout key.pem"
        command = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 {subject}"
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)

    def start(self, port):
        manual = (Path(__file__).parents[3] / "docs" / "far-away.md").read_text(encoding="utf-8")
        recipe = re.search(r"```caddyfile\n(.*?)```", manual, re.DOTALL)[1].replace("8642", str(port))
        site = recipe.replace("games.example.org {", f"{self.origin} {{\nbind 127.0.0.1\ntls certificate.pem key.pem")
        (self._folder / "Caddyfile").write_text(self._QUIET + site)
        homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(self._folder))
        with (log := self._folder / "caddy.log").open("w") as output:
            self.process = subprocess.Popen([shutil.which("caddy"), "run"], cwd=self._folder, env=homes, stderr=output)
        while "serving initial configuration" not in log.read_text():
            assert self.process.poll() is None, log.read_text()
            time.sleep(0.02)

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture
def behind_caddy(serve, tmp_path):
    """Starts a server with a real proxy in front of it, which is its `proxy`."""
    if not (shutil.which("caddy") and shutil.which("openssl")):
        pytest.skip("The proxy tests need Caddy and OpenSSL, such as from: apt-get install caddy openssl")
    with ExitStack() as stack:

        def start(path="", **limits):
            proxy = Caddy(tmp_path)
            web = serve(public=PublicUrl(proxy.origin + path), **limits)
            stack.callback(proxy.stop)
            proxy.start(web.port)
            web.proxy = proxy
            return web

        yield start
