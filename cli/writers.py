"""What this computer could run, for `setup`."""

from rich.box import SIMPLE_HEAD
from rich.table import Column, Table

from ..core.cores import usable_cores
from ..core.settings import Settings
from ..core.text import describe_size
from ..narrator.backends.hardware import cuda_gpu, usable_memory
from ..narrator.backends.selection import best_writer, is_here, local_name
from ..narrator.backends.writers import WRITERS, Writer
from ..narrator.downloads import cached_model, download_size
from ..narrator.judges.readers import JUDGES_MODELS
from .output import results

# 8 billion parameters in 4 bits, beside the judges or on a GPU of their own.
_MEMORY_FOR_A_LARGE_MODEL, _GPU_FOR_A_LARGE_MODEL = 12e9, 7e9


def show_writers(settings: Settings) -> None:
    gpu, cores, memory = cuda_gpu(), usable_cores(), usable_memory()
    graphics = f" and a GPU of {gpu.memory / 1e9:.0f} GB" if gpu else ""
    results.print(f"This computer has {cores} core{'s' * (cores > 1)}, {memory / 1e9:.0f} GB of memory{graphics}.")
    headings = ["Download", "Good resolutions", "Good insults", "On this computer"]
    table = Table(
        Column("Writer, best first", no_wrap=True),
        *headings,
        box=SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        padding=0,
    )
    for writer in WRITERS:
        marks = [f"{share}%" for share in writer.good] if writer.good else ["not rated"] * 2
        size = "done" if is_here(writer.name) else describe_size(download_size(writer.name))
        table.add_row(short_name(writer), size, *marks, _verdict(writer, settings))
    results.print("", table, "", sep="\n")
    results.print("The lines were rated blind, by a model.")
    if memory >= _MEMORY_FOR_A_LARGE_MODEL or (gpu and gpu.memory >= _GPU_FOR_A_LARGE_MODEL):
        results.print(
            "There is memory for a model of 8 billion parameters too, in a server such as Ollama. "
            f"It would write whole lines and make its seats' choices{'' if gpu else ', slowly without a GPU'}. "
            "We have not rated one."
        )


def describe_download(writer: str | None = None) -> str:
    """With all the judges, as `setup` fetches them."""
    judges = sum(download_size(name) for name in JUDGES_MODELS if not cached_model(name))
    own = download_size(writer) if writer and not is_here(writer) else 0
    if not judges:
        return f"{describe_size(own)} to download" if own else "nothing to download"
    return f"{describe_size(own + judges)} to download, {'judges included' if own else 'for the judges'}"


def short_name(writer: Writer) -> str:
    return writer.name.partition("/")[2].removesuffix("-Instruct")


def _verdict(writer: Writer, settings: Settings) -> str:
    if not writer.fits(settings.runtime):
        return f"no: {writer.lack(settings.runtime)}"
    in_use = writer.name == local_name(settings) and is_here(writer.name)
    return ("the best that fits" if writer == best_writer(settings.runtime) else "fits") + ", in use" * in_use
