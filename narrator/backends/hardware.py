"""The memory and the GPU that this process can really use."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from ...core.errors import warn_once

_OWN_GROUPS = Path("/proc/self/cgroup")
_GROUPS = Path("/sys/fs/cgroup")


class Gpu(NamedTuple):
    name: str
    memory: int


def usable_memory() -> int:
    """In bytes. A container sees all of its host's memory, and is killed if it takes more than its own limit."""
    limits = [psutil.virtual_memory().total]
    for path in _limit_files():
        with suppress(OSError, ValueError):  # No such file, or "max".
            limits.append(int(path.read_bytes()))
    return min(limits)


def _limit_files() -> Iterator[Path]:
    """For Linux's control groups, in both versions: this process's own, and every one above it."""
    groups = {Path()}
    with suppress(OSError):
        lines = _OWN_GROUPS.read_text(encoding="utf-8", errors="surrogateescape").splitlines()
        for _, controllers, group in (line.split(":", 2) for line in lines):
            if controllers in ("", "memory"):
                own = Path(group.lstrip("/"))
                groups |= {own, *own.parents}
    for each in groups:
        yield from (_GROUPS / each / "memory.max", _GROUPS / "memory" / each / "memory.limit_in_bytes")


def has_fast_arithmetic() -> bool:
    """Without AVX2, an x86 processor multiplies 4-bit weights several times more slowly."""
    missing = np.show_config(mode="dicts")["SIMD Extensions"].get("not found") or ()
    return not {"AVX2", "X86_V3"}.intersection(missing)  # Its name depends on the release of NumPy.


def cuda_gpu() -> Gpu | None:
    import torch

    if not (torch.cuda.is_available() and _works("cuda")):
        return None
    properties = torch.cuda.get_device_properties(0)
    return Gpu(properties.name, properties.total_memory)


def best_device() -> str:
    import torch

    return "cuda" if cuda_gpu() else "mps" if torch.backends.mps.is_available() and _works("mps") else "cpu"


def _works(device: str) -> bool:
    """torch also sees a GPU that is too old or too new for its build, full, or held by another program."""
    import torch

    try:
        square = torch.ones(2, 2, device=device)
        (square @ square).sum().item()
    except Exception as error:  # Its errors have no common base.
        cause = str(error).strip().partition("\n")[0].rstrip(".")[:200]
        warn_once(f"torch sees a GPU but cannot use it ({cause}), so wizardkit is using the processor.")
        return False
    return True
