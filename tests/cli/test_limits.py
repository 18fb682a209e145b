"""Whatever is past a limit is refused before any model's library is imported."""

import json
import subprocess
import sys

import pytest

PROGRAM = """
import json, sys
from wizardkit.cli.main import main
print([main(arguments) for arguments in json.load(sys.stdin)])
print(sorted({"torch", "transformers", "onnxruntime", "openai"} & set(sys.modules)))
"""


@pytest.mark.slow
def test_oversized_arguments_and_files_are_refused_before_a_model_loads(tmp_path):
    long, huge, batch = "x" * 4001, tmp_path / "huge", tmp_path / "batch.jsonl"
    with huge.open("wb") as file:
        file.truncate(257 * 2**20)
    batch.write_text(f'{{"spell": "ice wall"}}\n{{"spell": "{long}"}}\n')
    cases = [
        (["resolve", long, "--disc", "cast"], "4,000"),
        (["resolve", "zap", "--disc", "cast", "--scene", long], "4,000"),
        (["resolve", "zap", "--disc", "cast", "--caster", long], "80"),
        (["resolve", "zap", "--disc", "cast", "--style", long], "300"),
        (["judge", "zap", "--against", long], "4,000"),
        (["insult", "a toad", "soup", long], "120"),
        (["vote", "a", long], "4,000"),
        (["screen", long], "4,000"),
        (["judge", "--batch", str(batch)], "line 2"),
        (["judge", "--batch", str(huge)], "16 MB"),
        (["resume", str(huge)], "256 MB"),
        (["play", "slap", "--cards", str(huge)], "MB"),
        (["play", "college", "--seats", ",".join(["ai"] * 30_000)], "2 to 8"),
        (["companion", "--players", "Ann, " * 1000], "4,000"),
    ]
    given = json.dumps([arguments for arguments, _ in cases])
    done = subprocess.run([sys.executable, "-c", PROGRAM], input=given, capture_output=True, text=True, check=True)
    assert done.stdout.splitlines() == [str([2] * len(cases)), "[]"]
    for line, (_, limit) in zip(done.stderr.splitlines(), cases, strict=True):
        assert limit in line
