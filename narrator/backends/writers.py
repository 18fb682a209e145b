"""The models that write by default, and which of them a computer can run."""

from importlib.util import find_spec
from math import inf
from typing import NamedTuple

from ...core.cores import usable_cores
from .hardware import cuda_gpu, has_fast_arithmetic, usable_memory


class Writer(NamedTuple):
    """Memory is in bytes, with room for the judges and for everything else on the computer."""

    name: str
    memory: float
    memory_without_onnx: float
    gpu_memory: float
    needs_speed: bool
    """Or it would write more slowly than people read aloud."""
    converted_size: float
    good: tuple[int, int] | None
    """The percentages of its resolutions and of its insults that were rated good, as in docs/figures.md."""

    def lack(self, runtime: str = "auto") -> str | None:
        """What this computer's processor or memory lacks for it."""
        converted = runtime != "transformers" and has_onnx()
        needed, memory = self.memory if converted else self.memory_without_onnx, usable_memory()
        if needed == inf:
            return "no onnxruntime in use"
        if memory < needed:
            return f"only {memory / 1e9:.0f} GB of memory"
        if self.needs_speed and usable_cores() < 2:
            return "only one core"
        return "too old a processor" if self.needs_speed and not has_fast_arithmetic() else None

    def fits_the_gpu(self) -> bool:
        return (gpu := cuda_gpu()) is not None and gpu.memory > self.gpu_memory

    def fits(self, runtime: str = "auto") -> bool:
        return not self.lack(runtime) or (runtime != "onnx" and self.fits_the_gpu())


WRITERS = (
    Writer("HuggingFaceTB/SmolLM3-3B", 7.5e9, inf, 8e9, needs_speed=True, converted_size=2.6e9, good=(79, 58)),
    Writer(
        "HuggingFaceTB/SmolLM2-1.7B-Instruct", 6e9, 14e9, 6e9, needs_speed=False, converted_size=1.3e9, good=(68, 32)
    ),
    Writer("HuggingFaceTB/SmolLM2-360M-Instruct", 0, 0, 6e9, needs_speed=False, converted_size=0.4e9, good=None),
)
"""Best first."""


def default_writer_called(name: str) -> Writer | None:
    return next((writer for writer in WRITERS if writer.name == name), None)


def has_onnx() -> bool:
    return bool(find_spec("onnxruntime") and find_spec("onnx"))
