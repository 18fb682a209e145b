"""The time, peak memory and disk of converting a model, in a scratch folder.

Usage: python benchmarks/narrator_conversion.py [MODEL]
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from wizardkit.core.text import describe_size
from wizardkit.narrator.backends.selection import DEFAULT_MODEL
from wizardkit.narrator.downloads import fetch_model


def folder_size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def main() -> None:
    model = sys.argv[1] if sys.argv[1:] else DEFAULT_MODEL
    download = fetch_model(model, print)
    with tempfile.TemporaryDirectory() as home:
        start = time.perf_counter()
        command = [sys.executable, "-m", "wizardkit.narrator.backends.install", model, "onnx"]
        subprocess.run(command, env=os.environ | {"WIZARDKIT_HOME": home}, check=True)
        seconds = time.perf_counter() - start
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        print(f"{seconds:.0f} s, peak memory {describe_size(peak)}")
        print(
            f"disk: {describe_size(folder_size(download))} downloaded, {describe_size(folder_size(Path(home)))} written"
        )


if __name__ == "__main__":
    main()
