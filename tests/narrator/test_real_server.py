"""Against a real `transformers serve` on loopback."""

import os
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest

from wizardkit.narrator import Narrator
from wizardkit.narrator.downloads import fetch_model

pytestmark = pytest.mark.slow

TINY = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = fetch_model(TINY, print)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    program = Path(sys.executable).with_name("transformers")
    command = [program, "serve", folder, "--host", "127.0.0.1", "--port", str(port), "--dtype", "float32"]
    quiet = {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"}
    log = tmp_path_factory.mktemp("serve") / "log.txt"
    with (
        log.open("w") as output,
        subprocess.Popen(command, env=os.environ | quiet, stdout=output, stderr=output) as child,
    ):
        try:
            for _ in range(900):
                assert child.poll() is None, log.read_text()
                try:
                    urllib.request.urlopen(f"http://127.0.0.1:{port}/health", timeout=5).close()
                    break
                except OSError:
                    time.sleep(0.2)
            yield {"model": f"openai:{folder}", "base_url": f"http://127.0.0.1:{port}/v1", "timeout": 300}
        finally:
            child.kill()


def test_it_writes_streams_and_counts(served, word_list_screen):
    narrator, shown = Narrator(**served, seed=1, style="One sentence."), []
    lines = [narrator.resolve(spell, "overcast", "A troll is loose.", show=shown.append) for spell in ("Gust", "Frost")]
    assert served["model"] in {line.author for line in lines}
    assert shown[-1] == lines[-1].text
    assert narrator.usage.read > 500
    assert narrator.usage.written > 5


def test_the_seed_changes_the_text_though_the_server_does_not_sample_by_default(served, tmp_path, word_list_screen):
    (tmp_path / "resolve.jinja").write_text("Write a sentence about a wizard's {{ spell }}.")
    narrator = Narrator(**served, prompts=tmp_path, style="One sentence.")
    _, first, again, other = (narrator.for_table(seed=seed).resolve("hat", "cast").text for seed in (0, 1, 1, 2))
    assert first == again != other
