import hashlib
import json
import random
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest

from wizardkit.core.settings import load_settings
from wizardkit.narrator import Narrator
from wizardkit.narrator.backends.server import Server
from wizardkit.narrator.judges import screen_text
from wizardkit.narrator.models import Models


class MockServer(ThreadingHTTPServer):
    """An OpenAI-compatible server on loopback. It gives `replies` in turn, and the last one from then on.

    A reply is its text, a dict of `MockHandler.answer`'s arguments, or a function from the request to either.
    `routes` holds the answer at each other path: its JSON, or a function that gives `answer`'s arguments.
    `requests` has the body of each request for a reply, and `visits` the path and headers of every request.
    """

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), MockHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies = ["The spell works, and a goose applauds."]
        self.routes = {"/v1/models": {"data": [{"id": "tiny"}, {"id": "grand"}]}}
        self.requests = []
        self.visits = []
        self.notices = []

    def narrator(self, *replies, model="openai:grand", **options):
        self.replies = list(replies) or self.replies
        return Narrator(model, base_url=self.url, notify=self.notices.append, **options)

    def model(self, *replies, name="grand", **settings):
        self.replies = list(replies) or self.replies
        return Server(name, load_settings(base_url=self.url, **settings), self.notices.append)

    def handle_error(self, request, client_address):
        """Clients hang up on slow replies."""


class MockHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.visits.append((self.path, self.headers))
        route = self.server.routes.get(urlsplit(self.path).path)
        if callable(route):
            self.answer({}, **route())
        else:
            self.answer({}, raw=json.dumps(route or {"error": "Not found"}), status=404 if route is None else 200)

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self.path.endswith("/chat/completions"):
            self.do_GET()
            return
        self.server.visits.append((self.path, self.headers))
        self.server.requests.append(request)
        replies = self.server.replies
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        reply = reply(request) if callable(reply) else reply
        self.answer(request, **(reply if isinstance(reply, dict) else {"text": reply}))

    def answer(
        self,
        request,
        text=None,
        status=200,
        error=None,
        raw=None,
        finish="stop",
        read=30,
        pause=0,
        stream=True,
        message=None,
        headers=None,
    ):
        """`message` holds any fields of the reply other than its text."""
        streaming = stream and request.get("stream") and not (error or raw)
        self.send_response(status)
        kind = "text/event-stream" if streaming else "application/json"
        for name, value in {"Content-Type": kind, "Retry-After": "0", **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        usage = {"prompt_tokens": read, "completion_tokens": 12} if read else None
        if streaming:
            packets = [{"choices": [{"delta": message}]}] if message else []
            packets += [{"choices": [{"delta": {"content": text[at : at + 3]}}]} for at in range(0, len(text), 3)]
            packets += [{"choices": [{"delta": {}, "finish_reason": finish}]}, {"choices": [], "usage": usage}]
            pieces = [f"data: {json.dumps(packet)}\n\n" for packet in packets] + ["data: [DONE]\n\n"]
        else:
            said = {"content": text, **(message or {})}
            whole = {"choices": [{"message": said, "finish_reason": finish}], "usage": usage}
            body = raw or json.dumps({"error": error} if error else whole)
            pieces = list(body) if pause else [body]
        for piece in pieces:
            time.sleep(pause)
            self.wfile.write(piece.encode())

    def log_message(self, *_):
        pass


class MockHub(ThreadingHTTPServer):
    """A Hugging Face Hub on loopback, where every model has the same `files`.

    Until `flowing` is set, it sends only half of the weights. `sent` has the revision and first byte of each sending.
    """

    daemon_threads, block_on_close = True, False
    MAIN = "a" * 40

    def __init__(self):
        super().__init__(("127.0.0.1", 0), HubHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.weights = random.Random(0).randbytes(2**20)
        self.files = {
            name: json.dumps({name: 1}).encode() for name in ("config.json", "tokenizer.json", "tokenizer_config.json")
        }
        self.files |= {"model.safetensors": self.weights, "model.onnx": b"not needed"}
        self.only_main = False
        self.sent, self.visits, self.flowing = [], [], threading.Event()
        self.flowing.set()

    def handle_error(self, request, client_address):
        """Clients hang up."""


class HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub, parts = self.server, urlsplit(self.path).path.split("/")
        hub.visits.append(self.path)
        revision = parts[-1 if parts[1] == "api" else -2]
        commit = hub.MAIN if revision == "main" else revision
        if hub.only_main and commit != hub.MAIN:
            self.send_error(404)
            return
        listing = {"id": "/".join(parts[3:5]), "sha": commit, "siblings": [{"rfilename": name} for name in hub.files]}
        whole = json.dumps(listing).encode() if parts[1] == "api" else hub.files[parts[-1]]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", len(whole) - start)
        self.send_header("ETag", f'"{hashlib.sha256(whole).hexdigest()}"')
        self.send_header("X-Repo-Commit", commit)
        self.end_headers()
        if self.command == "GET":
            middle = max(start, len(whole) // 2)
            self.wfile.write(whole[start:middle])
            if whole is hub.weights:
                hub.sent.append((revision, start))
                hub.flowing.wait()
            self.wfile.write(whole[middle:])

    do_HEAD = do_GET

    def log_message(self, *_):
        pass


@pytest.fixture
def word_list_screen(monkeypatch):
    """Spares a test the judges' models."""
    monkeypatch.setattr(Models, "allows", lambda _, text: screen_text(text))
    monkeypatch.setattr(Models, "likeness", lambda *_: [])
    monkeypatch.setattr(Models, "form", lambda *_: "stuff")


@contextmanager
def running_mock(kind=MockServer):
    with kind() as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.shutdown()


@pytest.fixture
def server(word_list_screen):
    with running_mock() as mock:
        yield mock


@pytest.fixture
def other_server():
    """To stand for a proxy, or for a server that the user did not name."""
    with running_mock() as mock:
        yield mock


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A mock hub, and an empty cache, for this process and for those that it starts."""
    from huggingface_hub import constants

    with running_mock(MockHub) as mock:
        mock.cache = tmp_path / "hub"
        for name, value in {"HF_ENDPOINT": mock.url, "HF_HUB_CACHE": str(mock.cache), "HF_HUB_OFFLINE": "0"}.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("WIZARDKIT_HOME", str(tmp_path / "home"))
        settings = {
            "HF_HUB_CACHE": str(mock.cache),
            "HF_HUB_OFFLINE": False,
            "ENDPOINT": mock.url,
            "HUGGINGFACE_CO_URL_TEMPLATE": mock.url + "/{repo_id}/resolve/{revision}/{filename}",
        }
        for name, value in settings.items():
            monkeypatch.setattr(constants, name, value)
        monkeypatch.setattr("huggingface_hub.hf_api.api.endpoint", mock.url)
        yield mock
        mock.flowing.set()
