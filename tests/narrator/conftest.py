import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from wizardkit.narrator import Narrator
from wizardkit.narrator.judges import screen_text
from wizardkit.narrator.models import Models


class MockServer(ThreadingHTTPServer):
    """An OpenAI-compatible server on loopback. It gives `replies` in turn, and the last one from then on.

    A reply is its text, a dict of `MockHandler.answer`'s arguments, or a function from the request to either.
    """

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), MockHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.replies = ["The spell works, and a goose applauds."]
        self.requests = []
        self.notices = []

    def narrator(self, *replies, model="openai:grand", **options):
        self.replies = list(replies) or self.replies
        return Narrator(model, base_url=self.url, notify=self.notices.append, **options)

    def handle_error(self, request, client_address):
        """Clients hang up on slow replies."""


class MockHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer({}, raw=json.dumps({"data": [{"id": "tiny"}, {"id": "grand"}]}))

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        replies = self.server.replies
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        reply = reply(request) if callable(reply) else reply
        self.answer(request, **(reply if isinstance(reply, dict) else {"text": reply}))

    def answer(
        self, request, text=None, status=200, error=None, raw=None, finish="stop", read=30, pause=0, stream=True
    ):
        streaming = stream and request.get("stream") and not (error or raw)
        self.send_response(status)
        self.send_header("Content-Type", "text/event-stream" if streaming else "application/json")
        self.send_header("Retry-After", "0")
        self.end_headers()
        usage = {"prompt_tokens": read, "completion_tokens": 12} if read else None
        if streaming:
            packets = [{"choices": [{"delta": {"content": text[at : at + 3]}}]} for at in range(0, len(text), 3)]
            packets += [{"choices": [{"delta": {}, "finish_reason": finish}]}, {"choices": [], "usage": usage}]
            pieces = [f"data: {json.dumps(packet)}\n\n" for packet in packets] + ["data: [DONE]\n\n"]
        else:
            whole = {"choices": [{"message": {"content": text}, "finish_reason": finish}], "usage": usage}
            body = raw or json.dumps({"error": error} if error else whole)
            pieces = list(body) if pause else [body]
        for piece in pieces:
            time.sleep(pause)
            self.wfile.write(piece.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def word_list_screen(monkeypatch):
    """Spares a test the judges' models."""
    monkeypatch.setattr(Models, "allows", lambda _, text: screen_text(text))


@pytest.fixture
def server(word_list_screen):
    with MockServer() as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.shutdown()
